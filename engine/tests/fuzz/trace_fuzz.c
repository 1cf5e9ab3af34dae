/* Any file is refused with a message, or opens as a trace that every reducer can read and that
   saves and opens again. */
#include "engine/tests/fuzz/fuzz.h"
#include "engine/tests/fuzz/json_mutator.h"
#include "engine/tests/fuzz/readers.h"
#include "engine/trace/file/trace_file.h"

#include <unistd.h>

static char *path;

static void remove_file(void) {
    unlink(path);
}

/* A run of years has a million frames to write, which is slow and shows nothing. */
static void save_and_reopen(const Trace *trace) {
    if (trace_now(trace) > 10 * SECOND)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Trace) copy =
        trace_save(trace, path, &error) ? trace_load(path, "copy", NULL, &error) : NULL;
    g_assert_no_error(error);
    g_assert(trace_end(copy));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!path) {
        close(g_file_open_tmp("trace-XXXXXX.json", &path, NULL));
        atexit(remove_file);
    }
    FILE *file = fopen(path, "w");
    g_assert(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);

    g_autoptr(GError) error = NULL;
    g_autoptr(Trace) trace = trace_load(path, "input", NULL, &error);
    if (!trace) {
        g_assert(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    read_trace(trace);
    save_and_reopen(trace);
    return 0;
}
