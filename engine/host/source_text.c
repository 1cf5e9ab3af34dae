#include "engine/host/source_text.h"

#include "engine/base/error.h"

#include <errno.h>
#include <string.h>

static const char byte_order_mark[] = "\xEF\xBB\xBF";

unsigned source_line_of(const char *text, const char *position) {
    unsigned line = 1;
    for (; text < position; text++)
        line += *text == '\n';
    return line;
}

/* JavaScript and HTML both read CR LF and a lone CR as one line end. */
static char *with_plain_line_ends(const char *bytes, size_t size) {
    char *text = g_malloc(size + 1);
    char *out = text;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != '\r')
            *out++ = bytes[i];
        else if (i + 1 == size || bytes[i + 1] != '\n')
            *out++ = '\n';
    }
    *out = '\0';
    return text;
}

char *source_text_from_bytes(const char *name, const char *bytes, size_t size, GError **error) {
    if (size > SOURCE_MAX_BYTES) {
        error_set(error, "%s: the file is over the limit of %zu MB for a source file", name,
                  SOURCE_MAX_BYTES >> 20);
        return NULL;
    }
    const char *invalid = NULL;
    if (size > 0 && !g_utf8_validate_len(bytes, size, &invalid)) {
        error_set(error, "%s:%u: this is not UTF-8 text (byte 0x%02X). Save the file as UTF-8.",
                  name, source_line_of(bytes, invalid), (unsigned char)*invalid);
        return NULL;
    }
    size_t mark = strlen(byte_order_mark);
    if (size >= mark && memcmp(bytes, byte_order_mark, mark) == 0)
        return with_plain_line_ends(bytes + mark, size - mark);
    return with_plain_line_ends(bytes, size);
}

char *source_text_from_stream(FILE *stream, const char *name, GError **error) {
    /* Pages that are never read into cost nothing. One byte more shows a file over the limit. */
    g_autofree char *bytes = g_malloc(SOURCE_MAX_BYTES + 1);
    size_t size = fread(bytes, 1, SOURCE_MAX_BYTES + 1, stream);
    if (ferror(stream)) {
        error_set(error, "%s: %s", name, g_strerror(errno));
        return NULL;
    }
    return source_text_from_bytes(name, bytes, size, error);
}

char *source_text_read(const char *path, const char *name, GError **error) {
    FILE *file = fopen(path, "rbe");
    if (!file) {
        error_set(error, "%s: %s", name, g_strerror(errno));
        return NULL;
    }
    char *text = source_text_from_stream(file, name, error);
    fclose(file);
    return text;
}
