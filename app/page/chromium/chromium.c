/* The course of a run: opening a tab, following it to its end, and collecting the trace. */
#include "app/page/chromium/chromium.h"

#include "app/page/chromium/tab.h"
#include "app/page/interrupt.h"
#include "app/page/network/address.h"
#include "app/terminal/exit_status.h"
#include "engine/base/error.h"
#include "engine/base/words.h"

#include <string.h>

#define HANG_LIMIT (30 * SECOND)
#define BUSY_PATIENCE SECOND
#define INTERRUPTED_PATIENCE (15 * SECOND)
#define NEARLY_FULL 0.9
enum { TRACE_BUFFER_KB = 256 << 10, JPEG_QUALITY = 80, FIRST_HTTP_ERROR = 400 };
static const Size USUAL_VIEWPORT = {800, 600};

static void end_run(Tab *tab, EndReason reason, const char *last_words) {
    if (tab->end != NEVER)
        return;
    tab->end = monotonic_time();
    tab->reason = reason;
    tab->last_words = g_strdup(last_words);
}

static Nanos timestamp_of(const json_t *params) {
    return (Nanos)(number_in(params, "timestamp") * SECOND);
}

static void on_lifecycle(Tab *tab, G_GNUC_UNUSED const char *session, const json_t *params) {
    Nanos time = timestamp_of(params);
    if (time < tab->navigated || !g_str_equal(text_in(params, "frameId"), tab->frame))
        return;
    if (g_str_equal(text_in(params, "name"), "init"))
        tab->start = MIN(tab->start, time);
    if (g_str_equal(text_in(params, "name"), "load") && tab->loaded == NEVER) {
        tab->loaded = time;
        inputs_locate(tab);
    }
}

static void on_response(Tab *tab, G_GNUC_UNUSED const char *session, const json_t *params) {
    int status = (int)number_in(json_object_get(params, "response"), "status");
    if (status >= FIRST_HTTP_ERROR && tab->loaded == NEVER && !tab->failure &&
        g_str_equal(text_in(params, "type"), "Document") &&
        g_str_equal(text_in(params, "frameId"), tab->frame))
        tab->failure = g_strdup_printf("the server answered with status %d", status);
}

static void on_navigated(void *context, const json_t *result, G_GNUC_UNUSED const json_t *note) {
    Tab *tab = context;
    const char *failure = result ? text_in(result, "errorText") : "Chromium refuses that URL";
    tab->start = MIN(tab->start, monotonic_time());
    if (json_is_true(json_object_get(result, "isDownload")))
        failure = "it is a download, not a page";
    if (*failure && !tab->failure)
        tab->failure = g_strconcat(
            failure, strstr(failure, "CONNECTION_REFUSED") ? ". Is its server running?" : "", NULL);
}

static void watch_target(Tab *tab, const char *session) {
    devtools_send(tab->devtools, session, "Runtime.enable", NULL);
    devtools_send(tab->devtools, session, "Target.setAutoAttach",
                  json_pack("{sb sb sb s[{ss}]}", "autoAttach", true, "waitForDebuggerOnStart",
                            true, "flatten", true, "filter", "type", "worker"));
}

static void on_attached(Tab *tab, const char *session, const json_t *params) {
    const char *worker = text_in(params, "sessionId");
    if (!*session)
        return;
    g_ptr_array_add(tab->workers, g_strdup(worker));
    watch_target(tab, worker);
    rest_prepare(tab, worker, true);
    devtools_send(tab->devtools, worker, "Runtime.runIfWaitingForDebugger", NULL);
}

static void on_detached(Tab *tab, G_GNUC_UNUSED const char *session, const json_t *params) {
    const char *gone = text_in(params, "sessionId");
    guint index = 0;
    json_object_del(tab->rest.unanswered, gone);
    if (g_ptr_array_find_with_equal_func(tab->workers, gone, g_str_equal, &index)) {
        g_ptr_array_remove_index(tab->workers, index);
        chromium_import_worker_end(tab->import, monotonic_time(), text_in(params, "targetId"));
    }
    if (g_strcmp0(gone, tab->session) == 0) {
        end_run(tab, END_DONE, NULL);
        tab->is_gone = true;
    }
}

