// Turns one function's tree into register bytecode.
//
// Registers are allocated as a stack. A function that takes a `destination` register writes its
// result there and frees its temporaries. One that takes a `hint` gives an operand instead: a
// constant, a variable's own register, the hint, or a new temporary that the caller frees.
#pragma once

#include "frontend/generator/notes.h"
#include "frontend/parser/tree.h"

typedef struct Control Control;

// A way of leaving: a break or continue to its control, or with no control a return.
typedef LIST(const Control *) ExitList;

typedef enum ControlKind {
    CONTROL_LABEL,
    CONTROL_BREAK,
    CONTROL_CONTINUE,
    CONTROL_ITERATOR, // Closes the iterator on the way out.
    CONTROL_FINALLY,
} ControlKind;

// Something that a jump or a return can target or has to pass.
struct Control {
    Control *outer;
    ControlKind kind;
    const Node *statement;
    Label label; // The target, or the start of the finally code.
    Label handler, *outer_handler;
    Register value; // The iterator, or what is being returned or thrown.
    Register reason; // Why the finally code is running: a Reason.
    ExitList exits;
};

typedef enum Reason { REASON_NORMAL, REASON_THROW, REASON_FIRST_EXIT } Reason;

typedef struct Generator {
    Emitter *out;
    Scopes *scopes;
    const FunctionTree *tree;
    const FunctionInfo *info;
    Scope *scope;
    Control *control;
    Register outer_scope; // The callee's, if the code needs it.
    Register coroutine;
    Register completion; // Only for scripts and evals.
    Label *chain_skip; // Where `?.` goes.
    const Node *tail_call;
    uint32_t epoch;
    bool is_strict;
    bool is_debuggable;
} Generator;

void generate_function(Scopes *, const FunctionTree *, Bytecode *);

static inline void generator_check_depth(Generator *generator, const Node *node)
{
    workspace_check_depth(generator->out->workspace, node->start);
}

// Both describe the instructions that come next.
static inline void generator_locate(Generator *generator, const Node *node)
{
    generator->out->position = (SourcePosition) { node->point, node->point, node->point };
}

static inline void generator_quote(Generator *generator, uint32_t point, const Node *quoted)
{
    generator->out->position = (SourcePosition) { point, quoted->start, quoted->end };
}

static inline unsigned generator_strict_code(const Generator *generator, Opcode opcode)
{
    return WITH_FLAGS(opcode, generator->is_strict ? FLAG_STRICT : 0);
}

static inline Operand generator_undefined(Generator *generator)
{
    return constant_of_kind(generator->out, CONSTANT_UNDEFINED);
}

// Scopes and variables (variables.c)

Register generator_scope_register(const Generator *, const Scope *);
void generate_scope_entry(Generator *, Scope *);
void generate_scope_exit(Generator *);
Variable *generator_find_outer(Generator *, Scope *, TokenKind word);
void generate_slot_read(Generator *, const Variable *, int32_t offset, Register destination);
void generate_slot_write(Generator *, const Variable *, int32_t offset, Operand value);
// With the dead-zone check.
Operand generate_variable_read(Generator *, const Variable *, Register hint);
// The dead-zone check alone. Returns false if it always throws.
bool generate_assignment_check(Generator *, const Variable *);
// With no checks.
void generate_variable_write(Generator *, const Variable *, Operand value);
void generate_variable_initialization(Generator *, Variable *, Operand value);
void generator_mark_initialized(Generator *, Variable *);
bool generator_is_initialized(const Variable *);

// Identifiers (identifiers.c)

bool generator_is_dynamic(const Generator *, const Use *);
// Finds the object that has the name, or else undefined. `receiver`, if given, gets a call's
// `this`.
void generate_dynamic_lookup(Generator *, const Node *, Register object, Register receiver);
// `object` is from that lookup, or ANY_REGISTER where there is no need for one.
Operand generate_binding_read(
    Generator *, const Node *, Register object, Register hint, bool is_quiet);
void generate_binding_write(Generator *, const Node *, Register object, Operand value);
Operand generate_identifier(Generator *, const Node *, Register hint, bool is_quiet);
void generate_identifier_deletion(Generator *, const Node *, Register destination);
// The register of a variable that can be read and assigned with no checks, or ANY_REGISTER.
Register generator_plain_register(const Generator *, const Node *);

