#include "app/tests/places.h"

#include "app/tests/program.h"

#include <stdio.h>
#include <stdlib.h>

static const char *lasting(char *text) {
    g_autofree char *owned = text;
    return g_intern_string(owned);
}

const char *control_name(Action action) {
    return lasting(g_strdup_printf(PLACE_OF_ACTION, action.kind, action.index, action.pane));
}

const char *landmark(LandmarkKind kind, int index) {
    return lasting(g_strdup_printf(PLACE_OF_LANDMARK, kind, index));
}

const char *element(int pane, const char *selector) {
    return lasting(g_strdup_printf(PLACE_OF_ELEMENT, pane, selector));
}

/* Of several, the one in front. */
static bool find(const char *file, const char *name, Region *region) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(scratch_path(file), &text, NULL, NULL))
        return false;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (guint i = g_strv_length(lines); i-- > 0;) {
        char *rest = lines[i];
        int numbers[4];
        for (size_t k = 0; k < G_N_ELEMENTS(numbers); k++)
            numbers[k] = (int)strtol(rest, &rest, 10);
        if (*rest && g_str_equal(rest + 1, name)) {
            *region = (Region){numbers[0], numbers[1], numbers[2], numbers[3]};
            return true;
        }
    }
    return false;
}

bool is_on_screen(const char *name) {
    return find("places/window", name, &(Region){0});
}

Region on_screen(const char *name) {
    Region region;
    for (gint64 start = g_get_monotonic_time(); !find("places/window", name, &region);)
        wait_a_moment(start, name);
    return region;
}

Region in_video(const char *name) {
    Region region = {0};
    if (!find("places/video", name, &region))
        fail_msg("the video has no %s", name);
    return region;
}

const char *places_environment(void) {
    scratch_write("places/window", "");
    scratch_write("places/video", "");
    return lasting(g_strconcat(PLACES_VARIABLE "=", scratch_path("places"), NULL));
}
