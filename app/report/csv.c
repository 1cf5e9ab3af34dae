/* A row for each vsync, as RFC 4180 has it. */
#include "app/report/measured.h"

#include "engine/base/whole_file.h"

#include <inttypes.h>

#define PIECE (60 * SECOND)

typedef struct {
    const Measured *pages;
    size_t count;
} Pages;

/* Spreadsheets skip leading space, and some take the full-width signs too. */
static bool looks_like_formula(const char *text) {
    gunichar c = g_utf8_get_char(text);
    return c &&
           (g_unichar_isspace(c) || g_unichar_iscntrl(c) || g_utf8_strchr("=+-@＝＋－＠", -1, c));
}

static void write_text(FILE *file, const char *text, const char *after) {
    if (text) {
        fputs(looks_like_formula(text) ? "\"'" : "\"", file);
        for (; *text; text++) {
            if (*text == '"')
                fputc('"', file);
            fputc(g_ascii_iscntrl(*text) ? ' ' : *text, file);
        }
        fputc('"', file);
    }
    fputs(after, file);
}

/* Whole numbers only, so that no locale can put a comma in. */
static void write_ms(FILE *file, Nanos time) {
    int64_t microseconds = (time + MICROSECOND / 2) / MICROSECOND;
    fprintf(file, "%" PRId64 ".%03d", microseconds / 1000, (int)(microseconds % 1000));
}

typedef struct {
    const Measured *page;
    int64_t number;
    Nanos last_presented; /* NEVER after an idle vsync: no frame was late then */
    size_t drop;
    int64_t frames_of_drop; /* written so far */
} Rows;

/* A report lists its drops in order, and the number of frames in each. */
static const Drop *next_drop(Rows *rows) {
    const GArray *drops = rows->page->report->drops;
    if (rows->drop >= drops->len)
        return NULL;
    const Drop *drop = &g_array_index(drops, Drop, rows->drop);
    if (++rows->frames_of_drop >= drop->frames) {
        rows->drop++;
        rows->frames_of_drop = 0;
    }
    return drop;
}

static void write_row(FILE *file, Rows *rows, const FrameSpan *frame) {
    Nanos known_at = frame->outcome == FRAME_PRESENTED ? frame->start : frame->end;
    if (rows->page->from && known_at <= rows->page->from) {
        rows->number++;
        return;
    }
    const Drop *drop = frame->outcome == FRAME_DROPPED ? next_drop(rows) : NULL;
    write_text(file, rows->page->name, ",");
    fprintf(file, "%" PRId64 ",", rows->number++);
    write_ms(file, frame->start);
    fprintf(file, ",%s,", frame_outcome_name(frame->outcome));
    if (frame->outcome == FRAME_PRESENTED && rows->last_presented != NEVER)
        write_ms(file, frame->start - rows->last_presented);
    if (frame->outcome != FRAME_DROPPED)
        rows->last_presented = frame->outcome == FRAME_PRESENTED ? frame->start : NEVER;
    fprintf(file, ",%s,", drop ? drop_cause_names[drop->cause] : "");
    write_text(file, drop ? drop->origin.source : NULL, ",");
    write_text(file, drop ? drop->origin.code : NULL, "\r\n");
}

static void write_page(FILE *file, const Measured *page) {
    Rows rows = {page, .last_presented = NEVER};
    Nanos end = trace_now(page->trace);
    for (Nanos from = 0; from <= end && !ferror(file); from += PIECE) {
        g_autoptr(GArray) frames =
            timeline_frames(page->trace, (TimeRange){from, .to = from + PIECE});
        for (size_t i = 0; i < frames->len; i++)
            if (g_array_index(frames, FrameSpan, i).start >= from)
                write_row(file, &rows, &g_array_index(frames, FrameSpan, i));
    }
}

static void write_pages(FILE *file, const void *context) {
    const Pages *all = context;
    fputs("target,vsync,time_ms,outcome,frame_time_ms,cause,source,code\r\n", file);
    for (size_t i = 0; i < all->count; i++)
        write_page(file, &all->pages[i]);
}

bool measured_write_csv(const char *path, const Measured *pages, size_t count, GError **error) {
    return whole_file_write(path, write_pages, &(Pages){pages, count}, error);
}
