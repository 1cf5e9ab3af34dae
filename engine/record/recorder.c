#include "engine/record/recorder.h"

#include <glib.h>
#include <string.h>

#define ROOM_PERIOD (16 * MILLISECOND)
enum {
    ROOM = 300,
    ROOM_IN_FLOOD = 30, /* a flood that goes on is all alike, and should cost the page little */
    FLOOD = 1000,
    LASTING_PERIODS = 16, /* after so many full ones in a row, even a small excess is a flood */
    CONSOLE_LINES_KEPT = 100000, /* before a flood of them is folded */
    TRACKED_NODES = 64,
    TRACKED_LAYOUTS = 17,
    WRITE_TEXT_SIZE = 200,
    ROOM_FOR_WRITES = GROUP_COUNT,
    ROOM_FOR_NEW_NODES,
    ROOM_FOR_CONSOLE,
    ROOM_COUNT,
};

typedef struct {
    Job job;
    const char *fixed_name;
    Nanos start, runnable_since; /* of an outermost job */
    Choice choice;
    bool recorded;
} OpenJob;

/* The last recorded write to a node, and the folded ones since. */
typedef struct {
    uint64_t node;
    Site site;
    int64_t folded;
    char selector[JOB_NAME_SIZE];
    char text[WRITE_TEXT_SIZE];
    char previous[WRITE_TEXT_SIZE];
} TrackedNode;

typedef struct {
    int64_t run, waiting, waiting_reported;
} FoldedJobs;

struct Recorder {
    RecorderOptions options;
    RecordSink reader;
    JobId last_id;
    uint64_t written;
    Nanos room_until;
    int64_t room[ROOM_COUNT]; /* below zero: how many were refused */
    int64_t room_given[ROOM_COUNT];
    unsigned full_periods[ROOM_COUNT];

    OpenJob *open;
    size_t depth, capacity;
    size_t settled_depth; /* the open jobs below this are all in the trace */

    bool has_folds;
    FoldedJobs folded_jobs[JOB_KIND_COUNT];
    int64_t folded_writes, folded_lines, lines;
    GString *newest_line, *scratch;
    TrackedNode nodes[TRACKED_NODES];
    Record layouts[TRACKED_LAYOUTS]; /* forced ones that are still to be written */
};

Recorder *recorder_new(const RecorderOptions *options) {
    Recorder *recorder = g_new0(Recorder, 1);
    recorder->options = *options;
    recorder->last_id = (JobId)options->lane << 40;
    recorder->newest_line = g_string_new(NULL);
    recorder->scratch = g_string_new(NULL);
    recorder_make_room(recorder);
    return recorder;
}

void recorder_free(Recorder *recorder) {
    g_string_free(recorder->newest_line, TRUE);
    g_string_free(recorder->scratch, TRUE);
    g_free(recorder->open);
    g_free(recorder);
}

static Nanos now(const Recorder *recorder) {
    return recorder->options.now(recorder->options.context);
}

static Nanos cpu_time(const Recorder *recorder) {
    return recorder->options.cpu_time(recorder->options.context);
}

static Site locate(const Recorder *recorder) {
    return recorder->options.locate ? recorder->options.locate(recorder->options.context)
                                    : (Site){0};
}

static void send(const Recorder *recorder, Record record, const void *data) {
    record.lane = recorder->options.lane;
    recorder->options.sink.write(recorder->options.sink.context, &record, data);
    /* The thread pool writes these from its own threads. */
    if (record.type != RECORD_WORK && recorder->reader.write)
        recorder->reader.write(recorder->reader.context, &record, data);
}

void recorder_set_reader(Recorder *recorder, RecordSink reader) {
    recorder->reader = reader;
}

void recorder_write_at(const Recorder *recorder, Record record, const char *text) {
    record.size = text ? (uint32_t)strlen(text) + 1 : 0;
    send(recorder, record, text);
}

static uint32_t subject_of(const Job *job) {
    const Callback *callback = &job->callback;
    return callback->type && callback->type->subject
               ? callback->type->subject(callback->context, callback->data)
               : 0;
}

static void name_job(const Recorder *recorder, const Job *job, char name[JOB_NAME_SIZE]) {
    name[0] = '\0';
    uint32_t subject = subject_of(job);
    if (subject)
        recorder->options.name_subject(recorder->options.context, subject, name);
    else if (job->callback.type && job->callback.type->name)
        job->callback.type->name(job->callback.context, job->callback.data, name);
}

