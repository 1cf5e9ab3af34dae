/* What the gallery and `list` offer beside the bundled lessons: the library, and recent files. */
#pragma once

#include "app/page/lesson.h"

typedef struct {
    char *path;           /* absolute: a file, or a lesson's folder */
    const Lesson *lesson; /* NULL for a file, and for a lesson with a mistake */
    char *mistake;        /* or NULL */
    bool is_recent;       /* it is a recent file that is not in the library */
} ShelfItem;

/* Of ShelfItem, as things are on disk now: the library in gallery order with its broken lessons
   last, and then what is recent. */
GPtrArray *shelf_read(void);

static inline const ShelfItem *shelf_item(const GPtrArray *shelf, guint index) {
    return g_ptr_array_index(shelf, index);
}

/* -1 if it is not there. */
int shelf_index_of(const GPtrArray *shelf, const Lesson *lesson);

/* With ~ for the home folder, and in UTF-8. The caller frees it. */
char *path_for_display(const char *path);
