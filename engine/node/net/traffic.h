/* The traffic of a page's servers, between the page and the app, which holds their real sockets
   (app/page/network/harbor.h). It has a stream socket to itself, so that it waits for nothing. */
#pragma once

#include "engine/loop/tcp.h"

#include <errno.h>

typedef enum {
    TRAFFIC_LISTEN,   /* from the page. number: the port, or 0 for any */
    TRAFFIC_LISTENS,  /* the app's answer. port, or if that is 0, number: an errno */
    TRAFFIC_UNLISTEN, /* from the page. number: the port */
    TRAFFIC_OPEN,     /* from the app. connection, port, number: the client's port */
    TRAFFIC_DATA,     /* connection, and `number` bytes after the header */
    TRAFFIC_TOOK,     /* connection, number: so many more bytes may be sent */
    TRAFFIC_END,      /* connection: no more data follows */
    TRAFFIC_RESET,    /* from the app. connection: it is broken */
    TRAFFIC_CLOSE,    /* from the page, for every connection. number: 1 to reset it */
} TrafficVerb;

typedef struct {
    uint16_t verb, port;
    uint32_t connection, number;
} TrafficHeader;

/* The errno for a port that the app has open for one of its pages. */
enum { TRAFFIC_PORT_IS_HELD = EALREADY };

/* Each side sends at most this much ahead of TRAFFIC_TOOK, which comes for half of it at a time. */
enum { TRAFFIC_WINDOW = 128 << 10 };

/* Adds a message to `stream`. `bytes` is NULL but for TRAFFIC_DATA. */
void traffic_append(GByteArray *stream, TrafficHeader header, const void *bytes);
/* Hands `hear` each whole message, and takes them out of `stream`. False once `hear` has been, or
   at a message that is too long. */
bool traffic_parse(GByteArray *stream,
                   bool (*hear)(void *context, TrafficHeader header, const void *bytes),
                   void *context);

/* The page's side. Its process says once which descriptor leads to the app. */
void traffic_use(int fd);
bool traffic_reaches_app(void);
/* With the lock of tcp.h held. Does tcp_listen, on a port that the app opens. Gives 0 or an errno.
   `epoch` is that of the page's real clock. */
int traffic_listen(Tcp *listener, uint16_t port, Nanos epoch);
/* With the lock held. While it holds, what is sent may wait up to 2 ms for more to go with it,
   since waking the app for each answer would cost more than making the answer. */
void traffic_hold(bool holds);
