/* Frame times above the timeline, for each page on the same axes. It is drawn with Cairo, so that a
   CI machine needs no OpenGL for it. */
#include "app/report/measured.h"

#include "app/terminal/phrase.h"
#include "app/views/panels/theme.h"
#include "engine/base/error.h"
#include "engine/base/whole_file.h"

#include <math.h>
#include <pango/pangocairo.h>

enum {
    WIDTH = 1280,
    MARGIN = 16,
    LEFT = 120,
    RIGHT = WIDTH - 44,
    HEADING = 76,
    CHART = 150,
    TRACK = 24,
    TRACKS = 4,
    AXIS = 34,
    MAX_PAGES = 64, /* Cairo's images end at 32,767 pixels */
};

typedef struct {
    cairo_t *cairo;
    PangoLayout *layout;
    const Theme *theme;
    Nanos duration;
    double tallest_ms; /* the top of the chart */
    int tracks;        /* one more if the compositor moved something on any page */
} Plot;

static int card_height(const Plot *plot) {
    return HEADING + CHART + 14 + plot->tracks * TRACK + AXIS;
}

static void use_color(const Plot *plot, Color color) {
    cairo_set_source_rgba(plot->cairo, (color >> 24) / 255.0, (color >> 16 & 255) / 255.0,
                          (color >> 8 & 255) / 255.0, (color & 255) / 255.0);
}

static void fill(const Plot *plot, double x, double y, double width, double height, Color color) {
    use_color(plot, color);
    cairo_rectangle(plot->cairo, round(x), round(y), MAX(round(x + width) - round(x), 1),
                    MAX(round(y + height) - round(y), 1));
    cairo_fill(plot->cairo);
}

typedef struct {
    double x, y, width; /* `y` is the middle of the line */
    Color color;
    const char *font;
    PangoAlignment align;
} Label;

static void write_label(const Plot *plot, const char *text, Label label) {
    PangoFontDescription *font =
        pango_font_description_from_string(label.font ? label.font : "Inter 13px");
    pango_layout_set_font_description(plot->layout, font);
    pango_font_description_free(font);
    g_autofree char *whole = phrase_new("%s", text);
    pango_layout_set_text(plot->layout, whole, -1);
    pango_layout_set_width(plot->layout, (int)label.width * PANGO_SCALE);
    pango_layout_set_alignment(plot->layout, label.align);
    int height = 0;
    pango_layout_get_pixel_size(plot->layout, NULL, &height);
    use_color(plot, label.color);
    cairo_move_to(plot->cairo, round(label.x), round(label.y - height / 2.0));
    pango_cairo_show_layout(plot->cairo, plot->layout);
}

static void write_at_left(const Plot *plot, const char *text, double y) {
    write_label(
        plot, text,
        (Label){MARGIN, y, LEFT - MARGIN - 10, plot->theme->muted, .align = PANGO_ALIGN_RIGHT});
}

static double x_of(const Plot *plot, Nanos time) {
    return LEFT + (RIGHT - LEFT) * CLAMP((double)time / (double)plot->duration, 0, 1);
}

static TimeRange whole_run(const Plot *plot) {
    return (TimeRange){0, plot->duration + 1, plot->duration / (RIGHT - LEFT) + 1};
}

/* On a logarithmic scale from 1 ms, a 2 s freeze leaves the ordinary frames readable. */
static double height_of(const Plot *plot, double ms) {
    return CHART * CLAMP(log(MAX(ms, 1)) / log(plot->tallest_ms), 0, 1);
}

static void draw_bar(const Plot *plot, double bottom, TimeRange range, Nanos time, Color color) {
    double height = height_of(plot, nanos_to_ms(time));
    double width = x_of(plot, range.to) - x_of(plot, range.from);
    fill(plot, x_of(plot, range.from), bottom - height, width - (width > 3), height, color);
}

