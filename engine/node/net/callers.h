/* The built-in client, which brings an INPUT_REQUEST to a script's server as a connection. The lock
   of tcp.h is held for each call. */
#pragma once

#include "engine/loop/tcp.h"
#include "engine/node/requests.h"

typedef struct Callers Callers;

Callers *callers_new(Host *host, Requests *requests);
void callers_free(Callers *callers);

/* Requests go to the oldest HTTP server. Scripted ones count from when the first began. */
void callers_add_server(Callers *callers, Tcp *listener);
void callers_remove_server(Callers *callers, const Tcp *listener);
/* From the window, on any thread. It is lost if no server listens. */
void callers_send(Callers *callers, const InputEvent *event, Nanos time);

/* Whether the run has scripted requests. It needs no lock. */
bool callers_are_scripted(const Callers *callers);
/* Whether it is the server's end of one of their connections. */
bool is_from_caller(const Tcp *tcp);
