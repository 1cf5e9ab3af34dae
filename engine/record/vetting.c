#include "engine/record/vetting.h"

#include "engine/record/bitmap.h"
#include "engine/record/display_list.h"
#include "engine/record/input.h"
#include "engine/record/schema.h"

#include <string.h>

/* Strings with a NUL after each. */
static void mend_text(char *text, size_t size) {
    const char *end = text + size;
    for (const char *stop; !g_utf8_validate_len(text, end - text, &stop); text++) {
        text += stop - text;
        if (*text)
            *text = '?';
    }
}

static void mend_stack(const Record *record, char *data) {
    Call calls[STACK_MAX_CALLS];
    size_t count = record_stack(record, data, calls);
    for (size_t i = 0; i < count; i++)
        mend_text(data + (calls[i].name - data), strlen(calls[i].name));
}

/* The rest of a picture is checked where it is read, and ends at any damage. */
static void mend_picture(const Record *record, char *data) {
    DisplayReader reader;
    if (!display_list_open(&reader, data, record->size, &(DisplayHeader){0}))
        return;
    DisplayItem item;
    for (const char *text, *stop; display_list_next(&reader, &item, &text);)
        for (const char *end = text + item.text_size;
             !item_has_details(&item) && !g_utf8_validate_len(text, end - text, &stop); text = stop)
            data[stop - data] = '?';
}

static bool vet_input(InputEvent *event) {
    event->code[sizeof event->code - 1] = event->text[sizeof event->text - 1] = '\0';
    mend_text(event->code, sizeof event->code);
    mend_text(event->text, sizeof event->text);
    event->wheel = (WheelRoute){0};
    return event->type < INPUT_TYPE_COUNT;
}

bool record_vet(Record *record, void *data) {
    if (!record_check(record))
        return false;
    /* The app decodes no image that a page has made. */
    if (record->type == RECORD_BITMAP && record->kind == BITMAP_SCREENSHOT)
        return false;
    record->time = CLAMP(record->time, 0, TIME_LIMIT);
    if (record->type == RECORD_EXIT)
        record->lane = 0;
    const RecordRow *row = &record_rows[record->type];
    if (row->data == DATA_INPUT)
        return vet_input(data);
    /* What a program prints passes unchanged, and need not be text. */
    if (row->strings[0] && record->type != RECORD_CONSOLE)
        mend_text(data, record->size);
    else if (row->data == DATA_STACK)
        mend_stack(record, data);
    else if (row->data == DATA_PICTURE)
        mend_picture(record, data);
    return true;
}