static void write_begin(Recorder *recorder, OpenJob *open) {
    open->recorded = true;
    if (!open->job.id)
        open->job.id = ++recorder->last_id;
    char name[JOB_NAME_SIZE];
    name_job(recorder, &open->job, name);
    Record record = {.type = RECORD_BEGIN,
                     .time = now(recorder),
                     .id = open->job.id,
                     .kind = open->job.kind,
                     .site = open->job.site,
                     .choice = open->choice};
    if (open == recorder->open) {
        record.cpu_time = cpu_time(recorder) - (record.time - open->start);
        record.runnable_since = open->runnable_since;
        record.time = open->start;
    }
    recorder_write_at(recorder, record, open->fixed_name ? open->fixed_name : name);
}

/* A folded job that turns out to do something visible, or to run long, enters the trace late. */
static void record_open_jobs(Recorder *recorder) {
    while (recorder->settled_depth < recorder->depth) {
        OpenJob *open = &recorder->open[recorder->settled_depth++];
        if (!open->recorded)
            write_begin(recorder, open);
    }
}

void recorder_write(Recorder *recorder, Record record, const void *data) {
    record_open_jobs(recorder);
    record.time = now(recorder);
    recorder->written++;
    send(recorder, record, data);
}

void recorder_write_strings(Recorder *recorder, Record record, size_t count,
                            const char *const strings[]) {
    GString *data = g_string_truncate(recorder->scratch, 0);
    for (size_t i = 0; i < count; i++)
        g_string_append_len(data, strings[i], (gssize)strlen(strings[i]) + 1);
    record.size = (uint32_t)data->len;
    recorder_write(recorder, record, data->str);
}

static void write_text(Recorder *recorder, Record record, const char *text) {
    record.size = (uint32_t)strlen(text) + 1;
    recorder_write(recorder, record, text);
}

static bool take_room(Recorder *recorder, unsigned which) {
    if (recorder->room[which]-- > 0)
        return true;
    recorder->has_folds = true;
    return false;
}

bool recorder_has_room(const Recorder *recorder, JobKind kind) {
    return recorder->room[job_group(kind)] > 0;
}

void recorder_make_room(Recorder *recorder) {
    recorder_flush(recorder);
    for (unsigned i = 0; i < ROOM_COUNT; i++) {
        bool was_full = i < GROUP_COUNT && recorder->room_given[i] - recorder->room[i] > ROOM;
        recorder->full_periods[i] = was_full ? recorder->full_periods[i] + 1 : 0;
        bool is_flood = recorder->room[i] < -FLOOD || recorder->full_periods[i] >= LASTING_PERIODS;
        recorder->room[i] = recorder->room_given[i] = is_flood ? ROOM_IN_FLOOD : ROOM;
    }
}

void recorder_advance(Recorder *recorder, Nanos time) {
    if (time < recorder->room_until)
        return;
    if (time > recorder->room_until + ROOM_PERIOD)
        memset(recorder->room, 0, sizeof recorder->room); /* any flood is long over */
    recorder->room_until = time + ROOM_PERIOD;
    recorder_make_room(recorder);
}

static void flush_node(Recorder *recorder, TrackedNode *tracked) {
    if (!tracked->folded)
        return;
    Record record = {
        .type = RECORD_WRITE, .id = tracked->node, .site = tracked->site, .count = tracked->folded};
    tracked->folded = 0;
    recorder_write_strings(recorder, record, 3,
                           (const char *[]){tracked->selector, tracked->text, tracked->previous});
    memcpy(tracked->previous, tracked->text, WRITE_TEXT_SIZE);
}

static void flush_layouts(Recorder *recorder, Record *sum) {
    if (!sum->count)
        return;
    sum->type = RECORD_FORCED_LAYOUTS;
    recorder_write(recorder, *sum, NULL);
    *sum = (Record){0};
}

static void flush_count(Recorder *recorder, FoldKind fold, int64_t *count, const char *text) {
    if (*count)
        write_text(recorder, (Record){.type = RECORD_FOLD, .fold = fold, .count = *count}, text);
    *count = 0;
}

