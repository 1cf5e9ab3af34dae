/* A page's commit at one time, drawn or looked into. This is the one compositor: the window, steps
   and videos all draw a page with it. */
#pragma once

#include "app/gfx/draw.h"
#include "engine/record/composition.h"

/* Fills `area` with the page's background, and draws its items from the top left corner at `zoom`
   times their size. */
void picture_draw(DrawList *out, Picture picture, Rect area, float zoom, float radius);

/* The viewport that it was laid out for; zero if there is no picture. */
Size picture_viewport(Picture picture);
/* From the viewport's corner to the far corner of its items, backdrops apart. */
Size picture_content(Picture picture);
/* Whether it holds nothing but its background. */
bool picture_is_blank(Picture picture);

/* The selector of the topmost control at a point of the viewport, or NULL. Points into the data. */
const char *picture_control_at(Picture picture, Point point);
/* Where control number `index` is, and its selector; NULL past the last. */
const char *picture_control(Picture picture, size_t index, Rect *bounds);
/* Where the caret of a text field is. False if none is being typed into. */
bool picture_find_caret(Picture picture, Rect *bounds);
/* Where the control with this selector is. False if there is none. */
bool picture_find_control(Picture picture, const char *selector, Rect *bounds);
