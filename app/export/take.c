#include "app/export/take.h"

typedef struct {
    Scene scene;
    double since; /* in seconds from the take's start */
} Showing;

struct Take {
    GPtrArray *showings;
    GPtrArray *traces;
    Nanos start;
};

static void showing_free(void *data) {
    Showing *showing = data;
    scene_release(&showing->scene);
    g_free(showing);
}

Take *take_new(void) {
    Take take = {g_ptr_array_new_with_free_func(showing_free), g_ptr_array_new(), 0};
    return g_memdup2(&take, sizeof take);
}

void take_free(Take *take) {
    if (!take)
        return;
    g_ptr_array_unref(take->showings);
    g_ptr_array_unref(take->traces);
    g_free(take);
}

static const Showing *last_showing(const Take *take) {
    return g_ptr_array_index(take->showings, take->showings->len - 1);
}

/* Swaps return a little early or late, and a display's 60 Hz may be 59.94. Taken at their word,
   they would lose a frame here and double one there. So a swap counts as the next vsync until it is
   a whole period off. */
static double snap_to_vsync(const Take *take, Nanos time, double hz) {
    double vsync = (double)(time - take->start) / SECOND * hz;
    double next = round(last_showing(take)->since * hz) + 1;
    double snapped = fabs(vsync - next) < 1 ? next : round(vsync);
    return MAX(snapped / hz, last_showing(take)->since);
}

void take_add(Take *take, const Scene *scene, Nanos time, double hz) {
    bool is_first = take->showings->len == 0;
    if (is_first)
        take->start = time;
    Showing showing = {*scene, is_first ? 0 : snap_to_vsync(take, time, round(hz))};
    showing.scene.draws_pointer = true;
    scene_retain(scene);
    g_ptr_array_add(take->showings, g_memdup2(&showing, sizeof showing));
    for (size_t i = 0; i < scene->pane_count; i++)
        if (!g_ptr_array_find(take->traces, scene->panes[i].trace, NULL))
            g_ptr_array_add(take->traces, scene->panes[i].trace);
}

Nanos take_length(const Take *take) {
    return take->showings->len ? llround(last_showing(take)->since * SECOND) : 0;
}

static int64_t first_frame_of(const Showing *showing) {
    return (int64_t)ceil(showing->since * FILM_FPS - 1e-6);
}

static const Showing *showing_at_frame(const Take *take, int64_t frame) {
    guint low = 0, high = take->showings->len;
    while (high - low > 1) {
        guint middle = low + (high - low) / 2;
        *(first_frame_of(g_ptr_array_index(take->showings, middle)) <= frame ? &low : &high) =
            middle;
    }
    return g_ptr_array_index(take->showings, low);
}

/* The sides are even, as a video needs them. */
static Scene at_film_size(const Take *take, Scene scene) {
    const Scene *last = &last_showing(take)->scene;
    double fit = MIN((double)FILM_MAX_LONG_SIDE / MAX(last->width, last->height),
                     (double)FILM_MAX_SHORT_SIDE / MIN(last->width, last->height));
    scene.width = MAX((int)(last->width * MIN(fit, 1)) / 2 * 2, 2);
    scene.height = MAX((int)(last->height * MIN(fit, 1)) / 2 * 2, 2);
    return scene;
}

static Scene scene_at_frame(const void *context, int64_t frame) {
    const Scene *shown = &showing_at_frame(context, frame)->scene;
    Scene scene = at_film_size(context, *shown);
    Rect then = scene_area(shown), now = scene_area(&scene);
    scene.pointer.x *= now.width / then.width;
    scene.pointer.y *= now.height / then.height;
    return scene;
}

Film take_film(const Take *take) {
    Scene scene = at_film_size(take, last_showing(take)->scene);
    return (Film){scene.width,    scene.height,   FILM_FPS, first_frame_of(last_showing(take)) + 1,
                  scene_at_frame, .context = take};
}

const GPtrArray *take_traces(const Take *take) {
    return take->traces;
}
