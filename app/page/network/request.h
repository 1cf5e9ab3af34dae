/* A page's request once it has been checked, and the reply to one. See engine/host/network.h. */
#pragma once

#include "app/page/network/address.h"
#include "engine/host/door.h"

typedef struct {
    DoorKind kind;
    Address address;
    /* The rest is for DOOR_HTTP, though a lookup has a method too: "". */
    char *method, *url;
    GPtrArray *headers; /* of "name: value" */
    bool decodes;
    GBytes *body;
} NetRequest;

/* `question` may be any bytes. Even after a failure the request is to be cleared. */
bool net_request_read(NetRequest *request, DoorKind kind, GBytes *question, GError **error);
void net_request_clear(NetRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NetRequest, net_request_clear)
/* Whether sending it again could change something. */
bool net_request_has_effect(const NetRequest *request);

/* `text` and `headers` are in Latin-1. */
GBytes *net_reply_new(int status, const char *text, const char *headers, const GString *body);
GBytes *net_reply_failure(const char *code, const char *format, ...) G_GNUC_PRINTF(2, 3);