static void label_bar(const Plot *plot, double bottom, TimeRange range, Nanos time) {
    double height = height_of(plot, nanos_to_ms(time));
    double width = x_of(plot, range.to) - x_of(plot, range.from);
    if (width > 64 && height > 20)
        write_label(plot, duration_words(time).text,
                    (Label){x_of(plot, range.from), bottom - height + 12, width,
                            plot->theme->on_accent, "Inter Semi-Bold 13px", PANGO_ALIGN_CENTER});
}

static TimeRange range_of(const Plot *plot, const Drop *drop, Nanos period) {
    return (TimeRange){drop->start,
                       .to = drop->start + MIN(drop->frames, plot->duration / period + 1) * period};
}

/* One gap between two frames may have several causes. Returns how many drops it took. */
static size_t draw_gap(const Plot *plot, double bottom, const Drop *drops, size_t available,
                       Nanos period) {
    TimeRange gap = range_of(plot, &drops[0], period);
    size_t count = 1;
    while (count < available && drops[count].start - gap.to < period / 2)
        gap.to = range_of(plot, &drops[count++], period).to;
    Nanos time = gap.to - gap.from + period;
    for (size_t i = 0; i < count; i++)
        draw_bar(plot, bottom, range_of(plot, &drops[i], period), time,
                 drops[i].cause == CAUSE_MACHINE ? plot->theme->muted : plot->theme->bad);
    label_bar(plot, bottom, gap, time);
    return count;
}

/* A bar is as wide as its picture stayed on the screen, and as tall. */
static void draw_frame_times(const Plot *plot, const Measured *page, double bottom) {
    Nanos period = grid_time(1, trace_info(page->trace)->run.hz);
    g_autoptr(GArray) frames = timeline_frames(page->trace, whole_run(plot));
    for (size_t i = 0; i < frames->len; i++) {
        const FrameSpan *frame = &g_array_index(frames, FrameSpan, i);
        if (frame->totals.presented)
            draw_bar(plot, bottom, (TimeRange){frame->start, .to = frame->end}, period,
                     plot->theme->good);
    }
    const GArray *drops = page->report->drops;
    for (size_t i = 0; i < drops->len;)
        i += draw_gap(plot, bottom, &g_array_index(drops, Drop, i), drops->len - i, period);
}

static void draw_callback_times(const Plot *plot, const Measured *page, double bottom) {
    g_autoptr(GArray) spans = timeline_spans(page->trace, 0, TRACK_TURNS, whole_run(plot));
    for (size_t i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        Nanos each = span->busy / MAX(span->count, 1);
        TimeRange range = {span->start, .to = span->end};
        draw_bar(plot, bottom, range, each,
                 each >= LONG_TASK_TIME ? plot->theme->bad : plot->theme->good);
        label_bar(plot, bottom, range, each);
    }
}

static void draw_chart(const Plot *plot, const Measured *page, double top) {
    for (int64_t ms = 1; (double)ms <= plot->tallest_ms; ms *= 10) {
        double y = top + CHART - height_of(plot, (double)ms);
        g_autofree char *text = g_strconcat(number_words(ms).text, " ms", NULL);
        fill(plot, LEFT, y, RIGHT - LEFT, 1, plot->theme->line);
        write_at_left(plot, text, y);
    }
    if (trace_info(page->trace)->run.host == HOST_NODE)
        draw_callback_times(plot, page, top + CHART);
    else
        draw_frame_times(plot, page, top + CHART);
}

static void draw_track(const Plot *plot, const Measured *page, Track track, const char *name,
                       double top) {
    write_at_left(plot, name, top + TRACK / 2.0 - 2);
    fill(plot, LEFT, top, RIGHT - LEFT, TRACK - 4, plot->theme->ground);
    g_autoptr(GArray) spans = timeline_spans(page->trace, 0, track, whole_run(plot));
    for (size_t i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        double x = x_of(plot, span->start);
        double width = x_of(plot, span->end) - x;
        fill(plot, x, top, width - (width > 3), TRACK - 4,
             theme_job_color(plot->theme, span->kind));
        if (width > 120 && span->count <= 1) {
            g_autofree char *site = trace_site_text(page->trace, span->site);
            g_autofree char *valid = g_utf8_make_valid(site ? site : span->name, -1);
            write_label(
                plot, valid,
                (Label){x + 6, top + TRACK / 2.0 - 2, width - 12, .color = plot->theme->on_accent});
        }
    }
}

