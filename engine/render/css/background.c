#include "engine/render/css/background.h"

enum { EDGE_NONE = -1, EDGE_LEFT, EDGE_TOP, EDGE_RIGHT, EDGE_BOTTOM, EDGE_CENTER, MAX_PARTS = 4 };

typedef struct {
    int edge;
    Quantity offset;
} Part;

static Quantity from_start(Part part) {
    Quantity length = part.offset;
    if (part.edge == EDGE_CENTER)
        return (Quantity){QUANTITY_LENGTH, .percent = 50, .has_percent = true};
    if (part.edge == EDGE_RIGHT || part.edge == EDGE_BOTTOM)
        return (Quantity){QUANTITY_LENGTH, -length.amount, 100 - length.percent,
                          .has_percent = true};
    length.has_percent |= part.edge != EDGE_NONE && length.amount == 0;
    return length;
}

static bool is_on_axis(Part part, int axis) {
    return part.edge != EDGE_NONE && part.edge != EDGE_CENTER && part.edge % 2 == axis;
}

/* With three or four parts, each length is an offset from the edge before it. */
static int join_offsets(Part parts[], int count) {
    int joined = 0;
    for (int i = 0; i < count; i++) {
        if (parts[i].edge != EDGE_NONE)
            parts[joined++] = parts[i];
        else if (i > 0 && parts[i - 1].edge != EDGE_NONE && parts[i - 1].edge != EDGE_CENTER)
            parts[joined - 1].offset = parts[i].offset;
        else
            return 0;
    }
    return joined;
}

bool css_take_position(CssSpan *span, Quantity position[2]) {
    static const char *const edges[] = {"left", "top", "right", "bottom", "center", NULL};
    CssSpan rest = *span;
    Part parts[MAX_PARTS] = {0};
    int count = 0;
    while (count < MAX_PARTS && ((parts[count].edge = css_take_one_of(&rest, edges)) != EDGE_NONE ||
                                 css_take_length(&rest, NULL, &parts[count].offset)))
        count++;
    if (count > 2)
        count = join_offsets(parts, count);
    if (count == 1)
        parts[1] = (Part){.edge = EDGE_CENTER};
    bool swapped = is_on_axis(parts[0], 1) || is_on_axis(parts[1], 0);
    Part x = parts[swapped], y = parts[!swapped];
    if (count == 0 || count > 2 || is_on_axis(x, 1) || is_on_axis(y, 0) ||
        (swapped && (x.edge == EDGE_NONE || y.edge == EDGE_NONE)))
        return false;
    position[0] = from_start(x);
    position[1] = from_start(y);
    *span = rest;
    return true;
}

bool css_take_background_size(CssSpan *span, BackgroundSize *size) {
    *size = (BackgroundSize){.covers = css_take_word(span, "cover")};
    if (size->covers || (size->is_contained = css_take_word(span, "contain")))
        return true;
    int count = 0;
    for (; count < 2 && css_peek(*span)->number >= 0; count++) {
        size->has_length[count] = css_take_length(span, NULL, &size->lengths[count]);
        if (!size->has_length[count] && !css_take_word(span, "auto"))
            break;
    }
    return count > 0;
}

bool css_take_background_repeat(CssSpan *span, bool repeats[2]) {
    static const char *const axes[] = {"repeat-x", "repeat-y", NULL};
    static const char *const ways[] = {"no-repeat", "repeat", "space", "round", NULL};
    int axis = css_take_one_of(span, axes);
    int first = axis < 0 ? css_take_one_of(span, ways) : axis == 0;
    if (first < 0)
        return false;
    int second = axis < 0 ? css_take_one_of(span, ways) : axis == 1;
    repeats[0] = first > 0;
    repeats[1] = second < 0 ? repeats[0] : second > 0;
    return true;
}

bool css_take_background_area(CssSpan *span, BackgroundArea *area) {
    static const char *const names[] = {"border-box", "padding-box", "content-box", "text", NULL};
    int index = css_take_one_of(span, names);
    if (index >= 0)
        *area = (BackgroundArea)index;
    return index >= 0;
}
