// A host that used Boehm GC first, with its default settings and a hook. It prints 42.
#include "evaluate.h"

#define GC_THREADS
#include <gc/gc.h>
#include <pthread.h>
#include <stdio.h>

enum { NODE_COUNT = 100000 };

// Returns how many arrays have been damaged.
#define SCRIPT_OF_MANY_SIZES \
    "Array.from({ length: 5e4 }, (_, i) => Array(1 + i * 37 % 260).fill({ i }))" \
    ".filter((array, i) => array[0].i !== i || array.at(-1).i !== i).length"

typedef struct Node {
    long number;
    struct Node **next; // Into the middle of a node, which only the default settings allow.
} Node;

static Node **list;
static int collection_count;

static void count_collections(GC_EventType event)
{
    collection_count += event == GC_EVENT_MARK_END;
}

static void build_list(void)
{
    for (long number = 1; number <= NODE_COUNT; number++) {
        Node *node = GC_MALLOC(sizeof(Node));
        *node = (Node) { number, list };
        list = (Node **)&node->next;
    }
}

static bool list_is_intact(void)
{
    long expected = NODE_COUNT;
    for (Node **link = list; link; link = (Node **)*link) {
        if (((Node *)((char *)link - offsetof(Node, next)))->number != expected--)
            return false;
    }
    return expected == 0;
}

static void *run_script(void *answer)
{
    *(int *)answer = evaluate(BUSY_SCRIPT);
    return NULL;
}

int main(void)
{
    GC_INIT();
    GC_set_on_collection_event(count_collections);
    build_list();

    int answer = evaluate(BUSY_SCRIPT);
    int thread_answer = 0;
    pthread_t thread; // gc.h redirects pthread_create, so the collector knows this one already.
    pthread_create(&thread, NULL, run_script, &thread_answer);
    pthread_join(thread, NULL);

    collection_count = 0;
    GC_gcollect();
    if (!collection_count || evaluate(SCRIPT_OF_MANY_SIZES) || !list_is_intact()
        || thread_answer != answer)
        return 1;
    printf("%d\n", answer);
    return 0;
}
