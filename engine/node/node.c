#include "engine/node/node.h"

#include "engine/base/memory.h"
#include "engine/loop/node_loop.h"
#include "engine/node/crypto.h"
#include "engine/node/files.h"
#include "engine/node/http_messages.h"
#include "engine/node/net/net.h"
#include "engine/node/workers.h"
#include "engine/node/zlib.h"
#include "engine/vm/runtime.h"

enum { STATUS_TERMINATED = 1 };

typedef enum { STAGE_MAIN, STAGE_BEFORE_EXIT, STAGE_EXIT, STAGE_LEAVE, STAGE_COUNT } Stage;

struct Node {
    Host *host;
    NodeLoop *loop;
    Net *net;
    VmRef stages[STAGE_COUNT];
    NodeWorkers workers;
    bool is_worker;
    int status;
};

/* A callback's data is the function that it calls, and above that what it is named after. */
static void run_named(void *host, uint64_t data) {
    host_call(host, (VmRef)data, VM_UNDEFINED_VALUE, NULL, 0);
}

static void release_named(void *host, uint64_t data) {
    vm_release(host_vm(host), (VmRef)data);
    vm_release(host_vm(host), (VmRef)(data >> 32));
}

static VmRef shown_value(G_GNUC_UNUSED void *host, uint64_t data) {
    return (VmRef)(data >> 32);
}

static Callback named_callback(Node *node, VmRef function, VmRef shown) {
    static const CallbackType type = {run_named, release_named, .subject = shown_value};
    return (Callback){&type, node->host, (uint64_t)shown << 32 | function};
}

static Callback callback_argument(Node *node, VmCall *call, size_t index) {
    return host_callback(node->host, vm_arg_retain(call, index));
}

static Callback named_argument(Node *node, VmCall *call, size_t index) {
    return named_callback(node, vm_arg_retain(call, index), vm_arg_retain(call, index + 1));
}

static NodeHandle handle_argument(VmCall *call) {
    return (NodeHandle)(uint64_t)vm_arg_number(call, 0);
}

static void next_tick(VmCall *call, void *context) {
    Node *node = context;
    node_loop_queue_tick(node->loop, callback_argument(node, call, 0));
}

static void set_timer(VmCall *call, void *context) {
    Node *node = context;
    node_loop_set_timer(node->loop, handle_argument(call), callback_argument(node, call, 1),
                        (Nanos)vm_arg_number(call, 2) * MILLISECOND, vm_arg_bool(call, 3));
}

static void set_immediate(VmCall *call, void *context) {
    Node *node = context;
    node_loop_set_immediate(node->loop, handle_argument(call), callback_argument(node, call, 1));
}

static void cancel(VmCall *call, void *context) {
    node_loop_cancel(((Node *)context)->loop, handle_argument(call));
}

static void set_ref(VmCall *call, void *context) {
    node_loop_set_ref(((Node *)context)->loop, handle_argument(call), vm_arg_bool(call, 1));
}

static void is_pending(VmCall *call, void *context) {
    vm_return(call, vm_bool(node_loop_is_pending(((Node *)context)->loop, handle_argument(call))));
}

static void new_port(VmCall *call, void *context) {
    vm_return(call, vm_number(node_loop_new_port(((Node *)context)->loop)));
}

static void set_port_ref(VmCall *call, void *context) {
    node_loop_set_port_ref(((Node *)context)->loop, handle_argument(call), vm_arg_bool(call, 1));
}

static void queue_message(VmCall *call, void *context) {
    Node *node = context;
    node_loop_queue_message(node->loop, handle_argument(call), vm_arg_bool(call, 1),
                            named_argument(node, call, 2));
}

static void message_is_first(VmCall *call, void *context) {
    vm_return(call, vm_bool(node_loop_message_is_first(((Node *)context)->loop)));
}

static void queue_close(VmCall *call, void *context) {
    Node *node = context;
    node_loop_queue_close(node->loop, named_argument(node, call, 0));
}

static void unwind(G_GNUC_UNUSED VmCall *call, void *context) {
    node_loop_callback_threw(((Node *)context)->loop);
}

static void open_output(G_GNUC_UNUSED VmCall *call, void *context) {
    node_loop_open_output(((Node *)context)->loop);
}

static void set_peers(VmCall *call, void *context) {
    node_loop_set_peers(((Node *)context)->loop, (size_t)vm_arg_number(call, 0));
}

static void main_is_polled(G_GNUC_UNUSED VmCall *call, void *context) {
    node_loop_main_is_polled(((Node *)context)->loop);
}

static void idle_time(VmCall *call, void *context) {
    vm_return(call, vm_number(nanos_to_ms(node_loop_idle_time(((Node *)context)->loop))));
}

static void cpu_time(VmCall *call, void *context) {
    vm_return(call, vm_number(nanos_to_ms(clock_cpu_time(host_clock(((Node *)context)->host)))));
}

static void ref_counts(VmCall *call, void *context) {
    NodeRefs refs = node_loop_refs(((Node *)context)->loop);
    VmValue counts[] = {vm_number((double)refs.timers), vm_number((double)refs.immediates)};
    vm_return(call, vm_list(counts, G_N_ELEMENTS(counts)));
}

static void size_pool(VmCall *call, G_GNUC_UNUSED void *context) {
    g_setenv("UV_THREADPOOL_SIZE", vm_arg_string(call, 0, NULL), TRUE);
}

static void resident_memory(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_number((double)resident_bytes()));
}

static void main_path(VmCall *call, void *context) {
    vm_return(call, vm_string(host_run(((Node *)context)->host)->options.path));
}

