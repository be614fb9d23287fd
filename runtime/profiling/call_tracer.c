// Keeps the stack of open calls, and streams their events to a file in batches.
#include "runtime/profiling/call_tracer.h"

#include "runtime/execution/call.h"
#include "runtime/heap/entry.h"
#include "runtime/profiling/catalog.h"
#include "support/decimal.h"
#include "support/os/clock.h"
#include "support/os/process.h"

enum { BATCH_SIZE = 4096 };

typedef struct OpenCall {
    const Frame *caller;
    FunctionId function;
} OpenCall;

// The open calls of one call chain. Viewers show each track as a thread.
typedef struct Track {
    const Value *registers;
    VECTOR(OpenCall) open_calls; // The register file bounds these.
} Track;

typedef struct CallEvent {
    uint64_t nanoseconds;
    FunctionId function;
    uint32_t track;
    bool is_end, is_resumption;
    uint8_t tier, end;
} CallEvent;

struct CallTracer {
    Vm *vm;
    FILE *file;
    Catalog catalog;
    VECTOR(Track) tracks;
    uint32_t latest_track;
    double origin; // In milliseconds. It moves, so that time spent in writing is no call's.
    uint64_t latest_nanoseconds;
    bool has_lost_calls;
    int process;
    uint32_t event_count;
    CallEvent events[BATCH_SIZE];
};

static void write_arguments(FILE *file, const CallEvent *event, const FunctionLabel *label)
{
#define AS_NAME(name, text) text,
    static const char end_names[][12] = { FOR_EACH_CALL_END(AS_NAME) };
    if (event->is_end) {
        fprintf(file, "\"end\":\"%s\"", end_names[event->end]);
        return;
    }
    fprintf(file, "\"tier\":\"%s\"%s", tier_name(label->line ? event->tier : TIER_NATIVE),
        event->is_resumption ? ",\"resumed\":true" : "");
    if (!label->line)
        return;
    fputs(",\"url\":", file);
    text_write_json(file, label->url);
    fprintf(file, ",\"line\":%u", (unsigned)label->line);
}

static void write_events(CallTracer *tracer)
{
    FILE *file = tracer->file;
    double start = monotonic_milliseconds();
    for (uint32_t index = 0; index < tracer->event_count && !ferror(file); index++) {
        const CallEvent *event = &tracer->events[index];
        const FunctionLabel *label = &tracer->catalog.labels.items[event->function];
        fputs(",\n{\"name\":", file);
        text_write_json(file, label->name);
        fprintf(file, ",\"cat\":\"%s\",\"ph\":\"%c\",\"ts\":%s,\"pid\":%d,\"tid\":%u,\"args\":{",
            label->line ? "js" : "native", event->is_end ? 'E' : 'B',
            DECIMAL((double)event->nanoseconds / 1e3, 3), tracer->process,
            (unsigned)event->track + 1);
        write_arguments(file, event, label);
        fputs("}}", file);
    }
    tracer->event_count = 0;
    tracer->origin += monotonic_milliseconds() - start;
}

// Viewers sort events by time, so no two may have the same.
static void record(CallTracer *tracer, CallEvent event)
{
    uint64_t now = (uint64_t)((monotonic_milliseconds() - tracer->origin) * 1e6);
    event.nanoseconds = tracer->latest_nanoseconds = MAX(now, tracer->latest_nanoseconds + 1);
    tracer->events[tracer->event_count++] = event;
    Vm *vm = tracer->vm;
    if (tracer->event_count == BATCH_SIZE)
        WHILE_PARKED(write_events(tracer)); // The file may be a pipe that nobody reads.
}

// Returns the number of tracks if the register file has none.
static uint32_t find_track(CallTracer *tracer, const Value *registers)
{
    uint32_t track = tracer->latest_track, count = tracer->tracks.count;
    if (track < count && tracer->tracks.items[track].registers == registers)
        return track;
    for (track = 0; track < count && tracer->tracks.items[track].registers != registers;)
        track++;
    return tracer->latest_track = track;
}

// Likewise without memory.
static uint32_t find_or_start_track(CallTracer *tracer, const Value *registers)
{
    uint32_t track = find_track(tracer, registers), count = tracer->tracks.count;
    if (track < count)
        return track;
    for (track = 0; track < count && tracer->tracks.items[track].open_calls.count;)
        track++;
    if (track < count || vector_push(&tracer->tracks, (Track) { 0 }))
        tracer->tracks.items[track].registers = registers;
    return track;
}

