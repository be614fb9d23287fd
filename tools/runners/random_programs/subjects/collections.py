"""Maps, sets and their weak relatives, and an array that is used as a queue."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "declarations": ["""const lookup = new Map(), members = new Set([1, "x"]), queue = [1, 2, 3];
const tokens = [{}, {}, [], () => 0], weakTable = new WeakMap(), weakMembers = new WeakSet();"""],
    # Few enough that the collections stay small.
    "token": ["tokens[round & 3]", "tokens[@e & 3]"],
    "table_key": ["(@e & 15)", "(round % 40)", "k", '("key" + (round & 7))', "@token", "((@e & 3) / 2)",
                  "(@rare ? k : round & 7)"],
    "keyed": ["lookup", "members"],
    "e": ["lookup.get(@table_key)", "@keyed.has(@table_key)", "@keyed.size", "@keyed.delete(@table_key)",
          "lookup.set(@table_key, short(@e)).size", "members.add(@table_key).size", "[...@keyed.keys()].length",
          "new Map(lookup).size", "new Set(members).has(@table_key)", "new Set().add(@table_key).add(@table_key).size",
          "weakTable.get(@token)", "weakMembers.has(@token)", "queue.indexOf(@table_key)", "queue.includes(@e)",
          "queue.shift()", "Array.of(@e, @n)[@index]", "Array.from({ length: @e & 3 }, (p, q) => q + @n).length",
          "Array.from(members, p => typeof p).length", "Object.groupBy(queue, p => typeof p).number?.length",
          "Map.groupBy(queue, p => p).size", "[@n, 1].map(p => [p, @n].map(q => q * p)[1])[0]",
          "(@e | 0).toString(@radix)", "[@e, @n].filter(Boolean).length",
          "k.localeCompare(s)", '"x.y.z".split(@rare ? k : ".")[@index]', "String.fromCodePoint(@e & 1023)"],
    "radix": ["", "2", "16", "36"],
    "s": ["{\nconst u = [@n];\nfor (let i = 0; i < (round & 15); i++) u.push(i);\nnote(u[@index]);\n}",
          "{\nconst u = Array(4);\nfor (let i = 0; i < (@rare ? 6 : 4); i++) u[i] = @n;\nnote(u.length);\n}"],
    "simple": ["lookup.set(@table_key, short(@e));", "members.add(@table_key);", "@keyed.delete(@table_key);",
               "weakTable.set(@token, short(@e));", "weakMembers.add(@token);",
               "if (queue.length < 20) queue.unshift(@table_key);",
               "if (queue.length < 20) queue.push(@table_key, short(@e));", "if (@rare) queue.length = @digit;",
               "@keyed.forEach((p, q, all) => { note(q); if (@rare) all.delete(@table_key<-generator -async>); });"],
    "change": ["@keyed.clear()", "Number.prototype.toString = Number.prototype.toFixed", "delete queue[0]",
               "Set.prototype[Symbol.iterator] = Set.prototype.entries", "weakTable.delete(tokens[0])"],
}
