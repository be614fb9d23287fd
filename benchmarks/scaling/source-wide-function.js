// Many try statements, labels and destructured keys in one function cost a constant each.
const n = 5000 * (globalThis.SCALE ?? 1);
const each = (text, separator) => Array.from({ length: n }, (_, i) => text(i)).join(separator);
const total = Function(`
  var sum = 0;
  ${each(i => `l${i}: try { throw 1; } catch (one) { sum += one; break l${i}; }`, "\n")}
  var { ${each(i => `key${i}`)}, ...rest } = { ${each(i => `key${i}: 0`)}, last: 1 };
  return sum + Object.keys(rest).length;`)();
if (total !== n + 1) throw new Error(`got ${total}`);
print("ok");
