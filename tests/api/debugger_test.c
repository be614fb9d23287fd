// The debugger, driven by plans. Each pause takes the plan's next line, and adds to a transcript.
//
// A line is actions that end with '|', then one of c, s, n or o to continue or step. An action is
// "bt", "vars N" or "N code", for frame N. A pause writes its line number, after a letter for its
// reason unless it ends a step. Past the end of the plan, the last step is repeated.
#include "test.h"

#include <JavaScriptCore/JSContextRefPrivate.h>
#include <pthread.h>
#include <skipjack/skipjack.h>
#include <stdarg.h>

static const char *plan;
static SJResumeMode last_mode;
static char transcript[2000];

__attribute__((format(printf, 1, 2))) static void note(const char *format, ...)
{
    size_t length = strlen(transcript);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(transcript + length, sizeof transcript - length, format, arguments);
    va_end(arguments);
}

static void note_value(JSContextRef ctx, const char *before, JSValueRef value)
{
    char text[200] = "function";
    if (!value || !JSValueIsObject(ctx, value) || !JSObjectIsFunction(ctx, (JSObjectRef)value))
        write_text(ctx, value, text, sizeof text);
    note("%s%s", before, text);
}

static void note_variable(JSContextRef ctx, const SJVariableInfo *info, void *data)
{
    static const char *const prefixes[] = { " ", " ^", " module.", " global." };
    if (JSValueIsStrictEqual(ctx, info->name, make_string(ctx, "this")))
        return;
    note_value(ctx, prefixes[info->scope], info->name);
    note_value(ctx, info->isConstant ? ":" : "=", info->value);
}

static void act(JSContextRef ctx, const char *action)
{
    SJFrameInfo info;
    if (!strcmp(action, "bt")) {
        for (size_t frame = 0; SJDebuggerGetFrame(ctx, frame, &info); frame++) {
            note_value(ctx, " ", info.name);
            note("@%u:%u", info.position.line, info.position.column);
        }
    } else if (!strcmp(action, "detach")) {
        SJDebuggerDetach(JSContextGetGroup(ctx));
    } else if (!strncmp(action, "vars ", 5)) {
        CHECK(SJDebuggerListVariables(ctx, (size_t)(action[5] - '0'), note_variable, NULL));
    } else {
        NAME(source, action + 2);
        JSValueRef exception = NULL;
        JSValueRef value = SJDebuggerEvaluate(ctx, (size_t)(*action - '0'), source, &exception);
        note_value(ctx, value ? " " : " threw ", value ? value : exception);
    }
}

static SJResumeMode follow_plan(JSContextRef ctx, const SJPause *pause, void *data)
{
    static const char *const reasons[] = { "", "b", "d", "x", "r" }, modes[] = "csno";
    SJFrameInfo info;
    CHECK(SJDebuggerGetFrame(ctx, 0, &info));
    note("%s%s%u", *transcript ? "; " : "", reasons[pause->reason], info.position.line);
    if (pause->value)
        note_value(ctx, "=", pause->value);
    for (size_t length; plan[length = strcspn(plan, "|\n")] == '|'; plan += length + 1) {
        char action[200];
        snprintf(action, sizeof action, "%.*s", (int)length, plan);
        act(ctx, action);
    }
    if (*plan) {
        last_mode = (SJResumeMode)(strchr(modes, *plan) - modes);
        plan += plan[1] ? 2 : 1;
    }
    return last_mode;
}

static void attach(JSContextRef ctx)
{
    CHECK(SJDebuggerAttach(JSContextGetGroup(ctx), follow_plan, NULL));
}

CALLBACK(attach_now)
{
    attach(ctx);
    if (count)
        SJDebuggerRequestPause(JSContextGetGroup(ctx));
    return NULL;
}

