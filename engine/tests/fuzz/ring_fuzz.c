/* Whatever a page does to the shared memory, the ring gives records that every reader can read.
   An input's first byte picks a run from trace/, which is written to the ring. Each four bytes
   after that say where to change the memory, and to what. */
#include "engine/record/ring.h"
#include "engine/tests/fuzz/fuzz.h"
#include "engine/tests/fuzz/readers.h"
#include "engine/trace/file/trace_file.h"

#include <sys/mman.h>
#include <unistd.h>

enum { RING_BYTES = 1 << 20, POSITION_BYTES = 192, EDIT_BYTES = 4 };

static Trace *pick_run(uint8_t choice) {
    static const char *const names[] = {"lines", "node", "summary", "values", "window"};
    static Trace *runs[G_N_ELEMENTS(names)];
    size_t index = choice % G_N_ELEMENTS(names);
    if (!runs[index]) {
        g_autofree char *folder = g_path_get_dirname(__FILE__);
        g_autofree char *path = g_build_filename(folder, "trace", names[index], NULL);
        runs[index] = trace_load(path, names[index], NULL, NULL);
    }
    g_assert(runs[index]);
    return runs[index];
}

/* Returns how much of the memory is in use. */
static size_t write_run(Ring *app, const Trace *run) {
    Ring *page = ring_attach(dup(ring_memory_fd(app)), dup(ring_doorbell_fd(app)), NULL);
    size_t used = POSITION_BYTES;
    for (size_t i = trace_first(run); i < trace_count(run); i++) {
        const TraceEntry *entry = trace_entry(run, i);
        used += sizeof(Record) + entry->record.size;
        g_assert(used < RING_BYTES);
        ring_write(page, &entry->record, entry->data);
    }
    ring_free(page);
    return used;
}

static void damage(Ring *ring, size_t used, const uint8_t *edits, size_t size) {
    uint8_t *memory = mmap(NULL, used, PROT_WRITE, MAP_SHARED, ring_memory_fd(ring), 0);
    g_assert(memory != MAP_FAILED);
    for (; size >= EDIT_BYTES; edits += EDIT_BYTES, size -= EDIT_BYTES)
        memory[(size_t)(edits[0] << 16 | edits[1] << 8 | edits[2]) % used] = edits[3];
    munmap(memory, used);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    const Trace *run = pick_run(data[0]);
    Ring *ring = ring_create(RING_BYTES, NULL);
    damage(ring, write_run(ring, run), data + 1, size - 1);

    g_autoptr(Trace) trace = report_new_trace(trace_info(run));
    Record record;
    for (const void *bytes; !trace_end(trace) && ring_read(ring, &record, &bytes);)
        trace_append(trace, &record, bytes);
    trace_append(trace, &(Record){.type = RECORD_EXIT, .kind = END_CRASHED}, "");
    ring_free(ring);
    read_trace(trace);
    return 0;
}
