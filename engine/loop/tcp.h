/* What the system does for a TCP socket on the loopback address, done inside the page: ports,
   buffers, half-close and resets, as on Linux. All of a page's threads share it, and hold its one
   lock for each call here and in each callback. */
#pragma once

#include "engine/base/nanos.h"

#include <glib.h>
#include <stdbool.h>

/* For a `time`: a script of this page is doing it at this moment. */
#define TCP_NOW ((Nanos)-1)

typedef struct Tcp Tcp;

typedef struct {
    /* Makes the server's end of a connection that is coming in. */
    Tcp *(*new_end)(Tcp *listener);
    /* Before the bytes are added to those that wait. */
    void (*receives)(Tcp *tcp, const void *bytes, size_t size, Nanos time);
    void (*changed)(Tcp *tcp, Nanos time);
} TcpOwner;

/* The other end of a connection. For a listener, whatever holds the port outside the page. */
typedef struct {
    void (*send)(Tcp *tcp, const void *bytes, size_t size);
    void (*took)(Tcp *tcp, size_t size); /* this end has read `size` bytes */
    void (*shut_down)(Tcp *tcp);
    void (*close)(Tcp *tcp, bool resets);
} TcpFarEnd;

/* All zero but for `owner` at first. */
struct Tcp {
    const TcpOwner *owner;
    const TcpFarEnd *far; /* NULL once it has gone */
    void *far_data;
    uint32_t id; /* of a listener or a connection's end, from 1 */
    uint16_t port, far_port;
    size_t room; /* how much more may be sent */
    GByteArray *received;
    size_t read_up_to;
    int error; /* an errno that the next read or write reports */
    bool is_listener, is_outside, has_fin, sent_fin, is_reset;
};

void tcp_lock(void);
void tcp_unlock(void);
/* Gives up the lock until `signal` comes. */
void tcp_wait(GCond *signal);

uint32_t tcp_new_id(void);
Tcp *tcp_listener(uint16_t port);
/* Whether any of the page's threads listens there, or ever has. */
bool tcp_is_own_port(uint16_t port);
/* With port 0 it picks one. False if the port is taken. */
bool tcp_listen(Tcp *tcp, uint16_t port);
/* If nothing listens there, `error` is ECONNREFUSED. */
void tcp_connect(Tcp *tcp, uint16_t port);

size_t tcp_unread(const Tcp *tcp);
bool tcp_is_readable(const Tcp *tcp);
/* These two give a number of bytes or a negative errno. A read needs tcp_is_readable, and gives 0
   at the end. */
gssize tcp_read(Tcp *tcp, void *bytes, size_t size);
gssize tcp_write(Tcp *tcp, const void *bytes, size_t size);
void tcp_shut_down(Tcp *tcp);
void tcp_close(Tcp *tcp, bool resets);

/* What a far end does. The first gives the server's end of a new connection, for the caller to
   fill in and then announce with tcp_make_room. */
Tcp *tcp_arrive(Tcp *listener, const TcpFarEnd *far, uint32_t id, uint16_t far_port);
void tcp_make_room(Tcp *tcp, size_t size, Nanos time);
void tcp_receive(Tcp *tcp, const void *bytes, size_t size, Nanos time);
void tcp_receive_fin(Tcp *tcp, Nanos time);
void tcp_receive_reset(Tcp *tcp, Nanos time);
/* A port for a client, or for a server that asks for any. */
uint16_t tcp_free_port(void);
