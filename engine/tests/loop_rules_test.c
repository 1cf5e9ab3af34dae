/* Holds the browser's loop to its rules on seeded random schedules. A failure names its seed. */
#include "engine/loop/browser_loop.h"
#include "engine/tests/rig.h"
#include "engine/trace/moment.h"

enum { SEEDS = 500, JOBS_AT_MOST = 250, FLOOD_SIZE = 2000 };

/* Each of these runs its jobs in the order that they came. */
typedef enum {
    LINE_MICROTASKS,
    LINE_INPUT,
    LINE_FRAME,
    LINE_IDLE,
    LINE_BLOCKING,
    LINE_CONTINUATION,
    LINE_NORMAL,
    LINE_BACKGROUND,
    LINE_TIMERS, /* by the time that they are due */
    LINE_COUNT
} Line;

typedef struct {
    Line line;
    HandleKind kind;
    Handle handle;
    Nanos due, latest;
    bool has_run, is_cancelled, was_released;
} Entry;

static struct {
    unsigned seed;
    GRand *random;
    BrowserLoop *loop;
    Entry entries[JOBS_AT_MOST];
    size_t count;
    int64_t waiting[LINE_COUNT], microtasks_run;
    size_t last_run[LINE_COUNT];
    Nanos last_timer_due;
    Nanos wanted_since; /* NEVER while no frame is wanted */
    Nanos render_began; /* NEVER outside a render step's callbacks */
    bool has_asked;     /* for the next frame, as against input that only waits */
    GHashTable *wanted_vsyncs, *taken_vsyncs, *late_vsyncs, *excused_vsyncs;
    int64_t paints;
} page;

#define RULE(condition)                                                                            \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("seed %u breaks the rule %s", page.seed, #condition);                         \
    } while (0)

static int below(int limit) {
    return g_rand_int_range(page.random, 0, limit);
}

static Nanos oldest_waiting_input(void) {
    for (size_t i = 0; i < page.count; i++)
        if (page.entries[i].line == LINE_INPUT && !page.entries[i].has_run)
            return page.entries[i].due;
    return NEVER;
}

/* Input that came less than a frame before the newest vsync has not missed it. */
static void ask_for_frame(void) {
    Nanos now = loop_now(rig.loop);
    int64_t newest = grid_number(now, 60);
    if (!page.has_asked && page.wanted_since > grid_time(newest - 1, 60) &&
        !g_hash_table_contains(page.wanted_vsyncs, GINT_TO_POINTER(newest)))
        g_hash_table_add(page.excused_vsyncs, GINT_TO_POINTER(newest));
    page.wanted_since = MIN(page.wanted_since, now);
    page.has_asked = true;
}

/* Every vsync from the request to the end of the render step was wanted. */
static void paint(G_GNUC_UNUSED void *context) {
    RULE(page.waiting[LINE_MICROTASKS] == 0);
    RULE(page.wanted_since != NEVER);
    page.paints++;
    int64_t taken = grid_number(browser_loop_frame_time(page.loop), 60);
    RULE(g_hash_table_add(page.taken_vsyncs, GINT_TO_POINTER(taken)));
    Nanos now = loop_now(rig.loop);
    int64_t newest = grid_number(MIN(page.render_began, now), 60);
    if (newest > taken)
        g_hash_table_add(page.late_vsyncs, GINT_TO_POINTER(newest));
    page.render_began = NEVER;
    for (int64_t n = grid_number(page.wanted_since, 60) + 1; grid_time(n, 60) <= now; n++)
        g_hash_table_add(page.wanted_vsyncs, GINT_TO_POINTER(n));
    page.has_asked = page.waiting[LINE_FRAME];
    page.wanted_since = page.has_asked ? now : oldest_waiting_input();
}

