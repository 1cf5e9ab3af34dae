/* Where a request goes, and the lists of hosts that --allow-net takes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { HOST_NAME_SIZE = 256 };

typedef struct {
    char host[HOST_NAME_SIZE]; /* in lower-case ASCII; an IPv6 address has no brackets */
    int port;                  /* 0 if there is none */
} Address;

/* Of an http or https URL. Returns that URL written anew from its parts, so that no other parser
   can find another host in it, or NULL with an error. */
char *address_of_url(const char *url, Address *address, GError **error);
bool address_of_name(const char *name, Address *address, GError **error);
bool address_is_loopback(const Address *address);
/* As a list would name it. An unusual port is kept, so that allowing one server of this machine
   does not allow them all. */
char *address_entry(const Address *address);

/* A list is "HOST,HOST:PORT,…", or "" for every host, or NULL for none. */
bool host_list_check(const char *list, GError **error);
bool host_list_has(const char *list, const Address *address);
