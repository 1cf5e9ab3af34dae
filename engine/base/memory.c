#include "engine/base/memory.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static int statm;

static void open_statm(void) {
    statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
}

int64_t resident_bytes(void) {
    static pthread_once_t opening = PTHREAD_ONCE_INIT;
    pthread_once(&opening, open_statm);
    char text[128] = "";
    if (pread(statm, text, sizeof text - 1, 0) <= 0)
        return 0;
    char *second_field = NULL;
    (void)strtoll(text, &second_field, 10);
    return strtoll(second_field, NULL, 10) * sysconf(_SC_PAGESIZE);
}
