/* One run of a page in Chromium, and the parts that look after it. Times are CLOCK_MONOTONIC's. */
#pragma once

#include "app/page/chromium/browser.h"
#include "app/page/chromium/devtools.h"
#include "app/page/page_process.h"
#include "engine/base/geometry.h"
#include "engine/trace/chromium/import.h"

/* Where files seem to come from. No socket is behind it, and it is a secure context. */
#define SITE_ORIGIN "http://loopscope.localhost"

typedef struct {
    const PageOptions *options;
    char *allowed_hosts; /* a list as in network/address.h */
    Browser *browser;
    DevTools *devtools;
    ChromiumImport *import;
    char *session, *frame;
    Size viewport;
    Nanos navigated, start, loaded, end; /* NEVER until then */
    EndReason reason;
    char *last_words; /* for RECORD_EXIT, or NULL */
    char *failure;    /* why the page has not loaded, or NULL */
    bool saw_uncaught;
    bool is_gone;     /* closed, or crashed */
    bool is_overtime; /* it runs on only for a frame, and what it says is no part of the run */
    char *trace_stream;
    char *challenged;    /* the id of the last request that was asked for a login */
    GPtrArray *workers;  /* their sessions */
    json_t *sources;     /* by URL: {"text", "map", "mapUrl"}, the last two if they are known */
    json_t *downloading; /* by the id of each request: the URL of a document, or "" */

    struct {
        size_t next;
        Nanos asked_at; /* for the place of the next click; 0 before that */
        bool is_answered;
        json_t *places; /* by selector: the newest that the page has told */
    } input;

    struct {
        Nanos active_at, asked_at;
        json_t *unanswered; /* the sessions that have been asked, as keys */
        double script_seconds;
    } rest;
} Tab;

static inline Nanos time_of_epoch(Nanos since_1970) {
    return since_1970 - read_clock(CLOCK_REALTIME) + monotonic_time();
}

typedef void TabListener(Tab *tab, const char *session, const json_t *params);

/* requests.c: answers the page's requests for files, and refuses hosts that are not allowed. */
json_t *requests_interception(const Tab *tab); /* for Fetch.enable */
bool requests_allow(const Tab *tab, const char *url);
TabListener requests_on_paused, requests_on_challenge, requests_on_sent, requests_on_over;

/* site.c: the target's folder, as a web server would have it. */
char *site_address(const Target *target);
bool site_has_origin_of(const Target *target, const char *url);
/* The file's path, or NULL for another origin's URL. */
char *site_path(const Target *target, const char *url);
GString *site_read(const Target *target, const char *path, GError **error);
/* The body of the answer. It keeps scripts and pages as sources. */
GString *site_answer(Tab *tab, const char *url, const char *resource_type, const char **media_type,
                     GError **error);

/* sources.c: the text of scripts and documents, and their maps. */
void sources_add(Tab *tab, const char *url, const GString *text, const char *map,
                 const char *map_url);
/* After the run, since it downloads the maps. */
void sources_hand_over(Tab *tab);

/* messages.c: the console, errors and warnings. */
TabListener messages_on_console, messages_on_exception, messages_on_log;
void messages_warn(Tab *tab, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* inputs.c: sends what is due, and returns when more will be. */
Nanos inputs_send_due(Tab *tab);
void inputs_locate(Tab *tab);

/* rest.c: tells when a page has nothing left to do. */
void rest_prepare(Tab *tab, const char *session, bool is_worker);
bool rest_is_reached(Tab *tab);
/* For how long the page has left a question unanswered. */
Nanos rest_silence(const Tab *tab);
