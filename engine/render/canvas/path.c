#include "engine/render/canvas/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double within_reach(double coordinate) {
    return fmin(fmax(coordinate, -FARTHEST), FARTHEST);
}

static int compare_shares(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Adds the points at which a line passes FARTHEST, so that moving its ends in does not tilt it. */
static void add_crossings(cairo_t *cr, const double *from, const double *to) {
    double shares[4];
    size_t count = 0;
    for (int edge = 0; edge < 4; edge++) {
        double limit = edge < 2 ? -FARTHEST : FARTHEST;
        int axis = edge % 2;
        if ((from[axis] < limit) != (to[axis] < limit))
            shares[count++] = (limit - from[axis]) / (to[axis] - from[axis]);
    }
    if (count > 1)
        qsort(shares, count, sizeof *shares, compare_shares);
    for (size_t i = 0; i < count; i++)
        cairo_line_to(cr, within_reach(from[0] + shares[i] * (to[0] - from[0])),
                      within_reach(from[1] + shares[i] * (to[1] - from[1])));
}

void path_append(cairo_t *cr, const char *path, size_t size, const cairo_matrix_t *matrix) {
    static const size_t coordinate_counts[] = {
        [PATH_MOVE] = 2, [PATH_LINE] = 2, [PATH_CURVE] = 6, [PATH_CLOSE] = 0};
    double start[2] = {0};
    double last[2] = {0};
    for (size_t offset = 0; offset < size;) {
        double first = 0;
        double at[6] = {0};
        memcpy(&first, path + offset, sizeof first);
        PathVerb verb = (PathVerb)first;
        size_t count = coordinate_counts[verb];
        memcpy(at, path + offset + sizeof first, count * sizeof *at);
        offset += sizeof first + count * sizeof *at;
        for (size_t i = 0; matrix && i < count; i += 2)
            cairo_matrix_transform_point(matrix, &at[i], &at[i + 1]);

        const double *end = count ? &at[count - 2] : start;
        if (verb == PATH_LINE || verb == PATH_CLOSE)
            add_crossings(cr, last, end);
        memcpy(last, end, sizeof last);
        if (verb == PATH_MOVE)
            memcpy(start, at, sizeof start);

        for (size_t i = 0; i < count; i++)
            at[i] = within_reach(at[i]);
        if (verb == PATH_MOVE)
            cairo_move_to(cr, at[0], at[1]);
        else if (verb == PATH_LINE)
            cairo_line_to(cr, at[0], at[1]);
        else if (verb == PATH_CURVE)
            cairo_curve_to(cr, at[0], at[1], at[2], at[3], at[4], at[5]);
        else
            cairo_close_path(cr);
    }
}
