/* The board's type, and the chips that stand for its calls and jobs. */
#pragma once

#include "app/views/panels/widgets.h"

typedef struct {
    Font code, words;
    float column;     /* the width of a character of code */
    float chip, line; /* heights */
    float row;        /* of a promise */
} BoardType;

BoardType board_type(float size);
/* As measure_text, but quick for plain code, of which far more is measured than drawn. */
float board_text_width(Ui *ui, const char *text, Font font);
/* Text in the code's font gets a span, which is kept in `span`. */
Text in_code_order(Text text, TextSpan *span);

#define MARK_GAP 3.0F
/* Of a link's mark, with the gap before it. Accepts NULL. */
float mark_width(Ui *ui, const char *mark, const BoardType *type);

typedef enum { CHIP_SOLID, CHIP_TINTED, CHIP_HOLLOW } ChipLook;

/* "then  (n) => n * 10  with 2  :4 ↩". All but the label may be NULL. */
typedef struct {
    const char *word, *label;
    const char *verb, *object;
    const char *file;
    uint32_t line;
    const char *opener; /* at its left end: says that it opens */
    const char *mark;   /* at its right: says that it is a link */
    Color color;
    ChipLook look;
} BoardChip;

float board_chip_width(Ui *ui, const BoardChip *chip, const BoardType *type);
/* All that it says. */
const char *board_chip_text(Ui *ui, const BoardChip *chip);
void draw_board_chip(Ui *ui, Rect rect, const BoardChip *chip, const BoardType *type);
