/* What stands around and over the live view and the step view. */
#pragma once

#include "app/views/panels/panels.h"

void gallery_view(Ui *ui, Rect area);
void toolbar_view(Ui *ui, Rect area);
/* Over everything else: the lists of keys, terms and variants, and the toast. */
void overlays_view(Ui *ui, Rect area);
/* Over those too: an input method's unfinished text. */
void composing_view(Ui *ui);

/* For a video. The first two stand in for the toolbar and a screen. */
void pages_only_view(Ui *ui, Rect area);
Size pages_only_viewport(const Scene *scene, Rect area);
void captions_view(Ui *ui);
float captions_height(const Scene *scene);
void pointers_view(Ui *ui);

/* The picture on the gallery's first card, and the sheet that this card opens. */
void own_code_sketch(Ui *ui, Rect area);
void own_code_view(Ui *ui, Rect area);
/* The sheets behind Open and "Save as a lesson". */
void chooser_view(Ui *ui, Rect area);
void lesson_form_view(Ui *ui, Rect area);
/* The glossary. */
void terms_view(Ui *ui, Rect area);

#define SHEET_PADDING 22.0F
/* Draws an overlay's sheet with a title, a Close button and perhaps one more. Returns the room
   below them. */
Rect draw_titled_sheet(Ui *ui, Rect sheet, const char *title, const Button *other);