static void end_calls(CallTracer *tracer, uint32_t track, const Frame *frame, CallEnd end)
{
    if (track == tracer->tracks.count)
        return;
    __auto_type calls = &tracer->tracks.items[track].open_calls;
    while (calls->count && (uintptr_t)calls->items[calls->count - 1].caller >= (uintptr_t)frame) {
        FunctionId function = calls->items[--calls->count].function;
        record(tracer,
            (CallEvent) { .function = function, .track = track, .is_end = true, .end = end });
    }
}

void call_tracer_return_to(CallTracer *tracer, const Frame *frame, CallEnd end)
{
    end_calls(tracer, find_track(tracer, tracer->vm->registers), frame, end);
}

void call_tracer_drop_chain(CallTracer *tracer, const CallChain *chain)
{
    end_calls(tracer, find_track(tracer, chain->registers), NULL, CALL_END_UNFINISHED);
}

static void begin_call(CallTracer *tracer, const Frame *frame, CallEvent event)
{
    event.track = find_or_start_track(tracer, tracer->vm->registers);
    end_calls(tracer, event.track, frame->caller, CALL_END_TAIL_CALL);
    event.function
        = catalog_add_callee(tracer->vm, &tracer->catalog, value_as_function(frame->callee));
    OpenCall call = { frame->caller, event.function };
    if (event.track < tracer->tracks.count
        && vector_push(&tracer->tracks.items[event.track].open_calls, call))
        record(tracer, event);
    else
        tracer->has_lost_calls = true;
}

void call_tracer_enter(CallTracer *tracer, const Frame *frame, Tier tier)
{
    begin_call(tracer, frame, (CallEvent) { .tier = tier });
}

void call_tracer_resume(CallTracer *tracer, const Frame *frame)
{
    Tier tier = frame_code(frame)->compiled ? TIER_BASELINE : TIER_INTERPRETER;
    begin_call(tracer, frame, (CallEvent) { .tier = tier, .is_resumption = true });
}

void call_tracer_before_instruction(CallTracer *tracer, const Frame *frame, const Instruction *pc)
{
    if (pc->opcode == OP_enter)
        call_tracer_enter(tracer, frame, TIER_INTERPRETER);
    else if (pc->opcode == OP_return)
        call_tracer_return_to(tracer, frame->caller, CALL_END_RETURN);
}

Value call_tracer_call_native(Vm *vm, Frame *frame)
{
    call_tracer_enter(vm->call_tracer, frame, TIER_NATIVE);
    Value result = ((NativeFunction *)value_as_cell(frame->callee))->call(vm, frame);
    // A host's function may have stopped the trace.
    if (vm->call_tracer)
        call_tracer_return_to(vm->call_tracer, frame->caller,
            vm_has_exception(vm)            ? CALL_END_THROW
                : result == VALUE_FORWARDED ? CALL_END_TAIL_CALL
                                            : CALL_END_RETURN);
    return result;
}

static void destroy(CallTracer *tracer)
{
    catalog_release(&tracer->catalog);
    for (uint32_t index = 0; index < tracer->tracks.count; index++)
        vector_release(&tracer->tracks.items[index].open_calls);
    vector_release(&tracer->tracks);
    free(tracer);
}

static void finish_trace(Vm *vm)
{
    call_tracer_stop(vm);
}

static const SubsystemMethods methods = { .stop = finish_trace };

bool call_tracer_start(Vm *vm, FILE *file)
{
    CallTracer *tracer = calloc(1, sizeof(CallTracer));
    if (!tracer)
        return false;
    if (!catalog_initialize(&tracer->catalog)) {
        destroy(tracer);
        return false;
    }
    tracer->vm = vm;
    tracer->file = file;
    tracer->process = (int)process_id();
    tracer->origin = monotonic_milliseconds();
    fprintf(file,
        "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
        "{\"name\":\"thread_name\",\"cat\":\"__metadata\",\"ph\":\"M\",\"ts\":0,\"pid\":%d,"
        "\"tid\":1,\"args\":{\"name\":\"JavaScript\"}}",
        tracer->process);
    subsystem_attach(vm, SUBSYSTEM_call_tracer, &methods, tracer);
    return true;
}

static bool write_ending(CallTracer *tracer)
{
    write_events(tracer);
    fputs("\n]}\n", tracer->file);
    return !fflush(tracer->file) && !ferror(tracer->file) && !tracer->has_lost_calls;
}

bool call_tracer_stop(Vm *vm)
{
    CallTracer *tracer = vm->call_tracer;
    vm->call_tracer = NULL;
    for (uint32_t track = 0; track < tracer->tracks.count; track++)
        end_calls(tracer, track, NULL, CALL_END_UNFINISHED);
    bool is_whole;
    WHILE_PARKED(is_whole = write_ending(tracer));
    destroy(tracer);
    return is_whole;
}
