#include "app/terminal/progress.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BAR_COLUMNS = 24 };

static char shown[80];

void progress_show(const char *activity, double share) {
    share = CLAMP(share, 0, 1);
    char bar[BAR_COLUMNS + 1] = "";
    memset(bar, '#', (size_t)(share * BAR_COLUMNS));
    char line[sizeof shown];
    g_snprintf(line, sizeof line, "%-8s [%-*s] %3d%%  Ctrl+C cancels", activity, BAR_COLUMNS, bar,
               (int)(share * 100));
    if (g_str_equal(line, shown) || !isatty(STDERR_FILENO))
        return;
    fprintf(stderr, "\r%s", line);
    g_strlcpy(shown, line, sizeof shown);
}

void progress_hide(void) {
    /* The terminal may have put "^C" after it. */
    if (*shown)
        fprintf(stderr, "\r%*s\r", (int)(strlen(shown) + strlen("^C")), "");
    *shown = '\0';
}
