// Scans, parses, prints and evaluates programs in a small expression language.
"use strict";

const PRECEDENCE = new Map([["||", 1], ["&&", 2], ["==", 3], ["<", 3], ["+", 4], ["-", 4], ["*", 5], ["%", 5]]);
const KEYWORDS = new Set(["let", "in", "if", "then", "else"]);

function* scan(source) {
    const isDigit = code => code >= 48 && code <= 57, isLetter = code => code >= 97 && code <= 122;
    for (let position = 0; position < source.length;) {
        const start = position, code = source.charCodeAt(position++);
        if (code === 32)
            continue;
        const continues = isDigit(code) ? isDigit : isLetter(code) ? isLetter : null;
        while (continues && position < source.length && continues(source.charCodeAt(position)))
            position++;
        if (!continues && PRECEDENCE.has(source[start] + source[position]))
            position++;
        const text = source.slice(start, position);
        yield { kind: isDigit(code) ? "number" : continues && !KEYWORDS.has(text) ? "name" : text, text, start };
    }
    yield { kind: "end", text: "", start: source.length };
}

class Parser {
    #tokens;
    #token;

    constructor(source) {
        this.#tokens = scan(source);
        this.#take();
    }
    #take(kind = this.#token?.kind) {
        const token = this.#token;
        if (token?.kind !== kind)
            throw new SyntaxError(`expected ${kind} at ${token.start}`);
        this.#token = this.#tokens.next().value;
        return token;
    }
    #closedBy(kind) {
        const node = this.#expression(0);
        this.#take(kind);
        return node;
    }
    #primary() {
        const { kind, text, start } = this.#take();
        switch (kind) {
        case "number":
            return { type: "Number", value: Number(text) };
        case "name":
            return { type: "Name", name: text };
        case "(":
            return this.#closedBy(")");
        case "if":
            return { type: "If", test: this.#closedBy("then"), yes: this.#closedBy("else"), no: this.#expression(0) };
        case "let": {
            const name = this.#take("name").text;
            this.#take("=");
            return { type: "Let", name, value: this.#closedBy("in"), body: this.#expression(0) };
        }
        default:
            throw new SyntaxError(`unexpected ${kind} at ${start}`);
        }
    }
    #expression(weakest) {
        let left = this.#primary();
        while (PRECEDENCE.get(this.#token.kind) > weakest) {
            const operator = this.#take().kind;
            left = { type: "Binary", operator, left, right: this.#expression(PRECEDENCE.get(operator)) };
        }
        return left;
    }
    parse() { return this.#closedBy("end"); }
}

const printers = {
    Number: ({ value }) => `${value}`,
    Name: ({ name }) => name,
    If: ({ test, yes, no }) => `(if ${show(test)} then ${show(yes)} else ${show(no)})`,
    Let: ({ name, value, body }) => `(let ${name} = ${show(value)} in ${show(body)})`,
    Binary: ({ operator, left, right }) => `(${show(left)} ${operator} ${show(right)})`,
};
const show = node => printers[node.type](node);

function evaluate(node, scope) {
    switch (node.type) {
    case "Number":
        return node.value;
    case "Name":
        while (scope && scope.name !== node.name)
            scope = scope.outer;
        return scope?.value ?? node.name.length;
    case "If":
        return evaluate(evaluate(node.test, scope) ? node.yes : node.no, scope);
    case "Let":
        return evaluate(node.body, { name: node.name, value: evaluate(node.value, scope), outer: scope });
    }
    const left = evaluate(node.left, scope), right = evaluate(node.right, scope);
    switch (node.operator) {
    case "||": return left || right;
    case "&&": return left && right;
    case "==": return Number(left === right);
    case "<": return Number(left < right);
    case "+": return (left + right) | 0;
    case "-": return (left - right) | 0;
    case "*": return Math.imul(left, right);
    case "%": return right ? left % right : left;
    }
}

function generate(random, depth) {
    const inner = () => generate(random, depth - 1), choice = depth ? random.below(8) : 8 + random.below(2);
    if (choice >= 8)
        return choice === 8 ? String(random.below(1000)) : random.pick(WORDS);
    if (choice === 0)
        return `(if ${inner()} then ${inner()} else ${inner()})`;
    if (choice === 1)
        return `(let ${random.pick(WORDS)} = ${inner()} in ${inner()})`;
    return `${inner()} ${random.pick([...PRECEDENCE.keys()])} ${inner()}`;
}

function workload() {
    const random = randomSource(3), results = [];
    for (let count = 0; count < 150; count++) {
        const tree = new Parser(generate(random, 8)).parse(), printed = show(tree);
        const again = new Parser(printed).parse();
        check(show(again) === printed && evaluate(again, null) === evaluate(tree, null), "the round trip");
        results.push(evaluate(tree, null));
    }
    return digest(results.join());
}
