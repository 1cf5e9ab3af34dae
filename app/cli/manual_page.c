/* loopscope(1), in the man macros of roff. */
#include "app/cli/generated_files.h"
#include "app/cli/help.h"

static const char description[] =
    "loopscope runs JavaScript on an event loop that you can watch. A page really freezes, "
    "because\n"
    "its loop really does not reach the render step; the inspector beside it keeps moving and "
    "says\n"
    "why. With no command it opens a window, and with no target the gallery of lessons.";

static const char closing_sections[] =
    ".SH STORYBOARDS\nFor record, a file named FILM.story.json takes the place of the targets.\n"
    "It lists scenes: title cards, and runs with the options of record as keys. A run's cues\n"
    "pause it, change the view or the speed, show a caption, or put a spotlight on a line or a\n"
    "panel. storyboards.md lists the keys.\n"
    ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf set, reports and errors have no colour.\n"
    ".TP\n.B CHROMIUM\nThe browser that \\-\\-host chromium starts, if not the one on PATH.\n"
    ".SH FILES\n.TP\n.I ~/.config/loopscope/settings.ini\n"
    "The window's size, scale and theme. XDG_CONFIG_HOME moves it.\n"
    ".TP\n.I ~/.local/share/loopscope/drafts\n"
    "What was typed or pasted in the window. XDG_DATA_HOME moves it.\n"
    ".TP\n.I ~/.local/share/loopscope/lessons\n"
    "Your own lessons, a folder each. They are in the gallery, and open by name.\n"
    "XDG_DATA_HOME moves it.\n"
    ".TP\n.I ~/.local/state/loopscope/recent\n"
    "What was last opened in a window. XDG_STATE_HOME moves it.\n"
    ".SH NOTES\nA page runs in a sandbox. It reads all of its own folder, writes nothing, starts\n"
    "nothing, and reaches only the hosts that you allow. limits.md has the exact promises.\n"
    "With \\-\\-host chromium the sandbox is the browser's, and a URL may reach any host.\n"
    ".SH SEE ALSO\nThe full manual is in share/doc/loopscope, under the installation's prefix.\n";

/* Appends `macro`, then `text` as itself, and ends the line. */
static void add(GString *page, const char *macro, const char *text) {
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\\", "\\e", 0);
    g_string_replace(plain, "-", "\\-", 0);
    g_string_replace(plain, "'", "\\(aq", 0);
    g_string_replace(plain, "\n.", "\n\\&.", 0);
    g_string_append_printf(page, "%s\\&%s\n", macro, plain->str);
}

static void add_entry(GString *page, const char *term, const char *meaning) {
    add(page, ".TP\n.B ", term);
    add(page, "", meaning);
}

/* Those of this command alone, or those of every command if it is NULL. */
static void add_options(GString *page, const Command *command) {
    for (const OptionRow *row = option_table; row->name; row++) {
        if (command ? !row->commands || !option_applies(row, command) : row->commands != NULL)
            continue;
        g_autofree char *usage = help_option_usage(row);
        add_entry(page, usage, row->help);
    }
}

static void add_examples(GString *page, const Command *command) {
    g_auto(GStrv) lines = g_strsplit(command->examples, "\n", -1);
    for (size_t i = 0; lines[i] && lines[i + 1]; i += 2)
        add_entry(page, lines[i], lines[i + 1]);
}

char *manual_page_text(void) {
    GString *page = g_string_new(".TH LOOPSCOPE 1 \"\" \"loopscope " LOOPSCOPE_VERSION "\"\n");
    add(page, ".SH NAME\nloopscope \\- ", help_summary);
    add(page, ".SH SYNOPSIS\n.B loopscope\n", "[COMMAND] [TARGET...] [OPTION...]");
    add(page, ".SH DESCRIPTION\n", description);
    add(page, ".PP\n", help_targets);
    g_string_append(page, ".SH COMMANDS\n");
    for (const Command *command = commands; command->name; command++) {
        g_autofree char *usage = g_strconcat(command->name, " ", command->operands, NULL);
        add(page, ".SS ", g_strchomp(usage));
        add(page, "", command->summary);
        add_options(page, command);
    }
    g_string_append(page, ".SH OPTIONS\n");
    add_options(page, NULL);
    g_string_append(page, ".SH EXAMPLES\n");
    for (const Command *command = commands; command->name; command++)
        add_examples(page, command);
    g_string_append(page, ".SH EXIT STATUS\n");
    for (int status = 0; help_exit_statuses[status]; status++)
        add_entry(page, (char[]){(char)('0' + status), '\0'}, help_exit_statuses[status]);
    g_string_append(page, closing_sections);
    return g_string_free(page, FALSE);
}
