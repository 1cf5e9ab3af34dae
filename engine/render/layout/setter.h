/* What the two files that set a paragraph on lines share. */
#pragma once

#include "engine/render/layout/floats.h"
#include "engine/render/layout/paragraph.h"

/* Where a piece is on its line. */
typedef struct {
    float x, width;
} Slot;

typedef struct {
    Box *box, *block;
    Paragraph *paragraph;
    Extent content;
    GArray *open; /* the Fragments' indexes of the inline boxes that have not closed */
    Slot *slots;  /* by piece */
    uint32_t *order;

    uint32_t start, end; /* the line's pieces */
    float top;
    Heights heights;
    Band band; /* what floats and the indent leave of the line */
    bool is_justified;
    uint32_t next_float; /* the floats before this piece have their places */
} Setter;

static inline bool is_content(const Piece *piece) {
    return piece->kind == PIECE_WORD || piece->kind == PIECE_ATOM;
}

static inline float line_room(const Setter *setter) {
    return setter->band.right - setter->band.left;
}

/* Places the floats before a piece that still wait. */
void line_place_floats(Setter *setter, uint32_t end);
/* Finds the line's end, and moves it down past the floats that leave it too little room. */
void line_fit(Setter *setter);
/* Orders and aligns its pieces. */
void line_find_slots(Setter *setter);
