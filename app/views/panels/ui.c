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

Ui *ui_new(void) {
    Ui *ui = g_new0(Ui, 1);
    ui->out = draw_list_new();
    ui->hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    ui->landmarks = g_array_new(FALSE, FALSE, sizeof(Landmark));
    ui->strings = g_string_chunk_new(4096);
    ui->listings = g_ptr_array_new_with_free_func(kept_listing_free);
    return ui;
}

void ui_free(Ui *ui) {
    if (!ui)
        return;
    draw_list_free(ui->out);
    g_array_unref(ui->hits);
    g_array_unref(ui->landmarks);
    g_string_chunk_free(ui->strings);
    g_ptr_array_unref(ui->listings);
    outline_free(ui->outline);
    g_free(ui);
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

void ui_begin(Ui *ui, const Scene *scene) {
    ui->scene = scene;
    ui->theme = theme_get(scene->light_theme);
    g_array_set_size(ui->hits, 0);
    g_array_set_size(ui->landmarks, 0);
    g_string_chunk_clear(ui->strings);
    forget_unused_listings(ui->listings);
    if (scene->mode != MODE_STEP)
        g_clear_pointer(&ui->outline, outline_free);
    for (size_t i = 0; i < scene->pane_count; i++) {
        const Pane *pane = &scene->panes[i];
        if (pane->records)
            moment_after(&ui->moments[i], pane->trace, pane->records);
        else
            moment_at(&ui->moments[i], pane->trace, pane->time);
    }
    draw_begin(ui->out, scene->width, scene->height, scene_scale(scene), ui->theme->ground);
}

bool ui_add_hit(Ui *ui, Hit hit) {
    const Scene *scene = ui->scene;
    hit.whole = hit.rect;
    hit.rect = draw_visible_part(ui->out, hit.rect);
    hit.focusable &= !ui->covered;
    g_array_append_val(ui->hits, hit);
    return !ui->covered && scene->has_pointer && rect_contains(hit.rect, scene->pointer);
}

const Hit *ui_hit_at(const Ui *ui, Point point) {
    for (guint i = ui->hits->len; i-- > 0;)
        if (rect_contains(g_array_index(ui->hits, Hit, i).rect, point))
            return &g_array_index(ui->hits, Hit, i);
    return NULL;
}

const Hit *ui_find_hit(const Ui *ui, Action action) {
    for (guint i = 0; i < ui->hits->len; i++)
        if (action_equal(g_array_index(ui->hits, Hit, i).action, action))
            return &g_array_index(ui->hits, Hit, i);
    return NULL;
}

void ui_add_landmark(Ui *ui, LandmarkKind kind, int index, Rect rect) {
    Landmark landmark = {kind, index, draw_visible_part(ui->out, rect)};
    if (!rect_is_empty(landmark.rect))
        g_array_append_val(ui->landmarks, landmark);
}

Rect ui_find_landmark(const Ui *ui, LandmarkKind kind, int index) {
    for (guint i = ui->landmarks->len; i-- > 0;) {
        const Landmark *landmark = &g_array_index(ui->landmarks, Landmark, i);
        if (landmark->kind == kind && landmark->index == index)
            return landmark->rect;
    }
    return (Rect){0};
}

const Outline *ui_outline(Ui *ui, Trace *trace) {
    if (ui->outline && ui->outline->trace != trace)
        g_clear_pointer(&ui->outline, outline_free);
    if (!ui->outline)
        ui->outline = outline_new(trace);
    outline_update(ui->outline);
    return ui->outline;
}

const char *ui_format(Ui *ui, const char *format, ...) {
    char text[TEXT_MAX_BYTES];
    va_list values;
    va_start(values, format);
    g_vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return g_string_chunk_insert(ui->strings, text);
}

Listing *ui_listing(Ui *ui, Trace *trace, uint32_t file) {
    for (guint i = 0; i < ui->listings->len; i++) {
        KeptListing *kept = g_ptr_array_index(ui->listings, i);
        if (kept->trace == trace && kept->file == file) {
            kept->used = true;
            return kept->listing;
        }
    }
    const TraceSource *source = trace_source(trace, file);
    if (!source)
        return NULL;
    KeptListing kept = {trace_ref(trace), file, listing_new(source->name, source->text), true};
    g_ptr_array_add(ui->listings, g_memdup2(&kept, sizeof kept));
    return kept.listing;
}
