// $262.agent: scripts on other threads, which share memory with this one.
#include "shell/agents.h"

#include "runtime/builtins/buffers/host.h"
#include "shell/globals.h"
#include "shell/shell.h"
#include "support/clock.h"
#include "support/vector.h"

// Agents are never joined, so it lasts as long as the process.
struct AgentCluster {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    Options options;
    uint32_t agent_count;

    // The latest broadcast.
    SharedMemory *memory;
    double number;
    uint32_t broadcast_count, receiver_count;

    VECTOR(char *) reports;
    uint32_t next_report;
};

typedef struct AgentStart {
    AgentCluster *cluster;
    uint32_t broadcast_count;
    char source[];
} AgentStart;

static AgentCluster *cluster_of(Vm *vm)
{
    Shell *shell = shell_of(vm);
    if (shell->cluster)
        return shell->cluster;
    if (!(shell->cluster = malloc(sizeof(AgentCluster)))) {
        throw_out_of_memory(vm);
        return NULL;
    }
    *shell->cluster = (AgentCluster) { .mutex = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .options = vm->options };
    return shell->cluster;
}

static void cluster_count_agents(AgentCluster *cluster, int change)
{
    pthread_mutex_lock(&cluster->mutex);
    cluster->agent_count += change;
    pthread_cond_broadcast(&cluster->changed);
    pthread_mutex_unlock(&cluster->mutex);
}

static void *agent_run(void *context)
{
    AgentStart *start = context;
    Shell shell;
    if (shell_start(&shell, &start->cluster->options)) {
        shell.cluster = start->cluster;
        shell.broadcasts_received = start->broadcast_count;
        String *source = string_from_utf8(shell.vm, start->source, strlen(start->source));
        if (!source || !script_evaluate(shell.vm, source, NULL, NULL, SOURCE_SCRIPT))
            shell_report_exception(&shell);
        shell_run_event_loop(&shell);
        shell_stop(&shell);
    }
    cluster_count_agents(start->cluster, -1);
    free(start);
    return NULL;
}

static const char *argument_text(Vm *vm, const Arguments *args)
{
    return string_to_utf8(vm, TRY(to_string(vm, argument(args, 0))), NULL);
}

static Value agent_start(Vm *vm, const Arguments *args)
{
    const char *source = TRY(argument_text(vm, args));
    AgentCluster *cluster = TRY(cluster_of(vm));
    AgentStart *start = malloc(sizeof(AgentStart) + strlen(source) + 1);
    if (!start)
        return throw_out_of_memory(vm);
    start->cluster = cluster;
    start->broadcast_count = shell_of(vm)->broadcasts_received;
    strcpy(start->source, source);
    cluster_count_agents(cluster, 1);
    pthread_t thread;
    int error = pthread_create(&thread, NULL, agent_run, start);
    if (error) {
        cluster_count_agents(cluster, -1);
        free(start);
        THROW(PLAIN, "Cannot start an agent: %s", strerror(error));
    }
    pthread_detach(thread);
    return VALUE_UNDEFINED;
}

// Blocks until every running agent has received it.
static Value agent_broadcast(Vm *vm, const Arguments *args)
{
    AgentCluster *cluster = TRY(cluster_of(vm));
    double number = TRY(to_number(vm, argument(args, 1)));
    SharedMemory *memory = TRY(shared_array_buffer_export(vm, argument(args, 0)));
    pthread_mutex_lock(&cluster->mutex);
    if (cluster->memory)
        shared_memory_release(cluster->memory);
    cluster->memory = memory;
    cluster->number = number;
    cluster->receiver_count = cluster->agent_count;
    shell_of(vm)->broadcasts_received = ++cluster->broadcast_count;
    pthread_cond_broadcast(&cluster->changed);
    while (cluster->receiver_count && cluster->agent_count)
        pthread_cond_wait(&cluster->changed, &cluster->mutex);
    pthread_mutex_unlock(&cluster->mutex);
    return VALUE_UNDEFINED;
}

static Value agent_receive_broadcast(Vm *vm, const Arguments *args)
{
    TRY(require_callable(vm, argument(args, 0)));
    AgentCluster *cluster = TRY(cluster_of(vm));
    Shell *shell = shell_of(vm);
    pthread_mutex_lock(&cluster->mutex);
    while (cluster->broadcast_count == shell->broadcasts_received)
        pthread_cond_wait(&cluster->changed, &cluster->mutex);
    shell->broadcasts_received = cluster->broadcast_count;
    ArrayBuffer *buffer = shared_array_buffer_import(vm, cluster->memory);
    Value number = value_from_number(cluster->number);
    cluster->receiver_count--;
    pthread_cond_broadcast(&cluster->changed);
    pthread_mutex_unlock(&cluster->mutex);
    return buffer ? CALL(args->values[0], VALUE_UNDEFINED, value_from_cell(buffer), number)
                  : VALUE_THROWN;
}

static Value agent_report(Vm *vm, const Arguments *args)
{
    AgentCluster *cluster = TRY(cluster_of(vm));
    char *report = strdup(TRY(argument_text(vm, args)));
    pthread_mutex_lock(&cluster->mutex);
    bool is_queued = report && vector_push(&cluster->reports, report);
    pthread_mutex_unlock(&cluster->mutex);
    if (is_queued)
        return VALUE_UNDEFINED;
    free(report);
    return throw_out_of_memory(vm);
}

// Gives null if there is none yet.
static Value agent_get_report(Vm *vm, const Arguments *args)
{
    AgentCluster *cluster = TRY(cluster_of(vm));
    char *report = NULL;
    pthread_mutex_lock(&cluster->mutex);
    if (cluster->next_report < cluster->reports.count)
        report = cluster->reports.items[cluster->next_report++];
    else
        cluster->next_report = cluster->reports.count = 0;
    pthread_mutex_unlock(&cluster->mutex);
    if (!report)
        return VALUE_NULL;
    String *string = string_from_utf8(vm, report, strlen(report));
    free(report);
    return value_from_cell(string);
}

static Value agent_sleep(Vm *vm, const Arguments *args)
{
    double duration = TRY(to_number(vm, argument(args, 0)));
    sleep_until(monotonic_milliseconds() + (duration > 0 ? MIN(duration, INT32_MAX) : 0));
    return VALUE_UNDEFINED;
}

static Value agent_monotonic_now(Vm *vm, const Arguments *args)
{
    return value_from_number(monotonic_milliseconds());
}

// An agent's thread ends by itself once its event loop is empty.
static Value agent_leaving(Vm *vm, const Arguments *args)
{
    return VALUE_UNDEFINED;
}

static const HostFunction agent_functions[] = {
    { "start", 1, agent_start },
    { "broadcast", 2, agent_broadcast },
    { "receiveBroadcast", 1, agent_receive_broadcast },
    { "report", 1, agent_report },
    { "getReport", 0, agent_get_report },
    { "sleep", 1, agent_sleep },
    { "monotonicNow", 0, agent_monotonic_now },
    { "leaving", 0, agent_leaving },
};

Object *agent_host_create(Vm *vm)
{
    Object *agent = object_create_plain(vm);
    TRY(host_define_functions(vm, agent, agent_functions, COUNT_OF(agent_functions)));
    return agent;
}
