/* What layout knows about an element, which keeps its Box in `render`, or about a nameless box: a
   paragraph, around a run of text and inline elements, or an anonymous table, cell or picker.

   A box goes with its node, at once, so pointers between boxes hold only after render_layout. */
#pragma once

#include "engine/dom/node.h"
#include "engine/render/css/style.h"
#include "engine/render/scroll_aim.h"

typedef enum { AXIS_X, AXIS_Y } Axis;

typedef struct {
    float width, height;
} Extent;

typedef enum {
    BOX_NONE,   /* it is not displayed */
    BOX_INLINE, /* it is spread over a paragraph's lines, and has no `children` */
    BOX_BLOCK,
    BOX_FLEX,
    BOX_PARAGRAPH,
    BOX_GRID,
    BOX_TABLE,
} BoxKind;

typedef enum {
    CONTROL_NONE,
    CONTROL_BUTTON,
    CONTROL_LIST_BOX,
    CONTROL_INPUT_BUTTON, /* from here on, the element's children are not its content */
    CONTROL_SELECT,
    CONTROL_FIELD,
    CONTROL_TEXTAREA,
    CONTROL_CHECKBOX, /* from here on, there is no text either */
    CONTROL_RADIO,
    CONTROL_RANGE,
    CONTROL_PROGRESS,
} Control;

/* Margins that touch, and so count as one. */
typedef struct {
    float positive, negative;
} Margins;

/* The narrowest that content can be, and its width if no line wraps. */
typedef struct {
    float min, max;
} Widths;

/* The floats that reach into a box from outside; see floats.h. */
typedef struct {
    const GArray *floats; /* or NULL */
    Point corner;         /* of the box's border box, where they are measured */
} Intruders;

/* All that a box's layout depends on from outside. Sizes include the border. */
typedef struct {
    float width, height; /* a height of NAN is the content's */
    float min_height, max_height;
    float edges[SIDE_COUNT];
    Intruders intruders;
    float container_height; /* for a paragraph, whose content's percentages refer to that */
    bool in_block_flow;     /* its children's margins may escape */
} Constraint;

typedef struct Paragraph Paragraph;
typedef struct Table Table;
typedef struct Box Box;

/* Whose border is drawn at one side of a cell, where borders collapse. */
typedef struct {
    const Box *box;
    Side side;
} BorderOwner;

struct Box {
    /* First, what a walk reads of a box that it passes by. */
    Rect reach;      /* around all that it shows, transformed, from the corner of `border_box` */
    Rect border_box; /* from that of `origin` */
    uint8_t kind;    /* BoxKind */
    uint8_t control; /* Control */
    bool out_of_flow;
    bool is_inline_level;
    bool is_float;
    bool is_anonymous;        /* nameless, and no paragraph */
    bool is_collapsed;        /* a table or cell whose `border` is its half of shared ones */
    bool is_replaced;         /* see replaced.h */
    bool is_hollow;           /* margins collapse through it */
    bool has_escapees;        /* something inside it is positioned from a box outside it */
    bool was_empty, was_last; /* with `old_index`, as selectors last saw it */
    bool needs_layout, needs_settling;
    bool has_widths, has_measure;
    bool has_new_children; /* a table's part, since the table last read it */

    DomNode *node; /* NULL for a nameless box and the viewport */
    Style *style;
    Box *parent;
    Box *origin; /* `parent`, unless it is out of flow */
    Box **children;
    uint32_t child_count;
    uint32_t old_index; /* among its parent's elements */
    int32_t ordinal;    /* a list item's number */
    Box *nameless; /* owned: the first that was made for its content; such a box's is the next */
    Paragraph *paragraph;       /* of a BOX_PARAGRAPH */
    Table *table;               /* its rows and columns */
    DomNode *generated[2];      /* owned: its ::before and ::after; see generated.h */
    GArray *floats;             /* those that reach into it, then its own; or NULL */
    uint32_t own_floats;        /* where its own start */
    uint16_t spans[2];          /* a cell's, by Axis */
    uint8_t borders_left_out;   /* by Side: a neighbour draws them */
    BorderOwner *border_owners; /* of a cell that is_collapsed, by Side */
    float captions[2];          /* the room that a table's take, above and below it */
    float content_shift;        /* how far `vertical-align` has moved a cell's children down */
    Rect area;                  /* a grid item's, placed like its border box */

