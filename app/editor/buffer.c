#include "app/editor/buffer.h"

#include "engine/host/source_text.h"

#include <string.h>

/* Past this the oldest changes can no longer be undone. */
#define HISTORY_MAX_BYTES (4 * SOURCE_MAX_BYTES)

typedef struct {
    size_t at;
    GString *removed, *added;
    Selection before, after;
} Change;

/* What a change must be to become part of the one before it. */
typedef enum { RUN_NONE, RUN_TYPING, RUN_ERASING } Run;

struct Buffer {
    GString *text;
    Selection selection;
    uint64_t version;
    GQueue done, undone; /* of Change, the next to take at the tail */
    size_t history_bytes;
    Run run;
};

static void change_free(void *data) {
    Change *change = data;
    g_string_free(change->removed, TRUE);
    g_string_free(change->added, TRUE);
    g_free(change);
}

Buffer *buffer_new(const char *text) {
    Buffer *buffer = g_new0(Buffer, 1);
    buffer->text = g_string_new(text);
    return buffer;
}

void buffer_free(Buffer *buffer) {
    if (!buffer)
        return;
    g_queue_clear_full(&buffer->done, change_free);
    g_queue_clear_full(&buffer->undone, change_free);
    g_string_free(buffer->text, TRUE);
    g_free(buffer);
}

const GString *buffer_text(const Buffer *buffer) {
    return buffer->text;
}

uint64_t buffer_version(const Buffer *buffer) {
    return buffer->version;
}

Selection buffer_selection(const Buffer *buffer) {
    return buffer->selection;
}

static size_t character_start(const GString *text, size_t place) {
    place = MIN(place, text->len);
    while ((text->str[place] & 0xC0) == 0x80)
        place--;
    return place;
}

void buffer_select(Buffer *buffer, Selection selection) {
    selection.anchor = character_start(buffer->text, selection.anchor);
    selection.caret = character_start(buffer->text, selection.caret);
    buffer->selection = selection;
    buffer->run = RUN_NONE;
}

void buffer_move(Buffer *buffer, CaretMotion motion, int times, bool extend) {
    buffer_select(buffer, motion_apply(buffer->text, buffer->selection, motion, times, extend));
}

static void splice(Buffer *buffer, size_t at, const GString *out, const GString *in,
                   Selection selection) {
    g_string_erase(buffer->text, (gssize)at, (gssize)out->len);
    g_string_insert_len(buffer->text, (gssize)at, in->str, (gssize)in->len);
    buffer_select(buffer, selection);
    buffer->version++;
}

static size_t change_bytes(const Change *change) {
    return change->removed->len + change->added->len;
}

static void forget_first(Buffer *buffer, GQueue *changes) {
    Change *change = g_queue_pop_head(changes);
    buffer->history_bytes -= change_bytes(change);
    change_free(change);
}

bool buffer_replace(Buffer *buffer, size_t start, size_t end, const char *text, Selection after) {
    size_t size = strlen(text);
    if (buffer->text->len - (end - start) + size > SOURCE_MAX_BYTES)
        return false;
    if (size == end - start && memcmp(buffer->text->str + start, text, size) == 0) {
        buffer_select(buffer, after);
        return true;
    }
    Change *change = g_new(Change, 1);
    *change = (Change){start, g_string_new_len(buffer->text->str + start, (gssize)(end - start)),
                       g_string_new(text), buffer->selection, after};
    splice(buffer, start, change->removed, change->added, after);
    g_queue_push_tail(&buffer->done, change);
    buffer->history_bytes += change_bytes(change);
    while (buffer->undone.length)
        forget_first(buffer, &buffer->undone);
    while (buffer->history_bytes > HISTORY_MAX_BYTES)
        forget_first(buffer, &buffer->done);
    return true;
}

/* Makes one change of the last two, which touch. */
static void join_changes(Buffer *buffer) {
    Change *last = g_queue_pop_tail(&buffer->done);
    Change *first = g_queue_peek_tail(&buffer->done);
    g_string_append(first->added, last->added->str);
    g_string_insert(first->removed, last->at < first->at ? 0 : -1, last->removed->str);
    first->at = MIN(first->at, last->at);
    first->after = last->after;
    change_free(last);
}

static bool replace_in_run(Buffer *buffer, Selection range, const char *text, Run run) {
    bool joins = run != RUN_NONE && buffer->run == run;
    uint64_t version = buffer->version;
    size_t start = selection_start(range);
    if (!buffer_replace(buffer, start, selection_end(range), text,
                        selection_at(start + strlen(text))))
        return false;
    if (buffer->version == version)
        return true;
    if (joins && buffer->done.length > 1)
        join_changes(buffer);
    buffer->run = run;
    return true;
}

bool buffer_insert(Buffer *buffer, const char *text) {
    return replace_in_run(buffer, buffer->selection, text, RUN_NONE);
}

bool buffer_type(Buffer *buffer, const char *text) {
    if (*text == ' ')
        buffer->run = RUN_NONE;
    return replace_in_run(buffer, buffer->selection, text, RUN_TYPING);
}

void buffer_erase(Buffer *buffer, CaretMotion motion) {
    Selection range = buffer->selection;
    if (range.anchor == range.caret)
        range = motion_apply(buffer->text, range, motion, 1, true);
    replace_in_run(buffer, range, "", RUN_ERASING);
}

void buffer_set_text(Buffer *buffer, const char *text) {
    const GString *old = buffer->text;
    size_t size = strlen(text);
    size_t head = 0;
    size_t tail = 0;
    while (head < MIN(old->len, size) && old->str[head] == text[head])
        head++;
    while (head + tail < MIN(old->len, size) &&
           old->str[old->len - 1 - tail] == text[size - 1 - tail])
        tail++;
    size_t caret = buffer->selection.caret;
    if (caret > head && caret >= old->len - tail)
        caret = size - (old->len - caret);
    g_autofree char *middle = g_strndup(text + head, size - head - tail);
    buffer_replace(buffer, head, old->len - tail, middle, selection_at(caret));
}

void buffer_undo(Buffer *buffer) {
    Change *change = g_queue_pop_tail(&buffer->done);
    if (!change)
        return;
    splice(buffer, change->at, change->added, change->removed, change->before);
    g_queue_push_tail(&buffer->undone, change);
}

void buffer_redo(Buffer *buffer) {
    Change *change = g_queue_pop_tail(&buffer->undone);
    if (!change)
        return;
    splice(buffer, change->at, change->removed, change->added, change->after);
    g_queue_push_tail(&buffer->done, change);
}