static void on_crash(Tab *tab, const char *session, G_GNUC_UNUSED const json_t *params) {
    if (g_strcmp0(session, tab->session) != 0)
        return;
    end_run(tab, END_CRASHED, "The page crashed in Chromium, or ran out of memory there.");
    tab->is_gone = true;
}

/* With nobody there, they are cancelled, as in the built-in host. */
static void on_dialog(Tab *tab, const char *session, const json_t *params) {
    if (!tab->options->interactive)
        devtools_send(
            tab->devtools, session, "Page.handleJavaScriptDialog",
            json_pack("{sb}", "accept", g_str_equal(text_in(params, "type"), "beforeunload")));
}

static void on_picture(Tab *tab, const char *session, const json_t *params) {
    devtools_send(tab->devtools, session, "Page.screencastFrameAck",
                  json_pack("{si}", "sessionId", (int)number_in(params, "sessionId")));
    const json_t *metadata = json_object_get(params, "metadata");
    if (tab->end != NEVER)
        return;
    tab->viewport = (Size){(float)number_in(metadata, "deviceWidth"),
                           (float)number_in(metadata, "deviceHeight")};
    chromium_import_screenshot(tab->import, time_of_epoch(timestamp_of(metadata)),
                               text_in(params, "data"));
}

static void on_buffer_usage(Tab *tab, G_GNUC_UNUSED const char *session, const json_t *params) {
    if (number_in(params, "percentFull") > NEARLY_FULL)
        end_run(tab, END_LIMIT, "Chromium's trace is full, so the run ends here.");
}

static void on_trace_complete(Tab *tab, G_GNUC_UNUSED const char *session, const json_t *params) {
    g_free(tab->trace_stream);
    tab->trace_stream = g_strdup(text_in(params, "stream"));
    if (json_is_true(json_object_get(params, "dataLossOccurred")))
        messages_warn(tab, "Chromium has lost part of its trace, so the figures may be too low.");
}

static void on_event(void *tab, const char *session, const char *method, const json_t *params) {
    static const struct {
        const char *method;
        TabListener *listener;
    } listeners[] = {
        {"Fetch.authRequired", requests_on_challenge},
        {"Fetch.requestPaused", requests_on_paused},
        {"Inspector.targetCrashed", on_crash},
        {"Log.entryAdded", messages_on_log},
        {"Network.loadingFailed", requests_on_over},
        {"Network.loadingFinished", requests_on_over},
        {"Network.requestWillBeSent", requests_on_sent},
        {"Network.responseReceived", on_response},
        {"Page.javascriptDialogOpening", on_dialog},
        {"Page.lifecycleEvent", on_lifecycle},
        {"Page.screencastFrame", on_picture},
        {"Runtime.consoleAPICalled", messages_on_console},
        {"Runtime.exceptionThrown", messages_on_exception},
        {"Target.attachedToTarget", on_attached},
        {"Target.detachedFromTarget", on_detached},
        {"Tracing.bufferUsage", on_buffer_usage},
        {"Tracing.tracingComplete", on_trace_complete},
    };
    if (((Tab *)tab)->is_overtime &&
        (g_str_has_prefix(method, "Runtime.") || g_str_has_prefix(method, "Log.")))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(listeners); i++)
        if (g_str_equal(method, listeners[i].method))
            listeners[i].listener(tab, session, params);
}

static bool order(Tab *tab, const char *session, const char *method, json_t *params,
                  GError **error) {
    g_autoptr(json_t) result =
        devtools_call(tab->devtools, session, method, params, DEVTOOLS_PATIENCE, error);
    return result != NULL;
}

/* A file has no address, so it counts as a public site, which must ask before it reaches this
   machine. --allow-net has answered that. Each version of Chromium knows only some of the names. */
