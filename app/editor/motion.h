/* Where the caret goes in a text. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    size_t anchor, caret; /* bytes; equal if nothing is selected */
    int goal;             /* 1 more than the column that Up and Down make for; 0 for none */
} Selection;

static inline size_t selection_start(Selection selection) {
    return MIN(selection.anchor, selection.caret);
}

static inline size_t selection_end(Selection selection) {
    return MAX(selection.anchor, selection.caret);
}

static inline Selection selection_at(size_t place) {
    return (Selection){.anchor = place, .caret = place};
}

typedef enum {
    MOTION_LEFT, /* these two pass a whole cluster: a letter with its accents, or an emoji */
    MOTION_RIGHT,
    MOTION_WORD_LEFT,
    MOTION_WORD_RIGHT,
    MOTION_UP,
    MOTION_DOWN,
    MOTION_LINE_START, /* to the end of the indentation, and from there to the very start */
    MOTION_LINE_END,
    MOTION_TEXT_START,
    MOTION_TEXT_END,
} CaretMotion;

/* `times` counts for Up and Down. With `extend` the anchor stays where it is. */
Selection motion_apply(const GString *text, Selection from, CaretMotion motion, int times,
                       bool extend);

/* Of the line that holds this place. Its end is where its newline stands. */
size_t line_start_at(const GString *text, size_t place);
size_t line_end_at(const GString *text, size_t place);
size_t indentation_end_at(const GString *text, size_t place);

/* What a double and a triple click select. */
Selection word_around(const GString *text, size_t place);
Selection line_around(const GString *text, size_t place);
