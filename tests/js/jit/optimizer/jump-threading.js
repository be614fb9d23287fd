// A constant result skips the jump that tests it, and still reaches its variable.
load("../fixtures/warm.js");

function find(value) {
    if (value === 0)
        return false;
    if (value === 1)
        return 0;
    if (value === 2)
        return "text";
    return value === 3 ? true : value;
}

function classify(value) {
    let result, outcome = "";
    if (result = find(value))
        outcome += `truthy ${result}`;
    if ((result = find(value)) !== false)
        outcome += ` not false ${result}`;
    if (!(result = [value, []][value & 1] instanceof Array))
        outcome += ` even ${result}`;
    let rounds = 0;
    while (find(value--))
        rounds++;
    return `${outcome} ${rounds}`;
}

const expected = [" even false 0", " not false 0 0", "truthy text not false text even false 1",
    "truthy true not false true 2", "truthy 4 not false 4 even false 3"];
warm(iteration => assertSame(classify(iteration % 5), expected[iteration % 5], "outcome"), classify);
