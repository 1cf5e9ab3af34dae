#include "engine/web/input.h"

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

void inputs_flush_merged(Inputs *inputs) {
    for (int type = INPUT_RESIZE; type >= 0; type--) {
        MergedInput *merged = &inputs->merged[type];
        if (!merged->is_waiting)
            continue;
        merged->is_waiting = false;
        dispatch(inputs, &merged->event, 0, merged->sent);
    }
}

static void merge(Inputs *inputs, InputEvent event, Nanos sent) {
    MergedInput *merged = &inputs->merged[event.type];
    if (merged->is_waiting) {
        event.delta_x += merged->event.delta_x;
        event.delta_y += merged->event.delta_y;
    }
    *merged = (MergedInput){event, merged->is_waiting ? merged->sent : sent, true};
    browser_loop_request_frame(inputs->scope->loop);
}

static void run_input(void *context, G_GNUC_UNUSED uint64_t data) {
    Input *input = context;
    Inputs *inputs = input->inputs;
    inputs->handled++;
    inputs_flush_merged(inputs);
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
    static const CallbackType type = {run_input, free_input, name_input};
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
    static const CallbackType type = {receive, free_input, NULL};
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

void inputs_start(Inputs *inputs, Scope *scope, WebDocument *document) {
    static const VmFunction natives[] = {{"isInputPending", is_input_pending}};
    *inputs = (Inputs){.scope = scope, .document = document, .script_start = NEVER};
    vm_define(host_vm(scope->host), natives, G_N_ELEMENTS(natives), inputs);
}
