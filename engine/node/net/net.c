#include "engine/node/net/net.h"

#include "engine/loop/node_sockets.h"
#include "engine/node/net/callers.h"
#include "engine/node/net/traffic.h"
#include "engine/vm/runtime.h"

#include <errno.h>

struct Net {
    Host *host;
    NodeLoop *loop;
    Requests *requests;
    Callers *callers;
    bool is_main;
    GHashTable *handles; /* by the id of their Tcp; NULL until the first socket */
};

typedef struct {
    NodeSocket *socket;
    VmRef listener; /* the function that hears its events */
} Handle;

static Handle *find_handle(const Net *net, uint32_t id) {
    return net->handles ? g_hash_table_lookup(net->handles, GUINT_TO_POINTER(id)) : NULL;
}

static uint32_t add_handle(Net *net, NodeSocket *socket) {
    uint32_t id = node_socket_tcp(socket)->id;
    g_hash_table_insert(net->handles, GUINT_TO_POINTER(id),
                        g_memdup2(&(Handle){.socket = socket}, sizeof(Handle)));
    return id;
}

/* An error is its name and libuv's number for it. */
static void return_outcome(VmCall *call, int error, VmValue otherwise) {
    VmValue parts[] = {vm_string(error ? uv_err_name(-error) : NULL), vm_number(-error),
                       vm_string(error ? uv_strerror(-error) : NULL)};
    vm_return(call, error ? vm_list(parts, G_N_ELEMENTS(parts)) : otherwise);
}

static void tell_script(void *context, NodeSocket *socket, const SocketEvent *event) {
    Net *net = context;
    VmValue failure[] = {VM_NULL_VALUE, vm_number(-event->error)};
    VmValue args[] = {vm_number(event->kind), VM_UNDEFINED_VALUE, VM_UNDEFINED_VALUE,
                      VM_UNDEFINED_VALUE};
    if (event->error) {
        failure[0] = vm_string(uv_err_name(-event->error));
        args[1] = vm_list(failure, G_N_ELEMENTS(failure));
    } else if (event->accepted) {
        args[2] = vm_number(add_handle(net, event->accepted));
        args[3] = vm_number(node_socket_tcp(event->accepted)->far_port);
    } else if (event->size) {
        args[2] = vm_bytes(event->bytes, event->size);
    }
    host_call(net->host, find_handle(net, node_socket_tcp(socket)->id)->listener,
              VM_UNDEFINED_VALUE, args, G_N_ELEMENTS(args));
}

static void see_bytes(void *net, const Tcp *tcp, const void *bytes, size_t size, Nanos time) {
    if (!is_from_caller(tcp))
        requests_see_bytes(((Net *)net)->requests, tcp->id, false, time, bytes, size);
}

static void see_close(void *net, const Tcp *tcp) {
    requests_connection_closes(((Net *)net)->requests, tcp->id);
}

static gboolean is_listener(G_GNUC_UNUSED void *id, void *handle, G_GNUC_UNUSED void *unused) {
    return node_socket_tcp(((Handle *)handle)->socket)->is_listener;
}

/* Node would wait for ever, and so run no listener for the end of the process. */
static void end_stalled_run(void *context) {
    Net *net = context;
    if (!g_hash_table_find(net->handles, is_listener, NULL))
        host_warn(net->host, "The run ends here: a connection is still open, but nothing is left "
                             "that could send on it. Node would wait for ever.");
    else if (!callers_are_scripted(net->callers))
        host_warn(net->host, "The run ends here: a server still listens, but nothing can reach it "
                             "on the virtual clock. Send it a request with --request, or run it "
                             "with --clock real.");
    hosts_stop(host_run(net->host), END_DONE, NULL);
}

static NodeSocket *new_socket(Net *net) {
    if (!net->handles) {
        net->handles = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        node_loop_use_sockets(net->loop, &(SocketHooks){tell_script, see_bytes, see_close,
                                                        end_stalled_run, traffic_hold, net});
    }
    return node_socket_new(net->loop);
}

