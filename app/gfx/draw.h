/* A picture as a list of shapes, back to front. Views fill it; it needs no GL. Coordinates are
   logical units, which draw_begin's scale turns into pixels. Use it from one thread. */
#pragma once

#include "app/gfx/text.h"
#include "engine/base/geometry.h"

typedef struct DrawList DrawList;

/* Keep one for many frames: it remembers shaped text and glyphs. */
DrawList *draw_list_new(void);
void draw_list_free(DrawList *list); /* Accepts NULL. */

/* Empties the list, and starts a picture of this many pixels. */
void draw_begin(DrawList *out, int width, int height, float scale, Color background);

/* Each of these lasts until its draw_pop. */
void draw_push_clip(DrawList *out, Rect clip);
void draw_push_transform(DrawList *out, Transform transform);
void draw_push_opacity(DrawList *out, float opacity);
/* Fades what is drawn as a whole, so that none of it shows through the rest. */
void draw_push_group(DrawList *out, float opacity);
/* A clip that may have round corners, and is `rect` as `transform` leaves it, even if turned. */
void draw_push_shaped_clip(DrawList *out, Transform transform, Rect rect, float radius);
void draw_pop(DrawList *out);

/* The part of `rect` that the clip leaves, in the logical units of the whole picture. */
Rect draw_visible_part(const DrawList *out, Rect rect);
/* The size of a pixel in the present units. */
float draw_pixel_size(const DrawList *out);

/* Upright edges land on whole pixels, and no box is thinner than one. */
void draw_box(DrawList *out, Rect rect, float radius, Color color);
/* A line of this width just inside `rect`. */
void draw_border(DrawList *out, Rect rect, float radius, float width, Color color);
/* A page's box: its background, then its border. */
void draw_display_box(DrawList *out, const DisplayItem *item);
void draw_disc(DrawList *out, Point centre, float radius, Color color);
void draw_ring(DrawList *out, Point centre, float radius, float width, Color color);
/* With round ends. */
void draw_line(DrawList *out, Point from, Point to, float width, Color color);

/* One line that starts at `x`, however long it is. Returns its width. */
float draw_text(DrawList *out, float x, float baseline, const Text *text);
/* One line, aligned across `area` and centred down it, with an ellipsis if it does not fit.
   Returns the width that it took. */
float draw_label(DrawList *out, Rect area, const Text *text);
/* As many wrapped lines as fit, from the top; a newline counts as a space. Returns their height. */
float draw_paragraph(DrawList *out, Rect area, const Text *text);
/* Fills the rows of `area` behind these bytes of one line, wherever their direction puts them. */
void draw_highlight(DrawList *out, Rect area, const Text *text, TextSpan span);

float measure_text(DrawList *out, const Text *text);
Size measure_paragraph(DrawList *out, const Text *text, float width, int max_lines);
/* The boxes that these bytes fill, as draw_paragraph would set them in `area`: one for each line
   and direction. Returns how many, up to `most`. */
size_t measure_span(DrawList *out, Rect area, const Text *text, TextSpan span, Rect *boxes,
                    size_t most);
/* The same for one line that starts at the left of `area`, and is as high. */
size_t measure_span_in_line(DrawList *out, Rect area, const Text *text, TextSpan span, Rect *boxes,
                            size_t most);
/* The byte of one line whose glyph is at `x`, or SIZE_MAX. */
size_t measure_glyph_at(DrawList *out, const Text *text, float x);
/* Where in one line the caret before this byte stands, and the byte whose caret is nearest `x`. */
float measure_caret(DrawList *out, const Text *text, size_t byte);
size_t measure_byte_at(DrawList *out, const Text *text, float x);

/* From now on, a copy of each label or paragraph that does not fit, unless it is code, is added to
 * `texts`. */
void draw_list_note_cuts(DrawList *out, GPtrArray *texts);
