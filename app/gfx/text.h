/* A piece of text and how it looks. */
#pragma once

#include "engine/record/display_list.h"

/* Only this many bytes of one Text are drawn. */
enum { TEXT_MAX_BYTES = 4096 };
enum { TAB_COLUMNS = 4 };

/* Start and end are those of the chosen language. */
typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT, ALIGN_START, ALIGN_END } Align;

typedef struct {
    uint32_t start, end; /* bytes */
    Color color;
    bool bold;
    bool is_code;  /* set in the code's font, and in its order: see direction.h */
    bool is_token; /* a name, string or comment, which runs its own way inside a line of code */
} TextSpan;

/* Zero means the default. Bytes that are not UTF-8 are drawn as U+FFFD. */
typedef struct {
    const char *text;
    size_t size; /* by default, up to the NUL */
    Font font;
    Color color;
    Align align;
    float spacing;         /* added between letters */
    float blur;            /* a radius, as in CSS */
    float line_height;     /* by default 1.4 times the font's size */
    bool right_to_left;    /* the base direction; either way, mixed text is ordered correctly */
    bool tabular;          /* digits are equally wide, so that a changing figure stands still */
    const TextSpan *spans; /* parts that look different, in order; they do not overlap */
    size_t span_count;
} Text;

static inline float text_line_height(const Text *text) {
    return text->line_height > 0 ? text->line_height : text->font.size * 1.4F;
}
