/* https://www.w3.org/TR/css-grid-2/#explicit-grids */
#include "engine/render/css/grid_values.h"

#include "engine/dom/node.h"

#include <math.h>
#include <string.h>

static bool take_breadth(CssSpan *span, TrackBreadth *breadth) {
    const CssToken *token = css_peek(*span);
    *breadth = (TrackBreadth){0};
    if (css_take_word(span, "min-content"))
        breadth->kind = BREADTH_MIN_CONTENT;
    else if (css_take_word(span, "max-content"))
        breadth->kind = BREADTH_MAX_CONTENT;
    else if (css_is_named(token, "fr") && css_take(span, CSS_DIMENSION))
        *breadth = (TrackBreadth){BREADTH_FR, {.amount = MIN(token->number, G_MAXINT)}};
    else if (css_take_length(span, NULL, &breadth->size))
        breadth->kind = BREADTH_LENGTH;
    else
        return css_take_word(span, "auto");
    return token->number >= 0;
}

static bool take_size(CssSpan *span, TrackSize *size) {
    CssSpan inside;
    *size = (TrackSize){0};
    if (css_take_function(span, "minmax", &inside))
        return take_breadth(&inside, &size->min) && size->min.kind != BREADTH_FR &&
               css_take_delim(&inside, ',') && take_breadth(&inside, &size->max) &&
               css_done(inside);
    size->fits_content = css_take_function(span, "fit-content", &inside);
    if (size->fits_content)
        return take_breadth(&inside, &size->max) && size->max.kind == BREADTH_LENGTH &&
               css_done(inside);
    if (!take_breadth(span, &size->max))
        return false;
    if (size->max.kind != BREADTH_FR)
        size->min = size->max;
    return true;
}

/* One size, or the names of a line. */
static bool take_track(CssSpan *span, TrackList *tracks) {
    CssSpan names;
    if (css_take_block(span, '[', &names)) {
        for (const CssToken *name; (name = css_take(&names, CSS_IDENT));)
            if (tracks->names->len < GRID_MAX_TRACKS)
                g_array_append_vals(tracks->names, &(GridLineName){name->text, tracks->sizes->len},
                                    1);
        return css_done(names);
    }
    TrackSize size;
    if (!take_size(span, &size))
        return false;
    if (tracks->sizes->len < GRID_MAX_TRACKS)
        g_array_append_val(tracks->sizes, size);
    return true;
}

static bool read_repeat(CssSpan span, TrackList *tracks) {
    bool fits = css_take_word(&span, "auto-fit");
    bool is_automatic = fits || css_take_word(&span, "auto-fill");
    double times = 1;
    if ((is_automatic ? tracks->repeat_count > 0
                      : !css_take_number(&span, &times) || times < 1 || times != floor(times)) ||
        !css_take_delim(&span, ','))
        return false;
    unsigned start = tracks->sizes->len;
    for (int i = 0; i < (int)times && tracks->sizes->len < GRID_MAX_TRACKS; i++) {
        for (CssSpan rest = span; !css_done(rest);)
            if (!take_track(&rest, tracks))
                return false;
        if (tracks->sizes->len == start)
            return false;
    }
    if (is_automatic) {
        tracks->repeat_start = start;
        tracks->repeat_count = tracks->sizes->len - start;
        tracks->is_auto_fit = fits;
    }
    return true;
}

bool grid_read_tracks(CssSpan value, TrackList *tracks) {
    *tracks = (TrackList){.sizes = g_array_new(FALSE, FALSE, sizeof(TrackSize)),
                          .names = g_array_new(FALSE, FALSE, sizeof(GridLineName))};
    if (css_is_word(value, "none"))
        return true;
    for (CssSpan inside; !css_done(value);)
        if (css_take_function(&value, "repeat", &inside) ? !read_repeat(inside, tracks)
                                                         : !take_track(&value, tracks))
            return false;
    return tracks->sizes->len > 0;
}

void track_list_clear(TrackList *tracks) {
    g_clear_pointer(&tracks->sizes, g_array_unref);
    g_clear_pointer(&tracks->names, g_array_unref);
}

bool grid_read_line(CssSpan value, GridLine *line) {
    *line = (GridLine){0};
    if (css_is_word(value, "auto"))
        return true;
    for (double number; !css_done(value);) {
        if (!line->is_span && css_take_word(&value, "span"))
            line->is_span = true;
        else if (!line->name && value.at->type == CSS_IDENT && !css_is_named(value.at, "auto"))
            line->name = css_next(&value).at->text;
        else if (!line->number && css_take_number(&value, &number) && number != 0 &&
                 number == floor(number))
            line->number = (int)CLAMP(number, -GRID_MAX_TRACKS, GRID_MAX_TRACKS);
        else
            return false;
    }
    if (line->is_span && line->name && !line->number)
        line->number = 1;
    return line->is_span ? line->number > 0 : line->number || line->name;
}

/* False if it lies left of where its area began. */
static bool add_cell(GHashTable *areas, const char *name, unsigned column, unsigned row) {
    GridArea *area = g_hash_table_lookup(areas, name);
    if (!area) {
        area = g_new(GridArea, 1);
        *area = (GridArea){{column, row}, {column, row}};
        g_hash_table_insert(areas, g_strdup(name), area);
    }
    area->end[0] = MAX(area->end[0], column + 1);
    area->end[1] = row + 1;
    return column >= area->start[0];
}

/* How many cells have a name; or -1. */
static int read_row(const char *text, GHashTable *areas, unsigned counts[2]) {
    g_auto(GStrv) names = g_strsplit_set(text, DOM_SPACE, -1);
    unsigned column = 0;
    int named = 0;
    for (char **name = names; *name; name++) {
        if (**name && **name != '.' && (named++, !add_cell(areas, *name, column, counts[1])))
            return -1;
        column += **name != '\0';
    }
    if (!column || column > GRID_MAX_TRACKS || (counts[1]++ && column != counts[0]))
        return -1;
    counts[0] = column;
    return named;
}

GHashTable *grid_read_areas(CssSpan value, unsigned counts[2]) {
    g_autoptr(GHashTable) areas = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    counts[0] = counts[1] = 0;
    if (css_is_word(value, "none"))
        return g_steal_pointer(&areas);
    int64_t cells = 0;
    do {
        const CssToken *row = css_take(&value, CSS_STRING);
        int named = row && counts[1] < GRID_MAX_TRACKS ? read_row(row->text, areas, counts) : -1;
        if (named < 0)
            return NULL;
        cells += named;
    } while (!css_done(value));

    /* Each area is a full rectangle only if together they are no larger than their cells. */
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, areas);
    for (void *found; g_hash_table_iter_next(&entries, NULL, &found);) {
        const GridArea *area = found;
        cells -= (int64_t)(area->end[0] - area->start[0]) * (area->end[1] - area->start[1]);
    }
    return cells == 0 ? g_steal_pointer(&areas) : NULL;
}

bool grid_read_flow(CssSpan value, GridFlow *flow) {
    flow->is_dense = css_take_word(&value, "dense");
    flow->by_column = css_take_word(&value, "column");
    bool has_axis = flow->by_column || css_take_word(&value, "row");
    flow->is_dense = flow->is_dense || css_take_word(&value, "dense");
    return css_done(value) && (has_axis || flow->is_dense);
}
