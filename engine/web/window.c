#include "engine/web/window.h"

#include "engine/base/source_kind.h"
#include "engine/render/text.h"
#include "engine/vm/runtime.h"
#include "engine/web/dialogs.h"
#include "engine/web/frame_timing.h"
#include "engine/web/input.h"
#include "engine/web/render_step.h"
#include "engine/web/worker.h"

typedef struct {
    Scope scope;
    WebDocument *document;
    Inputs inputs;
    RenderStep render_step;
    FrameTiming *timing;
    Dialogs *dialogs;
    char *kept; /* by the page before a reload, for the one after it */
    bool has_loaded, must_reload;
} GlobalWindow;

static MainKind main_kind(Vm *vm, const Source *main) {
    if (name_is_html(main->path))
        return MAIN_HTML;
    const SourceKind *language = source_kind_of(main->path);
    /* As in TypeScript, a file is a module if it imports or exports. */
    bool is_module = (language && language->is_module) ||
                     (name_needs_translation(main->path) && !vm_parses_as_script(vm, main->code));
    return is_module ? MAIN_MODULE : MAIN_SCRIPT;
}

static void request_frame(void *context) {
    browser_loop_request_frame(((GlobalWindow *)context)->scope.loop);
}

static void loaded(void *context) {
    GlobalWindow *window = context;
    if (window->has_loaded)
        return;
    window->has_loaded = true;
    recorder_write(host_recorder(window->scope.host), (Record){.type = RECORD_LOADED}, NULL);
    inputs_play_script(&window->inputs);
}

static void *load_fonts(G_GNUC_UNUSED void *context) {
    text_warm_up();
    return NULL;
}

static void prepare(void) {
    g_thread_unref(g_thread_new("fonts", load_fonts, NULL));
}

static void load(void *context, G_GNUC_UNUSED uint64_t data) {
    GlobalWindow *window = context;
    Host *host = window->scope.host;
    const Source *main = run_source(host_run(host), 1);
    web_document_load(window->document, main_kind(host_vm(host), main), main->path, main->code);
}

static void name_load(void *context, G_GNUC_UNUSED uint64_t data, char name[JOB_NAME_SIZE]) {
    g_strlcpy(name, run_source(host_run(((GlobalWindow *)context)->scope.host), 1)->name,
              JOB_NAME_SIZE);
}

static void queue_load(GlobalWindow *window, Rank rank) {
    static const CallbackType type = {load, NULL, .name = name_load};
    browser_loop_queue_task(window->scope.loop,
                            (Job){{&type, window, 0}, .site = {1, 1}, .kind = JOB_SCRIPT}, rank, 0);
}

static void ask_for_reload(VmCall *call, void *context) {
    GlobalWindow *window = context;
    g_free(window->kept);
    window->kept = g_strdup(vm_arg_string(call, 0, NULL));
    window->must_reload = true;
    /* No frame and no input may come between, and find an empty document. */
    queue_load(window, RANK_INPUT);
}

static void kept_over_reload(VmCall *call, void *context) {
    vm_return(call, vm_string(((GlobalWindow *)context)->kept));
}

/* Fills a new VM. What this makes lasts until a reload. */
static void open_page(GlobalWindow *window, float width, float height) {
    static const VmFunction natives[] = {{"reload", ask_for_reload},
                                         {"keptOverReload", kept_over_reload}};
    Host *host = window->scope.host;
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), window);
    dialogs_define_natives(window->dialogs);
    render_step_start(&window->render_step, &window->scope, &window->inputs);
    window->timing = frame_timing_new(host);
    host_require(host, "engine/web/js/window.js");
    host_call_hook(host, "startWindow", (VmValue[]){vm_string(host_run(host)->options.path)}, 1);
    window->document = web_document_new(&(WebDocumentOptions){.host = host,
                                                              .width = width,
                                                              .height = height,
                                                              .request_frame = request_frame,
                                                              .loaded = loaded,
                                                              .context = window});
    render_step_set_document(&window->render_step, window->document);
}

static void reload(GlobalWindow *window) {
    const WebDocumentOptions old = *web_document_options(window->document);
    window->must_reload = false;
    frame_timing_free(window->timing);
    scope_start_afresh(&window->scope);
    web_document_free(window->document);
    open_page(window, old.width, old.height);
    inputs_set_document(&window->inputs, window->document);
}

static void *create(Host *host) {
    const EngineOptions *options = &host_run(host)->options;
    GlobalWindow *window = g_new0(GlobalWindow, 1);
    scope_start(&window->scope, host,
                render_step_loop_options(&window->render_step, options->run.vsync != VSYNC_GRID));
    window->dialogs = dialogs_new(host);
    open_page(window, options->width, options->height);
    inputs_start(&window->inputs, &window->scope, window->document);
    /* Otherwise the first frame would wait for the fonts, on the page's clock. */
    text_warm_up();
    return window;
}

static int run(void *self) {
    GlobalWindow *window = self;
    queue_load(window, RANK_NORMAL);
    while (browser_loop_turn(window->scope.loop)) {
        frame_timing_report(window->timing);
        if (window->must_reload)
            reload(window);
    }
    return host_run(window->scope.host)->uncaught > 0;
}

static void free_window(void *self) {
    GlobalWindow *window = self;
    frame_timing_free(window->timing);
    scope_finish(&window->scope);
    inputs_finish(&window->inputs);
    web_document_free(window->document);
    dialogs_free(window->dialogs);
    g_free(window->kept);
    g_free(window);
}

static void offer_frame(void *self, Nanos vsync, double hz) {
    const Scope *scope = &((GlobalWindow *)self)->scope;
    browser_loop_offer_frame(scope->loop, vsync, hz);
    workers_offer_frame(host_run(scope->host), vsync, hz);
}

static void send_input(void *self, JobId id, Nanos sent, const InputEvent *event) {
    inputs_send(&((GlobalWindow *)self)->inputs, id, sent, event);
}

static void answer_dialog(void *self, const char *answer) {
    dialogs_answer(((GlobalWindow *)self)->dialogs, answer);
}

const Environment browser_environment = {create,      run,        free_window,  prepare,
                                         offer_frame, send_input, answer_dialog};