static void check_turn(const Entry *entry, size_t number) {
    RULE(!entry->has_run && !entry->is_cancelled && !entry->was_released);
    RULE(entry->line == LINE_MICROTASKS || page.waiting[LINE_MICROTASKS] == 0);
    if (entry->line == LINE_TIMERS) {
        RULE(loop_now(rig.loop) >= entry->due);
        RULE(entry->latest >= page.last_timer_due);
        page.last_timer_due = MAX(page.last_timer_due, entry->due);
    } else {
        RULE(number >= page.last_run[entry->line]);
        page.last_run[entry->line] = number;
    }
    if (entry->line == LINE_MICROTASKS || entry->line == LINE_FRAME)
        return;
    Line rank = entry->line == LINE_TIMERS ? LINE_NORMAL
                : entry->line == LINE_IDLE ? LINE_TIMERS
                                           : entry->line;
    RULE(entry->line == LINE_INPUT || page.waiting[LINE_INPUT] == 0);
    for (Line higher = LINE_BLOCKING; higher < rank; higher++)
        RULE(page.waiting[higher] == 0);
}

static void act_at_random(void);

static void run_entry(G_GNUC_UNUSED void *context, uint64_t number) {
    Entry *entry = &page.entries[number];
    page.waiting[entry->line]--;
    page.microtasks_run += entry->line == LINE_MICROTASKS;
    check_turn(entry, number);
    entry->has_run = true;
    if (entry->line == LINE_FRAME)
        page.render_began = MIN(page.render_began, loop_now(rig.loop));
    if (entry->line == LINE_INPUT) { /* as a listener that changes the page does */
        ask_for_frame();
        browser_loop_request_frame(page.loop);
    }
    act_at_random();
}

static void release_entry(G_GNUC_UNUSED void *context, uint64_t number) {
    RULE(!page.entries[number].was_released);
    page.entries[number].was_released = true;
}

static void queue_entry(Line line) {
    static const CallbackType type = {run_entry, release_entry, .name = NULL};
    static const Rank ranks[LINE_COUNT] = {[LINE_BLOCKING] = RANK_BLOCKING,
                                           [LINE_CONTINUATION] = RANK_CONTINUATION,
                                           [LINE_NORMAL] = RANK_NORMAL,
                                           [LINE_BACKGROUND] = RANK_BACKGROUND};
    Callback callback = {&type, NULL, page.count};
    Entry *entry = &page.entries[page.count++];
    *entry = (Entry){.line = line, .kind = HANDLE_TASK};
    page.waiting[line]++;
    if (line == LINE_MICROTASKS) {
        loop_queue_microtask(rig.loop, (Job){callback, .kind = JOB_MICROTASK});
    } else if (line == LINE_INPUT) {
        entry->due = loop_now(rig.loop);
        page.wanted_since = MIN(page.wanted_since, entry->due);
        browser_loop_queue_task(page.loop, (Job){callback, .kind = JOB_INPUT}, RANK_INPUT, 0);
    } else if (line == LINE_FRAME) {
        ask_for_frame();
        entry->kind = HANDLE_FRAME;
        entry->handle = browser_loop_request_animation_frame(page.loop, callback);
    } else if (line == LINE_IDLE) {
        entry->kind = HANDLE_IDLE;
        entry->handle = browser_loop_request_idle(page.loop, callback, 0);
    } else if (line == LINE_TIMERS) {
        int delay = 4 + below(60);
        entry->kind = HANDLE_TIMER;
        entry->due = loop_now(rig.loop) + delay * MILLISECOND;
        entry->latest = entry->due + (delay < 32 ? 0 : 8 * MILLISECOND);
        entry->handle = browser_loop_set_timer(page.loop, callback, delay, false);
    } else {
        Job job = {callback, .kind = JOB_POST_TASK};
        entry->handle = browser_loop_post_task(page.loop, job, ranks[line], 0);
    }
}

