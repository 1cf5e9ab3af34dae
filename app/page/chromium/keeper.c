#include "app/page/chromium/keeper.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16 };

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk) {
    remove(path);
    return 0;
}

void folder_remove(const char *folder) {
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

/* Some of the browser's helpers leave its process group. As orphans they come to this process. */
static void kill_children(void) {
    g_autofree char *list = NULL;
    if (!g_file_get_contents("/proc/thread-self/children", &list, NULL, NULL))
        return;
    char *rest = list;
    for (long pid; (pid = strtol(rest, &rest, 10)) > 0;)
        kill((pid_t)pid, SIGKILL);
}

static pid_t start(char **command) {
    pid_t pid = fork();
    if (pid == 0) {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execv(command[0], command);
        fprintf(stderr, "%s\n", g_strerror(errno));
        _exit(EXIT_FAILURE);
    }
    return pid;
}

void keeper_main(const char *folder, char **command) {
    /* Ctrl+C is for the app. */
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    pid_t browser = start(command);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    close(BROWSER_FD_IN);
    close(BROWSER_FD_OUT);
    char byte = 0;
    TEMP_FAILURE_RETRY(read(STDIN_FILENO, &byte, 1));
    if (browser > 0)
        kill(-browser, SIGKILL);
    do
        kill_children();
    while (wait(NULL) > 0);
    folder_remove(folder);
    _exit(EXIT_SUCCESS);
}
