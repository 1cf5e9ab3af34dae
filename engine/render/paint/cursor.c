#include "engine/render/paint/cursor.h"

#include "engine/render/layout/box.h"

CursorShape page_cursor(const DomDocument *document) {
    const Box *box = box_of(document->hovered);
    switch (box ? style_keyword(box->style, PROP_CURSOR) : KW_DEFAULT) {
    case KW_AUTO: /* other text cannot be selected */
        return dom_is_text_control(box->node) ? CURSOR_TEXT : CURSOR_ARROW;
    case KW_POINTER:
    case KW_GRAB:
        return CURSOR_HAND;
    case KW_TEXT:
        return CURSOR_TEXT;
    case KW_WAIT:
        return CURSOR_WAIT;
    case KW_PROGRESS:
        return CURSOR_PROGRESS;
    case KW_NOT_ALLOWED:
        return CURSOR_FORBIDDEN;
    case KW_MOVE:
    case KW_GRABBING:
        return CURSOR_MOVE;
    case KW_CROSSHAIR:
        return CURSOR_CROSSHAIR;
    case KW_EW_RESIZE:
    case KW_COL_RESIZE:
        return CURSOR_SIDEWAYS;
    case KW_NS_RESIZE:
    case KW_ROW_RESIZE:
        return CURSOR_UP_AND_DOWN;
    default:
        return CURSOR_ARROW;
    }
}
