// $262.agent: scripts on other threads, which share memory with this one.
#include "shell/agents.h"

#include "api/test_hooks.h"
#include "shell/event_loop.h"
#include "shell/reports.h"
#include "shell/signals.h"
#include "support/os/clock.h"
#include "support/os/threads.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

// Agents are never joined, so it lasts as long as the process.
struct AgentCluster {
    Mutex mutex;
    ConditionVariable changed;
    uint32_t agent_count;

    // The latest broadcast.
    SharedMemory *memory;
    double number;
    uint32_t broadcast_count, receiver_count;

    VECTOR(JSStringRef) reports;
    uint32_t next_report;
};

typedef struct AgentStart {
    AgentCluster *cluster;
    uint32_t broadcast_count;
    JSContextGroupRef group;
    const Flags *flags;
    Settings settings;
    JSStringRef source;
} AgentStart;

static AgentCluster *cluster_of(JSContextRef context, JSValueRef *exception)
{
    Shell *shell = shell_of_thread();
    if (shell->cluster)
        return shell->cluster;
    if (!(shell->cluster = malloc(sizeof(AgentCluster))))
        return throw_out_of_memory_error(context, exception);
    *shell->cluster = (AgentCluster) { 0 };
    mutex_init(&shell->cluster->mutex);
    condition_variable_init(&shell->cluster->changed);
    return shell->cluster;
}

static void cluster_count_agents(AgentCluster *cluster, int change)
{
    mutex_lock(&cluster->mutex);
    cluster->agent_count += change;
    condition_variable_broadcast(&cluster->changed);
    mutex_unlock(&cluster->mutex);
}

static void agent_finish(AgentStart *start)
{
    JSContextGroupRelease(start->group);
    JSStringRelease(start->source);
    vector_release(&start->settings);
    cluster_count_agents(start->cluster, -1);
    free(start);
}

static void *agent_run(void *context)
{
    AgentStart *start = context;
    Shell shell;
    if (shell_start(&shell, start->group, start->flags, start->settings)) {
        shell.is_agent = true;
        shell.cluster = start->cluster;
        shell.broadcasts_received = start->broadcast_count;
        JSValueRef exception = NULL;
        if (!JSEvaluateScript(shell.context, start->source, NULL, NULL, 1, &exception))
            shell_report_exception(&shell, exception);
        shell_run_event_loop(&shell);
        shell_stop(&shell);
    }
    agent_finish(start);
    return NULL;
}

// Returns an errno value, or zero. An agent may outlive its parent, so it copies the settings.
static int agent_launch(AgentStart *start, const Settings *settings)
{
    for (uint32_t index = 0; index < settings->count; index++) {
        SJContextGroupSetOption(start->group, settings->items[index]);
        if (!vector_push(&start->settings, settings->items[index]))
            return ENOMEM;
    }
    pthread_t thread;
    int error = pthread_create(&thread, NULL, agent_run, start);
    return error ? error : pthread_detach(thread);
}

static HOST_FUNCTION(agent_start)
{
    AgentCluster *cluster = cluster_of(context, exception);
    JSStringRef source = cluster ? JSValueToStringCopy(context, ARGUMENT(0), exception) : NULL;
    if (!source)
        return NULL;
    AgentStart *start = malloc(sizeof(AgentStart));
    JSContextGroupRef group = start ? JSContextGroupCreate() : NULL;
    if (!group) {
        free(start);
        JSStringRelease(source);
        return throw_out_of_memory_error(context, exception);
    }
    const Shell *shell = shell_of_thread();
    *start = (AgentStart) { cluster, shell->broadcasts_received, group, shell->flags,
        .source = source };
    cluster_count_agents(cluster, 1);
    int error = agent_launch(start, &shell->settings);
    if (!error)
        return JSValueMakeUndefined(context);
    agent_finish(start);
    return throw_new(context, exception, "Error", "Cannot start an agent: %s", strerror(error));
}