void recorder_flush(Recorder *recorder) {
    if (!recorder->has_folds)
        return;
    recorder->has_folds = false;
    for (JobKind kind = 0; kind < JOB_KIND_COUNT; kind++) {
        FoldedJobs *folded = &recorder->folded_jobs[kind];
        if (!folded->run && folded->waiting == folded->waiting_reported)
            continue;
        recorder_write(recorder,
                       (Record){.type = RECORD_FOLD,
                                .fold = FOLD_JOBS,
                                .kind = kind,
                                .count = folded->run,
                                .waiting = folded->waiting},
                       NULL);
        folded->run = 0;
        folded->waiting_reported = folded->waiting;
    }
    for (size_t i = 0; i < TRACKED_NODES; i++)
        flush_node(recorder, &recorder->nodes[i]);
    for (size_t i = 0; i < TRACKED_LAYOUTS; i++)
        flush_layouts(recorder, &recorder->layouts[i]);
    flush_count(recorder, FOLD_WRITES, &recorder->folded_writes, "");
    flush_count(recorder, FOLD_CONSOLE, &recorder->folded_lines, recorder->newest_line->str);
}

static void tell_of_queueing(const Recorder *recorder, const Job *job) {
    if (recorder->options.queued && subject_of(job))
        recorder->options.queued(recorder->options.context, job->id, subject_of(job));
}

void recorder_queue(Recorder *recorder, Job *job, Place place, Nanos due) {
    if (!job_kinds[job->kind].is_never_folded && !take_room(recorder, job_group(job->kind))) {
        job->id = 0;
        recorder->folded_jobs[job->kind].waiting++;
        return;
    }
    job->id = ++recorder->last_id;
    if (!job->site.line)
        job->site = locate(recorder);
    char name[JOB_NAME_SIZE];
    name_job(recorder, job, name);
    record_open_jobs(recorder);
    Record record = {.type = RECORD_QUEUED,
                     .time = now(recorder),
                     .id = job->id,
                     .kind = job->kind,
                     .site = job->site,
                     .place = place};
    record.due = due ? due : record.time;
    recorder_write_at(recorder, record, name);
    tell_of_queueing(recorder, job);
}

void recorder_ready(Recorder *recorder, const Job *job, Place place) {
    if (!job->id)
        return;
    char name[JOB_NAME_SIZE];
    name_job(recorder, job, name);
    write_text(recorder,
               (Record){.type = RECORD_READY, .id = job->id, .kind = job->kind, .place = place},
               name);
    tell_of_queueing(recorder, job);
}

void recorder_move(Recorder *recorder, const Job *job, Place place) {
    if (job->id)
        recorder_write(recorder, (Record){.type = RECORD_RANK, .id = job->id, .place = place},
                       NULL);
}

void recorder_move_list(Recorder *recorder, Place place) {
    recorder_write(recorder, (Record){.type = RECORD_RANK, .place = place}, NULL);
}

static void leave_queue(Recorder *recorder, const Job *job) {
    if (job->id || job->kind == JOB_RENDER)
        return;
    recorder->folded_jobs[job->kind].waiting--;
    recorder->has_folds = true;
}

void recorder_cancel(Recorder *recorder, const Job *job) {
    leave_queue(recorder, job);
    if (job->id)
        recorder_write(recorder, (Record){.type = RECORD_CANCELLED, .id = job->id}, NULL);
}

static void open_job(Recorder *recorder, const OpenJob *open) {
    if (recorder->depth == recorder->capacity) {
        recorder->capacity = recorder->capacity * 2 + 8;
        recorder->open = g_renew(OpenJob, recorder->open, recorder->capacity);
    }
    recorder->open[recorder->depth++] = *open;
    if (recorder->depth == 1)
        recorder->open->start = now(recorder);
    JobKind kind = open->job.kind;
    if (open->job.id || job_kinds[kind].is_never_folded || take_room(recorder, job_group(kind)))
        record_open_jobs(recorder);
}

void recorder_begin_job(Recorder *recorder, const Job *job, Choice choice, Nanos runnable_since) {
    leave_queue(recorder, job);
    open_job(recorder, &(OpenJob){.job = *job, .choice = choice, .runnable_since = runnable_since});
    if (recorder->options.begins && subject_of(job))
        recorder->options.begins(recorder->options.context, job->id, subject_of(job));
}

void recorder_begin_callback(Recorder *recorder, JobKind kind, Callback callback, Site site) {
    open_job(recorder, &(OpenJob){.job = {.kind = kind, .callback = callback, .site = site}});
}

void recorder_begin(Recorder *recorder, JobKind kind, const char *name) {
    OpenJob open = {.job.kind = kind, .fixed_name = name};
    if (recorder_has_room(recorder, kind))
        open.job.site = locate(recorder);
    open_job(recorder, &open);
}