static void draw_inputs(const Plot *plot, const Measured *page, double top) {
    write_at_left(plot, C_("plot", "Input"), top + TRACK / 2.0 - 2);
    fill(plot, LEFT, top, RIGHT - LEFT, TRACK - 4, plot->theme->ground);
    for (size_t i = 0; i < page->report->inputs->len; i++) {
        const InputLatency *input = &g_array_index(page->report->inputs, InputLatency, i);
        double x = x_of(plot, input->sent);
        fill(plot, x, top, 3, TRACK - 4, plot->theme->input);
        fill(plot, x, top + TRACK / 2.0 - 3, x_of(plot, input->sent + input->delay) - x, 2,
             plot->theme->input);
    }
}

static void draw_composited(const Plot *plot, const Measured *page, double top) {
    write_at_left(plot, C_("plot", "Compositor"), top + TRACK / 2.0 - 2);
    fill(plot, LEFT, top, RIGHT - LEFT, TRACK - 4, plot->theme->ground);
    g_autoptr(GArray) frames = timeline_frames(page->trace, whole_run(plot));
    for (size_t i = 0; i < frames->len; i++) {
        const FrameSpan *frame = &g_array_index(frames, FrameSpan, i);
        double x = x_of(plot, frame->start);
        double width = x_of(plot, frame->end) - x;
        if (frame->totals.composited)
            fill(plot, x, top, width - (width > 3), TRACK - 4, plot->theme->compositor);
    }
}

static void draw_time_axis(const Plot *plot, double top) {
    Nanos step = MICROSECOND * 100;
    for (int i = 0; plot->duration / step > 10; i++)
        step = i % 3 == 1 ? step * 5 / 2 : step * 2;
    for (Nanos time = 0; time <= plot->duration; time += step) {
        fill(plot, x_of(plot, time), top, 1, 5, plot->theme->faint);
        write_label(plot, duration_words(time).text,
                    (Label){x_of(plot, time) - 50, top + 16, 100, plot->theme->muted,
                            .align = PANGO_ALIGN_CENTER});
    }
}

static char *figures_phrase(const Report *report, bool node) {
    Words longest = duration_words(report->longest_freeze);
    if (node)
        return phrase_new(P_("%s long callback; longest %s", "%s long callbacks; longest %s",
                             report->long_task_count),
                          number_words(report->long_task_count).text, longest.text);
    int64_t count = report->frames.presented;
    Words presented = number_words(count), dropped = number_words(report->frames.dropped);
    if (report->frames.partial)
        return phrase_new(
            P_("%s frame presented, %s dropped (%.1f%%, %s partial); longest freeze %s",
               "%s frames presented, %s dropped (%.1f%%, %s partial); longest freeze %s", count),
            presented.text, dropped.text, report_dropped_percent(report),
            number_words(report->frames.partial).text, longest.text);
    return phrase_new(P_("%s frame presented, %s dropped (%.1f%%); longest freeze %s",
                         "%s frames presented, %s dropped (%.1f%%); longest freeze %s", count),
                      presented.text, dropped.text, report_dropped_percent(report), longest.text);
}

