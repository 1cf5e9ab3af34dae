/* Reads a profile that DevTools has saved. */
#include "engine/trace/chromium/import.h"

#include "engine/base/error.h"

#define ZLIB_CONST
#include <zlib.h>

enum { PIECE_BYTES = 1 << 16, WITH_GZIP_HEADER = 16 };

bool chromium_profile_is_packed(const char *bytes, size_t size) {
    return size >= 2 && bytes[0] == '\x1F' && bytes[1] == '\x8B';
}

static bool feed_packed(ChromiumImport *import, const char *bytes, size_t size, GError **error) {
    z_stream stream = {.next_in = (const Bytef *)bytes, .avail_in = MIN(size, UINT_MAX)};
    char piece[PIECE_BYTES];
    int status = inflateInit2(&stream, MAX_WBITS + WITH_GZIP_HEADER);
    bool is_fed = true;
    while (is_fed && status == Z_OK) {
        stream.next_out = (Bytef *)piece;
        stream.avail_out = PIECE_BYTES;
        status = inflate(&stream, Z_NO_FLUSH);
        is_fed = chromium_import_feed(import, piece, PIECE_BYTES - stream.avail_out, error);
    }
    inflateEnd(&stream);
    if (is_fed && status != Z_STREAM_END)
        error_set(error, "the profile is damaged or was cut short, so it cannot be unpacked");
    return is_fed && status == Z_STREAM_END;
}

Trace *chromium_profile_read(const char *bytes, size_t size, const ChromiumRun *run,
                             GError **error) {
    g_autoptr(ChromiumImport) import = chromium_import_new();
    ChromiumRun saved = *run;
    saved.info.run.is_profile = true;
    saved.ending.reason = END_TIME;
    bool is_fed = chromium_profile_is_packed(bytes, size)
                      ? feed_packed(import, bytes, size, error)
                      : chromium_import_feed(import, bytes, size, error);
    return is_fed ? chromium_import_finish(import, &saved, error) : NULL;
}
