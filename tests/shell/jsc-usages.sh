#!/bin/sh
# Usage: jsc-usages.sh SHELL, from the fixtures folder.
# Uses the shell as harnesses use jsc, and prints each use's standard output and exit status.
# The engines word their own errors differently, so scripts print only the names of those.

shell=$1

use() {
    printf '$ %s\n' "$*"
    "$shell" "$@" 2>/dev/null
    echo "[$?]"
}

# Inputs
use -e 'print(1 + 2, "text", [1, [2]], {}, null, 1n)' -e 'print()'
use defines.js uses.js -f mode.js --strict-file=mode.js --module-file=mode.js
use mode.js -e 'print(this)' -m
use imports.mjs -e 'print("after the module")'
use -e 'Promise.resolve().then(() => print("job")); setTimeout(() => print("timer"), 0)' mode.js
use -e 'print(arguments.length, arguments.join("|"), Array.isArray(arguments))' -- a -b 'c d'
use -e 'print(typeof arguments)' --
use --useJIT=false --useDFGJIT=0 mode.js

# Failures
use throws.js mode.js
use -e 'throw 42' -e 'throw { toString: () => "custom" }'
use mode.js absent.js mode.js
use -e 'setTimeout(() => { throw "first"; }, 0); setTimeout(() => print("second"), 50)'
use -e 'Promise.reject(new Error("unhandled"))'
use --ignoreUncaughtExceptions throws.js mode.js
use throws.js -e 'quit(); print("after quit")'

# Expectations
use --exception=TypeError mode.js throws.js
use --exception=Error --module-file=throws.js
use --exception=SyntaxError syntax-error.js
use --exception=Own -e 'function Own() {} throw new Own'
use --exception=TypeError --dumpException throws.js
use --exception=RangeError throws.js
use --exception=Absent throws.js
use --exception=TypeError mode.js
use --exception=TypeError throws.js throws.js
use --test262-async -e 'Promise.resolve().then(() => print("Test262:AsyncTestComplete"))'
use --test262-async -e 'print("Test262:AsyncTestFailure:why")'
use --test262-async -e 'print("Test262:AsyncTestComplete"); print("Test262:AsyncTestComplete")'
use --watchdog=50 -e 'Promise.resolve().then(() => print("job")); try { for (;;); } finally { print("finally"); }'
use --watchdog=50 --watchdog-exception-ok -e 'for (;;);'
use --watchdog=60000 --watchdog-exception-ok throws.js
use --watchdog=0 mode.js

# Globals
use jsc-globals.js
use nested/beside.js
use drains.mjs
printf 'one\n\nthree' | use -e 'for (let i = 0; i < 4; i++) print(`<${readline()}>`)'
echo 'first + second' | use -i defines.js
