/* Rows of words start at the left, or in a right-to-left language at the right. Panels, code,
   queues and time keep their places in every language. */
#pragma once

#include "engine/base/geometry.h"
#include "engine/base/language.h"

static inline Rect cut_start(Rect *rest, float width) {
    return language_is_rtl() ? cut_right(rest, width) : cut_left(rest, width);
}

static inline Rect cut_end(Rect *rest, float width) {
    return language_is_rtl() ? cut_left(rest, width) : cut_right(rest, width);
}

/* As rect_column, counted from the start. */
static inline Rect column_from_start(Rect area, size_t index, size_t count, float gap) {
    return rect_column(area, language_is_rtl() ? count - 1 - index : index, count, gap);
}
