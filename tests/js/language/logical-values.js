// Nested logical operators give the deciding operand itself, and evaluate no later one.
const leaves = ["v(%)", "!v(%)", "v(%) < 2", "v(%) == null"], values = [0, "", null, 1, "2", $262.IsHTMLDDA];
const operators = ["&&", "||", "??"];

function apply(operator, left, right) {
    const value = left();
    const decides = operator === "??" ? value !== null && value !== undefined : Boolean(value) === (operator === "||");
    if (decides)
        return value;
    return right();
}

let seed = 1;
function pick(list) {
    seed = seed * 48271 % 2147483647;
    return list[seed % list.length];
}

// Returns the expression, and one that means the same with no logical operator.
function make(depth) {
    if (!depth || pick([1, 0, 0, 0])) {
        const leaf = pick(leaves).replace("%", pick([0, 1, 2, 3]));
        return [leaf, leaf];
    }
    const operator = pick(operators), left = make(depth - 1), right = make(depth - 1);
    return [`(${left[0]} ${operator} ${right[0]})`, `apply("${operator}", () => ${left[1]}, () => ${right[1]})`];
}

for (let round = 0; round < 150; round++) {
    const [text, meaning] = make(3);
    const [reference, ...subjects] = [`return ${meaning}`, `return ${text}`, `let x = 5; x = ${text}; return x`]
        .map(body => Function("v", "apply", body));
    for (let trial = 0; trial < 20; trial++) {
        const inputs = [0, 1, 2, 3].map(() => pick(values));
        const run = subject => {
            let order = "";
            return [subject(index => (order += index, inputs[index]), apply), order];
        };
        const [result, order] = run(reference);
        for (const actual of subjects.map(run)) {
            assertSame(actual[0], result, text);
            assertSame(actual[1], order, text);
        }
    }
}