static unsigned add_breakpoint(JSContextRef ctx, const char *file, unsigned line, const char *test)
{
    NAME(url, file);
    NAME(condition, test);
    return SJDebuggerAddBreakpoint(
        ctx, url, (SJSourcePosition) { line, 1 }, test ? condition : NULL);
}

static void start_plan(const char *new_plan)
{
    plan = new_plan;
    last_mode = kSJResumeModeContinue;
    *transcript = '\0';
}

// The transcript ends with the script's result.
static void run(JSContextRef ctx, const char *new_plan, const char *text)
{
    NAME(source, text);
    NAME(url, "folder/main.js");
    JSValueRef exception = NULL;
    start_plan(new_plan);
    set_global_function(ctx, "attach", attach_now);
    JSValueRef result = JSEvaluateScript(ctx, source, NULL, url, 1, &exception);
    note_value(ctx, result ? " -> " : " -> threw ", result ? result : exception);
}

#define CHECK_TRANSCRIPT(expected) check_same_text(transcript, expected, __FILE__, __LINE__)
#define CHECK_RUN(plan, text, expected) (run(ctx, plan, text), CHECK_TRANSCRIPT(expected))

static const char calls[] = "function inner(x) {\n"
                            "    let y = x + 1;\n"
                            "    return y * 2;\n"
                            "}\n"
                            "function outer(a) {\n"
                            "    debugger;\n"
                            "    a = inner(a) + inner(1);\n"
                            "    a++;\n"
                            "}\n"
                            "outer(3);\n"
                            "'end';";

TEST(steps_in_over_and_out)
{
    attach(ctx);
    CHECK_RUN("s", calls, "d6; 7; 2; 3; 7=8; 2; 3; 7=4; 8; 9; 11=undefined -> end");
    // A step that outlasts its script ends in the next.
    CHECK_RUN("n", calls, "10; d6; 7; 8; 9; 11=undefined -> end");
    CHECK_RUN("c\ns\ns\nbt|o\nn\no\nc", calls,
        "10; d6; 7; 2 inner@2:5 outer@7:14 @10:6; 7=8; 8; 11=undefined -> end");
}

TEST(steps_through_each_kind_of_statement)
{
    attach(ctx);
    CHECK_RUN("n",
        "(function () { debugger;\n"
        "for (let i = 0; i < 5; i++) {\n"
        "    if (i == 1)\n"
        "        break;\n"
        "}\n"
        "for (const x of [1, 2])\n"
        "    var y = x;\n"
        "while (y)\n"
        "    y--;\n"
        "switch (y) {\n"
        "case 1: y = 5;\n"
        "case 0: y = 6;\n"
        "}\n"
        "do\n"
        "    y++;\n"
        "while (y < 7);\n"
        "return y; })()",
        "d1; 2; 3; 2; 3; 4; 6; 7; 6; 7; 6; 8; 9; 8; 9; 8; 10; 12; 15; 16; 17; 17=7 -> 7");
}

TEST(steps_around_built_ins_tail_calls_and_exceptions)
{
    attach(ctx);
    CHECK_RUN("s", "debugger;\n[1, 2].map(x =>\n x * 2);", "d1; 2; 3; 3; 2=2,4 -> 2,4");
    CHECK_RUN("c", "'the last step ends here'", "1 -> the last step ends here");
    CHECK_RUN("n\nn\nc",
        "'use strict'; function g() {\n return 1; }\n"
        "function f() { debugger;\n return g(); }\n"
        "f() + 1",
        "d3; 4; 5=1 -> 2");
    CHECK_RUN("o\nc",
        "function h() { debugger;\n null.x; }\n"
        "try { [1].forEach(h); } catch {\n 'caught'; }",
        "d1; 4 -> caught");
}

TEST(a_step_follows_its_function_across_await)
{
    attach(ctx);
    CHECK_RUN("n\nn\n0 name|n\nn\n0 name|c",
        "async function f(name) { if (name == 'b') debugger;\n"
        "    await 1;\n"
        "    try { await Promise.reject(2); }\n"
        "    catch { name += '!'; }\n"
        "    return name; }\n"
        "f('a'); f('b'); f('c'); 0",
        "d1; 2; 3 b; 4; 5 b! -> 0");
}