// Members and assignment targets (references.c)

typedef enum ReferenceKind {
    REFERENCE_BINDING, // base is the object from a dynamic lookup, if there was one
    REFERENCE_NAMED,
    REFERENCE_KEYED,
    REFERENCE_PRIVATE,
    REFERENCE_SUPER,
    REFERENCE_INVALID,
} ReferenceKind;

typedef struct Reference {
    ReferenceKind kind;
    const Node *node;
    Operand base, key;
    Operand receiver; // The base, except for super.
} Reference;

// Its operands stay valid while the code up to the position `until` runs. A member's object (for
// super, `this`) is put in `hint` if it needs a register.
Reference generate_reference(Generator *, const Node *, Register hint, uint32_t until);
// For a reference that is read and then written.
void generate_key_conversion(Generator *, Reference *);
Operand generate_reference_read(Generator *, const Reference *, Register hint);
void generate_reference_write(Generator *, const Reference *, Operand value);
void generate_member(Generator *, const Node *, Register destination);
// The register of the lazy arguments object, if the node names it; otherwise ANY_REGISTER.
Register generator_lazy_arguments(const Generator *, const Node *);
void generate_private_test(Generator *, const Node *, Register destination);
void generate_optional_check(Generator *, const Node *link, Operand base);
// Returns true for a name that a site can have, and false for any other kind of key.
bool generator_static_key(Generator *, const Node *key, Operand *);
void generate_named_read(Generator *, Register destination, Operand base, const char *name);

// Expressions (expressions.c)

bool generator_fold(Generator *, const Node *, Constant *);
Operand generator_list_of(Generator *, const Node *constants);
Operand generate_value(Generator *, const Node *, Register hint);
// Stays valid while the code from the node's end to the position `until` runs.
Operand generate_operand(Generator *, const Node *, Register hint, uint32_t until);
void generate_into(Generator *, const Node *, Register destination);
void generate_effect(Generator *, const Node *);
// Returns the last item.
const Node *generate_all_but_last(Generator *, const Node *sequence);
// Runs `generate` on the chain's operand, or puts `skipped` in the destination.
typedef void (*GenerateInto)(Generator *, const Node *, Register destination);
void generate_chain(Generator *, const Node *, GenerateInto, Register destination, Operand skipped);

// Operators (operators.c and assignments.c)

// Jumps if the node's truth is `when`.
void generate_branch(Generator *, const Node *, bool when, Label *);
// Jumps if the value decides the logical operator.
void generate_short_circuit(Generator *, TokenKind op, Operand value, Label *);

// Where control goes once an operand has decided a logical operator.
typedef struct LogicalExits {
    TokenKind op;
    Register value;
    Label with_value; // The result is in that register.
    Label with_boolean; // It is true for `||`, and false for `&&`.
} LogicalExits;

// All operands but the last, which it returns.
const Node *generate_leading_operands(Generator *, const Node *, LogicalExits *);
void generate_unary(Generator *, const Node *, Register destination);
void generate_binary(Generator *, const Node *, Register destination);
void generate_logical(Generator *, const Node *, Register destination);
Opcode arithmetic_opcode(TokenKind op);
Operand generate_assignment(Generator *, const Node *, Register hint);
Operand generate_update(Generator *, const Node *, Register hint, bool wants_old_value);

// Patterns (patterns.c)

typedef enum BindingMode { BIND_ASSIGN, BIND_INITIALIZE } BindingMode;

// Where the value for a target should be made, and how it then gets there.
typedef struct Binding {
    const Node *target, *fallback;
    BindingMode mode;
    Reference reference;
    Register home; // The variable's own register, if the value can go straight there.
} Binding;

// `element` is a target, or a target with a default.
Binding generate_binding_start(Generator *, const Node *element, BindingMode, uint32_t until);
void generate_binding_finish(Generator *, const Binding *, Operand value, const Node *source);
// `source`, if given, is what an error quotes.
void generate_pattern(Generator *, const Node *, BindingMode, Operand value, const Node *source);

// Calls (calls.c)

