#include "app/scene/revision.h"

#include <string.h>

static bool is_same_line(const Listing *a, uint32_t line_a, const Listing *b, uint32_t line_b) {
    uint32_t size = listing_line_size(a, line_a);
    return size == listing_line_size(b, line_b) &&
           memcmp(a->text + listing_line_start(a, line_a), b->text + listing_line_start(b, line_b),
                  size) == 0;
}

Revision *revision_new(const char *name, const char *text, const Revision *run) {
    Revision *revision = g_atomic_rc_box_new0(Revision);
    revision->text = g_strdup(text);
    const Listing *now = revision->listing = listing_new(name, revision->text);
    const Listing *then = run ? run->listing : now;
    uint32_t count = listing_line_count(now);
    uint32_t run_count = listing_line_count(then);
    uint32_t head = 0;
    uint32_t tail = 0;
    while (head < MIN(count, run_count) && is_same_line(now, head + 1, then, head + 1))
        head++;
    while (head + tail < MIN(count, run_count) &&
           is_same_line(now, count - tail, then, run_count - tail))
        tail++;
    revision->was_run = head == count && head == run_count;
    revision->run_columns = then->columns;
    revision->run_lines = run_count;
    revision->same_head = head;
    revision->same_tail = tail;
    return revision;
}

Revision *revision_ref(Revision *revision) {
    return revision ? g_atomic_rc_box_acquire(revision) : NULL;
}

static void revision_clear(void *data) {
    Revision *revision = data;
    listing_free(revision->listing);
    g_free(revision->text);
}

void revision_unref(Revision *revision) {
    if (revision)
        g_atomic_rc_box_release_full(revision, revision_clear);
}

uint32_t revision_line(const Revision *revision, uint32_t run_line) {
    if (run_line <= revision->same_head)
        return run_line;
    uint32_t after = revision->run_lines - MIN(run_line, revision->run_lines);
    return after < revision->same_tail ? listing_line_count(revision->listing) - after : 0;
}

uint32_t revision_run_line(const Revision *revision, uint32_t line) {
    if (line <= revision->same_head)
        return line;
    uint32_t after = listing_line_count(revision->listing) - line;
    return after < revision->same_tail ? revision->run_lines - after : 0;
}