static Site site_of_argument(const Net *net, VmCall *call, size_t index) {
    Vm *vm = host_vm(net->host);
    VmRef shown = vm_arg_retain(call, index);
    Site site = vm_function_site(vm, shown);
    vm_release(vm, shown);
    return site;
}

static bool has_real_ports(const Net *net) {
    return clock_is_real(host_clock(net->host)) && traffic_reaches_app();
}

/* Two pages side by side may ask for the same port, and neither is at fault. */
static int open_port(Net *net, Tcp *tcp, uint16_t port) {
    if (tcp_listener(port))
        return EADDRINUSE;
    if (has_real_ports(net)) {
        int error = traffic_listen(tcp, port, clock_epoch(host_clock(net->host)));
        if (error != TRAFFIC_PORT_IS_HELD)
            return error;
    }
    return tcp_listen(tcp, port) ? 0 : EADDRINUSE;
}

static void listen_on_port(VmCall *call, void *context) {
    Net *net = context;
    NodeSocket *socket = new_socket(net);
    Tcp *tcp = node_socket_tcp(socket);
    *node_socket_look(socket) =
        (SocketLook){.speaks_http = vm_arg_bool(call, 1), .site = site_of_argument(net, call, 2)};
    /* A run that nobody watches is over when its scripted requests are. */
    tcp->is_outside = host_run(net->host)->options.interactive ||
                      (has_real_ports(net) && !callers_are_scripted(net->callers));
    tcp_lock();
    int error = open_port(net, tcp, (uint16_t)vm_arg_number(call, 0));
    if (error) {
        node_socket_close(socket, false);
        tcp_unlock();
        return_outcome(call, error, VM_NULL_VALUE);
        return;
    }
    bool is_reachable = tcp->far != NULL;
    node_socket_set_reading(socket, true);
    requests_server_listens(net->requests, tcp->id, tcp->port,
                            (is_reachable ? SERVER_REACHABLE : 0) |
                                (vm_arg_bool(call, 1) ? SERVER_SPEAKS_HTTP : 0));
    if (net->is_main && vm_arg_bool(call, 1))
        callers_add_server(net->callers, tcp);
    tcp_unlock();
    if (has_real_ports(net) && !is_reachable)
        host_warn(net->host,
                  "The other page has port %u too, so that is where other programs arrive. This "
                  "server still gets the requests that loopscope sends.",
                  tcp->port);
    VmValue parts[] = {vm_number(add_handle(net, socket)), vm_number(tcp->port),
                       vm_bool(is_reachable)};
    vm_return(call, vm_list(parts, G_N_ELEMENTS(parts)));
}

static void connect_to_port(VmCall *call, void *context) {
    Net *net = context;
    NodeSocket *socket = new_socket(net);
    node_socket_look(socket)->site = site_of_argument(net, call, 1);
    tcp_lock();
    node_socket_connect(socket, (uint16_t)vm_arg_number(call, 0));
    tcp_unlock();
    VmValue parts[] = {vm_number(add_handle(net, socket)),
                       vm_number(node_socket_tcp(socket)->port)};
    vm_return(call, vm_list(parts, G_N_ELEMENTS(parts)));
}

static void is_own_port(VmCall *call, G_GNUC_UNUSED void *context) {
    tcp_lock();
    bool is_own = tcp_is_own_port((uint16_t)vm_arg_number(call, 0));
    tcp_unlock();
    vm_return(call, vm_bool(is_own));
}

static Handle *handle_argument(VmCall *call, const Net *net) {
    Handle *handle = find_handle(net, (uint32_t)vm_arg_number(call, 0));
    g_assert(handle);
    return handle;
}

static void set_listener(VmCall *call, void *net) {
    handle_argument(call, net)->listener = vm_arg_retain(call, 1);
}

