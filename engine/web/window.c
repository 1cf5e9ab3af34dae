#include "engine/web/window.h"

#include "engine/render/text.h"
#include "engine/web/dialogs.h"
#include "engine/web/input.h"

typedef struct {
    Scope scope;
    WebDocument *document;
    Inputs inputs;
    Dialogs *dialogs;
} GlobalWindow;

static MainKind main_kind(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower, ".html") || g_str_has_suffix(lower, ".htm"))
        return MAIN_HTML;
    return g_str_has_suffix(lower, ".mjs") ? MAIN_MODULE : MAIN_SCRIPT;
}

static void run_resize_steps(void *context) {
    inputs_flush_merged(&((GlobalWindow *)context)->inputs);
}

static void run_scroll_steps(void *context) {
    web_document_fire_scroll_events(((GlobalWindow *)context)->document);
}

static void update_style_and_layout(void *context) {
    web_document_update_layout(((GlobalWindow *)context)->document);
}

static void paint(void *context) {
    web_document_paint(((GlobalWindow *)context)->document);
}

static void long_task(void *context, Nanos start, Nanos duration) {
    VmValue args[] = {vm_number(nanos_to_ms(start)), vm_number(nanos_to_ms(duration))};
    host_call_hook(((GlobalWindow *)context)->scope.host, "longTask", args, G_N_ELEMENTS(args));
}

static void request_frame(void *context) {
    browser_loop_request_frame(((GlobalWindow *)context)->scope.loop);
}

static void loaded(void *context) {
    GlobalWindow *window = context;
    recorder_write(host_recorder(window->scope.host), (Record){.type = RECORD_LOADED}, NULL);
    inputs_play_script(&window->inputs);
}

static void *load_fonts(G_GNUC_UNUSED void *context) {
    text_warm_up();
    return NULL;
}

static void *create(Host *host) {
    const EngineOptions *options = &host_run(host)->options;
    GlobalWindow *window = g_new0(GlobalWindow, 1);
    GThread *font_loader = g_thread_new("fonts", load_fonts, NULL);
    scope_start(&window->scope, host,
                (BrowserLoopOptions){.vsyncs_are_offered = options->run.vsync != VSYNC_GRID,
                                     .run_resize_steps = run_resize_steps,
                                     .run_scroll_steps = run_scroll_steps,
                                     .update_style_and_layout = update_style_and_layout,
                                     .paint = paint,
                                     .long_task = long_task,
                                     .context = window});
    window->dialogs = dialogs_new(host);
    host_require(host, "engine/web/js/window.js");
    host_call_hook(host, "startWindow", (VmValue[]){vm_string(options->path)}, 1);
    window->document = web_document_new(&(WebDocumentOptions){.host = host,
                                                              .width = options->width,
                                                              .height = options->height,
                                                              .request_frame = request_frame,
                                                              .loaded = loaded,
                                                              .context = window});
    inputs_start(&window->inputs, &window->scope, window->document);
    /* Otherwise the first frame would wait for the fonts, on the page's clock. */
    g_thread_join(font_loader);
    return window;
}

static void load(void *context, G_GNUC_UNUSED uint64_t data) {
    GlobalWindow *window = context;
    const EngineOptions *options = &host_run(window->scope.host)->options;
    web_document_load(window->document, main_kind(options->path), options->path, options->text);
}

static void name_load(void *context, G_GNUC_UNUSED uint64_t data, char name[JOB_NAME_SIZE]) {
    g_strlcpy(name, run_source(host_run(((GlobalWindow *)context)->scope.host), 1)->name,
              JOB_NAME_SIZE);
}

static int run(void *self) {
    static const CallbackType type = {load, NULL, name_load};
    GlobalWindow *window = self;
    BrowserLoop *loop = window->scope.loop;
    browser_loop_queue_task(loop, (Job){{&type, window, 0}, .site = {1, 1}, .kind = JOB_SCRIPT},
                            RANK_NORMAL, 0);
    while (browser_loop_turn(loop))
        continue;
    return host_run(window->scope.host)->uncaught > 0;
}

static void free_window(void *self) {
    GlobalWindow *window = self;
    scope_finish(&window->scope);
    web_document_free(window->document);
    dialogs_free(window->dialogs);
    g_free(window);
}

static void offer_frame(void *self, Nanos vsync, double hz) {
    browser_loop_offer_frame(((GlobalWindow *)self)->scope.loop, vsync, hz);
}

static void send_input(void *self, JobId id, Nanos sent, const InputEvent *event) {
    inputs_send(&((GlobalWindow *)self)->inputs, id, sent, event);
}

static void answer_dialog(void *self, const char *answer) {
    dialogs_answer(((GlobalWindow *)self)->dialogs, answer);
}

const Environment browser_environment = {create,      run,        free_window,
                                         offer_frame, send_input, answer_dialog};
