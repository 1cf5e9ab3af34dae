/* A page's picture: a DisplayHeader, then items back to front, each followed by its text. */
#pragma once

#include "engine/base/color.h"
#include "engine/base/geometry.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { FONT_SANS, FONT_SERIF, FONT_MONO } FontFamily;

typedef struct {
    float size;      /* pixels */
    uint16_t weight; /* as in CSS; 0 means 400 */
    uint8_t family;  /* FontFamily */
    uint8_t italic;
} Font;

typedef struct {
    float width, height; /* the viewport, in CSS pixels */
    Color background;
} DisplayHeader;

typedef enum {
    DISPLAY_BOX,     /* `color` fills `rect`; the border lies inside it */
    DISPLAY_TEXT,    /* one line; rect.x is its left edge and rect.y its baseline */
    DISPLAY_CONTROL, /* not drawn: where a clickable element is; the text is its selector */
} DisplayItemType;

typedef struct {
    Rect rect;           /* before `transform` */
    Transform transform; /* to the viewport */
    Rect clip;           /* in the viewport */
    Color color;         /* with the opacity of its ancestors multiplied in */
    Color border_color;
    float border_width;
    float radius;
    Font font;
    uint32_t text_size; /* without the NUL */
    uint8_t type;       /* DisplayItemType */
    uint8_t right_to_left;
    /* Parts of a box that are left out. Its middle lines and its corners' bisectors cut it into
       eight, and the bits count those clockwise from the left half of the top. */
    uint8_t hidden_eighths;
    uint8_t is_caret; /* for an input method, so a saved trace has no need of it */
} DisplayItem;

/* Empties `list` and starts a picture in it. */
void display_list_begin(GByteArray *list, const DisplayHeader *header);
/* `text` has item->text_size bytes of UTF-8. */
void display_list_add(GByteArray *list, const DisplayItem *item, const char *text);

typedef struct {
    const uint8_t *next, *end;
} DisplayReader;

/* Both return false at the end of the data, or where it is damaged. */
bool display_list_open(DisplayReader *reader, const void *data, size_t size, DisplayHeader *header);
bool display_list_next(DisplayReader *reader, DisplayItem *item, const char **text);
