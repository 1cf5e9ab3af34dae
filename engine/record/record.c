#include "engine/record/record.h"

#include <string.h>

/* The offset just past the string at `offset`, or 0 if no whole string starts there. */
static size_t string_end(const Record *record, const char *data, size_t offset) {
    const char *nul =
        offset < record->size ? memchr(data + offset, 0, record->size - offset) : NULL;
    return nul ? (size_t)(nul - data) + 1 : 0;
}

const char *record_string(const Record *record, const void *data, unsigned index) {
    for (size_t offset = 0, end; (end = string_end(record, data, offset)); offset = end)
        if (index-- == 0)
            return (const char *)data + offset;
    return "";
}

size_t record_stack(const Record *record, const void *data, Call *calls) {
    const char *bytes = data;
    size_t count = 0;
    size_t offset = 0;
    size_t end;
    while (count < STACK_MAX_CALLS && (end = string_end(record, bytes, offset + sizeof(Site)))) {
        memcpy(&calls[count].site, bytes + offset, sizeof(Site));
        calls[count++].name = bytes + offset + sizeof(Site);
        offset = end;
    }
    return count;
}