// Blocks until every running agent has received it.
static HOST_FUNCTION(agent_broadcast)
{
    AgentCluster *cluster = cluster_of(context, exception);
    double number = JSValueToNumber(context, ARGUMENT(1), exception);
    SharedMemory *memory
        = *exception ? NULL : test_shared_memory_export(context, ARGUMENT(0), exception);
    if (!memory)
        return NULL;
    mutex_lock(&cluster->mutex);
    if (cluster->memory)
        test_shared_memory_release(cluster->memory);
    cluster->memory = memory;
    cluster->number = number;
    cluster->receiver_count = cluster->agent_count;
    shell_of_thread()->broadcasts_received = ++cluster->broadcast_count;
    condition_variable_broadcast(&cluster->changed);
    while (cluster->receiver_count && cluster->agent_count)
        condition_variable_wait(&cluster->changed, &cluster->mutex);
    mutex_unlock(&cluster->mutex);
    return JSValueMakeUndefined(context);
}

static HOST_FUNCTION(agent_receive_broadcast)
{
    JSObjectRef callback = require_function(context, ARGUMENT(0), exception);
    AgentCluster *cluster = callback ? cluster_of(context, exception) : NULL;
    if (!cluster)
        return NULL;
    Shell *shell = shell_of_thread();
    mutex_lock(&cluster->mutex);
    while (cluster->broadcast_count == shell->broadcasts_received)
        condition_variable_wait(&cluster->changed, &cluster->mutex);
    shell->broadcasts_received = cluster->broadcast_count;
    JSValueRef message[] = { test_shared_memory_import(context, cluster->memory, exception),
        JSValueMakeNumber(context, cluster->number) };
    cluster->receiver_count--;
    condition_variable_broadcast(&cluster->changed);
    mutex_unlock(&cluster->mutex);
    return message[0]
        ? JSObjectCallAsFunction(context, callback, NULL, COUNT_OF(message), message, exception)
        : NULL;
}

static HOST_FUNCTION(agent_report)
{
    AgentCluster *cluster = cluster_of(context, exception);
    JSStringRef report = cluster ? JSValueToStringCopy(context, ARGUMENT(0), exception) : NULL;
    if (!report)
        return NULL;
    mutex_lock(&cluster->mutex);
    bool is_queued = vector_push(&cluster->reports, report);
    mutex_unlock(&cluster->mutex);
    if (is_queued)
        return JSValueMakeUndefined(context);
    JSStringRelease(report);
    return throw_out_of_memory_error(context, exception);
}

// Returns null if there is none yet.
static HOST_FUNCTION(agent_get_report)
{
    AgentCluster *cluster = cluster_of(context, exception);
    if (!cluster)
        return NULL;
    JSStringRef report = NULL;
    mutex_lock(&cluster->mutex);
    if (cluster->next_report < cluster->reports.count)
        report = cluster->reports.items[cluster->next_report++];
    else
        cluster->next_report = cluster->reports.count = 0;
    mutex_unlock(&cluster->mutex);
    return report ? take_string(context, report) : JSValueMakeNull(context);
}

static HOST_FUNCTION(agent_sleep)
{
    double duration = JSValueToNumber(context, ARGUMENT(0), exception);
    double end = monotonic_milliseconds() + duration;
    for (double left;
         !signals_have(NOTICE_INTERRUPT) && (left = end - monotonic_milliseconds()) > 0;)
        wait_for_input(-1, left / 1e3);
    return JSValueMakeUndefined(context);
}

static HOST_FUNCTION(agent_monotonic_now)
{
    return JSValueMakeNumber(context, monotonic_milliseconds());
}

// An agent's thread ends by itself once its event loop is empty.
static HOST_FUNCTION(agent_leaving)
{
    return JSValueMakeUndefined(context);
}

static const HostFunction agent_functions[] = {
    { "start", agent_start },
    { "broadcast", agent_broadcast },
    { "receiveBroadcast", agent_receive_broadcast },
    { "report", agent_report },
    { "getReport", agent_get_report },
    { "sleep", agent_sleep },
    { "monotonicNow", agent_monotonic_now },
    { "leaving", agent_leaving },
};

JSObjectRef agent_host_create(JSContextRef context)
{
    return make_namespace(context, agent_functions, COUNT_OF(agent_functions));
}
