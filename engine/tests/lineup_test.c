/* Random traces with long queues, read in every direction, against a plain sort of all that waits.
 */
#include "engine/tests/handwritten.h"
#include "engine/tests/testing.h"

enum { RECORDS = 6000, SEEDS = 6, WORKER = 1 };

typedef struct {
    Record record; /* as it would be queued now */
    size_t arrival;
    QueueKind queue;
    int64_t rank, order;
} Waiting;

typedef struct {
    GArray *records; /* all of them, though the trace may drop some */
    GArray *jobs;    /* of Waiting */
    size_t position;
    int64_t reached;
} Model;

static Waiting *job_at(const GArray *jobs, size_t index) {
    return &g_array_index(jobs, Waiting, index);
}

static void model_apply(Model *model, const Record *record) {
    size_t arrival = model->position++;
    if (record->type == RECORD_PHASE)
        model->reached = record->place.rank;
    if (record->type == RECORD_QUEUED)
        g_array_append_vals(model->jobs, &(Waiting){*record, .arrival = arrival}, 1);
    for (size_t i = model->jobs->len; i-- > 0;) {
        Record *job = &job_at(model->jobs, i)->record;
        bool is_in_list = record->type == RECORD_RANK && job->place.list == record->place.list;
        if (job->lane != record->lane || !(record->id ? job->id == record->id : is_in_list))
            continue;
        if (record->type == RECORD_READY || record->type == RECORD_RANK)
            job->place = record->place;
        if (record->type == RECORD_READY || record->type == RECORD_WORK) {
            job->due = record->type == RECORD_WORK ? record->time : MIN(job->due, record->time);
            job_at(model->jobs, i)->arrival = arrival;
        }
        if (record->type == RECORD_CANCELLED)
            g_array_remove_index(model->jobs, i);
    }
}

static int compare_waiting(const void *left, const void *right) {
    const Waiting *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return a->arrival < b->arrival ? -1 : 1;
}

static GArray *model_sort(const Model *model, Nanos time) {
    const Record *hold_up = NULL;
    for (size_t i = 0; i < model->jobs->len; i++) {
        const Record *job = &job_at(model->jobs, i)->record;
        if (job->lane == 0 && job->place.waits_in_order && job->due > time &&
            (!hold_up || job->place.order < hold_up->place.order))
            hold_up = job;
    }
    GArray *sorted = g_array_copy(model->jobs);
    for (size_t i = 0; i < sorted->len; i++) {
        Waiting *waiting = job_at(sorted, i);
        Record *job = &waiting->record;
        if (hold_up && job->lane == 0 && job->place.waits_in_order &&
            job->place.order > hold_up->place.order)
            job->due = MAX(job->due, hold_up->due);
        waiting->queue = queue_of(job->kind, job->due, time);
        bool may_run = waiting->queue != QUEUE_TIMERS && waiting->queue != QUEUE_NOT_READY;
        waiting->rank = may_run ? place_rank(job->place, model->reached) : 0;
        waiting->order = may_run ? job->place.order : job->due;
    }
    g_array_sort(sorted, compare_waiting);
    return sorted;
}

static void assert_as_sorted(const Moment *moment, const Model *model) {
    g_autoptr(GArray) sorted = model_sort(model, moment->time);
    int64_t totals[QUEUE_COUNT] = {0}, unlisted[JOB_KIND_COUNT] = {0}, workers_tasks = 0;
    Nanos next_due = NEVER;
    for (size_t i = 0; i < sorted->len; i++) {
        const Waiting *waiting = job_at(sorted, i);
        Nanos own_due = job_at(model->jobs, i)->record.due;
        next_due = own_due > moment->time ? MIN(next_due, own_due) : next_due;
        if (waiting->record.lane == WORKER) {
            workers_tasks += waiting->queue == QUEUE_TASKS;
        } else if (totals[waiting->queue]++ >= MOMENT_QUEUE_JOBS) {
            unlisted[waiting->record.kind] += waiting->queue == QUEUE_TASKS;
        } else {
            const MomentJob *job = &moment->queues[waiting->queue].jobs[totals[waiting->queue] - 1];
            assert_int_equal(job->id, waiting->record.id);
            assert_int_equal(job->due, waiting->record.due);
        }
    }
    for (QueueKind queue = 0; queue < QUEUE_COUNT; queue++) {
        assert_int_equal(moment->queues[queue].total, totals[queue]);
        assert_int_equal(moment->queues[queue].count, MIN(totals[queue], MOMENT_QUEUE_JOBS));
    }
    assert_memory_equal(moment->unlisted_tasks, unlisted, sizeof unlisted);
    assert_int_equal(moment->next_due, next_due);
    assert_int_equal(moment->worker_count ? moment->workers[0].ready : 0, workers_tasks);
}

static int below(GRand *dice, int end) {
    return g_rand_int_range(dice, 0, end);
}

/* One place in odds[0] waits in order, one in odds[1] is in a list, and one in odds[2] recurs. Odds
   of 1 mean never. */
static Place random_place(GRand *dice, const int odds[3], Nanos due) {
    bool in_order = below(dice, odds[0]) == 1 && due != NEVER;
    return (Place){.rank = below(dice, 6),
                   .order = in_order ? due + below(dice, 2) * 80 : below(dice, 3),
                   .list = below(dice, odds[1]) == 1 ? 1 + below(dice, 3) : 0,
                   .every = below(dice, odds[2]) == 1 ? 5 : 0,
                   .waits_in_order = in_order};
}

