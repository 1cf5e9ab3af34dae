/* Finds what changed between two frames. The picture is divided into cells; each remembers a hash
   of the quads that show in it, and a cell whose hash changes is drawn again. A software renderer
   pays by the pixel, so this is what lets the window keep up beside two busy pages. */
#pragma once

#include "app/gfx/quads.h"

typedef struct {
    Pixels pixels;
    uint32_t base; /* the last quad that covers all of it opaquely: earlier ones are hidden */
} Patch;

typedef struct Damage Damage;

Damage *damage_new(void);
void damage_free(Damage *damage);

/* The Patches, which do not overlap, where `list` differs from the list of the previous call. The
   array lasts until the next. */
const GArray *damage_update(Damage *damage, const DrawList *list);

typedef struct {
    Pixels pixels;
    uint32_t quad;
    uint32_t batch; /* for batches.h */
} Piece;

/* Fills `pieces` with what the quads show in those patches above their bases, back to front. */
void damage_cut(const Damage *damage, const DrawList *list, GArray *pieces);
