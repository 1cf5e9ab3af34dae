#include "engine/web/input.h"

#include "engine/record/scripted_marks.h"
#include "engine/web/dom/bindings.h"

typedef struct {
    Inputs *inputs;
    JobId id;
    Nanos sent;
    InputEvent event;
} Input;

static void dispatch(Inputs *inputs, InputEvent *event, JobId id, Nanos sent) {
    if (!web_document_aim(inputs->document, event))
        return;
    recorder_write(host_recorder(inputs->scope->host),
                   (Record){.type = RECORD_INPUT, .id = id, .sent_at = sent, .size = sizeof *event},
                   event);
    web_document_dispatch(inputs->document, event);
}

static void flush(Inputs *inputs, MergedInput *merged) {
    if (!merged->is_waiting)
        return;
    merged->is_waiting = false;
    dispatch(inputs, &merged->event, 0, merged->sent);
}

/* NULL if it has left the document. */
static DomNode *find_scroller(const DomDocument *dom, uint64_t id) {
    DomNode *node = id ? dom->root : dom_document_element(dom);
    while (id && node && node->id != id)
        node = dom_following(node, dom->root);
    return node;
}

/* Catches up with the scrolling that is already on the screen. */
static void take_scrolls(Inputs *inputs) {
    Host *host = inputs->scope->host;
    inputs->taken_turn = MAX(inputs->taken_turn, inputs->wheel_turn);
    recorder_write(
        host_recorder(host),
        (Record){.type = RECORD_SCROLL, .kind = SCROLL_TAKEN, .count = inputs->taken_turn}, NULL);
    inputs->wheel_turn = 0;
    host_require(host, "engine/web/js/dom/wheel.js");
    for (guint i = 0; i < inputs->scrolls->len; i++) {
        const WheelRoute *scroll = &g_array_index(inputs->scrolls, WheelRoute, i);
        DomNode *node = find_scroller(inputs->document->dom, scroll->node);
        if (!node)
            continue;
        VmValue args[] = {wrap_node(inputs->document, node), vm_number(scroll->by_x),
                          vm_number(scroll->by_y)};
        host_call_hook(host, "takeScroll", args, G_N_ELEMENTS(args));
    }
    g_array_set_size(inputs->scrolls, 0);
}

void inputs_flush_merged(Inputs *inputs) {
    flush(inputs, &inputs->merged[INPUT_RESIZE]);
    if (inputs->wheel_turn)
        take_scrolls(inputs);
    flush(inputs, &inputs->passive_wheel);
    flush(inputs, &inputs->merged[INPUT_WHEEL]);
    flush(inputs, &inputs->merged[INPUT_MOUSE_MOVE]);
}

static void add_scroll(GArray *scrolls, WheelRoute route) {
    for (guint i = 0; i < scrolls->len; i++) {
        WheelRoute *scroll = &g_array_index(scrolls, WheelRoute, i);
        if (scroll->node == route.node) {
            scroll->by_x += route.by_x;
            scroll->by_y += route.by_y;
            return;
        }
    }
    g_array_append_val(scrolls, route);
}

static void merge(Inputs *inputs, InputEvent event, Nanos sent) {
    MergedInput *merged =
        event.wheel.is_passive ? &inputs->passive_wheel : &inputs->merged[event.type];
    inputs->wheel_turn = MAX(inputs->wheel_turn, event.wheel.turn);
    if (event.wheel.by_x != 0 || event.wheel.by_y != 0)
        add_scroll(inputs->scrolls, event.wheel);
    if (merged->is_waiting) {
        event.delta_x += merged->event.delta_x;
        event.delta_y += merged->event.delta_y;
    }
    *merged = (MergedInput){event, merged->is_waiting ? merged->sent : sent, true};
    browser_loop_request_frame(inputs->scope->loop);
}

static bool is_over_blocking_listener(WebDocument *document, const InputEvent *event) {
    const DomNode *node = render_hit_test(document->render, event->x, event->y);
    while (node && !node->blocks_wheel)
        node = node->parent;
    return node != NULL;
}

/* The app has scrolled the last commit for it, unless a listener may cancel it. */
static void catch_up_with_scripted_scroll(Inputs *inputs, InputEvent *event) {
    WebDocument *document = inputs->document;
    event->x = document->options.width / 2;
    event->y = document->options.height / 2;
    event->wheel.is_passive = !is_over_blocking_listener(document, event);
    inputs->wheel_turn = event->wheel.turn;
    take_scrolls(inputs);
    VmValue args[] = {vm_number(event->x), vm_number(event->y), vm_number(event->delta_y)};
    if (event->wheel.is_passive)
        host_call_hook(inputs->scope->host, "scrollAt", args, G_N_ELEMENTS(args));
}

