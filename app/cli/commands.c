#include "app/cli/commands.h"

const Command commands[] = {
    {
        .name = "open",
        .operands = "[TARGET [TARGET]]",
        .summary = "Watch the loop in a window; with no target, choose a lesson",
        .examples = "loopscope crunch\n"
                    "Open a lesson, with two variants side by side\n"
                    "loopscope open page.html\n"
                    "Watch a page of your own\n"
                    "loopscope quiz.js --host both\n"
                    "Run one script in the browser's loop and in Node's\n",
        .max_targets = 2,
        .interactive = true,
        .run = open_command,
    },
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
        .name = "explain",
        .operands = "TARGET",
        .summary = "Tell the run step by step, in words",
        .examples = "loopscope explain quiz.js\n"
                    "Say why each line prints when it does\n"
                    "loopscope explain quiz.js --host node --json\n"
                    "Each step in Node's loop, with its stack and queues\n",
        .min_targets = 1,
        .max_targets = 1,
        .clock = CLOCK_KIND_VIRTUAL,
        .bounded = true,
        .run = explain_command,
    },
    {
        .name = "measure",
        .operands = "TARGET...",
        .summary = "Count dropped frames, and name the lines that dropped them",
        .examples = "loopscope measure crunch\n"
                    "Compare a lesson's two main variants\n"
                    "loopscope measure page.html --click '#start@100' --plot frames.png\n"
                    "Report on a click, and draw the frame times\n"
                    "loopscope measure page.html --clock virtual --max-dropped 2\n"
                    "Fail a CI job if the page drops more than two frames\n",
        .min_targets = 1,
        .max_targets = SIZE_MAX,
        .bounded = true,
        .run = measure_command,
    },
    {
        .name = "record",
        .operands = "TARGET [TARGET] -o FILE",
        .summary = "Make a video or a still, with no display",
        .examples =
            "loopscope record crunch -o crunch.mp4\n"
            "Record a lesson's two pages, with its clicks and captions\n"
            "loopscope record page.html --view page --click '#start@500' --for 3000 -o a.gif\n"
            "Record 3 s of the page alone\n"
            "loopscope record crunch --at 2200 -o frozen.png\n"
            "Save one moment\n",
        .min_targets = 1,
        .max_targets = 2,
        .clock = CLOCK_KIND_VIRTUAL,
        .bounded = true,
        .run = record_command,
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
