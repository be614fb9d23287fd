"""Generators and async functions, as the function under test and as what it calls."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "declarations": ["""function* series(a, b, o, t) { @locals
@series<+generator>
}
function* endless(a, b) { @locals for (;;) {
try {
a = short(yield @e) ?? a;
@simple
} catch (error) { yield error?.name; }
} }
var running = endless(1, 2);
async function later(a, b, o, t) { @locals
@simple<+async>
return short(@e<+async>); }"""],
    "series": ["yield a;\n@s", "for (let i = 0; i < 2; i++) {\nyield short(@e);\n@simple\n}",
               "try {\nyield a;\n@simple\nyield b;\n} finally {\n@simple<-generator>\n}"],
    "subject": ["function* subject(@parameters) { @body<+generator> }",
                "async function subject(@parameters) { @body<+async> }",
                "function* subject(@parameters) { @body<+generator> }",
                "async function subject(@parameters) { @body<+async> }",
                "async function* subject(@parameters) { @body<+async +generator> }"],
    "change": ["running = endless(@value, @value)", "running.throw(new RangeError())", "running.return(1)",
               "series.prototype.next = () => ({ done: true })"],
    "awaited": ["@e", "@e", "Promise.resolve(@e)", "(@rare ? Promise.reject(@n) : @n)",
                "Promise.resolve({ x: @n }).finally(() => effects++)",
                "({ then(resolve) { resolve(effects++); } })"],
    "awaited/caller": ["later(@n, @n, o, t)", "(async x => x)(@n)"],
    "e/generator": ["(yield @e)", "(@e @operator (yield @n))", "(yield* [@n, @e])"],
    "e/async": ["(await @awaited)", "(@e @operator (await @awaited))"],
    "e/caller": ["running.next(@n).value", "running.next(@e).done", "series(@n, @n, o, t).next().value",
                 "[...series(@n, b, o, t)].length", "Array.from(series(@n, @n, o, t))[1]"],
    "simple/generator": ["@v = short(yield @e);", "yield @n;"],
    "simple/async": ["@v = short(await @awaited);", "await @n;"],
    "simple/caller": ["later(@n, @n, o, t).then(note, note);", "[@v, @v] = series(@n, @n, o, t);",
                      "@v = short(running.next(@n).value);"],
    "s/caller": ["for (const u of series(@n, @n, o, t)) {\n@s<u>\nif (@e) break;\n}",
                 "for (const u of series(@n, @n, o, t)) {\n@simple<u>\n}"],
    "s/async": ["for (let i = 0; i < 3; i++) {\n@v = short(await @awaited);\n}",
                "for await (const u of [@n, @awaited]) {\n@s<u>\n}",
                "try {\n@v = short(await @awaited);\n@s\n} catch (error) {\nnote(error);\n}"],
}
