#include "app/tests/queue_rules.h"

#include <string.h>

#define RULE(step, holds)                                                                          \
    do {                                                                                           \
        if (!(holds))                                                                              \
            fail_msg("step %.0f, \"%s\": %s", number_at(step, "step"), text_at(step, "text"),      \
                     #holds);                                                                      \
    } while (0)

static const char *const queues[] = {"ticks", "microtasks", "tasks", "animation_frames", NULL};

static json_int_t job_of(const json_t *step_or_entry) {
    return json_integer_value(json_object_get(step_or_entry, "job"));
}

static json_int_t head_of(const json_t *step, const char *queue) {
    return job_of(json_array_get(json_object_get(step, queue), 0));
}

static bool is_at_a_head(const json_t *step, json_int_t job) {
    for (const char *const *queue = queues; *queue; queue++)
        if (head_of(step, *queue) == job)
            return true;
    return false;
}

static json_int_t length_of(const json_t *step, const char *queue) {
    g_autofree char *more = g_strconcat(queue, "_more", NULL);
    return (json_int_t)json_array_size(json_object_get(step, queue)) +
           json_integer_value(json_object_get(step, more));
}

/* A flood is counted and not listed. */
static bool may_be_unlisted(const json_t *step, json_int_t job) {
    bool has_more = strstr(text_at(step, "text"), "too fast to record");
    for (const char *const *queue = queues; *queue; queue++) {
        const json_t *jobs = json_object_get(step, *queue);
        has_more |= length_of(step, *queue) > (json_int_t)json_array_size(jobs);
        for (size_t i = 0; i < json_array_size(jobs); i++)
            if (job_of(json_array_get(jobs, i)) == job)
                return false;
    }
    return has_more;
}

static json_int_t count_in(const GMatchInfo *match, int group) {
    g_autofree char *digits = g_match_info_fetch(match, group);
    g_autoptr(GString) number = g_string_new(digits);
    g_string_replace(number, ",", "", 0);
    return g_ascii_strtoll(number->str, NULL, 10);
}

static void assert_counts(const json_t *step) {
    static GRegex *counts;
    if (!counts)
        counts = g_regex_new(
            "with (?:([0-9,]+) ticks?)?(?: and )?(?:([0-9,]+) microtasks?)? waiting\\.$", 0, 0,
            NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(counts, text_at(step, "text"), 0, &match))
        return;
    RULE(step, count_in(match, 1) == length_of(step, "ticks"));
    RULE(step, count_in(match, 2) == length_of(step, "microtasks"));
}

static void assert_head_stays_or_starts(const json_t *before, const json_t *step,
                                        const char *queue) {
    json_int_t head = head_of(before, queue);
    RULE(step, !head || head_of(step, queue) == head || job_of(step) == head);
}

void assert_queues_are_true(const json_t *steps) {
    g_autoptr(GHashTable) started = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        bool starts = job_of(step) && g_hash_table_add(started, GSIZE_TO_POINTER(job_of(step)));
        assert_counts(step);
        if (i == 0)
            continue;
        const json_t *before = json_array_get(steps, i - 1);
        RULE(step, !starts || g_str_equal(text_at(step, "type"), "start"));
        /* Node's exit events wait in no queue. */
        bool has_waited = starts && !strstr(text_at(step, "text"), "The program is about to end");
        RULE(step, !has_waited || may_be_unlisted(before, job_of(step)) ||
                       is_at_a_head(before, job_of(step)));
        assert_head_stays_or_starts(before, step, "microtasks");
        assert_head_stays_or_starts(before, step, "ticks");
        /* A task of the host's own that does nothing has no step until it calls a listener. */
        const json_t *task = json_array_get(json_object_get(before, "tasks"), 0);
        if (json_is_null(json_object_get(task, "line")) && job_of(task) != head_of(step, "tasks"))
            g_hash_table_add(started, GSIZE_TO_POINTER(job_of(task)));
    }
}

/* Node knows how it goes on from an error only once its listeners have heard of it. */
static bool follows_an_error_in_its_job(const json_t *steps, size_t index) {
    json_int_t job = job_of(json_array_get(steps, index));
    for (size_t i = index + 1; i-- > 0 && job_of(json_array_get(steps, i)) == job;)
        if (strstr(text_at(json_array_get(steps, i), "text"), "ends with an error"))
            return true;
    return false;
}

