#include "app/views/panels/ui.h"

typedef struct {
    Trace *trace; /* a reference, since the listing borrows its text */
    uint32_t file;
    Listing *listing;
    bool used; /* in this picture */
} KeptListing;

static void kept_listing_free(void *data) {
    KeptListing *kept = data;
    listing_free(kept->listing);
    trace_unref(kept->trace);
    g_free(kept);
}

Canvas *canvas_new(void) {
    Canvas *canvas = g_new0(Canvas, 1);
    canvas->out = draw_list_new();
    canvas->hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    canvas->strings = g_string_chunk_new(4096);
    canvas->listings = g_ptr_array_new_with_free_func(kept_listing_free);
    return canvas;
}

void canvas_free(Canvas *canvas) {
    if (!canvas)
        return;
    draw_list_free(canvas->out);
    g_array_unref(canvas->hits);
    g_string_chunk_free(canvas->strings);
    g_ptr_array_unref(canvas->listings);
    outline_free(canvas->outline);
    g_free(canvas);
}

static void forget_unused_listings(GPtrArray *listings) {
    for (guint i = listings->len; i-- > 0;) {
        KeptListing *kept = g_ptr_array_index(listings, i);
        if (kept->used)
            kept->used = false;
        else
            g_ptr_array_remove_index_fast(listings, i);
    }
}

void canvas_begin(Canvas *canvas, const Scene *scene) {
    canvas->scene = scene;
    canvas->theme = theme_get(scene->light_theme);
    g_array_set_size(canvas->hits, 0);
    g_string_chunk_clear(canvas->strings);
    forget_unused_listings(canvas->listings);
    if (scene->mode != MODE_STEP)
        g_clear_pointer(&canvas->outline, outline_free);
    for (size_t i = 0; i < scene->pane_count; i++) {
        const Pane *pane = &scene->panes[i];
        if (pane->records)
            moment_after(&canvas->moments[i], pane->trace, pane->records);
        else
            moment_at(&canvas->moments[i], pane->trace, pane->time);
    }
    draw_begin(canvas->out, scene->width, scene->height, scene_scale(scene), canvas->theme->ground);
}

bool canvas_add_hit(Canvas *canvas, Hit hit) {
    const Scene *scene = canvas->scene;
    hit.whole = hit.rect;
    hit.rect = draw_visible_part(canvas->out, hit.rect);
    hit.focusable &= !canvas->covered;
    g_array_append_val(canvas->hits, hit);
    return !canvas->covered && scene->has_pointer && rect_contains(hit.rect, scene->pointer);
}

const Hit *canvas_hit_at(const Canvas *canvas, Point point) {
    for (guint i = canvas->hits->len; i-- > 0;)
        if (rect_contains(g_array_index(canvas->hits, Hit, i).rect, point))
            return &g_array_index(canvas->hits, Hit, i);
    return NULL;
}

const Hit *canvas_find_hit(const Canvas *canvas, Action action) {
    for (guint i = 0; i < canvas->hits->len; i++)
        if (action_equal(g_array_index(canvas->hits, Hit, i).action, action))
            return &g_array_index(canvas->hits, Hit, i);
    return NULL;
}

const Outline *canvas_outline(Canvas *canvas, Trace *trace) {
    if (canvas->outline && canvas->outline->trace != trace)
        g_clear_pointer(&canvas->outline, outline_free);
    if (!canvas->outline)
        canvas->outline = outline_new(trace);
    outline_update(canvas->outline);
    return canvas->outline;
}

const char *canvas_format(Canvas *canvas, const char *format, ...) {
    char text[TEXT_MAX_BYTES];
    va_list values;
    va_start(values, format);
    g_vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return g_string_chunk_insert(canvas->strings, text);
}

Listing *canvas_listing(Canvas *canvas, Trace *trace, uint32_t file) {
    for (guint i = 0; i < canvas->listings->len; i++) {
        KeptListing *kept = g_ptr_array_index(canvas->listings, i);
        if (kept->trace == trace && kept->file == file) {
            kept->used = true;
            return kept->listing;
        }
    }
    const TraceSource *source = trace_source(trace, file);
    if (!source)
        return NULL;
    KeptListing kept = {trace_ref(trace), file, listing_new(source->name, source->text), true};
    g_ptr_array_add(canvas->listings, g_memdup2(&kept, sizeof kept));
    return kept.listing;
}