TEST(breakpoints_find_code_that_is_not_loaded_or_compiled)
{
    attach(ctx);
    SJSourcePosition position;
    unsigned first = add_breakpoint(ctx, "main.js", 1, NULL);
    unsigned other = add_breakpoint(ctx, "ain.js", 7, NULL);
    unsigned past_the_end = add_breakpoint(ctx, "folder/main.js", 12, NULL);
    CHECK(!add_breakpoint(ctx, "main.js", 0, NULL));
    CHECK(!SJDebuggerGetBreakpointPosition(ctx, first, &position));
    CHECK_RUN("c", calls, "d6; b2; b2 -> end");
    CHECK(SJDebuggerGetBreakpointPosition(ctx, first, &position));
    CHECK(position.line == 2 && position.column == 5);
    CHECK(!SJDebuggerGetBreakpointPosition(ctx, other, &position));
    CHECK(!SJDebuggerGetBreakpointPosition(ctx, past_the_end, &position));

    unsigned conditional = add_breakpoint(ctx, "main.js", 2, "x == 1");
    CHECK(SJDebuggerRemoveBreakpoint(ctx, first) && !SJDebuggerRemoveBreakpoint(ctx, first));
    CHECK_RUN("c\n0 x|c", "outer(3)", "d6; b2 1 -> undefined");
    CHECK(SJDebuggerRemoveBreakpoint(ctx, conditional));
    add_breakpoint(ctx, "main.js", 3, "misspelt");
    CHECK_RUN("c", "inner(0)", "b3 -> 2");
}

TEST(breakpoints_find_each_kind_of_function)
{
    attach(ctx);
    for (unsigned line = 2; line <= 7; line++)
        add_breakpoint(ctx, "main.js", line, NULL);
    CHECK_RUN("0 this.name|c\n0 #p in this|c\nc\n0 this.#p|c\nc\n0 n|c",
        "{ class A {\n"
        "    #p = 5;\n"
        "    static { this.s = 1; }\n"
        "    constructor() { this.q = () =>\n"
        "        this.#p; }\n"
        "    get g() { return this.q(); }\n"
        "    *h(n) { yield n; } }\n"
        "let a = new A; a.g + a.h(2).next().value }",
        "b3 A; b2 false; b4; b6 5; b5; b7 2 -> 7");
}

TEST(exceptions_pause_once_where_they_are_thrown)
{
    static const char text[] = "function f(x) {\n"
                               "    try { [1].sort.call([1, 2], () => { throw x; }); }\n"
                               "    finally { x = 0; } }\n"
                               "for (let i = 0; i < 2; i++) try { f(1); } catch {}\n"
                               "try { JSON.parse(''); } catch {}\n"
                               "f(2);";
    attach(ctx);
    CHECK_RUN("c", text, " -> threw 2");
    SJDebuggerSetPauseOnExceptions(JSContextGetGroup(ctx), kSJPauseOnUncaughtExceptions);
    CHECK_RUN("1 x|0 throw 3|c", text, "x2=2 2 threw 3 -> threw 2");
    CHECK_RUN("c", "async function g() {\n await 0; throw 4; }\n(async () => await g())(); 0",
        "x2=4 -> 0");
    SJDebuggerSetPauseOnExceptions(JSContextGetGroup(ctx), kSJPauseOnAllExceptions);
    run(ctx, "c", text);
    CHECK(!strncmp(transcript, "x2=1; x2=1; x5=SyntaxError", 26));
    CHECK(!strcmp(strrchr(transcript, ';'), "; x2=2 -> threw 2"));
}

