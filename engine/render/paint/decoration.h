/* Shadows and background images. https://www.w3.org/TR/css-backgrounds-3/ */
#pragma once

#include "engine/render/paint/brush.h"

/* Those that fall outside the box, or with `inset`, inside it. */
void paint_box_shadows(const Brush *brush, bool inset);
/* Under a DISPLAY_TEXT item. */
void paint_text_shadows(const Brush *brush, DisplayItem line, const char *text);

/* In border.c. */
bool shown_is_ellipse(const Shown *shown);

/* Whether more than a colour lies under the border. */
bool has_background_layers(const Box *box);
void paint_background_layers(const Brush *brush, Color color);
/* `color`, unless a background is clipped to the box's text. */
Color text_fill(const Box *box, Color color);

/* The box whose background is the canvas's, or NULL. */
const Box *canvas_source(const DomDocument *document);
/* The canvas's images, with the brush of the root element. */
void paint_canvas_images(const Brush *root, const Box *source, Rect viewport);