void generate_call(Generator *, const Node *, Register destination);
void generate_new(Generator *, const Node *, Register destination);
void generate_super_call(Generator *, const Node *, Register destination);
void generate_runtime_call(Generator *, const Node *, Register destination);
void generate_special_form(Generator *, const Node *, Register destination);
// `argument` is ANY_REGISTER for none. So is `destination` to drop the result.
void generate_invocation(
    Generator *, Register destination, Operand callee, Operand receiver, Operand argument);

// Literals and classes (literals.c and classes.c)

void generate_array(Generator *, const Node *items, Register destination, unsigned spread_flags);
void generate_object(Generator *, const Node *, Register destination);
void generate_template(Generator *, const Node *, Register destination);
void generate_closure(Generator *, FunctionRecord *, Register destination);
void generate_method(Generator *, const Node *, Operand home, Register destination);
Operand generate_property_key(Generator *, const Node *property, Register hint, Operand base);
void generate_method_definition(Generator *, const Node *property, Register object, MethodFlags);
// Defines a data property, and names an anonymous value after the key.
void generate_data_property(
    Generator *, Operand object, Operand key, bool is_named, const Node *value);
// `name` is a key for an anonymous class, or ANY_REGISTER.
void generate_class(Generator *, const Node *, Operand name, Register destination);
void generate_initializer(Generator *);
// `scope` is the one just outside the constructor.
void generate_field_initialization(Generator *, Scope *scope, Operand object);

// Coroutines (coroutines.c)

// With ANY_REGISTER the result is dropped.
void generate_await(Generator *, Operand value, Register destination);
void generate_yield(Generator *, const Node *, Register destination);
void generate_yield_star(Generator *, const Node *, Register destination);
// Calls an iterator's method, awaits the result in an async function, and checks it.
void generate_iterator_result_check(Generator *, Register result);
void generate_iterator_step(
    Generator *, Register result, Operand method, Register iterator, Operand argument);
// Calls the iterator's `return` method, if it has one, and checks the result.
void generate_iterator_return(Generator *, Register iterator);

// Leaving (control.c)

void generator_push_control(Generator *, Control *, ControlKind, const Node *statement);
// Binds its label.
void generate_control_end(Generator *, Control *);
void generate_jump_statement(Generator *, const Node *);
// For a statement that amounts to one jump, where it goes; otherwise NULL.
Label *generator_plain_jump_target(const Generator *, const Node *);
void generate_return(Generator *, Operand value);
void generate_return_statement(Generator *, const Node *);
// Between these two, every abrupt way out closes the iterator. The end must not be reachable.
void generate_iterator_guard(Generator *, Control *, Register iterator);
void generate_iterator_guard_end(Generator *, Control *);
// The guarded code goes between the first two, and the finally code between the last two.
void generate_finally_guard(Generator *, Control *);
void generate_finally_start(Generator *, Control *);
void generate_finally_end(Generator *, Control *);
void generate_try(Generator *, const Node *);

// Disposal (disposal.c)

// The resources of one scope. A zeroed one is empty.
typedef struct Resources {
    struct Resource *last;
    Register await_state;
} Resources;

// Keeps registers, and guards the code that follows, until the disposal.
void generate_resource(Generator *, Resources *, Operand value, bool is_async);
void generate_disposal(Generator *, Resources *);

// Statements (statements.c, loops.c and switch.c)

void generate_statement(Generator *, const Node *);
void generate_statement_list(Generator *, const Node *);
// `resources` is needed only by `using`.
void generate_declaration(Generator *, const Node *, Resources *);
void generate_completion_reset(Generator *);
void generate_do_while(Generator *, const Node *);
void generate_for(Generator *, const Node *);
void generate_iteration(Generator *, const Node *);
void generate_switch(Generator *, const Node *);

// Declarations that take effect early (hoisting.c)

void generate_hoisted_declarations(Generator *, Scope *);
void generate_block_function_copy(Generator *, const Node *declaration);

// Functions (function.c)

// Enters the function's scope and sets its hidden variables.
void generate_function_scope_entry(Generator *, const FunctionTree *);
// Hands the value to the caller, from outside all handlers.
void generate_function_exit(Generator *, Operand value);