TEST(an_overflowed_stack_can_be_looked_at)
{
    static const char *const texts[] = { "function deep(n) { deep(n + 1); } deep(0)",
        "function deep(n) { ({ valueOf: () => deep(n + 1) }) * 2; } deep(0)" };
    attach(ctx);
    SJDebuggerSetPauseOnExceptions(JSContextGetGroup(ctx), kSJPauseOnUncaughtExceptions);
    for (size_t index = 0; index < sizeof texts / sizeof *texts; index++) {
        run(ctx, "1 [n > 20].map(String)|c", texts[index]);
        CHECK(!strncmp(transcript, "x1=RangeError", 13) && !strchr(transcript, ';'));
        CHECK(strstr(transcript, " true -> threw RangeError"));
    }
}

static const char scopes[] = "var top = 1; function make(unused, captured) {\n"
                             "    return function f(p) {\n"
                             "        var early = p, r = captured; const k = 7;\n"
                             "        { let p = 'inner'; debugger; var late = p; }\n"
                             "        var never = 0; let last = 0;\n"
                             "        return [p, r, captured, top, late].join(); }; }";

TEST(variables_are_read_and_assigned)
{
    attach(ctx);
    run(ctx, "c", scopes);
    CHECK_RUN("vars 0|0 p = 'P', r++, captured += 10, top = unused|0 k = 1|0 last|0 this + 1|c",
        "make('u', 2).call(4, 3)",
        "d4 p=inner early=3 r=2 k:7 late=undefined never=undefined last=NULL ^unused=u ^captured=2 "
        "global.top=1 "
        "global.make=function u threw TypeError: Assignment to the constant 'k' threw "
        "ReferenceError: Cannot access 'last' before initialization 5 -> 3,3,12,u,P");
}

TEST(code_from_before_the_attach_shows_what_it_kept)
{
    run(ctx, "c", scopes);
    CHECK_SCRIPT("make('u', 2)(3)", "3,2,2,1,inner");
    attach(ctx);
    CHECK_RUN("vars 0|0 r = 9|c", "make('u', 2)(3)",
        "d4 p=inner early=3 r=2 k:7 late=undefined never=NULL last=NULL ^captured=2 global.top=1 "
        "global.make=function 9 -> 3,9,2,1,inner");
}

TEST(cleanup_code_shows_no_variable_that_it_may_have_skipped)
{
    attach(ctx);
    CHECK_RUN("1 b|c",
        "var dispose = () => { debugger; };\n"
        "function g(o) { using a = o; let b = null.x; }\n"
        "try { g({ [Symbol.dispose]: dispose }); } catch { 1 }",
        "d1 threw ReferenceError: Cannot access 'b' before initialization -> 1");
}

TEST(evaluation_sees_what_the_function_would)
{
    attach(ctx);
    CHECK_RUN("0 this|0 new.target.name|n\nn\n0 this.x + super.y|c",
        "class A { get y() { return 2; } }\n"
        "class B extends A { constructor() { debugger;\n super();\n this.x = super.y; } }\n"
        "new B().x",
        "d2 threw ReferenceError: 'super()' must be called before 'this' is used B; 3; 4 NaN -> 2");
    CHECK_RUN("0 x + y|0 x = 5, y = 6|c",
        "var o = { x: 'with' };\n"
        "(function (x, y) { with (o) { debugger; } return [x, y, o.x]; })(1, 2)",
        "d2 with2 6 -> 1,6,5");
    CHECK_RUN("0 [...arguments]|0 this.n|0 keep = () => a|c",
        "({ n: 4, m(a) { arguments[1]; debugger; } }).m(1, 2); keep()", "d1 1,2 4 function -> 1");
    CHECK_RUN("0 this.n + z|1 z++|2 z|9 z|c",
        "({ n: 4, m(z) { eval('(() => { debugger; })()'); return z; } }).m(1)",
        "d1 5 1 2 threw RangeError: There is no such paused frame -> 2");
}

