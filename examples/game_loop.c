// A game loop whose script is reloaded whenever its file changes. No frame pauses to collect or to
// compile, and a script that is broken or never returns cannot stop the game.
//     game_loop game_loop.mjs [frames]
#include <skipjack/skipjack.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#define FRAME_SECONDS (1.0 / 60)
#define SCRIPT_TIME_LIMIT 0.5

// It lives on the stack, so its values need no JSValueProtect.
typedef struct {
    JSGlobalContextRef context;
    const char *path;
    struct stat version;
    JSObjectRef update; // NULL while no version works.
    JSValueRef state;
} Game;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static JSValueRef make_string(JSContextRef context, const char *text)
{
    JSStringRef string = SJStringCreateWithUTF8(text, strlen(text), NULL);
    JSValueRef value = JSValueMakeString(context, string);
    JSStringRelease(string);
    return value;
}

static void report(JSContextRef context, const char *what, JSValueRef error)
{
    char *text = SJValueCopyUTF8(context, error, NULL, NULL);
    printf("%s: %s\n", what, text ? text : "(no text)");
    free(text);
}

static JSStringRef read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    struct stat status;
    if (!file)
        return NULL;
    char *bytes = fstat(fileno(file), &status) ? NULL : malloc((size_t)status.st_size + 1);
    size_t size = bytes ? fread(bytes, 1, (size_t)status.st_size, file) : 0;
    JSStringRef text = bytes && !ferror(file) ? SJStringCreateWithUTF8(bytes, size, NULL) : NULL;
    free(bytes);
    fclose(file);
    return text;
}

// The script can reach its own file and the "game" module, and nothing else.
static void load_module(
    JSContextRef context, JSStringRef name, SJModuleRequestRef request, void *data)
{
    const Game *game = data;
    JSStringRef source = JSStringIsEqualToUTF8CString(name, "rules") ? read_file(game->path) : NULL;
    if (source) {
        SJModuleRequestProvideSource(request, source);
        JSStringRelease(source);
    } else {
        SJModuleRequestFail(request, make_string(context, "no such module"));
    }
}

static void say(const char *text)
{
    puts(text ? text : "null");
}

static void define_game_module(JSContextRef context)
{
    JSObjectRef exports = JSObjectMake(context, NULL, NULL);
    JSObjectSetPropertyForKey(context, exports, make_string(context, "say"),
        SJObjectMakeTypedFunction(
            context, "say", "void(cstring)", (SJFunctionPointer)say, NULL, NULL),
        kJSPropertyAttributeNone, NULL);
    JSStringRef name = JSStringCreateWithUTF8CString("game");
    SJContextDefineModule(context, name, exports, NULL);
    JSStringRelease(name);
}

// If the new version fails, the old one plays on.
static void reload(Game *game)
{
    JSContextRef context = game->context;
    JSStringRef name = JSStringCreateWithUTF8CString("rules");
    SJContextForgetModule(context, name);
    JSValueRef result = make_string(context, "it awaits something that has not happened");
    JSObjectRef promise = SJImportModule(context, name, &result);
    JSStringRelease(name);
    if (!promise || SJValueGetPromiseState(context, promise, &result) != kSJPromiseStateFulfilled) {
        report(context, "not loaded", result);
        return;
    }
    JSValueRef update = JSObjectGetPropertyForKey(
        context, (JSObjectRef)result, make_string(context, "update"), NULL);
    bool works
        = JSValueIsObject(context, update) && JSObjectIsFunction(context, (JSObjectRef)update);
    if (works)
        game->update = (JSObjectRef)update;
    puts(works ? "loaded" : "not loaded: it exports no update function");
}

static bool file_has_changed(Game *game)
{
    struct stat old = game->version;
    if (stat(game->path, &game->version))
        return false;
    return game->version.st_ino != old.st_ino || game->version.st_size != old.st_size
        || memcmp(&game->version.st_mtim, &old.st_mtim, sizeof(old.st_mtim)) != 0;
}

static void play_frame(Game *game)
{
    JSContextRef context = game->context;
    JSValueRef arguments[] = { game->state, JSValueMakeNumber(context, FRAME_SECONDS) }, error;
    if (game->update
        && !JSObjectCallAsFunction(context, game->update, NULL, 2, arguments, &error)) {
        report(context, "paused until the next save", error);
        game->update = NULL;
    }
}

int main(int count, char **arguments)
{
    Game game = { .path = count > 1 ? arguments[1] : "game_loop.mjs" };
    long frame_count = count > 2 ? strtol(arguments[2], NULL, 10) : -1;
    if (!file_has_changed(&game)) {
        perror(game.path);
        return EXIT_FAILURE;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    game.context = JSGlobalContextCreate(NULL);
    game.state = JSObjectMake(game.context, NULL, NULL);
    JSContextGroupRef group = JSContextGetGroup(game.context);
    SJContextGroupSetTimeLimit(group, SCRIPT_TIME_LIMIT);
    SJContextSetModuleLoader(game.context, &(SJModuleLoader) { .load = load_module }, &game);
    define_game_module(game.context);
    reload(&game);

    SJContextGroupBeginDeferringWork(group);
    for (long frame = 0; frame != frame_count; frame++) {
        double frame_end = now() + FRAME_SECONDS;
        play_frame(&game);

        // The rest of the frame is idle time.
        if (file_has_changed(&game))
            reload(&game);
        SJContextRunDeferredWork(game.context, frame_end - now());
        for (double left; (left = frame_end - now()) > 0;)
            nanosleep(&(struct timespec) { .tv_nsec = (long)(left * 1e9) }, NULL);
    }
    SJContextGroupEndDeferringWork(group);
    JSGlobalContextRelease(game.context);
    return EXIT_SUCCESS;
}