/* A gate whose typing goes nowhere would pass in silence. */
static void warn_if_text_is_lost(Inputs *inputs, const InputEvent *event) {
    if (event->type != INPUT_TEXT || !g_str_equal(event->code, MARK_TYPED) ||
        inputs->document->dom->focused || inputs->has_lost_text)
        return;
    inputs->has_lost_text = true;
    host_warn(inputs->scope->host, "Nothing has the focus, so the typing goes to the body. Click a "
                                   "field first, or give it autofocus.");
}

static void run_input(void *context, G_GNUC_UNUSED uint64_t data) {
    Input *input = context;
    Inputs *inputs = input->inputs;
    inputs->handled++;
    inputs_flush_merged(inputs);
    if (is_scripted_scroll(&input->event))
        catch_up_with_scripted_scroll(inputs, &input->event);
    warn_if_text_is_lost(inputs, &input->event);
    dispatch(inputs, &input->event, recorder_running_task(host_recorder(inputs->scope->host)),
             input->sent);
}

static void free_input(void *context, G_GNUC_UNUSED uint64_t data) {
    g_free(context);
}

static void name_input(void *context, G_GNUC_UNUSED uint64_t data, char name[JOB_NAME_SIZE]) {
    g_strlcpy(name, input_name(((Input *)context)->event.type), JOB_NAME_SIZE);
}

static void queue_input(const Input *input, Nanos due) {
    static const CallbackType type = {run_input, free_input, .name = name_input};
    Job job = {{&type, g_memdup2(input, sizeof *input), 0}, .id = input->id, .kind = JOB_INPUT};
    browser_loop_queue_task(input->inputs->scope->loop, job, RANK_INPUT, due);
}

static void receive(void *context, G_GNUC_UNUSED uint64_t data) {
    const Input *input = context;
    if (input_is_continuous(input->event.type))
        merge(input->inputs, input->event, input->sent);
    else
        queue_input(input, 0);
}

void inputs_send(Inputs *inputs, JobId id, Nanos sent, const InputEvent *event) {
    static const CallbackType type = {receive, free_input, .name = NULL};
    Input input = {inputs, id, sent, *event};
    inputs->sent += !input_is_continuous(event->type);
    loop_post(host_loop(inputs->scope->host),
              (Callback){&type, g_memdup2(&input, sizeof input), 0});
}

void inputs_play_script(Inputs *inputs) {
    Host *host = inputs->scope->host;
    const EngineOptions *options = &host_run(host)->options;
    inputs->script_start = loop_now(host_loop(host));
    for (size_t i = 0; i < options->input_count; i++) {
        Nanos due = inputs->script_start + options->inputs[i].time;
        queue_input(&(Input){inputs, 0, due, options->inputs[i].event}, due);
    }
}

/* Counts, and leaves the loop's queues alone: asking must not change the order of tasks. */
static void is_input_pending(VmCall *call, void *context) {
    const Inputs *inputs = context;
    Host *host = inputs->scope->host;
    const EngineOptions *options = &host_run(host)->options;
    Nanos elapsed = loop_now(host_loop(host)) - inputs->script_start;
    size_t arrived = inputs->sent;
    for (size_t i = 0; i < options->input_count; i++)
        arrived += options->inputs[i].time <= elapsed;
    vm_return(call, vm_bool(arrived > inputs->handled));
}

static void set_blocks_wheel(VmCall *call, void *context) {
    const Inputs *inputs = context;
    if (render_set_blocks_wheel(inputs->document->render, arg_node(call, 0), vm_arg_bool(call, 1)))
        browser_loop_request_frame(inputs->scope->loop);
}

void inputs_finish(Inputs *inputs) {
    g_array_unref(inputs->scrolls);
}

void inputs_set_document(Inputs *inputs, WebDocument *document) {
    static const VmFunction natives[] = {{"isInputPending", is_input_pending},
                                         {"domSetBlocksWheel", set_blocks_wheel}};
    inputs->document = document;
    g_array_set_size(inputs->scrolls, 0);
    vm_define(host_vm(inputs->scope->host), natives, G_N_ELEMENTS(natives), inputs);
}

void inputs_start(Inputs *inputs, Scope *scope, WebDocument *document) {
    *inputs = (Inputs){.scope = scope,
                       .scrolls = g_array_new(false, false, sizeof(WheelRoute)),
                       .script_start = NEVER};
    inputs_set_document(inputs, document);
}
