/* The sockets of Node's loop: what libuv makes of tcp.h. A socket belongs to its loop's thread,
   which takes the lock of tcp.h for each call here. */
#pragma once

#include "engine/loop/node_loop.h"
#include "engine/loop/tcp.h"

typedef struct NodeSocket NodeSocket;

typedef enum {
    SOCKET_ACCEPTED,
    SOCKET_CONNECTED,
    SOCKET_READ, /* with no bytes and no error, the end */
    SOCKET_WRITTEN,
    SOCKET_SHUT_DOWN,
} SocketEventKind;

typedef struct {
    SocketEventKind kind;
    int error; /* an errno */
    NodeSocket *accepted;
    const void *bytes;
    size_t size;
} SocketEvent;

typedef struct {
    /* The callback of a socket's job. It runs without the lock. */
    void (*happened)(void *context, NodeSocket *socket, const SocketEvent *event);
    /* These two are about the server's end of a connection, accepted or not. Any thread calls the
       first, and only if it speaks HTTP. */
    void (*receives)(void *context, const Tcp *tcp, const void *bytes, size_t size, Nanos time);
    void (*closes)(void *context, const Tcp *tcp);
    /* Only sockets keep the loop alive, and nothing can happen to any. It must stop the loop. */
    void (*stalls)(void *context);
    /* Whether other sockets have their turn straight after the job that is about to run. */
    void (*is_busy)(bool is_busy);
    void *context;
} SocketHooks;

/* How a socket's jobs are shown. A listener's connections inherit it. */
typedef struct {
    Site site;
    bool speaks_http;         /* a job is named after the request that it brings */
    char name[JOB_NAME_SIZE]; /* of its reads; "" for the usual */
} SocketLook;

/* Before the loop's first socket. */
void node_loop_use_sockets(NodeLoop *loop, const SocketHooks *hooks);

NodeSocket *node_socket_new(NodeLoop *loop);
Tcp *node_socket_tcp(NodeSocket *socket);
SocketLook *node_socket_look(NodeSocket *socket);

void node_socket_connect(NodeSocket *socket, uint16_t port);
/* A listener reads in order to accept. If its Tcp `is_outside`, the loop may wait for ever. */
void node_socket_set_reading(NodeSocket *socket, bool is_reading);
void node_socket_set_ref(NodeSocket *socket, bool has_ref);

enum { SOCKET_WRITE_GOES_ON = -1 };
/* Gives 0 if all is written, or an errno. Otherwise SOCKET_WRITTEN follows, and until then there
   may be no other write and no shutdown. */
int node_socket_write(NodeSocket *socket, const void *bytes, size_t size);
size_t node_socket_unsent(const NodeSocket *socket);
void node_socket_shut_down(NodeSocket *socket);
/* Frees it, and no event follows. Each must be closed before its loop is freed. */
void node_socket_close(NodeSocket *socket, bool resets);
