"""The rules of random programs, a module for each subject.

Every program has `basics`, and a few of the others. Their rules share these names:

    e, s          An expression and a statement. `simple` is a statement that holds no other.
    n, v          A variable to read, and one to write.
    o, t, text    An object, something like an array, and a string.
    rare          A condition that holds now and then.
    declarations  Top-level code. Each chosen subject contributes one of its templates.
    change        A statement that breaks an assumption, between phases or in running code.
    subject       The function under test.

Programs must end, and stay small. So only code with the trait `caller` calls a random function or
reads `z`, the one name that random getters have; and a value that is stored goes through `short`.
"""

from runners.random_programs.subjects import (allocations, basics, classes, collections, constants,
                                              coroutines, destructuring, errors, helpers, interception,
                                              loops, machine, ranges, strings)

BASICS = basics.RULES
# In the order of their declarations, whose initial values may come from earlier subjects.
OPTIONAL = [module.RULES for module in (strings, constants, errors, destructuring, loops, interception,
                                        allocations, coroutines, classes, collections, ranges, helpers,
                                        machine)]
