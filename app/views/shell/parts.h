/* What stands around and over the live view and the step view. */
#pragma once

#include "app/views/panels/panels.h"

void gallery_view(Ui *ui, Rect area);
void toolbar_view(Ui *ui, Rect area);
/* Over everything else: the list of keys, the list of variants and the toast. */
void overlays_view(Ui *ui, Rect area);
/* Over those too: an input method's unfinished text. */
void composing_view(Ui *ui);

/* For a video. The first two stand in for the toolbar and a screen. */
void pages_only_view(Ui *ui, Rect area);
Size pages_only_viewport(const Scene *scene);
void captions_view(Ui *ui);
float captions_height(const Scene *scene);
void pointers_view(Ui *ui);

/* The picture on the gallery's first card, and the sheet that this card opens. */
void own_code_sketch(Ui *ui, Rect area);
void own_code_view(Ui *ui, Rect area);
/* Draws an overlay's sheet with a title and a Close button, and returns the room below them. */
Rect draw_titled_sheet(Ui *ui, Rect sheet, const char *title);
