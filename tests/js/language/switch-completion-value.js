// A break or continue in a switch keeps the value of the last expression statement.
assertSame(eval("switch (1) { case 1: 'kept'; case 2: { break; } }"), "kept", "break in a block");
assertSame(eval("do { switch (1) { case 1: 'kept'; { continue; } } } while (false)"), "kept", "continue");
assertSame(eval("'before'; switch (1) { case 1: break; }"), undefined, "empty case");
assertSame(eval("exit: { 'kept'; break exit; 'skipped'; }"), "kept", "labelled break");
