/* A run of text and inline elements: first as measured pieces, then as fragments on lines. */
#pragma once

#include "engine/render/layout/box.h"

typedef enum {
    PIECE_WORD,
    PIECE_SPACE, /* takes no room at the end of a line */
    PIECE_BREAK,
    PIECE_OPEN, /* an inline box's margin, border and padding at one end */
    PIECE_CLOSE,
    PIECE_ATOM, /* an inline-block or a control */
    PIECE_OUT_OF_FLOW,
    PIECE_FLOAT,
} PieceKind;

typedef enum { WRAP_NEVER, WRAP_IF_FORCED, WRAP_FREELY } Wrap;

typedef struct {
    Box *box;             /* of text: the element around it */
    uint32_t start, size; /* in the paragraph's text */
    float width;
    uint8_t kind;  /* PieceKind */
    uint8_t wrap;  /* Wrap: whether a line may start here */
    uint8_t level; /* of bidi embedding: odd is right-to-left */
} Piece;

typedef enum { FRAGMENT_TEXT, FRAGMENT_INLINE, FRAGMENT_ATOM } FragmentKind;

typedef struct {
    Box *box;
    Rect rect; /* of text: from its font's ascent to its descent */
    uint32_t start, size;
    uint8_t kind; /* FragmentKind */
    bool right_to_left;
    bool opens, closes; /* an inline box's first and last */
} Fragment;

struct Paragraph {
    GString *text; /* as it is shown: white space collapsed, case changed */
    Piece *pieces;
    uint32_t piece_count;
    GArray *fragments; /* in the order of painting */
    Rect extent;       /* around the fragments */
    bool is_placeholder;
    uint32_t ellipsis_end; /* in `text`, once a line has needed one; otherwise 0 */
};

/* Whether this child of a block needs a line. */
bool paragraph_starts_at(const Box *block, const DomNode *node);
/* Each gives a paragraph, which has its parent, its content. This returns the first node left. */
const DomNode *paragraph_read(Box *box, const DomNode *first);
void paragraph_read_control(Box *box);
/* Accepts NULL. */
void paragraph_free(Paragraph *paragraph);

/* Cuts whole runs of text where lines may wrap and directions change, and measures them. */
void paragraph_cut(Paragraph *paragraph, const GArray *runs, bool right_to_left);

/* Ends a line that is wider than `room` with an ellipsis. Its fragments are those from `first` on.
 */
void paragraph_cut_short(Box *box, unsigned first, Rect room, float baseline);

/* Appends text as `white-space` and `text-transform` leave it. `after_space` says whether a
   space here would collapse, and is kept up to date. */
void append_shown_text(GString *out, const char *text, size_t size, const Style *style,
                       bool *after_space);

/* How far a font's lines reach above and below their baseline, in whole pixels. */
typedef struct {
    float above, below;
} Heights;
Heights font_heights(const Style *style);
/* The same, with `line-height`. */
Heights line_heights(const Style *style);

/* Stands for a PIECE_ATOM in the text. */
#define OBJECT_CHARACTER "\xEF\xBF\xBC"
