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
                    "Run one script in the browser's loop and in Node's\n"
                    "loopscope open --host chromium http://localhost:5173/\n"
                    "Use a site in Chromium, and watch the run once you close it\n",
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
                    "Click a button 100 ms after load, and stop after 3 s\n"
                    "loopscope run server.js --request /users@0 --request 'POST /users Ada@50'\n"
                    "Send two requests to a server in Node, and print the answers\n",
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
                    "loopscope measure page.html --type 'ada@1000' --from 1000 --max-input 200\n"
                    "Type into a page once it has settled, and fail if a key lags\n"
                    "loopscope measure page.html --clock virtual --max-dropped 2 --max-freeze 100\n"
                    "Fail a CI job if the page drops more than two frames, or freezes\n"
                    "loopscope measure http://localhost:5173/ --host chromium --click '#go@500'\n"
                    "Measure a real site, in the installed Chromium or Chrome\n",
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
            "loopscope record quiz.js --steps --view code,queues --size 1080x1920 -o a.mp4\n"
            "Explain a script for a phone, with two panels\n"
            "loopscope record crunch --at 2200 -o frozen.png\n"
            "Save one moment\n"
            "loopscope record talk.story.json --audio talk.wav --vtt talk.vtt -o talk.mp4\n"
            "Make the film that a storyboard describes, with a narration and captions\n",
        .min_targets = 1,
        .max_targets = 2,
        .clock = CLOCK_KIND_VIRTUAL,
        .bounded = true,
        .run = record_command,
    },
    {
        .name = "export",
        .operands = "TARGET [TARGET] -o FILE.html",
        .summary = "Write one web page that steps and plays on any device",
        .examples = "loopscope export quiz.js -o quiz.html\n"
                    "Write a page that needs no server, network or installation\n"
                    "loopscope export crunch --lang uk -o crunch.html\n"
                    "A lesson with its notes and all its variants, in Ukrainian\n"
                    "loopscope export --all -o course\n"
                    "Write every lesson and an index, for any static host\n",
        .min_targets = 1,
        .max_targets = 2,
        .clock = CLOCK_KIND_VIRTUAL,
        .bounded = true,
        .run = export_command,
    },
    {
        .name = "list",
        .operands = "",
        .summary = "List the lessons, your own too, their variants, and recent files",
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
