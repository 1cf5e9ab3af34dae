/* Draws a board's entries, on their way from where another step has them. */
#pragma once

#include "app/views/step/board.h"

typedef struct {
    const Board *from, *to; /* the same at rest */
    float share;            /* of the way that is done */
    bool is_forwards;
} Travel;

/* Where an entry of `to` is, and how far it has faded in. */
typedef struct {
    Rect rect;
    float opacity;
    bool flies; /* above the trays, and not inside its own */
} Passage;

Passage travel_passage(const Travel *travel, const BoardEntry *entry);
void draw_travel(Ui *ui, const Travel *travel);
/* The part of a tray that its entries may draw on. */
Rect tray_clip(const Tray *tray);