static void show_reads_as(VmCall *call, void *context) {
    Net *net = context;
    SocketLook *look = node_socket_look(handle_argument(call, net)->socket);
    SocketLook wanted = *look;
    VmRef shown = vm_arg_retain(call, 1);
    vm_name(host_vm(net->host), shown, wanted.name);
    vm_release(host_vm(net->host), shown);
    Site site = site_of_argument(net, call, 1);
    wanted.site = site.line ? site : wanted.site;
    tcp_lock();
    *look = wanted;
    tcp_unlock();
}

static void set_reading(VmCall *call, void *net) {
    tcp_lock();
    node_socket_set_reading(handle_argument(call, net)->socket, vm_arg_bool(call, 1));
    tcp_unlock();
}

static void set_ref(VmCall *call, void *net) {
    tcp_lock();
    node_socket_set_ref(handle_argument(call, net)->socket, vm_arg_bool(call, 1));
    tcp_unlock();
}

static void write_bytes(VmCall *call, void *net) {
    size_t size = 0;
    const void *bytes =
        vm_arg_bool(call, 2) ? vm_arg_string(call, 1, &size) : vm_arg_bytes(call, 1, &size);
    tcp_lock();
    int outcome = node_socket_write(handle_argument(call, net)->socket, bytes, size);
    tcp_unlock();
    bool goes_on = outcome == SOCKET_WRITE_GOES_ON;
    return_outcome(call, goes_on ? 0 : outcome, vm_number(goes_on ? -(double)size : (double)size));
}

static void count_unsent(VmCall *call, void *net) {
    vm_return(call, vm_number((double)node_socket_unsent(handle_argument(call, net)->socket)));
}

static void shut_down(VmCall *call, void *net) {
    tcp_lock();
    node_socket_shut_down(handle_argument(call, net)->socket);
    tcp_unlock();
}

static void close_handle(Net *net, const Handle *handle, bool resets) {
    const Tcp *tcp = node_socket_tcp(handle->socket);
    vm_release(host_vm(net->host), handle->listener);
    tcp_lock();
    if (tcp->is_listener) {
        callers_remove_server(net->callers, tcp);
        requests_server_closes(net->requests, tcp->id);
    }
    node_socket_close(handle->socket, resets);
    tcp_unlock();
}

static void close_socket(VmCall *call, void *context) {
    Net *net = context;
    close_handle(net, handle_argument(call, net), vm_arg_bool(call, 1));
    g_hash_table_remove(net->handles, GUINT_TO_POINTER((uint32_t)vm_arg_number(call, 0)));
}

Net *net_new(Host *host, NodeLoop *loop, bool is_main) {
    static const VmFunction natives[] = {
        {"netListen", listen_on_port},
        {"netConnect", connect_to_port},
        {"netIsOwnPort", is_own_port},
        {"netSetListener", set_listener},
        {"netShowReadsAs", show_reads_as},
        {"netSetReading", set_reading},
        {"netSetRef", set_ref},
        {"netWrite", write_bytes},
        {"netUnsent", count_unsent},
        {"netShutDown", shut_down},
        {"netClose", close_socket},
    };
    Net *net = g_new(Net, 1);
    *net = (Net){host, loop, requests_new(host), .is_main = is_main};
    net->callers = callers_new(host, net->requests);
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), net);
    return net;
}

static gboolean close_left_open(G_GNUC_UNUSED void *id, void *handle, void *net) {
    close_handle(net, handle, false);
    return true;
}

void net_close_all(Net *net) {
    if (net->handles)
        g_hash_table_foreach_remove(net->handles, close_left_open, net);
}

void net_free(Net *net) {
    g_clear_pointer(&net->handles, g_hash_table_unref);
    callers_free(net->callers);
    requests_free(net->requests);
    g_free(net);
}

void net_send_request(Net *net, const InputEvent *event, Nanos sent) {
    tcp_lock();
    callers_send(net->callers, event, sent);
    tcp_unlock();
}
