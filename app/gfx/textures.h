/* The bitmaps of a draw list as textures. Each is unpacked once, and kept while lists show it. */
#pragma once

#include "app/gfx/quads.h"

typedef struct Textures Textures;

Textures *textures_new(void);
void textures_free(Textures *textures);

/* Around the drawing of each list. */
void textures_begin(Textures *textures, const DrawList *list);
void textures_end(Textures *textures);
/* False if its pixels are damaged, or the list has more pixels than are kept. */
bool textures_bind(Textures *textures, const Paint *paint);
