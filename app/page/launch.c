#include "app/page/launch.h"

#include "engine/base/error.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>

Launch *launch_new(const PageOptions *options, const RunInfo *run, int *fd, GError **error) {
    const Target *target = options->target;
    Launch fixed = {
        .run = *run,
        .run_for = options->run_for,
        .width = options->width,
        .height = options->height,
        .max_memory_mb = options->max_memory_mb ? options->max_memory_mb : DEFAULT_MAX_MEMORY_MB,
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
    };
    size_t size = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        size += parts[i].iov_len;

    void *launch = MAP_FAILED;
    *fd = memfd_create("loopscope-launch", MFD_CLOEXEC);
    if (*fd >= 0 && writev(*fd, parts, G_N_ELEMENTS(parts)) == (ssize_t)size)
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
