/* A piece of text and how it looks. */
#pragma once

#include "engine/record/display_list.h"

/* Only this many bytes of one Text are drawn. */
enum { TEXT_MAX_BYTES = 4096 };

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    uint32_t start, end; /* bytes */
    Color color;
    bool bold;
} TextSpan;

/* Zero means the default. Bytes that are not UTF-8 are drawn as U+FFFD. */
typedef struct {
    const char *text;
    size_t size; /* by default, up to the NUL */
    Font font;
    Color color;
    Align align;
    float spacing;         /* added between letters */
    float line_height;     /* by default 1.4 times the font's size */
    bool right_to_left;    /* the base direction; either way, mixed text is ordered correctly */
    bool tabular;          /* digits are equally wide, so that a changing figure stands still */
    const TextSpan *spans; /* parts that look different; they do not overlap */
    size_t span_count;
} Text;

static inline float text_line_height(const Text *text) {
    return text->line_height > 0 ? text->line_height : text->font.size * 1.4F;
}
