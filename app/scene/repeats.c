#include "app/scene/repeats.h"

#include "engine/base/bisect.h"

/* A few turns of a quiz's loop differ in their values, and are worth seeing. A stretch counts only
   once some passage has come round this often in it. */
enum { LEAST_ROUNDS = 8 };

/* A way through the code that some passage has taken. */
typedef struct {
    guint64 hash;       /* first, as the key */
    size_t news;        /* how many new things there had been when it was last taken */
    size_t rounds;      /* how often it has been repeated... */
    size_t rounds_from; /* ...from this step on */
} Route;

struct Repeats {
    GArray *stretches;
    GHashTable *routes;
    size_t steps, news;
    size_t shown_until; /* the step after the latest passage that did not repeat */

    /* The passage that is being read. */
    size_t first;
    guint64 route;
    bool has_news, was_loop;
};

Repeats *repeats_new(void) {
    Repeats *repeats = g_new0(Repeats, 1);
    repeats->stretches = g_array_new(false, false, sizeof(Stretch));
    repeats->routes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return repeats;
}

void repeats_free(Repeats *repeats) {
    if (!repeats)
        return;
    g_array_unref(repeats->stretches);
    g_hash_table_unref(repeats->routes);
    g_free(repeats);
}

bool step_opens_passage(const Step *step) {
    return step->type == STEP_TYPE_START || step->type == STEP_TYPE_PAINT ||
           step->type == STEP_TYPE_WAIT || step->type == STEP_TYPE_END;
}

static void count_repeat(Repeats *repeats, Route *route) {
    GArray *stretches = repeats->stretches;
    Stretch *last = stretches->len ? &g_array_index(stretches, Stretch, stretches->len - 1) : NULL;
    Stretch stretch = {repeats->shown_until, repeats->steps - repeats->shown_until,
                       repeats_total(repeats)};
    route->rounds = route->rounds_from == repeats->shown_until ? route->rounds + 1 : 1;
    route->rounds_from = repeats->shown_until;
    if (last && last->first == stretch.first)
        last->count = stretch.count;
    else if (route->rounds >= LEAST_ROUNDS)
        g_array_append_val(stretches, stretch);
}

static void close_passage(Repeats *repeats) {
    if (repeats->first == repeats->steps)
        return;
    Route *route = g_hash_table_lookup(repeats->routes, &repeats->route);
    repeats->news += !route || repeats->has_news;
    if (!route) {
        route = g_memdup2(&(Route){.hash = repeats->route}, sizeof *route);
        g_hash_table_add(repeats->routes, route);
    }
    if (route->news == repeats->news)
        count_repeat(repeats, route);
    else
        repeats->shown_until = repeats->steps;
    route->news = repeats->news;
    repeats->first = repeats->steps;
    repeats->route = 0;
    repeats->has_news = false;
}

/* Where a folded loop was caught, and how often, is chance. */
static void extend_route(Repeats *repeats, const Step *step) {
    static const guint64 FNV_PRIME = 0x100000001B3;
    bool is_loop = step->type == STEP_TYPE_LOOP;
    const guint64 parts[] = {step->type + 1, step->phase, step->site.file, step->site.line,
                             step->extent.column};
    size_t count = !is_loop ? G_N_ELEMENTS(parts) : !repeats->was_loop;
    for (size_t i = 0; i < count; i++)
        repeats->route = (repeats->route ^ parts[i]) * FNV_PRIME;
    repeats->was_loop = is_loop;
}

void repeats_add(Repeats *repeats, const Step *step, bool is_news) {
    if (step_opens_passage(step))
        close_passage(repeats);
    bool is_in_callback = repeats->first < repeats->steps || step->type == STEP_TYPE_START;
    extend_route(repeats, step);
    repeats->has_news |= is_news;
    repeats->steps++;
    if (!is_in_callback || step->type == STEP_TYPE_FINISH)
        close_passage(repeats);
}

size_t repeats_count(const Repeats *repeats) {
    return repeats->stretches->len;
}

Stretch repeats_get(const Repeats *repeats, size_t number) {
    return g_array_index(repeats->stretches, Stretch, number);
}

size_t repeats_total(const Repeats *repeats) {
    size_t count = repeats_count(repeats);
    Stretch last = count ? repeats_get(repeats, count - 1) : (Stretch){0};
    return last.before + last.count;
}

static size_t end_of(Stretch stretch) {
    return stretch.first + stretch.count;
}

size_t repeats_find(const Repeats *repeats, size_t index) {
    size_t at = 0;
    BISECT_WHILE(at, repeats_count(repeats), end_of(repeats_get(repeats, at)) <= index);
    return at;
}

Stretch repeats_around(const Repeats *repeats, size_t index) {
    size_t number = repeats_find(repeats, index);
    bool holds = number < repeats_count(repeats) && repeats_get(repeats, number).first <= index;
    return holds ? repeats_get(repeats, number) : (Stretch){0};
}