/* It may have run already, or be the one that is running. */
static void cancel_entry(Entry *entry) {
    if (!entry->handle)
        return;
    if (!entry->has_run && !entry->is_cancelled) {
        entry->is_cancelled = true;
        page.waiting[entry->line]--;
    }
    browser_loop_cancel(page.loop, entry->kind, entry->handle);
}

static void run_flood_job(void) {
    page.microtasks_run++;
}

static void act_at_random(void) {
    for (int actions = 1 + below(4); actions > 0; actions--) {
        int dice = below(100);
        if (dice < 65 && page.count < JOBS_AT_MOST)
            queue_entry((Line)below(LINE_COUNT));
        else if (dice < 75 && page.count)
            cancel_entry(&page.entries[below((int)page.count)]);
        else if (dice < 99)
            block(g_rand_double_range(page.random, 0, below(10) ? 3 : 70));
        else
            for (int i = 0; i < FLOOD_SIZE; i++)
                microtask("", run_flood_job);
    }
}

/* A need that has passed by the next vsync does not count, unless its frame was late: see
 * timeline.h. */
static int64_t count_wanted_vsyncs(void) {
    int64_t count = 0;
    for (int64_t n = 0; grid_time(n, 60) <= loop_now(rig.loop); n++)
        count += g_hash_table_contains(page.wanted_vsyncs, GINT_TO_POINTER(n)) &&
                 !g_hash_table_contains(page.excused_vsyncs, GINT_TO_POINTER(n)) &&
                 (g_hash_table_contains(page.wanted_vsyncs, GINT_TO_POINTER(n + 1)) ||
                  g_hash_table_contains(page.late_vsyncs, GINT_TO_POINTER(n)) ||
                  g_hash_table_contains(page.taken_vsyncs, GINT_TO_POINTER(n)));
    return count;
}

static void check_trace(void) {
    recorder_flush(rig.recorder);
    trace_advance(rig.trace, loop_now(rig.loop) + SECOND);
    g_autofree Moment *end = g_new(Moment, 1);
    moment_at(end, rig.trace, NEVER);
    RULE(end->frames.presented == page.paints);
    RULE(end->frames.presented + end->frames.dropped == count_wanted_vsyncs());
    RULE(end->main.jobs_run[GROUP_MICROTASK] == page.microtasks_run);
    for (QueueKind queue = 0; queue < QUEUE_COUNT; queue++)
        RULE(end->queues[queue].total == 0);
}

static void run_schedule(unsigned seed) {
    rig_start(HOST_BROWSER, 0);
    memset(&page, 0, sizeof page);
    page.seed = seed;
    page.random = g_rand_new_with_seed(seed);
    page.wanted_since = page.render_began = NEVER;
    page.excused_vsyncs = g_hash_table_new(NULL, NULL);
    page.late_vsyncs = g_hash_table_new(NULL, NULL);
    page.wanted_vsyncs = g_hash_table_new(NULL, NULL);
    page.taken_vsyncs = g_hash_table_new(NULL, NULL);
    page.loop = browser_loop_new(&(BrowserLoopOptions){.loop = rig.loop, .paint = paint});
    for (int i = 0; i < 3; i++)
        queue_entry(LINE_NORMAL);
    while (browser_loop_turn(page.loop))
        continue;

    for (size_t i = 0; i < page.count; i++) {
        RULE(page.entries[i].has_run != page.entries[i].is_cancelled);
        RULE(page.entries[i].was_released);
    }
    check_trace();
    browser_loop_free(page.loop);
    g_hash_table_unref(page.wanted_vsyncs);
    g_hash_table_unref(page.taken_vsyncs);
    g_hash_table_unref(page.late_vsyncs);
    g_hash_table_unref(page.excused_vsyncs);
    g_rand_free(page.random);
    rig_finish();
}

static void random_schedules_keep_every_rule(G_GNUC_UNUSED void **state) {
    for (unsigned seed = 1; seed <= SEEDS; seed++)
        run_schedule(seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_schedules_keep_every_rule)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
