/* A page's servers, and what became of each request to them. */
#pragma once

#include "engine/trace/trace.h"

typedef struct {
    uint64_t id;
    uint8_t lane;
    uint16_t port;
    bool is_reachable, speaks_http;
    Nanos opened, closed; /* the second may be NEVER */
} Server;

typedef struct {
    uint64_t key; /* its lane and id */
    /* The first may lie ahead, and the others are NEVER until they have happened. */
    Nanos arrived, started, ended;
    /* The line that ran for much of its wait, if the samples show one, and for how long. */
    Site held_by;
    Nanos held_for;
    uint16_t status; /* 0 unless it was answered */
    bool is_by_user;
    char *body;  /* how its answer starts; NULL without one */
    char text[]; /* "GET /path" */
} Request;

typedef enum {
    STAGE_TO_COME,
    STAGE_WAITING,
    STAGE_HANDLED,
    STAGE_ANSWERED,
    STAGE_DROPPED,
    REQUEST_STAGE_COUNT
} RequestStage;

RequestStage request_stage(const Request *request, Nanos time);

/* How long a request has waited by `time`, and how long it has taken in all. */
static inline Nanos request_wait(const Request *request, Nanos time) {
    return MAX(MIN(MIN(request->started, request->ended), time) - request->arrived, 0);
}

static inline Nanos request_duration(const Request *request, Nanos time) {
    return MAX(MIN(request->ended, time) - request->arrived, 0);
}

/* Past this many, the oldest that are over go. */
enum { REQUESTS_KEPT = 32768 };

typedef struct {
    GPtrArray *requests; /* in the order of their arrival */
    GHashTable *open;    /* those that are not over, by key */
    int64_t forgotten;   /* how many finished requests have been dropped */
    int64_t ignored;     /* how many came while REQUESTS_KEPT others were open */
    GArray *servers;     /* the first few */
    /* Of the latest record, if that was a request's. */
    const Request *changed;

    GArray *stretches; /* of the page's thread: which line ran when, by the samples */
    size_t depth;
    Nanos task_began;
    Site task_site;
} RequestLog;

void request_log_init(RequestLog *log);
void request_log_clear(RequestLog *log);
/* Takes every record, in order. */
void request_log_apply(RequestLog *log, const Record *record, const void *data);

static inline const Request *request_log_nth(const RequestLog *log, size_t index) {
    return log->requests->pdata[index];
}

/* How many of those that are kept had arrived by `time`. */
size_t request_log_count_at(const RequestLog *log, Nanos time);
/* NULL if it is not kept. */
const Request *request_log_find(const RequestLog *log, const Record *record);
/* Fills in `held_by` and `held_for`, for a wait that lasts until `time`. */
void request_log_blame(const RequestLog *log, Request *request, Nanos time);
/* The server to show at `time`: one that listens, and for HTTP, before any other. NULL if the run
   has had none. */
const Server *request_log_server(const RequestLog *log, Nanos time);

static inline bool server_listens(const Server *server, Nanos time) {
    return server && server->opened <= time && time < server->closed;
}

/* It is up to date with the trace, and lasts as long. */
const RequestLog *trace_requests(const Trace *trace);
