/* https://www.w3.org/TR/css-grid-1/#auto-placement-algo
   Items fill the `minor` axis first, and the grid grows along the `major` one. */
#include "engine/render/layout/grid.h"

#include <string.h>

/* Cells that may be stored or looked at. Past that, all count as free, and items may overlap. */
enum { MOST_WORK = 1 << 25 };

typedef struct {
    Axis major, minor;
    int width, most_length; /* in tracks: along the minor axis, and along the major one */
    GByteArray *taken;      /* by cell */
    int64_t work;
    bool is_dense;
    int cursor[2];
    int full_tracks; /* the first ones on the major axis, which a dense search skips */
} Placer;

static int span_of(const GridItem *item, Axis axis) {
    return item->end[axis] - item->start[axis];
}

static void move_to(GridItem *item, Axis axis, int start) {
    item->end[axis] += start - item->start[axis];
    item->start[axis] = start;
}

static int stored_tracks(const Placer *placer) {
    return (int)placer->taken->len / placer->width;
}

static guint8 *cells_at(const Placer *placer, int major, int minor) {
    return placer->taken->data + (size_t)major * (size_t)placer->width + minor;
}

static bool may_spend(Placer *placer, int64_t cells) {
    placer->work += cells;
    return placer->work <= MOST_WORK;
}

/* The line on the minor axis after the last cell that is in its way, or 0 if none is. */
static int find_obstacle(Placer *placer, const GridItem *item) {
    int start = item->start[placer->minor], end = MIN(item->end[placer->minor], placer->width);
    int last = MIN(item->end[placer->major], stored_tracks(placer));
    for (int major = item->start[placer->major];
         major < last && start < end && may_spend(placer, end - start); major++) {
        const guint8 *found = memrchr(cells_at(placer, major, start), 1, (size_t)(end - start));
        if (found)
            return (int)(found - cells_at(placer, major, 0)) + 1;
    }
    return 0;
}

static void take(Placer *placer, const GridItem *item) {
    int64_t lacking =
        (int64_t)MAX(item->end[placer->major] - stored_tracks(placer), 0) * placer->width;
    if (!may_spend(placer, lacking + (int64_t)span_of(item, AXIS_X) * span_of(item, AXIS_Y)))
        return;
    g_byte_array_set_size(placer->taken, placer->taken->len + (guint)lacking);
    memset(placer->taken->data + placer->taken->len - lacking, 0, (size_t)lacking);
    for (int major = item->start[placer->major]; major < item->end[placer->major]; major++)
        memset(cells_at(placer, major, item->start[placer->minor]), 1,
               (size_t)span_of(item, placer->minor));
}

/* Moves it along the minor axis to where it is free, which may be past the grid's end. */
static void slide(Placer *placer, GridItem *item, int from) {
    do
        move_to(item, placer->minor, from);
    while ((from = find_obstacle(placer, item)));
}

static void place_freely(Placer *placer, GridItem *item, bool has_minor) {
    Axis major = placer->major, minor = placer->minor;
    int *cursor = placer->cursor;
    if (placer->is_dense) {
        while (placer->full_tracks < stored_tracks(placer) && may_spend(placer, placer->width) &&
               !memchr(cells_at(placer, placer->full_tracks, 0), 0, (size_t)placer->width))
            placer->full_tracks++;
        cursor[major] = placer->full_tracks;
        cursor[minor] = 0;
    }
    cursor[major] += has_minor && item->start[minor] < cursor[minor];
    for (;; cursor[major]++, cursor[minor] = 0) {
        move_to(item, major, cursor[major]);
        if (!has_minor)
            slide(placer, item, cursor[minor]);
        if (has_minor ? !find_obstacle(placer, item) : item->end[minor] <= placer->width)
            break;
    }
    move_to(item, major, MIN(item->start[major], placer->most_length - span_of(item, major)));
    cursor[major] = item->start[major];
    cursor[minor] = item->end[minor];
    take(placer, item);
}

typedef struct {
    bool along[2];
} Definite;

/* Items with a line on the major axis alone. They may widen the grid, so there is room for that. */
static void place_in_their_tracks(Placer *placer, Grid *grid, const Definite *definite) {
    Axis major = placer->major, minor = placer->minor;
    int width = placer->width, used = width;
    for (uint32_t i = 0; i < grid->item_count; i++)
        if (definite[i].along[major] && !definite[i].along[minor])
            width = MIN(width + span_of(&grid->items[i], minor), used + GRID_MAX_TRACKS);
    if (width == used)
        return;
    placer->width = width;
    for (uint32_t i = 0; i < grid->item_count; i++)
        if (definite[i].along[major] && definite[i].along[minor])
            take(placer, &grid->items[i]);
    int *cursors = g_new0(int, grid->axes[major].count);
    for (uint32_t i = 0; i < grid->item_count; i++) {
        GridItem *item = &grid->items[i];
        if (!definite[i].along[major] || definite[i].along[minor])
            continue;
        slide(placer, item, placer->is_dense ? 0 : cursors[item->start[major]]);
        move_to(item, minor, MIN(item->start[minor], width - span_of(item, minor)));
        take(placer, item);
        cursors[item->start[major]] = item->end[minor];
        used = MAX(used, item->end[minor]);
    }
    g_free(cursors);
    placer->width = used;
    g_byte_array_set_size(placer->taken, 0);
}

static void count_tracks(Grid *grid) {
    for (uint32_t i = 0; i < grid->item_count; i++)
        for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++)
            grid->axes[axis].count = MAX(grid->axes[axis].count, grid->items[i].end[axis]);
}

