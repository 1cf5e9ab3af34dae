/* Chromium's screenshots as the page's picture: one item, which shows whichever is due. */
#include "engine/trace/chromium/conversion.h"

#include "engine/record/bitmap.h"
#include "engine/record/display_list.h"

/* Chromium takes only so many screenshots. If it still draws this long after one, it has stopped.
 */
#define LONGEST_SCREENSHOT_LAG SECOND
#define WHITE ((Color)0xFFFFFFFF)
enum { SCREENSHOT_SERIES = 1, PLAIN_WIDTH = 800, PLAIN_HEIGHT = 600 };

/* A screenshot's shape is the viewport's, which a profile may not give. */
static void write_bitmaps(Conversion *conversion, Trace *trace, Nanos *last) {
    Page *page = &conversion->page;
    GArray *screenshots = conversion->events->screenshots;
    g_array_sort(screenshots, compare_times);
    int width = PLAIN_WIDTH, height = PLAIN_HEIGHT;
    for (guint i = 0, count = 0; i < screenshots->len; i++) {
        Screenshot *screenshot = &g_array_index(screenshots, Screenshot, i);
        g_autoptr(GBytes) jpeg = g_steal_pointer(&screenshot->jpeg);
        int across = 0, down = 0;
        if (screenshot->time > page->end || !bitmap_measure_jpeg(jpeg, &across, &down))
            continue;
        Record record = {MAX(screenshot->time - page->start, 0),
                         bitmap_id(SCREENSHOT_SERIES, ++count),
                         .bitmap = {.width = width = across, .height = height = down},
                         .size = g_bytes_get_size(jpeg),
                         .type = RECORD_BITMAP,
                         .kind = BITMAP_SCREENSHOT};
        trace_append(trace, &record, g_bytes_get_data(jpeg, NULL));
        *last = screenshot->time;
    }
    if (!(page->width > 0 && page->height > 0)) {
        page->width = (float)width;
        page->height = (float)height;
    }
}

/* When the screenshots stop showing what the page drew, or NEVER. */
static Nanos end_of_screenshots(const Conversion *conversion, Nanos last) {
    Nanos first_unseen = NEVER;
    for (guint i = 0; last != NEVER && i < conversion->events->list->len; i++) {
        const Event *event = events_get(conversion->events, i);
        if (event->type != EVENT_DRAW || event->time <= last ||
            event->time > conversion->page.end || !page_owns(&conversion->page, event))
            continue;
        first_unseen = MIN(first_unseen, event->time);
        if (event->time - first_unseen > LONGEST_SCREENSHOT_LAG)
            return first_unseen;
    }
    return NEVER;
}

void screenshots_draft_commit(Conversion *conversion, Nanos time) {
    Rect viewport = {0, 0, conversion->page.width, conversion->page.height};
    DisplayHeader header = {viewport.width, viewport.height, .background = WHITE};
    DisplayBitmap bitmap = {.tile.rect = viewport, .id = bitmap_id(SCREENSHOT_SERIES, 0)};
    DisplayItem item = {viewport, TRANSFORM_IDENTITY,         NO_CLIP,
                        WHITE,    .text_size = sizeof bitmap, .type = DISPLAY_BITMAP};
    g_autoptr(GByteArray) picture = g_byte_array_new();
    display_list_begin(picture, &header);
    if (time < conversion->pictures_end)
        display_list_add(picture, &item, &bitmap);
    drafts_add(&conversion->drafts, (Record){time, .type = RECORD_COMMIT}, picture->data,
               picture->len);
}

void screenshots_write(Conversion *conversion, Trace *trace) {
    Nanos last = NEVER;
    write_bitmaps(conversion, trace, &last);
    if (last == NEVER)
        return;
    conversion->pictures_end = end_of_screenshots(conversion, last);
    /* A page that was there before the recording may not paint again for a long time. */
    if (trace_info(trace)->run.is_profile)
        screenshots_draft_commit(conversion, conversion->page.start);
    if (conversion->pictures_end != NEVER)
        screenshots_draft_commit(conversion, conversion->pictures_end);
}
