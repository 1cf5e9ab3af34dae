#include "app/cli/help.h"

#include "app/terminal/terminal.h"

#include <string.h>

enum { USAGE_WIDTH = 24 };

const char help_summary[] = "Run JavaScript on an event loop that you can watch";

const char help_targets[] =
    "A TARGET is a script (.js, .mjs, .cjs, .jsx, .ts, .mts, .cts, .tsx), an .html\n"
    "file, - for standard input, a saved trace or DevTools profile (.json), a lesson\n"
    "(crunch), a folder with a lesson.json, or a variant of either (crunch/blocking).\n"
    "With --host chromium it may be an http(s) URL.";

const char *const help_exit_statuses[] = {
    [EXIT_DONE] = "Done, or --for was reached",
    [EXIT_UNCAUGHT] = "The script left an error uncaught (a Node page exits as Node would)",
    [EXIT_USAGE] = "Bad usage, unreadable input, or output that cannot be written",
    [EXIT_OVER_BUDGET] = "Over --max-dropped, --max-freeze or --max-input",
    [EXIT_PAGE_STOPPED] = "The page was stopped at a limit, or crashed",
    NULL,
};

char *help_option_usage(const OptionRow *row) {
    return g_strconcat(row->short_name ? row->short_name : "", row->short_name ? ", " : "",
                       row->name,
                       !row->value                ? NULL
                       : row->kind == VALUE_HOSTS ? ""
                                                  : " ",
                       row->value, NULL);
}

static void print_heading(const char *text) {
    printf("\n%s%s:%s\n", terminal_style(stdout, STYLE_BOLD), text,
           terminal_style(stdout, STYLE_PLAIN));
}

static void print_options(const Command *command) {
    print_heading(command ? "Options" : "Options for every command that runs a page");
    for (const OptionRow *row = option_table; row->name; row++) {
        if (command ? !option_applies(row, command) : row->commands != NULL)
            continue;
        g_autofree char *usage = help_option_usage(row);
        bool fits = strlen(usage) <= USAGE_WIDTH;
        if (!fits)
            printf("  %s\n", usage);
        printf("  %-*s  %s\n", USAGE_WIDTH, fits ? usage : "", row->help);
    }
}

static void print_examples(const Command *command, size_t most) {
    g_auto(GStrv) lines = g_strsplit(command->examples, "\n", -1);
    for (size_t i = 0; i < most * 2 && lines[i] && lines[i + 1]; i += 2)
        printf("  %s\n      %s\n", lines[i], lines[i + 1]);
}

static void print_command_help(const Command *command) {
    printf("Usage: loopscope %s%s%s%s\n\n%s.\n", command->name, *command->operands ? " " : "",
           command->operands, command->max_targets ? " [OPTION...]" : "", command->summary);
    if (command->max_targets) {
        printf("%s\n", help_targets);
        print_options(command);
    }
    print_heading("Examples");
    print_examples(command, G_MAXINT);
}

static void print_overview(void) {
    printf("Usage: loopscope [COMMAND] [TARGET...] [OPTION...]\n\n%s.\n%s\n", help_summary,
           help_targets);
    print_heading("Commands");
    for (const Command *command = commands; command->name; command++)
        printf("  %-8s %s\n", command->name, command->summary);
    print_options(NULL);
    print_heading("Examples");
    for (const Command *command = commands; command->name; command++)
        print_examples(command, 1);
    print_heading("Exit status");
    for (int status = 0; help_exit_statuses[status]; status++)
        printf("  %d  %s\n", status, help_exit_statuses[status]);
    printf("\n'loopscope COMMAND --help' has a command's own options, and more examples.\n");
}

void help_print(const Command *command) {
    if (command)
        print_command_help(command);
    else
        print_overview();
}
