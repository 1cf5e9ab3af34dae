/* Any profile is refused with a message, or gives a trace that every reducer can read. */
#include "engine/tests/fuzz/fuzz.h"
#include "engine/tests/fuzz/json_mutator.h"
#include "engine/tests/fuzz/readers.h"
#include "engine/trace/chromium/import.h"

static void check_order(void *latest, const Record *record, G_GNUC_UNUSED const void *data) {
    g_assert(record->time >= *(Nanos *)latest);
    *(Nanos *)latest = record->time;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Nanos latest = 0;
    ChromiumRun run = {.info.target = "input", .observer = {check_order, &latest}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Trace) trace = chromium_profile_read((const char *)data, size, &run, &error);
    if (!trace) {
        g_assert(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    g_assert(trace_end(trace));
    read_trace(trace);
    return 0;
}
