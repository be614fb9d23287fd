// A bounded queue of the exceptions that automatic jobs have thrown.
#include "api/core/job_exceptions.h"

enum { MAX_WAITING_EXCEPTIONS = 100 };

struct JobException {
    JobException *next;
    Value thrown;
};

void job_exceptions_add(Group *group, Value exception)
{
    JobException **link = &group->job_exceptions;
    for (uint32_t count = 1; *link; link = &(*link)->next, count++) {
        if (count == MAX_WAITING_EXCEPTIONS)
            return;
    }
    Vm *vm = group->vm;
    JobException *newest = HEAP_NEW(JobException);
    newest->thrown = exception;
    HEAP_SET(*link, newest);
}

Value job_exceptions_take(Group *group)
{
    const JobException *oldest = group->job_exceptions;
    if (!oldest)
        return VALUE_EMPTY;
    group->job_exceptions = oldest->next;
    return oldest->thrown;
}
