/* What the files of grid layout share. Pairs are by Axis. https://www.w3.org/TR/css-grid-1/ */
#pragma once

#include "engine/render/css/grid_values.h"
#include "engine/render/layout/layout.h"

typedef struct {
    Box *box;
    int start[2], end[2]; /* lines, from 0 once it is placed */
    /* What it asks of the axis that is being sized, with its margins. */
    Widths content;
    float minimum;
    float shim; /* above it, so that its baseline meets its row's */
} GridItem;

typedef struct {
    TrackSize size;
    float base, limit;
    float start;    /* in the content box */
    float baseline; /* of the items that are aligned by theirs */
    /* While room is shared out. */
    float planned, share;
    bool is_affected, is_unbounded;
} GridTrack;

typedef struct {
    GridTrack *tracks;
    int count;
    float gap;
} GridAxis;

typedef struct {
    Box *box;
    GridItem *items;
    uint32_t item_count;
    GridAxis axes[2];
} Grid;

/* Finds its tracks and each item's lines. `sizes` are of its content box, or NAN; `limits` decide
   how often tracks repeat where there is no size. */
Grid grid_place(Box *box, const float sizes[2], const Widths limits[2]);
void grid_clear(Grid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, grid_clear)

/* The explicit grid along one axis. */
typedef struct {
    TrackList list;
    int repeated;      /* tracks that the automatic repetition makes */
    int count;         /* with those that only named areas make */
    GHashTable *lines; /* name -> GArray of int, in order; or NULL */
} GridTemplate;

void grid_read_templates(const Style *style, const float sizes[2], const Widths limits[2],
                         GridTemplate templates[2]);
void grid_template_clear(GridTemplate *template);
/* NULL outside the list. */
const TrackSize *grid_template_size(const GridTemplate *template, int track);
/* Sets an item's lines on an axis. False if it leaves its place open: they then start at 0. */
bool grid_resolve_lines(const GridTemplate *template, GridItem *item, Axis axis);

/* NAN unless it is a length, or a percentage of a `whole` that is known. */
static inline float breadth_length(TrackBreadth breadth, float whole) {
    if (breadth.kind != BREADTH_LENGTH || (breadth.size.has_percent && isnan(whole)))
        return NAN;
    return fmaxf(quantity_resolve(breadth.size, breadth.size.has_percent ? whole : 0), 0);
}

/* Sets each track's `base`, from the items' `content`. `whole` is the size to fill, or NAN for as
   much as the content takes: then either all that it wants, or the least. Returns their sum, with
   the gaps. */
float grid_size_tracks(Grid *grid, Axis axis, float whole, bool takes_least);