static void draw_heading(const Plot *plot, const Measured *page, double top) {
    bool node = trace_info(page->trace)->run.host == HOST_NODE;
    double width = (RIGHT - MARGIN * 2) / 2.0;
    const Failure *failure = measured_failure(page);
    g_autofree char *conditions =
        failure ? g_strdup(_(failure->warning)) : measured_conditions(page);
    g_autofree char *figures = figures_phrase(page->report, node);
    Label left = {MARGIN * 2, top + 24, width, plot->theme->text, .font = "Inter Bold 17px"};
    Label right = {RIGHT - width,     top + 24,     width,
                   plot->theme->text, "Inter 15px", PANGO_ALIGN_RIGHT};
    write_label(plot, page->name, left);
    write_label(plot, figures, right);
    left.y = right.y = top + 48;
    left.color = right.color = plot->theme->muted;
    left.font = right.font = NULL;
    write_label(plot,
                node ? _("Time in each callback")
                     : _("Time from each frame to the next; a grey bar is the machine's doing"),
                left);
    write_label(plot, conditions, right);
}

static void draw_page(const Plot *plot, const Measured *page, double top) {
    bool node = trace_info(page->trace)->run.host == HOST_NODE;
    double tracks = top + HEADING + CHART + 14;
    fill(plot, MARGIN, top, WIDTH - 2 * MARGIN, card_height(plot), plot->theme->card);
    draw_heading(plot, page, top);
    draw_chart(plot, page, top + HEADING);
    draw_track(plot, page, TRACK_TASKS, C_("plot", "Tasks"), tracks);
    draw_track(plot, page, TRACK_MICROTASKS, C_("plot", "Microtasks"), tracks + TRACK);
    draw_track(plot, page, node ? TRACK_TICKS : TRACK_RENDER,
               node ? C_("plot", "Ticks") : C_("plot", "Rendering"), tracks + 2 * TRACK);
    if (!node)
        draw_inputs(plot, page, tracks + 3 * TRACK);
    if (!node && plot->tracks > TRACKS)
        draw_composited(plot, page, tracks + TRACKS * TRACK);
    double gone = x_of(plot, trace_start(page->trace)) - LEFT;
    if (gone > 0)
        write_label(plot, _("Past the trace's size limit, the oldest detail has gone"),
                    (Label){LEFT + 6, tracks + TRACK / 2.0 - 2, gone, .color = plot->theme->muted});
    draw_time_axis(plot, tracks + (node ? TRACKS - 1 : plot->tracks) * TRACK - 4);
}

static cairo_status_t put_bytes(void *file, const unsigned char *bytes, unsigned size) {
    return fwrite(bytes, 1, size, file) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

static void write_png(FILE *file, const void *surface) {
    cairo_surface_write_to_png_stream((cairo_surface_t *)surface, put_bytes, file);
}

bool measured_write_plot(const char *path, const Measured *pages, size_t count, GError **error) {
    if (count > MAX_PAGES) {
        error_set(error, "--plot has room for %d pages, and there are %zu", MAX_PAGES, count);
        return false;
    }
    Plot plot = {
        .theme = theme_get(false), .duration = MILLISECOND, .tallest_ms = 100, .tracks = TRACKS};
    for (size_t i = 0; i < count; i++)
        if (timeline_frame_totals(pages[i].trace, NEVER).composited)
            plot.tracks = TRACKS + 1;
    int pitch = card_height(&plot) + MARGIN, height = MARGIN + (int)count * pitch;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, height);
    plot.cairo = cairo_create(surface);
    plot.layout = pango_cairo_create_layout(plot.cairo);
    pango_layout_set_ellipsize(plot.layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(plot.layout, true);
    pango_layout_set_auto_dir(plot.layout, false);
    for (size_t i = 0; i < count; i++) {
        const Report *report = pages[i].report;
        plot.duration = MAX(plot.duration, trace_now(pages[i].trace));
        plot.tallest_ms = MAX(plot.tallest_ms,
                              nanos_to_ms(MAX(report->longest_gap, report->longest_freeze)) * 1.2);
    }
    fill(&plot, 0, 0, WIDTH, height, plot.theme->ground);
    for (size_t i = 0; i < count; i++)
        draw_page(&plot, &pages[i], MARGIN + (double)i * pitch);
    g_object_unref(plot.layout);
    cairo_destroy(plot.cairo);
    bool written = whole_file_write(path, write_png, surface, error);
    cairo_surface_destroy(surface);
    return written;
}
