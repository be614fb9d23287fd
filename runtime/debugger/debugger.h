// Stops scripts at breakpoints, steps and exceptions, and looks into their frames.
//
// It sees each instruction through Vm.instruction_hook, so it needs every frame to be interpreted.
// All that it holds is on the collected heap, and goes when it is detached.
#pragma once

#include "frontend/debug_info.h"
#include "runtime/errors/stack_trace.h"

typedef struct DebuggerHost DebuggerHost;

typedef enum PauseReason {
    PAUSE_STEP,
    PAUSE_BREAKPOINT,
    PAUSE_DEBUGGER_STATEMENT,
    PAUSE_EXCEPTION,
    PAUSE_REQUEST,
} PauseReason;

typedef enum StepMode { STEP_NONE, STEP_IN, STEP_OVER, STEP_OUT } StepMode;

typedef enum ExceptionMode { EXCEPTIONS_NONE, EXCEPTIONS_UNCAUGHT, EXCEPTIONS_ALL } ExceptionMode;

typedef struct Pause {
    PauseReason reason;
    Frame *frame; // The innermost visible one.
    uint32_t position;
    uint32_t breakpoint; // Its id, or zero.
    Value value; // What was thrown, or what the call that a step has left gave; otherwise empty.
    // The frame that was last asked for.
    Frame *cursor;
    size_t cursor_index;
} Pause;

// May throw, as if the paused instruction had.
typedef StepMode (*PauseHandler)(Vm *vm, const Pause *pause);

typedef struct FunctionNotes {
    const FunctionInfo *function;
    Script *script; // Keeps the function and its saved scopes alive.
    DebugInfo info;
    String **names; // Of the variables, as atoms. Their own texts are gone.
} FunctionNotes;

typedef struct Placement {
    FunctionNotes *notes;
    uint32_t position;
} Placement;

typedef struct Breakpoint {
    uint32_t id;
    String *url, *condition; // The second may be NULL.
    LineAndColumn wanted;
    HEAP_VECTOR(Placement) placements; // One for each script that it has found a statement in.
} Breakpoint;

typedef struct Stepping {
    StepMode mode;
    Frame *frame;
    bool awaits_return; // The step has left a callee of the frame, and ends when that goes on.
    uint32_t call_site; // Of that callee.
    // While the frame is suspended by `await`:
    Value coroutine;
    const Instruction *await;
} Stepping;

struct Debugger {
    PauseHandler on_pause;
    DebuggerHost *host;
    void (*other_hook)(Vm *vm, Frame *frame, const Instruction *pc); // Set before it was attached.

    Pause *pause; // Nothing else pauses meanwhile.
    const Value *paused_registers; // Tells which call chain that is in.
    Stepping stepping;
    ExceptionMode exception_mode;
    Value passing_exception; // It has been considered, and no `catch` clause has had it yet.

    HEAP_VECTOR(Breakpoint *) breakpoints; // By id, rising.
    uint32_t last_breakpoint_id;
    HEAP_VECTOR(FunctionNotes *) notes; // By the function's address.
};

// debugger.c. After either of the first two, the tiers must be installed again.

// At any point where the host has control. Never fails.
Debugger *debugger_attach(Vm *vm, PauseHandler on_pause);
void debugger_detach(Vm *vm);
// Stands in for frame_unwind.
Instruction *debugger_unwind(Vm *vm, Frame *frame, Frame *boundary);

// Ends a pause or a step in a call chain that is being dropped.
void debugger_drop_chain(Vm *vm, const CallChain *chain);

// This frame or else the nearest caller that runs a user's code; or NULL.
Frame *debugger_visible_frame(Frame *frame);
// Counts visible frames outward from zero. NULL past the last.
Frame *pause_find_frame(Pause *pause, size_t index);

// notes.c

// NULL unless it has been described.
FunctionNotes *debugger_find_notes(const Debugger *debugger, const FunctionInfo *function);
// NULL for lack of memory or stack. It throws only a termination.
FunctionNotes *debugger_describe(Vm *vm, Script *script, FunctionInfo *function);
// For an instruction with MARK_STATEMENT.
uint32_t notes_position(const FunctionNotes *notes, uint32_t word_offset);

static inline FunctionNotes *debugger_describe_frame(Vm *vm, const Frame *frame)
{
    const Code *code = frame_code(frame);
    FunctionNotes *notes = debugger_describe(vm, code->script, code->info);
    ASSERT(!notes || notes->info.word_count == code->tables->word_count);
    return notes;
}

// breakpoints.c

// Returns its id. Can throw.
uint32_t debugger_add_breakpoint(Vm *vm, String *url, LineAndColumn place, String *condition);
Breakpoint *debugger_find_breakpoint(const Debugger *debugger, uint32_t id);
bool debugger_remove_breakpoint(Vm *vm, uint32_t id);
// For a script that has just been loaded. Can throw.
bool debugger_place_breakpoints(Vm *vm, Script *script);
// The first at that position whose condition holds or throws; or zero. The caller has paused.
uint32_t debugger_test_breakpoints(Vm *vm, Frame *frame, Placement place);

// stepping.c

void stepping_start(Stepping *stepping, StepMode mode, Frame *frame);
// Before each instruction: whether the step ends here. Then, unless it has, the second.
bool stepping_has_arrived(Stepping *stepping, Frame *frame, const Instruction *pc, uint8_t marks);
void stepping_pass(Vm *vm, Stepping *stepping, Frame *frame, const Instruction *pc);
// An exception from the frame `thrower` goes on in `receiver`, to a handler or to native code.
void stepping_unwind(Stepping *stepping, Frame *thrower, const Frame *receiver);

// variables.c

typedef enum VariableScope { IN_FUNCTION, IN_CLOSURE, IN_MODULE, IN_GLOBALS } VariableScope;

typedef struct FrameVariable {
    String *name; // An atom.
    Value value; // Empty if it has none yet, or none that was kept.
    uint8_t role, scope;
    uint32_t frame_register; // Zero if it lives elsewhere.
} FrameVariable;

typedef struct FrameView {
    HEAP_VECTOR(FrameVariable) variables; // The innermost first, less those that they hide.
    const EvalSite *saved; // The innermost scope on the heap, and its description; or NULL.
    Scope *scope;
} FrameView;

// Takes a visible frame, and can throw. Without `lists_outer` it leaves out the variables of
// the scopes around the function.
bool debugger_view_frame(Vm *vm, Frame *frame, bool lists_outer, FrameView *view);
// Its value, or for an import what that stands for.
Value debugger_read_variable(const FrameVariable *variable);
// Empty before super(), and undefined where an arrow function has not kept it. Can throw.
Value debugger_read_this(Vm *vm, const Frame *frame, const FrameView *view);

// evaluation.c

// Runs the text as a direct eval in the frame would. The caller has paused.
Value debugger_evaluate(Vm *vm, Frame *frame, String *source);