TEST(modules_show_their_imports)
{
    NAME(name, "numbers");
    NAME(main_name, "/app/main.mjs");
    NAME(source,
        "import { two } from 'numbers'; let own = 1; export default 3;\n"
        "globalThis.result = own + two;");
    CHECK(SJContextDefineModule(ctx, name, evaluate_object(ctx, "({ two: 2 })"), NULL));
    attach(ctx);
    add_breakpoint(ctx, "main.mjs", 2, NULL);
    start_plan("vars 0|0 own = two * 10|c");
    CHECK(SJEvaluateModule(ctx, source, main_name, NULL));
    CHECK_TRANSCRIPT("b2 module.own=1 module.two:2 20");
    CHECK_SCRIPT("result", "22");
}

// Each way in which compiled code can be waiting for the callback that attaches. The assignment
// breaks what that code has proved about `n`, and the debugger is gone before it could go on.
TEST(attaching_takes_over_compiled_frames)
{
    static const struct {
        const char *expression, *result;
        int frame; // Of the function that waits.
    } waits[] = {
        { "hook()", "1", 1 },
        { "hook.call(null)", "1", 1 },
        { "new Hooked().one", "1", 2 },
        { "hook(...[])", "1", 1 },
        { "object.getter", "1", 2 },
        { "(object.setter = 3)", "3", 2 },
        { "object * 2", "2", 1 },
        { "(object < 2 ? 'less' : 'more')", "less", 1 },
        { "(object > 2 ? 'more' : 'less')", "less", 1 },
        { "[1].map(hook)", "1", 1 },
        { "Math.max.apply(null, { length: 1, get 0() { return hook(); } })", "1", 2 },
        { "Reflect.construct(Object, [], proxy) && 'made'", "made", 1 },
        { "generator().next().value", "1", 2 },
    };
    for (size_t index = 0; index < sizeof waits / sizeof *waits; index++) {
        char text[1000], expected[100], steps[100];
        snprintf(text, sizeof text,
            "var armed = false, hook = () => { if (armed) { armed = false; attach(); debugger; }"
            " return 1; }, Hooked = function () { this.one = hook(); };"
            "var object = { get getter() { return hook(); }, set setter(x) { hook(); },"
            " valueOf: hook }, generator = function* () { yield hook(); };"
            "var proxy = new Proxy(Hooked, { get: hook });"
            "function hot(n) { n = n + 1; let got = %s; return n + 1 + ':' + got; }"
            "for (var i = 0; i < 300; i++) hot(i);"
            "armed = true; hot(1) + ' ' + hot(1)",
            waits[index].expression);
        const char *result = waits[index].result;
        snprintf(expected, sizeof expected, "d1 n -> n1:%s 3:%s", result, result);
        snprintf(steps, sizeof steps, "%d n = 'n'|detach|c", waits[index].frame);
        CHECK_RUN(steps, text, expected);
    }
}

// Whichever tier was running, the variables that have a use ahead of them are all there.
TEST(attaching_rebuilds_inlined_frames_and_removed_objects)
{
    run(ctx, "c",
        "function hook(turn) { if (turn == 60000) attach(true); }\n"
        "function inner(point, turn) { let gone = turn; (() => gone)(); hook(turn); return "
        "point.x; }\n"
        "function outer(turn) { const half = turn / 2; return inner({ x: 1 }, turn) + half; }");
    CHECK_RUN("bt|1 point.x = 5|2 half|1 typeof hook|detach|c",
        "for (var turn = 0, last; turn <= 60000; turn++) last = outer(turn); last",
        "r1 hook@1:56 inner@2:68 outer@3:59 @1:61 5 30000 function -> 30005");
}

