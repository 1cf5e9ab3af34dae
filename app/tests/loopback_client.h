/* A client for the servers that a test has started. Each call fails the test after two minutes. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* A descriptor, or -1 if nothing listens on that port of 127.0.0.1. */
int loopback_connect(uint16_t port);
void loopback_send(int fd, const char *text);
/* All that comes until the other end has no more to send. It closes `fd`. */
char *loopback_read_all(int fd);
/* Listens on a port that the system picks. */
int loopback_listen(uint16_t *port);