static void major_version(VmCall *call, void *context) {
    vm_return(call, vm_number(host_run(((Node *)context)->host)->options.run.node_version));
}

static void main_is_module(VmCall *call, void *context) {
    node_loop_main_is_module(((Node *)context)->loop, vm_arg_bool(call, 0));
}

static void set_stages(VmCall *call, void *context) {
    Node *node = context;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        node->stages[stage] = vm_arg_retain(call, stage);
}

static void exit_process(VmCall *call, void *context) {
    Node *node = context;
    node->status = (int)vm_arg_number(call, 0);
    if (node->is_worker)
        host_stop(node->host);
    else
        hosts_stop(host_run(node->host), END_DONE, NULL);
    vm_stop(host_vm(node->host));
}

static const VmFunction NATIVES[] = {
    {"nodeNextTick", next_tick},
    {"nodeSetTimer", set_timer},
    {"nodeSetImmediate", set_immediate},
    {"nodeCancel", cancel},
    {"nodeSetRef", set_ref},
    {"nodeIsPending", is_pending},
    {"nodeNewPort", new_port},
    {"nodeSetPortRef", set_port_ref},
    {"nodeQueueMessage", queue_message},
    {"nodeMessageIsFirst", message_is_first},
    {"nodeQueueClose", queue_close},
    {"nodeUnwind", unwind},
    {"nodeOpenOutput", open_output},
    {"nodeSetPeers", set_peers},
    {"nodeMainIsPolled", main_is_polled},
    {"nodeIdleTime", idle_time},
    {"nodeCpuTime", cpu_time},
    {"nodeRefCounts", ref_counts},
    {"nodeSizePool", size_pool},
    {"nodeResidentMemory", resident_memory},
    {"nodeMainPath", main_path},
    {"nodeVersion", major_version},
    {"nodeMainIsModule", main_is_module},
    {"nodeSetStages", set_stages},
    {"nodeExit", exit_process},
};

static bool process_rejections(void *host) {
    return host_end_checkpoint(host) || host_report_rejections(host);
}

static void end_deserted_run(void *host) {
    host_warn(host, "The run ends here: every thread is waiting for a message. Node would wait for "
                    "ever, unless the worker is terminated or has no ref.");
    hosts_stop(host_run(host), END_DONE, NULL);
}

Node *node_new(Host *host, bool is_worker) {
    Node *node = g_new0(Node, 1);
    node->host = host;
    node->is_worker = is_worker;
    node->status = is_worker ? STATUS_TERMINATED : 0;
    bool is_20 = host_run(host)->options.run.node_version == NODE_20;
    node->loop = node_loop_new(&(NodeLoopOptions){.loop = host_loop(host),
                                                  .clock = host_clock(host),
                                                  .process_rejections = process_rejections,
                                                  .on_deserted = end_deserted_run,
                                                  .context = host,
                                                  .has_one_timer_pass = !is_20});
    vm_define(host_vm(host), NATIVES, G_N_ELEMENTS(NATIVES), node);
    node_workers_init(&node->workers, host);
    node_define_file_natives(host);
    node_define_crypto_natives(host);
    node_define_http_natives(host);
    node_define_zlib_natives(host);
    node->net = net_new(host, node->loop, !is_worker);
    host_require(host, "engine/node/js/index.js");
    return node;
}

static Callback stage_callback(Node *node, Stage stage, const char *name) {
    Vm *vm = host_vm(node->host);
    return named_callback(node, vm_retain(vm, vm_value(node->stages[stage])),
                          vm_retain(vm, vm_string(name)));
}

static void run_stages(Node *node, const char *name) {
    node_loop_run_main(node->loop, stage_callback(node, STAGE_MAIN, name));
    while (node_loop_run_before_exit(node->loop,
                                     stage_callback(node, STAGE_BEFORE_EXIT, "beforeExit")))
        continue;
    node_loop_run_exit(node->loop, stage_callback(node, STAGE_EXIT, "exit"));
    if (!loop_is_stopped(host_loop(node->host)))
        host_call(node->host, node->stages[STAGE_LEAVE], VM_UNDEFINED_VALUE, NULL, 0);
}

static void run_stages_inside_a_call(VmCall *call, void *node) {
    run_stages(node, vm_arg_string(call, 0, NULL));
}

/* SpiderMonkey reads the system's clock twice around each outermost call, which is a third of the
   cost of a tick. So the whole run is inside one call, unless the Debugger would see that. */
int node_run(Node *node, const char *name) {
    static const VmFunction native = {"nodeRunStages", run_stages_inside_a_call};
    vm_define(host_vm(node->host), &native, 1, node);
    if (host_run(node->host)->options.run.trace_lines)
        run_stages(node, name);
    else
        host_call_hook(node->host, "runStages", (VmValue[]){vm_string(name)}, 1);
    return node->status;
}

void node_close(Node *node) {
    node_workers_end(&node->workers);
    net_close_all(node->net);
}

void node_free(Node *node) {
    node_close(node);
    net_free(node->net);
    node_loop_free(node->loop);
    host_free(node->host);
    g_free(node);
}

static void send_input(void *self, G_GNUC_UNUSED JobId id, Nanos sent, const InputEvent *event) {
    if (event->type == INPUT_REQUEST)
        net_send_request(((Node *)self)->net, event, sent);
}

static void *create(Host *host) {
    return node_new(host, false);
}

static int run(void *self) {
    Run *page = host_run(((Node *)self)->host);
    return node_run(self, run_find_source(page, page->options.path)->name);
}

static void free_node(void *self) {
    node_free(self);
}

const Environment node_environment = {
    .create = create, .run = run, .free = free_node, .send_input = send_input};
