/* The messages that wait for Node's poll phase, port by port. Part of NodeLoop. */
#pragma once

#include "engine/record/job.h"

#include <glib.h>

typedef struct {
    GTree *waiting; /* by number, the ports that have messages */
    uint32_t made;  /* the newest port's number */
    size_t refs;    /* how many of those that wait keep the loop alive */

    uint32_t newest_in_pass, visited;
    size_t allowance;  /* how many more messages the visited port may deliver */
    bool visit_is_new; /* the message that was taken last is the first of its visit */
} NodePorts;

void node_ports_init(NodePorts *ports);
/* Releases the jobs too. */
void node_ports_clear(NodePorts *ports);

void node_ports_add(NodePorts *ports, uint32_t number, bool has_ref, const Job *job);
/* Does nothing to a port that has no messages. */
void node_ports_set_ref(NodePorts *ports, uint32_t number, bool has_ref);
bool node_ports_have_messages(const NodePorts *ports);

/* A pass visits once each port that exists at its start. A port delivers what arrives during its
   visit too, up to a limit. */
void node_ports_begin_pass(NodePorts *ports);
/* A pass will begin later in this phase, and so will reach even ports that are yet to be made. */
void node_ports_await_pass(NodePorts *ports);
/* Whether a message that is added now would be delivered by the pass that is under way. */
bool node_ports_pass_reaches(const NodePorts *ports, uint32_t number);
void node_ports_end_pass(NodePorts *ports);
/* False at the end of the pass. */
bool node_ports_take(NodePorts *ports, Job *job);