static void allow_local_network(Tab *tab) {
    static const char *const names[] = {"local-network-access", "local-network",
                                        "loopback-network"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        devtools_send(tab->devtools, NULL, "Browser.setPermission",
                      json_pack("{s{ss} ss ss}", "permission", "name", names[i], "setting",
                                "granted", "origin", SITE_ORIGIN));
}

static bool prepare_tab(Tab *tab, GError **error) {
    const PageOptions *options = tab->options;
    DevTools *devtools = tab->devtools;
    const char *session = tab->session;
    devtools_send(devtools, NULL, "Browser.setDownloadBehavior",
                  json_pack("{ss}", "behavior", "deny"));
    if (tab->allowed_hosts && !options->target->url)
        allow_local_network(tab);
    static const char *const enablers[] = {"Inspector.enable", "Log.enable", "Network.enable",
                                           "Page.enable"};
    for (size_t i = 0; i < G_N_ELEMENTS(enablers); i++)
        devtools_send(devtools, session, enablers[i], NULL);
    watch_target(tab, session);
    rest_prepare(tab, session, false);
    /* A user's window has the size that they give it. */
    if (!options->interactive || options->width > 0)
        devtools_send(devtools, session, "Emulation.setDeviceMetricsOverride",
                      json_pack("{si si si sb}", "width", (int)tab->viewport.width, "height",
                                (int)tab->viewport.height, "deviceScaleFactor", 1, "mobile",
                                false));
    if (options->chromium.takes_pictures)
        devtools_send(devtools, session, "Page.startScreencast",
                      json_pack("{ss si}", "format", "jpeg", "quality", JPEG_QUALITY));
    return (options->chromium.cpu_slowdown <= 1 ||
            order(tab, session, "Emulation.setCPUThrottlingRate",
                  json_pack("{sf}", "rate", options->chromium.cpu_slowdown), error)) &&
           order(tab, NULL, "Fetch.enable", requests_interception(tab), error) &&
           order(tab, session, "Page.setLifecycleEventsEnabled", json_pack("{sb}", "enabled", true),
                 error);
}

/* In the browser's session, since a tab's trace would be lost with the tab. */
static bool start_tracing(Tab *tab, GError **error) {
    g_auto(GStrv) names = g_strsplit(CHROMIUM_CATEGORIES, ",", -1);
    json_t *categories = json_array();
    for (char **name = names; *name; name++)
        json_array_append_new(categories, json_string(*name));
    return order(tab, NULL, "Tracing.start",
                 json_pack("{ss si s{si so s[s]}}", "transferMode", "ReturnAsStream",
                           "bufferUsageReportingInterval", 1000, "traceConfig",
                           "traceBufferSizeInKb", TRACE_BUFFER_KB, "includedCategories", categories,
                           "excludedCategories", "*"),
                 error);
}

static Nanos deadline_of(const Tab *tab) {
    return tab->options->run_for && tab->start != NEVER ? tab->start + tab->options->run_for
                                                        : NEVER;
}

static void check_for_end(Tab *tab) {
    Nanos now = monotonic_time();
    if (interrupt_pending()) {
        end_run(tab, END_STOPPED, NULL);
    } else if (devtools_is_closed(tab->devtools)) {
        end_run(tab, END_CRASHED, NULL);
    } else if (tab->start == NEVER) {
        if (now - tab->navigated > HANG_LIMIT)
            tab->failure = g_strdup_printf("no answer came in %s", duration_words(HANG_LIMIT).text);
    } else if (now >= deadline_of(tab)) {
        end_run(tab, END_TIME, NULL);
        tab->end = MIN(tab->end, deadline_of(tab));
    } else if (rest_is_reached(tab)) {
        end_run(tab, END_DONE, NULL);
    } else if (!tab->options->run_for && rest_silence(tab) > HANG_LIMIT) {
        g_autofree char *words = g_strdup_printf(
            "The page hangs: it has not responded for %s. --for MS sets another time.",
            duration_words(HANG_LIMIT).text);
        end_run(tab, END_LIMIT, words);
    }
}

static bool follow(Tab *tab, GError **error) {
    const Target *target = tab->options->target;
    g_autofree char *url = target->url ? g_strdup(target->url) : site_address(target);
    tab->navigated = monotonic_time();
    devtools_ask(tab->devtools, tab->session, "Page.navigate", json_pack("{ss}", "url", url),
                 on_navigated, NULL);
    while (tab->end == NEVER && !tab->failure) {
        Nanos next_input = inputs_send_due(tab);
        devtools_receive(tab->devtools, MIN(next_input, deadline_of(tab)));
        check_for_end(tab);
    }
    if (tab->failure)
        error_set(error, "%s did not load: %s", target->name, tab->failure);
    tab->start = MIN(tab->start, tab->end);
    return !tab->failure;
}

static void warn_of_what_is_undone(Tab *tab) {
    bool has_unsent = tab->input.next < tab->options->input_count;
    if (tab->reason == END_TIME && tab->loaded == NEVER)
        messages_warn(tab, "The page had not finished loading when the run ended%s.",
                      has_unsent ? ", so no input was sent" : "");
    else if (tab->reason == END_TIME && tab->input.asked_at)
        messages_warn(tab, "Cannot click %s: the page was busy until the run ended.",
                      tab->options->inputs[tab->input.next].event.text);
}

/* A task is written to the trace only when it ends, and so are the page's last messages. */
static void end_last_task(Tab *tab) {
    for (int tries = 0; tries < 3 && !tab->is_gone; tries++) {
        g_autoptr(json_t) answer =
            devtools_call(tab->devtools, tab->session, "Runtime.evaluate",
                          json_pack("{ss}", "expression", "0"), BUSY_PATIENCE, NULL);
        if (answer || devtools_is_closed(tab->devtools))
            return;
        if (tries == 0 && tab->reason == END_TIME && !tab->is_overtime)
            messages_warn(tab, "The page was not responding when the run ended.");
        devtools_send(tab->devtools, tab->session, "Runtime.terminateExecution", NULL);
    }
}

/* Chromium times an input only once it hears that the frame after it was shown, which takes it two
   frames more. */
static void await_frame(Tab *tab) {
    static const char frames[] =
        "(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame); })()";
    if (tab->is_gone || tab->reason == END_DONE || !(tab->input.next || tab->options->interactive))
        return;
    tab->is_overtime = true;
    json_decref(devtools_call(tab->devtools, tab->session, "Runtime.evaluate",
                              json_pack("{ss sb}", "expression", frames, "awaitPromise", true),
                              BUSY_PATIENCE, NULL));
    end_last_task(tab);
}

static bool feed(void *import, const char *bytes, size_t size, GError **error) {
    return chromium_import_feed(import, bytes, size, error);
}

static bool collect(Tab *tab, GError **error) {
    devtools_set_grace(tab->devtools, INTERRUPTED_PATIENCE);
    warn_of_what_is_undone(tab);
    end_last_task(tab);
    await_frame(tab);
    if (!order(tab, NULL, "Tracing.end", NULL, error))
        return false;
    /* So that a busy page does not compete with what follows. */
    devtools_send(tab->devtools, NULL, "Target.closeTarget",
                  json_pack("{ss}", "targetId", tab->frame));
    Nanos deadline = monotonic_time() + DEVTOOLS_PATIENCE;
    while (!tab->trace_stream && !devtools_is_closed(tab->devtools) && monotonic_time() < deadline)
        devtools_receive(tab->devtools, deadline);
    if (!tab->trace_stream) {
        error_set(error, "Chromium has not handed over its trace");
        return false;
    }
    if (!devtools_read_stream(tab->devtools, NULL, tab->trace_stream, feed, tab->import, error))
        return false;
    sources_hand_over(tab);
    return true;
}

static void pass_on_all_but_console(void *context, const Record *record, const void *data) {
    const RecordSink *observer = &((Tab *)context)->options->observer;
    if (observer->write && record->type != RECORD_CONSOLE)
        observer->write(observer->context, record, data);
}

static Trace *make_trace(Tab *tab, GError **error) {
    const Target *target = tab->options->target;
    bool was_stopped = tab->reason == END_LIMIT || tab->reason == END_CRASHED;
    int status = tab->saw_uncaught ? EXIT_UNCAUGHT : EXIT_DONE;
    ChromiumRun run = {
        .info = {.run = {.time_limit = tab->options->run_for,
                         .steps_into_packages = tab->options->run.steps_into_packages},
                 .target = target->name,
                 .title = target->lesson ? target->lesson->title : NULL,
                 .label = target->label},
        .frame = tab->frame,
        .start = tab->start,
        .end = tab->end,
        .loaded = tab->loaded == NEVER ? 0 : tab->loaded,
        .width = tab->viewport.width,
        .height = tab->viewport.height,
        .ending = {tab->reason, was_stopped ? EXIT_PAGE_STOPPED : status,
                   tab->last_words ? tab->last_words : ""},
        .observer = {pass_on_all_but_console, tab},
    };
    Trace *trace = chromium_import_finish(tab->import, &run, error);
    if (!trace)
        g_prefix_error(error, "Chromium's trace of %s cannot be used: ", target->name);
    return trace;
}

/* A file reaches what it would in the built-in host. A site reaches any host, unless some are
   named, and then those and its own. */
static char *hosts_allowed_to(const PageOptions *options) {
    const char *named = options->allowed_hosts;
    if (!options->target->url)
        return g_strdup(named);
    if (!named || !*named)
        return g_strdup("");
    Address address = {0};
    g_free(address_of_url(options->target->url, &address, NULL));
    g_autofree char *own = address_entry(&address);
    return g_strconcat(named, ",", own, NULL);
}

static void explain_quitting(const Tab *tab, GError **error) {
    g_autofree char *complaint = browser_complaint(tab->browser);
    g_clear_error(error);
    if (tab->session)
        error_set(error, "Chromium crashed or was killed, and its trace is lost.");
    else
        error_set(error, "%s quit as it started%s%s", tab->browser->program,
                  *complaint ? ": " : ". Is it Chromium or Chrome?", complaint);
}

static bool drive(Tab *tab, GError **error) {
    tab->browser = browser_start(&(BrowserOptions){.is_shown = tab->options->chromium.is_shown,
                                                   .allowed_hosts = tab->allowed_hosts},
                                 error);
    if (!tab->browser)
        return false;
    tab->devtools = devtools_new(tab->browser->socket, on_event, tab);
    bool is_well = devtools_open_tab(tab->devtools, false, &tab->frame, &tab->session, error) &&
                   prepare_tab(tab, error) && start_tracing(tab, error) && follow(tab, error) &&
                   collect(tab, error);
    if (!is_well && devtools_is_closed(tab->devtools))
        explain_quitting(tab, error);
    devtools_free(tab->devtools);
    browser_free(tab->browser);
    return is_well;
}

static void tab_clear(Tab *tab) {
    chromium_import_free(tab->import);
    g_ptr_array_unref(tab->workers);
    json_decref(tab->sources);
    json_decref(tab->downloading);
    json_decref(tab->input.places);
    json_decref(tab->rest.unanswered);
    g_free(tab->allowed_hosts);
    g_free(tab->session);
    g_free(tab->frame);
    g_free(tab->last_words);
    g_free(tab->failure);
    g_free(tab->trace_stream);
    g_free(tab->challenged);
}

Trace *chromium_run(const PageOptions *options, GError **error) {
    Tab tab = {
        .options = options,
        .allowed_hosts = hosts_allowed_to(options),
        .import = chromium_import_new(),
        .viewport = options->width > 0 ? (Size){options->width, options->height} : USUAL_VIEWPORT,
        .navigated = NEVER,
        .start = NEVER,
        .loaded = NEVER,
        .end = NEVER,
        .workers = g_ptr_array_new_with_free_func(g_free),
        .sources = json_object(),
        .downloading = json_object(),
        .rest.unanswered = json_object(),
    };
    Trace *trace = drive(&tab, error) ? make_trace(&tab, error) : NULL;
    tab_clear(&tab);
    return trace;
}