TEST(compiled_functions_can_be_stepped_and_run_again_afterwards)
{
    run(ctx, "c",
        "function sum(n) {\n let total = 0;\n for (let i = 0; i < n; i++) {\n"
        "  if (i == 2000) attach(true);\n  total += i; }\n return total; }\n"
        "sum(2000)");
    CHECK_RUN("0 i|n\nn\n0 total = 0.5|c", "sum(2002)", "r5 2000; 3; 4 0.5 -> 2001.5");
    add_breakpoint(ctx, "main.js", 6, NULL);
    CHECK_RUN("c", "sum(4)", "b6 -> 6");
    SJDebuggerDetach(JSContextGetGroup(ctx));
    CHECK_RUN("c", "debugger; sum(4)", " -> 6");
}

CALLBACK(detach_now)
{
    SJDebuggerDetach(JSContextGetGroup(ctx));
    return NULL;
}

TEST(callbacks_attach_and_detach_under_interpreted_frames)
{
    set_global_function(ctx, "detach", detach_now);
    CHECK_RUN("c",
        "debugger; attach();\n"
        "debugger; detach();\n"
        "debugger; ({ get x() { attach(); } }).x;\n"
        "debugger; ({ get x() { detach(); } }).x;\n"
        "debugger; try { ({ get x() { attach(); throw 0; } }).x; } catch {\n"
        "debugger; } 'end'",
        "d2; d4; d6 -> end");
}

static bool attach_instead_of_stopping(JSContextRef ctx, void *data)
{
    attach(ctx);
    SJDebuggerRequestPause(JSContextGetGroup(ctx));
    return false;
}

TEST(a_time_limit_callback_attaches_to_a_compiled_loop)
{
    run(ctx, "c", "function spin(n) { while (n !== null); return n === null; } spin(null)");
    JSContextGroupSetExecutionTimeLimit(
        JSContextGetGroup(ctx), 0.05, attach_instead_of_stopping, NULL);
    CHECK_RUN("0 n = null|c", "spin(1)", "r1 null -> true");
}

static void *request_pause(void *group)
{
    SJDebuggerRequestPause(group);
    return NULL;
}

static pthread_t requester;

CALLBACK(start_requester)
{
    CHECK(!pthread_create(&requester, NULL, request_pause, (void *)JSContextGetGroup(ctx)));
    return NULL;
}

TEST(another_thread_pauses_a_loop)
{
    attach(ctx);
    set_global_function(ctx, "start", start_requester);
    CHECK_RUN(
        "0 done = true|c", "(done => { for (start(); !done;); return 1; })(false)", "r1 true -> 1");
    pthread_join(requester, NULL);
}

static SJResumeMode stop_script(JSContextRef ctx, const SJPause *pause, void *data)
{
    SJContextGroupInterrupt(JSContextGetGroup(ctx));
    return kSJResumeModeStepIn;
}

TEST(a_paused_script_can_be_stopped)
{
    JSValueRef exception = NULL;
    CHECK(SJDebuggerAttach(JSContextGetGroup(ctx), stop_script, NULL));
    CHECK(!try_script(ctx, "try { debugger; } finally { var ran = true; }", &exception));
    CHECK(SJContextGetStopReason(ctx, exception) == kSJStopReasonInterrupt);
    SJDebuggerDetach(JSContextGetGroup(ctx));
    CHECK_SCRIPT("ran", "undefined");
}

TEST(misuse_is_refused)
{
    JSContextGroupRef group = JSContextGetGroup(ctx);
    SJFrameInfo info;
    SJDebuggerDetach(group);
    SJDebuggerRequestPause(group);
    CHECK(!add_breakpoint(ctx, "main.js", 1, NULL) && !SJDebuggerRemoveBreakpoint(ctx, 1));
    CHECK(!SJDebuggerAttach(group, NULL, NULL));
    attach(ctx);
    CHECK(!SJDebuggerAttach(group, follow_plan, NULL));
    CHECK(!SJDebuggerGetFrame(ctx, 0, &info)
        && !SJDebuggerListVariables(ctx, 0, note_variable, NULL));
    CHECK_RUN("0 debugger; 1|c", "debugger; 2", "d1 1 -> 2");
}
