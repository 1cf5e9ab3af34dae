#include "app/page/launch.h"

#include "engine/base/error.h"
#include "engine/base/root.h"
#include "engine/record/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

Launch *launch_new(const PageOptions *options, const RunInfo *run, int *fd, GError **error) {
    const Target *target = options->target;
    Launch fixed = {
        .run = *run,
        .run_for = options->run_for,
        .width = options->width,
        .height = options->height,
        .max_memory_mb = options->max_memory_mb ? options->max_memory_mb : DEFAULT_MAX_MEMORY_MB,
        .is_unsaved = !target->on_disk,
        .interactive = options->interactive,
        .every_line = options->every_line,
        .input_count = options->input_count,
        .answer_count = options->answer_count,
    };
    const struct iovec parts[] = {
        {&fixed, offsetof(Launch, inputs)},
        {(void *)options->inputs, options->input_count * sizeof(ScriptedInput)},
        {(void *)options->answers, options->answer_count * sizeof(ScriptedAnswer)},
        {target->path, strlen(target->path) + 1},
        {target->text, strlen(target->text) + 1},
        {target->root, strlen(target->root) + 1},
        {target->query, strlen(target->query) + 1},
    };
    size_t size = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        size += parts[i].iov_len;

    void *launch = MAP_FAILED;
    *fd = memfd_create("loopscope-launch", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (*fd >= 0 && writev(*fd, parts, G_N_ELEMENTS(parts)) == (ssize_t)size &&
        fcntl(*fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0)
        launch = mmap(NULL, sizeof(Launch), PROT_READ, MAP_SHARED, *fd, 0);
    if (launch != MAP_FAILED)
        return launch;
    error_set(error, "cannot start a page: %s", g_strerror(errno));
    return NULL;
}

void launch_free(Launch *launch) {
    if (launch)
        munmap(launch, sizeof(Launch));
}

HostKind launch_host(int fd) {
    RunInfo run;
    bool was_read = pread(fd, &run, sizeof run, offsetof(Launch, run)) == sizeof run;
    return was_read && run.host == HOST_NODE ? HOST_NODE : HOST_BROWSER;
}

/* A function, since CLAMP would read the shared memory more than once. */
static Nanos within_limits(Nanos time) {
    return CLAMP(time, 0, TIME_LIMIT);
}

Nanos launch_started(const Launch *launch) {
    return within_limits(launch->started);
}

Nanos launch_now(const Launch *launch) {
    return within_limits(launch->now);
}

Verdict launch_verdict(const Launch *launch) {
    int verdict = launch->verdict;
    return verdict == VERDICT_TIME || verdict == VERDICT_MEMORY ? (Verdict)verdict : VERDICT_NONE;
}

char *launch_wanted_root(const Launch *launch) {
    if (!launch->has_wanted_root)
        return NULL;
    char copy[sizeof launch->wanted_root];
    memcpy(copy, launch->wanted_root, sizeof copy);
    copy[sizeof copy - 1] = '\0';
    return g_path_is_absolute(copy) ? path_resolved(copy) : NULL;
}

GStrv launch_files_read(const Launch *launch) {
    g_autofree char *copy = g_strndup(launch->files_read, sizeof launch->files_read);
    return g_strsplit(copy, "\n", -1);
}