/* Whether the program does something here that rightly changes the order of waiting tasks. */
static bool changes_the_plan(const json_t *steps, size_t index) {
    const json_t *step = json_array_get(steps, index);
    const char *text = text_at(step, "text");
    /* In Node 20, a timer that is set after the last callback can give the timers another pass. */
    bool after_timers =
        g_strcmp0(json_string_value(json_object_get(step, "node_phase")), "timers") == 0 &&
        !g_str_equal(text_at(step, "phase"), "task");
    return strstr(text, "changes the priority") || follows_an_error_in_its_job(steps, index) ||
           (after_timers &&
            g_regex_match_simple("sets an? (timer|interval)|registers", text, 0, 0));
}

void assert_tasks_are_in_running_order(const json_t *steps) {
    g_autoptr(GHashTable) last_steps = g_hash_table_new(NULL, NULL);
    /* Backwards, so that it knows when each job will run, up to the next change of plan. */
    for (size_t i = json_array_size(steps); i-- > 0;) {
        const json_t *step = json_array_get(steps, i);
        if (changes_the_plan(steps, i))
            g_hash_table_remove_all(last_steps);
        const json_t *tasks = json_at(step, "tasks");
        size_t ahead = 0;
        for (size_t j = 0; j < json_array_size(tasks); j++) {
            void *job = GSIZE_TO_POINTER(job_of(json_array_get(tasks, j)));
            size_t runs_at = GPOINTER_TO_SIZE(g_hash_table_lookup(last_steps, job));
            RULE(step, !runs_at || runs_at > ahead);
            ahead = MAX(ahead, runs_at);
        }
        g_hash_table_insert(last_steps, GSIZE_TO_POINTER(job_of(step)), GSIZE_TO_POINTER(i));
    }
}

static bool lists_job(const json_t *entries, json_int_t job) {
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (job_of(json_array_get(entries, i)) == job)
            return true;
    return false;
}

static const json_t *promise_in(const json_t *step, const json_t *same) {
    const json_t *promises = json_object_get(step, "promises");
    for (size_t i = 0; i < json_array_size(promises); i++)
        if (number_at(json_array_get(promises, i), "id") == number_at(same, "id"))
            return json_array_get(promises, i);
    return NULL;
}

static void assert_promise_goes_on(const json_t *before, const json_t *step,
                                   const json_t *promise) {
    const json_t *microtasks = json_at(step, "microtasks");
    bool is_pending = g_str_equal(text_at(promise, "state"), "pending");
    json_int_t settled_at = json_integer_value(json_object_get(promise, "settled_at"));
    RULE(step, is_pending == (!settled_at || settled_at > number_at(step, "step")));
    RULE(step, is_pending == !json_object_get(promise, "value"));
    const json_t *earlier = promise_in(before, promise);
    if (!earlier)
        return;
    /* Untraced code settles a promise before that is known. */
    bool is_traced = json_object_get(json_array_get(json_at(step, "stack"), 0), "variables") ||
                     json_array_size(json_at(step, "stack")) == 0;
    const json_t *waiters = json_at(earlier, "waiters");
    for (size_t i = 0;
         is_traced && !json_object_get(step, "microtasks_more") && i < json_array_size(waiters);
         i++)
        RULE(step, lists_job(microtasks, job_of(json_array_get(waiters, i))) != is_pending);
    RULE(step, g_str_equal(text_at(earlier, "state"), "pending") ||
                   json_equal(json_at(earlier, "state"), json_at(promise, "state")));
}

void assert_promises_are_true(const json_t *steps) {
    for (size_t i = 1; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        const json_t *promises = json_object_get(step, "promises");
        RULE(step, json_integer_value(json_object_get(step, "queued_at")) <= (json_int_t)i);
        RULE(step,
             !g_regex_match_simple("may be missing from|(with|calls|for|now|so|:) [.,]( |$)|^[ .]",
                                   text_at(step, "text"), 0, 0) ||
                 json_object_get(step, "log"));
        for (size_t k = 0; k < json_array_size(promises); k++)
            assert_promise_goes_on(json_array_get(steps, i - 1), step, json_array_get(promises, k));
    }
}
