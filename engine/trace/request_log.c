#include "engine/trace/request_log.h"

#include "engine/base/bisect.h"

#include <string.h>

enum { SERVERS_KEPT = 64, STRETCHES_KEPT = 16384, TEXT_KEPT = 256, LINES_WEIGHED = 32 };
/* A task this long with no sample was in one call that cannot be interrupted. */
#define UNSAMPLED_TASK (50 * MILLISECOND)
/* A shorter hold is within the samples' own spacing. */
#define SHORTEST_HOLD (5 * MILLISECOND)

typedef struct {
    Nanos start, end;
    Site site;
} Stretch;

RequestStage request_stage(const Request *request, Nanos time) {
    if (request->arrived > time)
        return STAGE_TO_COME;
    if (request->ended <= time)
        return request->status ? STAGE_ANSWERED : STAGE_DROPPED;
    return request->started <= time ? STAGE_HANDLED : STAGE_WAITING;
}

static void free_request(void *request) {
    if (request)
        g_free(((Request *)request)->body);
    g_free(request);
}

void request_log_init(RequestLog *log) {
    *log = (RequestLog){.requests = g_ptr_array_new_with_free_func(free_request),
                        .open = g_hash_table_new(g_int64_hash, g_int64_equal),
                        .servers = g_array_new(FALSE, FALSE, sizeof(Server)),
                        .stretches = g_array_new(FALSE, FALSE, sizeof(Stretch))};
}

void request_log_clear(RequestLog *log) {
    g_ptr_array_unref(log->requests);
    g_hash_table_unref(log->open);
    g_array_unref(log->servers);
    g_array_unref(log->stretches);
}

size_t request_log_count_at(const RequestLog *log, Nanos time) {
    size_t count = 0;
    BISECT_WHILE(count, log->requests->len, request_log_nth(log, count)->arrived <= time);
    return count;
}

static uint64_t key_of(const Record *record) {
    return (uint64_t)record->lane << 56 ^ record->id;
}

const Request *request_log_find(const RequestLog *log, const Record *record) {
    for (size_t i = request_log_count_at(log, MAX(record->time, record->due)); i-- > 0;)
        if (request_log_nth(log, i)->key == key_of(record))
            return request_log_nth(log, i);
    return NULL;
}

static Stretch *last_stretch(const RequestLog *log) {
    GArray *all = log->stretches;
    Stretch *last = all->len ? &g_array_index(all, Stretch, all->len - 1) : NULL;
    return last && last->end > log->task_began ? last : NULL;
}

/* Gives `site` the running task's time since its last sample. */
static void add_stretch(RequestLog *log, Site site, Nanos end) {
    Stretch *last = last_stretch(log);
    if (last && site_equal(last->site, site)) {
        last->end = end;
        return;
    }
    Stretch stretch = {last ? last->end : log->task_began, end, site};
    if (log->stretches->len == STRETCHES_KEPT)
        g_array_remove_range(log->stretches, 0, STRETCHES_KEPT / 4);
    g_array_append_val(log->stretches, stretch);
}

static void follow_thread(RequestLog *log, const Record *record, const void *data) {
    Call calls[STACK_MAX_CALLS];
    if (record->type == RECORD_BEGIN && log->depth++ == 0) {
        log->task_began = record->time;
        log->task_site = record->site;
    } else if (record->type == RECORD_SAMPLE && log->depth) {
        bool has_calls = record_stack(record, data, calls) > 0;
        add_stretch(log, has_calls ? record_running_site(record, calls) : (Site){0}, record->time);
    } else if (record->type == RECORD_END && log->depth && --log->depth == 0) {
        if (last_stretch(log))
            last_stretch(log)->end = record->time;
        else if (record->time - log->task_began >= UNSAMPLED_TASK)
            add_stretch(log, log->task_site, record->time);
    }
}