    float margin[SIDE_COUNT], border[SIDE_COUNT], padding[SIDE_COUNT];
    Margins escaping[2];                 /* its children's, through its top and bottom */
    float first_baseline, last_baseline; /* from its top, or NAN */
    Point place; /* out of flow: where it would have been. Inline: its relative offset. */
    float raise; /* of an inline box's baseline above the line's */
    Point scroll;
    Rect scrollable; /* around its padding and all inside it, from its border box */

    Extent flowed_in; /* a block's content box at its last layout, if no float was in that */
    bool has_flowed;  /* with the children that it has now */
    Widths widths;
    Constraint laid_out, measured;
    float measured_height, measured_baseline;
};

Box *box_new(DomNode *node, Style *style);
void box_free(Box *box);
/* Lists its children anew, from its element's, which have their kinds. */
void box_gather_children(Box *box, Style *nameless);
void box_drop_children(Box *box);
/* Whether it leaves out a child node, whatever that one's style says. */
bool box_hides_child(const Box *box, const DomNode *child);
/* An anonymous box around these. It lasts as long as the list of children of `owner`. */
Box *box_wrap(Box *owner, Keyword display, Box *const *children, uint32_t count);
/* Forgets its layout. */
void box_invalidate(Box *box);

/* The box of an element that is displayed, otherwise NULL. `node` may be NULL. */
static inline Box *box_of(const DomNode *node) {
    Box *box = node ? node->render : NULL;
    return box && box->kind != BOX_NONE ? box : NULL;
}

static inline Side side_before(Axis axis) {
    return axis == AXIS_X ? SIDE_LEFT : SIDE_TOP;
}

static inline Side side_after(Axis axis) {
    return axis == AXIS_X ? SIDE_RIGHT : SIDE_BOTTOM;
}

static inline float box_edge(const Box *box, Side side) {
    return box->border[side] + box->padding[side];
}

static inline float box_edges(const Box *box, Axis axis) {
    return box_edge(box, side_before(axis)) + box_edge(box, side_after(axis));
}

static inline float box_margins(const Box *box, Axis axis) {
    return box->margin[side_before(axis)] + box->margin[side_after(axis)];
}

static inline bool box_is_positioned(const Box *box) {
    return style_keyword(box->style, PROP_POSITION) != KW_STATIC;
}

/* Whether each of its children is an item, as in a flex or grid container. */
static inline bool box_has_items(const Box *box) {
    return box->kind == BOX_FLEX || box->kind == BOX_GRID;
}

/* By their `order`, for sorting. */
int box_compare_order(const Box *first, const Box *second);

static inline bool box_is_item(const Box *box) {
    return box_has_items(box->parent);
}

/* The <legend> that stands in its top border, if it is a <fieldset>; otherwise NULL. */
Box *box_legend(const Box *box);

/* Whether its flex or grid container decides where it is. */
static inline bool box_is_arranged(const Box *child) {
    return !child->out_of_flow && child != box_legend(child->parent);
}

/* These three are measured from the corner of its border box. */
/* What its background and border cover, which leaves out a table's captions. */
Rect box_decorated_rect(const Box *box);
Rect box_padding_rect(const Box *box);
Rect box_content_rect(const Box *box);

/* Its `overflow`, which is `visible` for an element that has handed its own to the viewport. */
Keyword box_overflow(const Box *box, Axis axis);
static inline bool box_clips(const Box *box) {
    return box_overflow(box, AXIS_Y) != KW_VISIBLE;
}
/* `scrollable`, without what lies before the start of the content. */
Rect box_reachable(const Box *box);
/* How far it can be scrolled: `x` and `y` are the least positions, which are 0 or negative. */
Rect box_scroll_range(const Box *box);
/* Clamps the position, and returns whether it moved. */
bool box_scroll_to(Box *box, Point position);
/* `rect` is placed like a child's border box. */
bool box_scroll_to_show(Box *box, Rect rect, ScrollAim aim);

/* Its CSS transforms, around their origin, measured from the corner of its border box. */
Transform box_transform(const Box *box);
/* From the corner of its border box to the viewport. */
Transform box_to_viewport(const Box *box);