void recorder_end(Recorder *recorder) {
    const OpenJob *open = &recorder->open[recorder->depth - 1];
    if (open->recorded) {
        /* What a job folded belongs to it, and to the frame that follows it. */
        if (recorder->depth == 1)
            recorder_flush(recorder);
        recorder_write(recorder,
                       (Record){.type = RECORD_END,
                                .id = open->job.id,
                                .kind = open->job.kind,
                                .cpu_time = recorder->depth == 1 ? cpu_time(recorder) : 0},
                       NULL);
    } else {
        recorder->folded_jobs[open->job.kind].run++;
        recorder->has_folds = true;
    }
    recorder->depth--;
    recorder->settled_depth = MIN(recorder->settled_depth, recorder->depth);
}

JobId recorder_running_task(const Recorder *recorder) {
    return recorder->depth ? recorder->open->job.id : 0;
}

Job recorder_running_job(const Recorder *recorder) {
    return recorder->depth ? recorder->open[recorder->depth - 1].job : (Job){0};
}

uint64_t recorder_count(const Recorder *recorder) {
    return recorder->written + recorder->last_id;
}

/* Cuts between characters. */
static void copy_text(char *to, size_t room, const char *text, size_t size) {
    if (size >= room)
        size = (size_t)(g_utf8_find_prev_char(text, text + room) - text);
    memcpy(to, text, size);
    to[size] = '\0';
}

bool recorder_fold_write(Recorder *recorder, uint64_t node, const char *text, size_t size) {
    if (take_room(recorder, ROOM_FOR_WRITES))
        return false;
    TrackedNode *tracked = &recorder->nodes[node % TRACKED_NODES];
    if (tracked->node == node) {
        tracked->folded++;
        copy_text(tracked->text, WRITE_TEXT_SIZE, text, size);
        return true;
    }
    /* A write to a label still matters after a flood of writes to some other node. */
    if (take_room(recorder, ROOM_FOR_NEW_NODES))
        return false;
    recorder->folded_writes++;
    return true;
}

void recorder_text_write(Recorder *recorder, uint64_t node, const char *selector, const char *text,
                         const char *previous) {
    TrackedNode *tracked = &recorder->nodes[node % TRACKED_NODES];
    flush_node(recorder, tracked);
    tracked->node = node;
    tracked->site = locate(recorder);
    tracked->folded = 1;
    copy_text(tracked->selector, sizeof tracked->selector, selector, strlen(selector));
    copy_text(tracked->text, WRITE_TEXT_SIZE, text, strlen(text));
    copy_text(tracked->previous, WRITE_TEXT_SIZE, previous, strlen(previous));
    flush_node(recorder, tracked);
}

void recorder_text_revealed(Recorder *recorder, uint64_t node, const char *selector,
                            const char *text) {
    char start[WRITE_TEXT_SIZE];
    copy_text(start, sizeof start, text, strlen(text));
    Record record = {
        .type = RECORD_SIGHT, .kind = SIGHT_REVEALED, .id = node, .site = locate(recorder)};
    recorder_write_strings(recorder, record, 2, (const char *[]){selector, start});
}

void recorder_console(Recorder *recorder, ConsoleLevel level, bool to_stderr, const char *text) {
    Record record = {
        .type = RECORD_CONSOLE, .kind = level, .flags = to_stderr ? CONSOLE_TO_STDERR : 0};
    if (take_room(recorder, ROOM_FOR_CONSOLE)) {
        record.site = locate(recorder);
    } else if (recorder->lines >= CONSOLE_LINES_KEPT) {
        recorder->folded_lines++;
        g_string_assign(recorder->newest_line, text);
        record.flags |= CONSOLE_OVERFLOW;
        record.time = now(recorder);
        if (recorder->options.every_line)
            recorder_write_at(recorder, record, text);
        return;
    }
    recorder->lines++;
    write_text(recorder, record, text);
}

void recorder_sample(Recorder *recorder, Record sample, const void *stack) {
    recorder_flush(recorder);
    sample.type = RECORD_SAMPLE;
    sample.cpu_time = cpu_time(recorder);
    recorder_write(recorder, sample, stack);
}

void recorder_forced_layout(Recorder *recorder, Site site, Site write, Nanos time) {
    Record *sum = &recorder->layouts[(site.line * 31 + write.line) % TRACKED_LAYOUTS];
    if (!site_equal(sum->site, site) || !site_equal(sum->forced.write, write))
        flush_layouts(recorder, sum);
    sum->site = site;
    sum->forced.write = write;
    sum->forced.time += time;
    sum->count++;
    recorder->has_folds = true;
}
