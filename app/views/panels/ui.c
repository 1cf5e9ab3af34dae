#include "app/views/panels/ui.h"

enum { KEPT_WRAPPINGS = 8 };

typedef struct {
    Trace *trace; /* a reference, since the listing borrows its text */
    uint32_t file;
    Listing *listing;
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
    ui->wrappings = g_ptr_array_new_with_free_func((GDestroyNotify)wrapping_free);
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
    g_ptr_array_unref(ui->wrappings);
    outline_free(ui->outline);
    g_free(ui);
}

/* Steps may go to and fro between long files, so each is kept for as long as its run is shown. */
static void forget_old_listings(GPtrArray *listings, const Scene *scene) {
    for (guint i = listings->len; i-- > 0;) {
        const KeptListing *kept = g_ptr_array_index(listings, i);
        bool is_shown = false;
        for (size_t pane = 0; pane < scene->pane_count; pane++)
            is_shown |= scene->panes[pane].trace == kept->trace;
        if (!is_shown)
            g_ptr_array_remove_index_fast(listings, i);
    }
}

void ui_begin(Ui *ui, const Scene *scene) {
    ui->scene = scene;
    ui->theme = theme_get(scene->light_theme);
    g_array_set_size(ui->hits, 0);
    g_array_set_size(ui->landmarks, 0);
    g_string_chunk_clear(ui->strings);
    ui->tip = (Tip){0};
    ui->step_terms = 0;
    forget_old_listings(ui->listings, scene);
    if (scene->mode != MODE_STEP)
        g_clear_pointer(&ui->outline, outline_free);
    for (size_t i = 0; i < scene->pane_count; i++) {
        const Pane *pane = &scene->panes[i];
        if (pane->records)
            moment_after(&ui->moments[i], pane->trace, pane->records);
        else
            moment_at(&ui->moments[i], pane->trace,
                      pane->inspection.to ? pane->inspection.time : pane->time);
    }
    draw_begin(ui->out, scene->width, scene->height, scene_scale(scene), ui->theme->ground);
}

bool ui_is_pointed_at(const Ui *ui, Rect rect) {
    return !ui->covered && ui->scene->has_pointer &&
           rect_contains(draw_visible_part(ui->out, rect), ui->scene->pointer);
}

bool ui_add_hit(Ui *ui, Hit hit) {
    bool is_pointed_at = ui_is_pointed_at(ui, hit.rect);
    /* A hit with no action is there to hide what lies under it. */
    if (is_pointed_at && hit.action.kind == ACTION_NONE)
        ui->tip = (Tip){0};
    hit.whole = hit.rect;
    hit.rect = draw_visible_part(ui->out, hit.rect);
    hit.focusable &= !ui->covered;
    g_array_append_val(ui->hits, hit);
    return is_pointed_at;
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

void ui_add_panel(Ui *ui, PanelKind panel, int pane, Rect card) {
    ui_add_landmark(ui, LANDMARK_PANEL, (int)panel * MAX_PANES + pane, card);
}

Rect ui_panel_rect(const Ui *ui, PanelKind panel, int pane) {
    return ui_find_landmark(ui, LANDMARK_PANEL, (int)panel * MAX_PANES + pane);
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

const char *ui_words(Ui *ui, const char *format, ...) {
    char text[TEXT_MAX_BYTES];
    g_autofree char *isolating = language_isolating_format(format);
    va_list values;
    va_start(values, format);
    g_vsnprintf(text, sizeof text, isolating, values);
    va_end(values);
    return g_string_chunk_insert(ui->strings, text);
}

Listing *ui_listing(Ui *ui, Trace *trace, uint32_t file) {
    for (guint i = 0; i < ui->listings->len; i++) {
        KeptListing *kept = g_ptr_array_index(ui->listings, i);
        if (kept->trace == trace && kept->file == file)
            return kept->listing;
    }
    const TraceSource *source = trace_source(trace, file);
    if (!source)
        return NULL;
    KeptListing kept = {trace_ref(trace), file, listing_new(source->name, source->text)};
    g_ptr_array_add(ui->listings, g_memdup2(&kept, sizeof kept));
    return kept.listing;
}

/* The latest is last. */
const Wrapping *ui_wrapping(Ui *ui, const Listing *listing, uint32_t columns) {
    Wrapping *wrapping = NULL;
    for (guint i = ui->wrappings->len; i-- > 0 && !wrapping;) {
        const Wrapping *kept = g_ptr_array_index(ui->wrappings, i);
        if (kept->serial == listing->serial && kept->columns == columns)
            wrapping = g_ptr_array_steal_index(ui->wrappings, i);
    }
    if (!wrapping)
        wrapping = wrapping_new(listing, columns);
    if (ui->wrappings->len == KEPT_WRAPPINGS)
        g_ptr_array_remove_index(ui->wrappings, 0);
    g_ptr_array_add(ui->wrappings, wrapping);
    return wrapping;
}