/* The queues grow and shrink twice. */
static Record random_record(GRand *dice, const int odds[3], const Model *model) {
    static const JobKind kinds[] = {JOB_TIMEOUT, JOB_TIMEOUT, JOB_MESSAGE,        JOB_THEN,
                                    JOB_TICK,    JOB_INPUT,   JOB_ANIMATION_FRAME};
    Nanos time = (Nanos)model->position / 2;
    Nanos dues[] = {time, time + below(dice, 100), time + below(dice, 2000), NEVER};
    Record record = {.time = time, .due = dues[below(dice, 4)], .id = model->position};
    record.kind = kinds[below(dice, G_N_ELEMENTS(kinds))];
    record.place = random_place(dice, odds, record.due);
    record.lane = below(dice, 10) == 0 ? WORKER : 0;
    int roll = below(dice, 100), queues = model->position * 4 / RECORDS % 2 ? 15 : 65;
    record.type = RECORD_QUEUED;
    if (roll < queues || model->jobs->len == 0)
        return record;
    if (roll >= 98)
        return (Record){.time = time, .type = RECORD_PHASE, .place.rank = time / 50};
    if (roll >= 95) {
        record.place.list = 1 + below(dice, 3);
        return (Record){.time = time, .type = RECORD_RANK, .place = record.place};
    }
    const Record *job = &job_at(model->jobs, below(dice, (int)model->jobs->len))->record;
    record = (Record){
        .time = time, .id = job->id, .kind = job->kind, .lane = job->lane, .place = record.place};
    record.type = roll >= 92 ? RECORD_RANK : roll >= 80 ? RECORD_READY : RECORD_CANCELLED;
    if (roll == 80)
        record = (Record){.time = time,
                          .id = job->id,
                          .lane = job->lane,
                          .type = RECORD_WORK,
                          .kind = WORK_FINISHED};
    return record;
}

static void model_seek(Model *model, const Trace *trace, size_t records) {
    while (model->records->len < trace_count(trace))
        g_array_append_vals(model->records, &trace_entry(trace, model->records->len)->record, 1);
    if (records < model->position)
        *model = (Model){model->records, .jobs = g_array_set_size(model->jobs, 0)};
    while (model->position < records)
        model_apply(model, &g_array_index(model->records, Record, model->position));
}

/* From anywhere, mostly forwards. */
static void read_a_stretch(Trace *trace, Model *model, GRand *dice, Moment *moment) {
    size_t records = g_rand_int_range(dice, (int)trace_first(trace), (int)trace_count(trace));
    for (int reading = 1; reading <= 50; reading++) {
        records = reading % 10 ? records + below(dice, 5) : records - MIN(records, 15);
        moment_after(moment, trace, records);
        model_seek(model, trace, moment->records);
        assert_as_sorted(moment, model);
    }
}

static void check_seed(guint32 seed, Moment *moment) {
    static const int odds[SEEDS][3] = {{2, 1, 1},  {1, 2, 1},     {1, 1, 2},
                                       {50, 1, 1}, {1, 100, 100}, {3, 3, 3}};
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    g_autoptr(Trace) trace = hand_trace_with((TraceInfo){.max_bytes = seed % 2 ? 1 << 20 : 0});
    g_autoptr(GArray) records = g_array_new(false, false, sizeof(Record));
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(Waiting));
    Model model = {records, .jobs = jobs};
    hand_write(trace, 0, (Record){.type = RECORD_LANE, .lane = WORKER}, "worker.js");
    while (trace_count(trace) < RECORDS) {
        model_seek(&model, trace, trace_count(trace));
        if (below(dice, 10) == 0) {
            trace_advance(trace, (Nanos)model.position / 2 + below(dice, 200));
            moment_at(moment, trace, NEVER);
            assert_as_sorted(moment, &model);
        }
        Record record = random_record(dice, odds[seed], &model);
        trace_append(trace, &record, NULL);
        if (trace_count(trace) % 600 == 0)
            read_a_stretch(trace, &model, dice, moment);
    }
    assert_int_equal(trace_first(trace) > 0, seed % 2);
}

static void queues_are_as_sorted_afresh_whatever_was_read_before(G_GNUC_UNUSED void **state) {
    g_autofree Moment *moment = g_new(Moment, 1);
    for (guint32 seed = 0; seed < SEEDS; seed++)
        check_seed(seed, moment);
}

/* A long queue, and then a short one whose jobs have its first slots. */
static void a_long_queue_is_the_same_after_a_look_at_a_short_one(void **state) {
    enum { TIMERS = 200 };
    Trace *trace = *state;
    for (JobId id = 1; id <= TIMERS; id++)
        hand_queue(trace, 1, id, JOB_TIMEOUT, "early", 1, 100 + (double)id);
    for (JobId id = 1; id <= TIMERS; id++)
        hand_write(trace, 3, (Record){.type = RECORD_CANCELLED, .id = id}, NULL);
    hand_queue(trace, 3, TIMERS + 1, JOB_TIMEOUT, "late", 2, 900);
    for (int look = 0; look < 2; look++) {
        assert_int_equal(hand_moment(trace, 2)->queues[QUEUE_TIMERS].jobs[0].due,
                         101 * MILLISECOND);
        assert_int_equal(hand_moment(trace, 3)->queues[QUEUE_TIMERS].jobs[0].due,
                         900 * MILLISECOND);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queues_are_as_sorted_afresh_whatever_was_read_before),
        HAND_SCENARIO(a_long_queue_is_the_same_after_a_look_at_a_short_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