void request_log_blame(const RequestLog *log, Request *request, Nanos time) {
    struct {
        Site site;
        Nanos time;
    } lines[LINES_WEIGHED] = {0}, *longest = lines;
    for (guint i = request->key >> 56 ? 0 : log->stretches->len; i-- > 0;) {
        const Stretch *stretch = &g_array_index(log->stretches, Stretch, i);
        if (stretch->end <= request->arrived)
            break;
        size_t place = 0;
        while (place < LINES_WEIGHED && lines[place].site.line &&
               !site_equal(lines[place].site, stretch->site))
            place++;
        if (place == LINES_WEIGHED || !stretch->site.line)
            continue;
        lines[place].site = stretch->site;
        lines[place].time += MIN(stretch->end, time) - MAX(stretch->start, request->arrived);
        longest = lines[place].time > longest->time ? &lines[place] : longest;
    }
    bool is_cause = longest->time >= MAX((time - request->arrived) / 4, SHORTEST_HOLD);
    request->held_by = is_cause ? longest->site : (Site){0};
    request->held_for = is_cause ? longest->time : 0;
}

static void forget_oldest(RequestLog *log) {
    GPtrArray *all = log->requests;
    guint kept = 0;
    for (guint i = 0; i < all->len; i++) {
        Request *request = g_steal_pointer(&all->pdata[i]);
        if (request->ended != NEVER && i - kept < REQUESTS_KEPT / 4)
            free_request(request);
        else
            all->pdata[kept++] = request;
    }
    log->forgotten += all->len - kept;
    g_ptr_array_set_size(all, (int)kept);
}

static Request *add_request(RequestLog *log, const Record *record, const char *text) {
    guint open = g_hash_table_size(log->open);
    if (open == REQUESTS_KEPT) {
        log->ignored++;
        return NULL;
    }
    if (log->requests->len - open >= REQUESTS_KEPT)
        forget_oldest(log);
    size_t size = strnlen(text, TEXT_KEPT);
    Request *request = g_malloc0(sizeof *request + size + 1);
    *request = (Request){key_of(record), record->due, NEVER, NEVER,
                         .is_by_user = record->flags & REQUEST_BY_USER};
    memcpy(request->text, text, size);
    g_ptr_array_insert(log->requests, (int)request_log_count_at(log, record->due), request);
    g_hash_table_add(log->open, request);
    return request;
}

static Request *apply_request(RequestLog *log, const Record *record, const char *text) {
    uint64_t key = key_of(record);
    Request *request = g_hash_table_lookup(log->open, &key);
    if (record->kind == REQUEST_ARRIVES)
        return request ? NULL : add_request(log, record, text);
    if (!request || (record->kind == REQUEST_STARTS && request->started != NEVER))
        return NULL;
    Nanos time = MAX(record->time, request->arrived);
    if (request->started == NEVER)
        request_log_blame(log, request, time);
    if (record->kind != REQUEST_DROPPED)
        request->started = MIN(request->started, time);
    if (record->kind == REQUEST_STARTS)
        return request;
    request->ended = time;
    if (record->kind == REQUEST_ANSWERED) {
        request->status = record->http_status;
        request->body = g_strndup(text, strnlen(text, TEXT_KEPT));
    }
    g_hash_table_remove(log->open, &key);
    return request;
}

static void apply_server(RequestLog *log, const Record *record) {
    for (guint i = 0; i < log->servers->len; i++) {
        Server *server = &g_array_index(log->servers, Server, i);
        if (server->id == record->id && server->lane == record->lane)
            server->closed = MIN(server->closed, record->time);
    }
    Server server = {record->id,
                     record->lane,
                     record->port,
                     .is_reachable = record->flags & SERVER_REACHABLE,
                     .speaks_http = record->flags & SERVER_SPEAKS_HTTP,
                     .opened = record->time,
                     .closed = NEVER};
    if (record->kind == SERVER_LISTENS && log->servers->len < SERVERS_KEPT)
        g_array_append_val(log->servers, server);
}

void request_log_apply(RequestLog *log, const Record *record, const void *data) {
    log->changed = NULL;
    if (record->type == RECORD_REQUEST)
        log->changed = apply_request(log, record, record_string(record, data, 0));
    else if (record->type == RECORD_SERVER)
        apply_server(log, record);
    else if (record->lane == 0)
        follow_thread(log, record, data);
}

const Server *request_log_server(const RequestLog *log, Nanos time) {
    const Server *best = NULL;
    int best_rank = -1;
    for (guint i = 0; i < log->servers->len; i++) {
        const Server *server = &g_array_index(log->servers, Server, i);
        int rank = 2 * server_listens(server, time) + server->speaks_http;
        best = rank > best_rank ? server : best;
        best_rank = MAX(best_rank, rank);
    }
    return best;
}