static void place_items(Grid *grid, const Definite *definite) {
    GridFlow flow = {0};
    grid_read_flow(style_list(grid->box->style, PROP_GRID_AUTO_FLOW), &flow);
    Axis major = flow.by_column ? AXIS_X : AXIS_Y, minor = flow.by_column ? AXIS_Y : AXIS_X;
    g_autoptr(GByteArray) taken = g_byte_array_new();
    count_tracks(grid);
    Placer placer = {.major = major,
                     .minor = minor,
                     .width = grid->axes[minor].count,
                     .most_length = grid->axes[major].count + GRID_MAX_TRACKS + DOM_MAX_NODES,
                     .taken = taken,
                     .is_dense = flow.is_dense};
    place_in_their_tracks(&placer, grid, definite);
    for (uint32_t i = 0; i < grid->item_count; i++)
        if (definite[i].along[major])
            take(&placer, &grid->items[i]);
    for (uint32_t i = 0; i < grid->item_count; i++)
        if (!definite[i].along[major])
            place_freely(&placer, &grid->items[i], definite[i].along[minor]);
    count_tracks(grid);
}

static int by_order(const void *a, const void *b) {
    return box_compare_order(((const GridItem *)a)->box, ((const GridItem *)b)->box);
}

static void list_items(Grid *grid) {
    const Box *box = grid->box;
    GArray *items = g_array_sized_new(FALSE, FALSE, sizeof(GridItem), box->child_count + 1);
    for (uint32_t i = 0; i < box->child_count; i++)
        if (box_is_arranged(box->children[i]))
            g_array_append_vals(items, &(GridItem){.box = box->children[i]}, 1);
    g_array_sort(items, by_order);
    grid->item_count = items->len;
    grid->items = (GridItem *)(void *)g_array_free(items, FALSE);
}

/* Returns the number of tracks before the explicit grid. */
static int resolve_lines(Grid *grid, const GridTemplate *template, Axis axis, Definite *definite) {
    int before = 0;
    for (uint32_t i = 0; i < grid->item_count; i++) {
        definite[i].along[axis] = grid_resolve_lines(template, &grid->items[i], axis);
        before = MAX(before, -grid->items[i].start[axis]);
    }
    for (uint32_t i = 0; i < grid->item_count; i++)
        if (definite[i].along[axis])
            move_to(&grid->items[i], axis, grid->items[i].start[axis] + before);
    grid->axes[axis].count = before + template->count;
    return before;
}

static void make_tracks(Grid *grid, const GridTemplate *template, Axis axis, int before) {
    GridAxis *along = &grid->axes[axis];
    g_auto(TrackList) implicit = {0};
    grid_read_tracks(style_list(grid->box->style, PROP_GRID_AUTO_COLUMNS + (int)axis), &implicit);
    int pattern = (int)implicit.sizes->len;
    int listed =
        (int)(template->list.sizes->len - template->list.repeat_count) + template->repeated;
    along->tracks = g_new0(GridTrack, along->count + 1);
    for (int i = 0; i < along->count; i++) {
        const TrackSize *size = grid_template_size(template, i - before);
        int outside = i < before ? i - before : i - before - listed;
        if (size)
            along->tracks[i].size = *size;
        else if (pattern)
            along->tracks[i].size =
                g_array_index(implicit.sizes, TrackSize, (outside % pattern + pattern) % pattern);
    }
}

/* `auto-fit` drops the repeated tracks that no item is in. */
static void drop_empty_tracks(Grid *grid, Axis axis, int first, int count) {
    GridAxis *along = &grid->axes[axis];
    int *entering = g_new0(int, along->count + 1);
    int *renumbered = g_new0(int, along->count + 1);
    for (uint32_t i = 0; i < grid->item_count; i++) {
        entering[grid->items[i].start[axis]]++;
        entering[grid->items[i].end[axis]]--;
    }
    int kept = 0, inside = 0;
    for (int i = 0; i < along->count; i++) {
        inside += entering[i];
        if (inside || i < first || i >= first + count)
            along->tracks[kept++] = along->tracks[i];
        renumbered[i + 1] = kept;
    }
    along->count = kept;
    for (GridItem *item = grid->items; item < grid->items + grid->item_count; item++) {
        item->start[axis] = renumbered[item->start[axis]];
        item->end[axis] = renumbered[item->end[axis]];
    }
    g_free(entering);
    g_free(renumbered);
}

Grid grid_place(Box *box, const float sizes[2], const Widths limits[2]) {
    Grid grid = {.box = box};
    list_items(&grid);
    GridTemplate templates[2];
    grid_read_templates(box->style, sizes, limits, templates);
    Definite *definite = g_new(Definite, grid.item_count);
    const int before[2] = {resolve_lines(&grid, &templates[AXIS_X], AXIS_X, definite),
                           resolve_lines(&grid, &templates[AXIS_Y], AXIS_Y, definite)};
    place_items(&grid, definite);
    g_free(definite);
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        GridTemplate *template = &templates[axis];
        make_tracks(&grid, template, axis, before[axis]);
        if (template->list.is_auto_fit)
            drop_empty_tracks(&grid, axis, before[axis] + (int)template->list.repeat_start,
                              template->repeated);
        grid_template_clear(template);
    }
    return grid;
}

void grid_clear(Grid *grid) {
    g_free(grid->items);
    g_free(grid->axes[AXIS_X].tracks);
    g_free(grid->axes[AXIS_Y].tracks);
}
