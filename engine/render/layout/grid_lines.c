/* The explicit grid, and the lines that an item names in it.
   https://www.w3.org/TR/css-grid-1/#line-placement */
#include "engine/render/layout/grid.h"

#include <string.h>

/* https://www.w3.org/TR/css-grid-1/#auto-repeat */
static int count_repeated(const TrackList *list, float size, Widths limits, float gap) {
    float others = -gap, each = 0;
    for (unsigned i = 0; i < list->sizes->len; i++) {
        const TrackSize *track = &g_array_index(list->sizes, TrackSize, i);
        float length =
            fmaxf(fmaxf(breadth_length(track->max, size), breadth_length(track->min, size)), 0);
        if (i - list->repeat_start < list->repeat_count)
            each += fmaxf(length, 1) + gap;
        else
            others += length + gap;
    }
    float room = isnan(size) ? limits.max : size;
    float times =
        isinf(room) ? ceilf((limits.min - others) / each) : floorf((room - others) / each);
    unsigned most = GRID_MAX_TRACKS / list->repeat_count;
    return (int)fmaxf(fminf(times, (float)most), 1) * (int)list->repeat_count;
}

static int by_value(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void name_line(GridTemplate *template, const char *name, const char *suffix, int line) {
    if (!template->lines)
        template->lines =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autofree char *key = g_strconcat(name, suffix, NULL);
    GArray *lines = g_hash_table_lookup(template->lines, key);
    if (!lines) {
        lines = g_array_new(FALSE, FALSE, sizeof(int));
        g_hash_table_insert(template->lines, g_steal_pointer(&key), lines);
    }
    int last = lines->len ? g_array_index(lines, int, lines->len - 1) : -1;
    if (line != last)
        g_array_append_val(lines, line);
    if (line < last)
        g_array_sort(lines, by_value);
}

/* DEVIATION: a name inside an automatic repetition stands for one line only. */
static void read_template(GridTemplate *template, const Style *style, Axis axis, float size,
                          Widths limits) {
    TrackList *list = &template->list;
    grid_read_tracks(style_list(style, PROP_GRID_TEMPLATE_COLUMNS + (int)axis), list);
    if (list->repeat_count)
        template->repeated = count_repeated(list, size, limits, gap_along(style, axis, size));
    int added = template->repeated - (int)list->repeat_count;
    template->count = (int)list->sizes->len + added;
    for (unsigned i = 0; i < list->names->len; i++) {
        const GridLineName *each = &g_array_index(list->names, GridLineName, i);
        name_line(template, each->name, "",
                  (int)each->line + (each->line > list->repeat_start ? added : 0));
    }
}

void grid_read_templates(const Style *style, const float sizes[2], const Widths limits[2],
                         GridTemplate templates[2]) {
    unsigned counts[2] = {0};
    g_autoptr(GHashTable) areas =
        style_has_list(style, PROP_GRID_TEMPLATE_AREAS)
            ? grid_read_areas(style_list(style, PROP_GRID_TEMPLATE_AREAS), counts)
            : NULL;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        GridTemplate *template = &templates[axis];
        *template = (GridTemplate){0};
        read_template(template, style, axis, sizes[axis], limits[axis]);
        if (!areas)
            continue;
        template->count = MAX(template->count, (int)counts[axis]);
        GHashTableIter each;
        g_hash_table_iter_init(&each, areas);
        for (void *name, *area; g_hash_table_iter_next(&each, &name, &area);) {
            name_line(template, name, "-start", (int)((GridArea *)area)->start[axis]);
            name_line(template, name, "-end", (int)((GridArea *)area)->end[axis]);
        }
    }
}

void grid_template_clear(GridTemplate *template) {
    track_list_clear(&template->list);
    g_clear_pointer(&template->lines, g_hash_table_unref);
}

const TrackSize *grid_template_size(const GridTemplate *template, int track) {
    const TrackList *list = &template->list;
    int start = (int)list->repeat_start, count = (int)list->repeat_count;
    if (track >= start + template->repeated)
        track -= template->repeated - count;
    else if (track >= start)
        track = start + (track - start) % count;
    return track >= 0 && track < (int)list->sizes->len
               ? &g_array_index(list->sizes, TrackSize, track)
               : NULL;
}

static const GArray *lines_named(const GridTemplate *template, const char *name) {
    return template->lines ? g_hash_table_lookup(template->lines, name) : NULL;
}

/* The line that is `steps` lines of this name from another. Those outside the explicit grid have
   every name. */
static int walk(const GridTemplate *template, int from, int steps, const char *name) {
    steps = CLAMP(steps, -GRID_MAX_TRACKS, GRID_MAX_TRACKS);
    if (!name)
        return from + steps;
    const GArray *lines = lines_named(template, name);
    int direction = steps > 0 ? 1 : -1;
    for (unsigned i = 0; lines && i < lines->len; i++) {
        int line = g_array_index(lines, int, steps > 0 ? i : lines->len - 1 - i);
        if ((line - from) * direction <= 0)
            continue;
        steps -= direction;
        if (steps == 0)
            return line;
    }
    return (steps > 0 ? MAX(from, template->count) : MIN(from, 0)) + steps;
}

static int find_line(const GridTemplate *template, GridLine line, const char *suffix) {
    if (line.number == 0) {
        g_autofree char *edge = g_strconcat(line.name, suffix, NULL);
        return walk(template, -1, 1, lines_named(template, edge) ? edge : line.name);
    }
    return walk(template, line.number > 0 ? -1 : template->count + 1, line.number, line.name);
}

static GridLine read_line(const Style *style, int property) {
    GridLine line = {0};
    if (style_has_list(style, property))
        grid_read_line(style_list(style, property), &line);
    return line;
}

static bool is_definite(GridLine line) {
    return !line.is_span && (line.number || line.name);
}

bool grid_resolve_lines(const GridTemplate *template, GridItem *item, Axis axis) {
    GridLine first = read_line(item->box->style, PROP_GRID_COLUMN_START + (int)axis);
    GridLine last = read_line(item->box->style, PROP_GRID_COLUMN_END + (int)axis);
    if (!is_definite(first) && !is_definite(last)) {
        GridLine span = first.is_span ? first : last;
        item->start[axis] = 0;
        item->end[axis] = span.name ? 1 : CLAMP(span.number, 1, GRID_MAX_TRACKS);
        return false;
    }
    int start = is_definite(first) ? find_line(template, first, "-start") : 0;
    int end = is_definite(last) ? find_line(template, last, "-end")
                                : walk(template, start, MAX(last.number, 1), last.name);
    if (!is_definite(first))
        start = walk(template, end, -MAX(first.number, 1), first.name);
    item->start[axis] = MIN(start, end);
    item->end[axis] = MAX(start, end) + (start == end);
    return true;
}
