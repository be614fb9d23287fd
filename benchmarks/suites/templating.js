// Renders pages from a logic-less template, and from tagged template literals. Both must agree.
"use strict";

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const escapeHtml = value => String(value).replace(/[&<>"]/g, character => ENTITIES[character]);

const filters = {
    money: cents => `$${(cents / 100).toFixed(2)}`,
    title: text => text.split(" ").map(word => word[0].toUpperCase() + word.slice(1)).join(" "),
    slug: text => text.toLowerCase().replace(/\W+/g, "-"),
    padded: number => String(number).padStart(6, "0"),
};

function compileTemplate(source) {
    const open = [[]];
    const lookUp = path => {
        const names = path.split(".");
        return scopes => path === "." ? scopes.at(-1)
            : names.reduce((value, name) => value?.[name], scopes.findLast(scope => names[0] in Object(scope)));
    };
    const sequence = parts => scopes => parts.map(part => part(scopes)).join("");
    for (const [, text, sigil, path, filter] of source.matchAll(/([^{]+)|\{([#/]?)([\w.]+)(?:\|(\w+))?\}/g)) {
        if (text) {
            open.at(-1).push(() => text);
        } else if (sigil === "#") {
            open.push([]);
        } else if (sigil === "/") {
            const body = sequence(open.pop()), find = lookUp(path);
            open.at(-1).push(scopes => [find(scopes) || []].flat().map(item => body([...scopes, item])).join(""));
        } else {
            const find = lookUp(path), format = filters[filter] ?? (value => value);
            open.at(-1).push(scopes => escapeHtml(format(find(scopes))));
        }
    }
    const render = sequence(open[0]);
    return data => render([data]);
}

class Markup {
    constructor(text) { this.text = text; }
}

function toMarkup(value) {
    if (Array.isArray(value))
        return value.map(toMarkup).join("");
    return value instanceof Markup ? value.text : escapeHtml(value);
}

function html(strings, ...values) {
    let text = strings[0];
    for (const [index, value] of values.entries())
        text += toMarkup(value) + strings[index + 1];
    return new Markup(text);
}

const INVOICE = '<h1>Order {id|padded} for {customer.name|title}</h1><table>{#lines}' +
    '<tr id="{product|slug}"><td>{product|title}</td><td>{cents|money}</td>' +
    '<td>{#tags}<i>{.}</i>{/tags}{#isGift}<b>for {customer.name}</b>{/isGift}</td></tr>{/lines}</table>';

function renderInvoice({ id, customer, lines }) {
    const { money, title, slug, padded } = filters;
    const row = ({ product, cents, tags, isGift }) => [
        html`<tr id="${slug(product)}"><td>${title(product)}</td><td>${money(cents)}</td>`,
        html`<td>${tags.map(tag => html`<i>${tag}</i>`)}${isGift ? html`<b>for ${customer.name}</b>` : ""}</td></tr>`,
    ];
    return html`<h1>Order ${padded(id)} for ${title(customer.name)}</h1><table>${lines.map(row)}</table>`.text;
}

function workload() {
    const random = randomSource(11), render = compileTemplate(INVOICE), digests = [];
    const phrase = () => `${random.pick(WORDS)} ${random.pick(["&", "<or>", "of", "à"])} ${random.pick(WORDS)}`;
    for (let id = 0; id < 800; id++) {
        const lines = Array.from({ length: 5 + random.below(15) }, () => ({
            product: phrase(),
            cents: random.below(50000),
            tags: Array.from({ length: random.below(4) }, () => random.pick(WORDS)),
            isGift: random.next() < 0.2,
        }));
        const order = { id, customer: { name: phrase() }, lines };
        const page = render(order);
        check(page === renderInvoice(order), `page ${id}`);
        digests.push(digest(page));
    }
    return digest(digests.join());
}
