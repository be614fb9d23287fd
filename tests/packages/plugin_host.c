// Loads, runs and unloads the plugins that it is given, again and again. It prints 42.
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 20, ANSWER = 42, MAX_PLUGINS = 2 };

static void *run_plugin(void *path)
{
    void *plugin = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!plugin) {
        fprintf(stderr, "%s\n", dlerror());
        exit(1);
    }
    int answer = ((int (*)(void))dlsym(plugin, "plugin_run"))();
    if (answer != ANSWER) {
        fprintf(stderr, "%s gave %d\n", (char *)path, answer);
        exit(1);
    }
    dlclose(plugin);
    return NULL; // A thread that has used the engine ends after the plugin has gone.
}

int main(int count, char **arguments)
{
    int plugin_count = count - 1;
    if (plugin_count < 1 || plugin_count > MAX_PLUGINS)
        return 2;
    // More rounds than the collector has kinds, of which a reloaded engine would take one each
    // time.
    for (int round = 0; round < ROUNDS; round++) {
        pthread_t threads[MAX_PLUGINS];
        for (int index = 0; index < plugin_count; index++) {
            if (round % 2)
                run_plugin(arguments[1 + index]);
            else if (pthread_create(&threads[index], NULL, run_plugin, arguments[1 + index]))
                return 2;
        }
        for (int index = 0; index < plugin_count && round % 2 == 0; index++)
            pthread_join(threads[index], NULL);
    }
    printf("%d\n", ANSWER);
    return 0;
}
