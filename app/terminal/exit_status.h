/* The command line's exit statuses. */
#pragma once

enum {
    EXIT_DONE = 0,
    EXIT_UNCAUGHT = 1,
    EXIT_USAGE = 2,
    EXIT_OVER_BUDGET = 3,
    EXIT_PAGE_STOPPED = 4,
};
