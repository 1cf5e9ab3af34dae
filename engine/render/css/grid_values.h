/* The values of the grid properties, read from a style_list. Pairs are the columns', then the
   rows'. Names last as long as the tokens. */
#pragma once

#include "engine/render/css/quantity.h"

enum { GRID_MAX_TRACKS = 10000 };

typedef struct {
    enum {
        BREADTH_AUTO,
        BREADTH_LENGTH,
        BREADTH_FR,
        BREADTH_MIN_CONTENT,
        BREADTH_MAX_CONTENT
    } kind;
    Quantity size; /* of a length; the factor of `fr` is its `amount` */
} TrackBreadth;

/* All zeros is `auto`, and 1fr is minmax(auto, 1fr). */
typedef struct {
    TrackBreadth min, max;
    bool fits_content; /* fit-content(max) */
} TrackSize;

typedef struct {
    const char *name;
    unsigned line; /* from 0, with an automatic repetition counted once */
} GridLineName;

typedef struct {
    GArray *sizes; /* TrackSize, with each repeat(N) written out */
    GArray *names; /* GridLineName, in order */
    /* The sizes inside repeat(auto-fill) or repeat(auto-fit), which are listed once. */
    unsigned repeat_start, repeat_count;
    bool is_auto_fit;
} TrackList;

/* Of grid-template-* and grid-auto-*. `none` gives no tracks. Clear the list whatever the result.
 */
bool grid_read_tracks(CssSpan value, TrackList *tracks);
void track_list_clear(TrackList *tracks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrackList, track_list_clear)

/* All zeros is `auto`. A span's number is at least 1, and that of a name alone is 0. */
typedef struct {
    int number;
    bool is_span;
    const char *name; /* or NULL */
} GridLine;
bool grid_read_line(CssSpan value, GridLine *line);

typedef struct {
    unsigned start[2], end[2]; /* lines, from 0 */
} GridArea;
/* Name -> GridArea, for the caller to free, with the numbers of tracks. NULL if it is invalid. */
GHashTable *grid_read_areas(CssSpan value, unsigned counts[2]);

typedef struct {
    bool by_column, is_dense;
} GridFlow;
bool grid_read_flow(CssSpan value, GridFlow *flow);
