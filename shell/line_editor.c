// Reads lines from standard input, with editing on a terminal. Timers run while it waits.
#include "shell/line_editor.h"

#include "shell/completion.h"
#include "shell/event_loop.h"
#include "shell/libedit.h"
#include "shell/output.h"
#include "shell/signals.h"

#include <errno.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

enum { HISTORY_SIZE = 1000 };

// libedit's callbacks carry nothing of ours.
static struct {
    Shell *shell;
    Libedit library;
    EditLine *line; // NULL without a terminal or without libedit.
    History *history;
    char *history_path;
    const char *prompt;
    bool is_erased;
} editor;

static void erase_line(void)
{
    if (!editor.is_erased)
        fputs("\r\033[J", stdout);
    fflush(stdout);
    editor.is_erased = true;
}

static void set_raw_mode(bool is_raw)
{
    editor.library.el_set(editor.line, EL_PREP_TERM, (int)is_raw);
}

static void redraw_if_needed(void)
{
    if (signals_take(NOTICE_CONTINUE)) { // Whoever had the terminal meanwhile has reset it.
        set_raw_mode(false);
        set_raw_mode(true);
        erase_line();
    }
    if (signals_take(NOTICE_RESIZE)) {
        editor.library.el_resize(editor.line);
        erase_line();
    }
    if (editor.is_erased)
        editor.library.el_set(editor.line, EL_REFRESH);
    editor.is_erased = false;
}

// Returns 1, or 0 at the end of the input, or -1 after Ctrl-C.
static int read_byte(char *byte)
{
    while (!signals_have(NOTICE_INTERRUPT)) {
        output_set_preparation(editor.line ? erase_line : NULL);
        double delay = shell_take_turn(editor.shell);
        output_set_preparation(NULL);
        if (editor.line && !signals_have(NOTICE_INTERRUPT))
            redraw_if_needed();
        if (!wait_for_input(STDIN_FILENO, delay))
            continue;
        ssize_t count = read(STDIN_FILENO, byte, 1);
        if (count >= 0 || (errno != EINTR && errno != EAGAIN))
            return count > 0;
    }
    return -1;
}

static int read_character(EditLine *line, wchar_t *character)
{
    for (mbstate_t state = { 0 };;) {
        char byte;
        int status = read_byte(&byte);
        if (status <= 0)
            return status;
        size_t size = mbrtowc(character, &byte, 1, &state);
        if (size <= 1)
            return 1;
        if (size == (size_t)-1)
            state = (mbstate_t) { 0 };
    }
}

static const char *give_prompt(EditLine *line)
{
    return editor.prompt;
}

static unsigned char complete(EditLine *line, int key)
{
    const LineInfo *info = editor.library.el_line(line);
    Completion completion = completion_find(
        editor.shell->context, info->buffer, (size_t)(info->cursor - info->buffer));
    unsigned char outcome = completion.listing ? CC_REDISPLAY : CC_ERROR;
    if (completion.insertion && !editor.library.el_insertstr(line, completion.insertion))
        outcome = CC_REFRESH;
    if (completion.listing)
        output_format(stdout, "\n%s", completion.listing);
    completion_release(&completion);
    return outcome;
}

static void load_history(void)
{
    const char *chosen = getenv("SKIPJACK_HISTORY"), *home = getenv("HOME");
    if (chosen)
        editor.history_path = *chosen ? strdup(chosen) : NULL;
    else if (!home || asprintf(&editor.history_path, "%s/.skipjack_history", home) < 0)
        editor.history_path = NULL;
    HistEvent event;
    editor.library.history(editor.history, &event, H_SETSIZE, HISTORY_SIZE);
    editor.library.history(editor.history, &event, H_SETUNIQUE, 1);
    if (editor.history_path)
        editor.library.history(editor.history, &event, H_LOAD, editor.history_path);
}

// Saved at once, since the line may be one that ends the process.
static void remember_line(const char *line)
{
    char *entry = line[strspn(line, " \t\n")] ? strndup(line, strcspn(line, "\n")) : NULL;
    HistEvent event;
    if (entry)
        editor.library.history(editor.history, &event, H_ENTER, entry);
    if (entry && editor.history_path)
        editor.library.history(editor.history, &event, H_SAVE, editor.history_path);
    free(entry);
}

// For quit() in a timer, which runs while a line is being edited.
static void restore_terminal(void)
{
    set_raw_mode(false);
}

static void start_libedit(void)
{
    static const char bindings[][2][24] = {
        { "^I", "complete" },
        { "^R", "em-inc-search-prev" },
        { "^W", "ed-delete-prev-word" },
        { "\033[3~", "ed-delete-next-char" },
        { "\033[1;5C", "em-next-word" },
        { "\033[1;5D", "ed-prev-word" },
    };
    const Libedit *library = &editor.library;
    setlocale(LC_CTYPE, "C.UTF-8"); // As source text is, whatever the environment says.
    if (!libedit_load(&editor.library) || !(editor.history = library->history_init())
        || !(editor.line = library->el_init("skipjack", stdin, stdout, stderr)))
        return;
    library->el_set(editor.line, EL_EDITOR, "emacs");
    library->el_set(editor.line, EL_PROMPT, give_prompt);
    library->el_set(editor.line, EL_GETCFN, read_character);
    library->el_set(editor.line, EL_HIST, library->history, editor.history);
    library->el_set(editor.line, EL_ADDFN, "complete", "Complete a name", complete);
    for (size_t index = 0; index < COUNT_OF(bindings); index++)
        library->el_set(editor.line, EL_BIND, bindings[index][0], bindings[index][1], NULL);
    library->el_source(editor.line, NULL);
    load_history();
    atexit(restore_terminal);
}

bool line_editor_start(Shell *shell)
{
    editor.shell = shell;
    bool is_terminal = isatty(STDIN_FILENO);
    if (is_terminal && isatty(STDOUT_FILENO))
        start_libedit();
    return is_terminal;
}

static LineStatus read_edited_line(Bytes *text)
{
    set_raw_mode(true); // Before the prompt shows, so that no key is taken the terminal's own way.
    int size;
    const char *line = editor.library.el_gets(editor.line, &size);
    if (signals_take(NOTICE_INTERRUPT)) {
        const LineInfo *info = editor.library.el_line(editor.line);
        if (!editor.is_erased)
            output_format(stdout, "^C\n");
        editor.is_erased = false;
        return info->end > info->buffer ? LINE_CANCELLED : LINE_INTERRUPTED;
    }
    if (!line || size <= 0 || !vector_reserve(text, (size_t)text->count + (size_t)size))
        return LINE_END;
    remember_line(line);
    memcpy(text->items + text->count, line, (size_t)size);
    text->count += (uint32_t)size;
    return LINE_READ;
}

static LineStatus read_plain_line(Bytes *text)
{
    output_format(stdout, "%s", editor.prompt);
    uint32_t start = text->count;
    for (char byte = 0; byte != '\n';) {
        int status = read_byte(&byte);
        if (status < 0) {
            signals_take(NOTICE_INTERRUPT);
            output_format(stdout, "\n");
            return LINE_INTERRUPTED;
        }
        if (!status)
            byte = '\n';
        if ((!status && text->count == start) || !vector_push(text, byte))
            return LINE_END;
    }
    return LINE_READ;
}

LineStatus line_editor_read(const char *prompt, Bytes *text)
{
    editor.prompt = prompt;
    return editor.line ? read_edited_line(text) : read_plain_line(text);
}
