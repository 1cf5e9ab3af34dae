#include "app/cli/commands.h"

const Command commands[] = {
    {
        .name = "run",
        .operands = "TARGET",
        .summary = "Run with no window: the console on stdout, errors on stderr",
        .examples = "loopscope run quiz.js\n"
                    "Print what a browser would print\n"
                    "loopscope run --host node quiz.js\n"
                    "Print what Node would print\n"
                    "loopscope run page.html --click '#start@100' --for 3000\n"
                    "Click a button 100 ms after load, and stop after 3 s\n",
        .min_targets = 1,
        .max_targets = 1,
        .run = run_command,
    },
    {
        .name = "list",
        .operands = "",
        .summary = "List the lessons and their variants",
        .examples = "loopscope list\n"
                    "Each line begins with a name that other commands accept\n",
        .run = list_command,
    },
    {0},
};

const Command *command_find(const char *name) {
    for (const Command *command = commands; command->name; command++)
        if (g_str_equal(command->name, name))
            return command;
    return NULL;
}
