#include "engine/loop/node_ports.h"

#include "engine/loop/job_queue.h"

enum { MESSAGES_PER_VISIT = 1000 };

typedef struct {
    JobQueue messages;
    bool has_ref;
} Port;

static int compare_numbers(const void *a, const void *b, G_GNUC_UNUSED void *context) {
    return (a > b) - (a < b);
}

static void free_port(void *port) {
    job_queue_clear(&((Port *)port)->messages);
    g_free(port);
}

void node_ports_init(NodePorts *ports) {
    *ports = (NodePorts){.waiting = g_tree_new_full(compare_numbers, NULL, NULL, free_port)};
}

void node_ports_clear(NodePorts *ports) {
    g_tree_unref(ports->waiting);
}

static void set_ref(NodePorts *ports, Port *port, bool has_ref) {
    ports->refs += (size_t)(has_ref - port->has_ref);
    port->has_ref = has_ref;
}

void node_ports_set_ref(NodePorts *ports, uint32_t number, bool has_ref) {
    Port *port = g_tree_lookup(ports->waiting, GUINT_TO_POINTER(number));
    if (port)
        set_ref(ports, port, has_ref);
}

void node_ports_add(NodePorts *ports, uint32_t number, bool has_ref, const Job *job) {
    Port *port = g_tree_lookup(ports->waiting, GUINT_TO_POINTER(number));
    if (!port) {
        port = g_new0(Port, 1);
        g_tree_insert(ports->waiting, GUINT_TO_POINTER(number), port);
    }
    set_ref(ports, port, has_ref);
    job_queue_push(&port->messages, job);
}

bool node_ports_have_messages(const NodePorts *ports) {
    return g_tree_nnodes(ports->waiting) > 0;
}

void node_ports_begin_pass(NodePorts *ports) {
    ports->newest_in_pass = ports->made;
    ports->visited = 0;
}

void node_ports_await_pass(NodePorts *ports) {
    ports->newest_in_pass = UINT32_MAX;
    ports->visited = 0;
}

void node_ports_end_pass(NodePorts *ports) {
    ports->newest_in_pass = 0;
    ports->allowance = 0;
}

bool node_ports_pass_reaches(const NodePorts *ports, uint32_t number) {
    if (number != ports->visited)
        return number > ports->visited && number <= ports->newest_in_pass;
    const Port *port = g_tree_lookup(ports->waiting, GUINT_TO_POINTER(number));
    return port && port->messages.count < ports->allowance;
}

/* Returns NULL if the pass has visited them all. */
static Port *visit_next(NodePorts *ports) {
    GTreeNode *next = g_tree_upper_bound(ports->waiting, GUINT_TO_POINTER(ports->visited));
    if (!next || GPOINTER_TO_UINT(g_tree_node_key(next)) > ports->newest_in_pass)
        return NULL;
    Port *port = g_tree_node_value(next);
    ports->visited = GPOINTER_TO_UINT(g_tree_node_key(next));
    ports->allowance = MAX(port->messages.count, MESSAGES_PER_VISIT);
    return port;
}

bool node_ports_take(NodePorts *ports, Job *job) {
    if (!node_ports_have_messages(ports))
        return false;
    Port *port = g_tree_lookup(ports->waiting, GUINT_TO_POINTER(ports->visited));
    if (port && !port->messages.count) {
        set_ref(ports, port, false);
        g_tree_remove(ports->waiting, GUINT_TO_POINTER(ports->visited));
        port = NULL;
    }
    ports->visit_is_new = !port || !ports->allowance;
    if (ports->visit_is_new)
        port = visit_next(ports);
    if (!port)
        return false;
    ports->allowance--;
    return job_queue_pop(&port->messages, job);
}
