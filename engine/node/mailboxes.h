/* The ends of channels between threads. Letters wait in a mailbox, and not in a thread's loop, so a
   port can move on with them, and receiveMessageOnPort sees one the moment that it is sent. */
#pragma once

#include "engine/host/host.h"

/* They come in pairs: the other end of a channel is `number ^ 1`. */
typedef uint32_t Mailbox;

/* As in js/mailboxes.js, which has more kinds. */
enum { LETTER_CLOSED, LETTER_EXIT };

void node_define_mailbox_natives(Host *host);
/* From now on `owner` hears of its letters, and closes it at the latest when it ends. */
void mailbox_claim(Mailbox number, Host *owner);
void mailbox_send_exit(Mailbox number, int status);
/* Before the host is freed. */
void mailboxes_close_all(Host *owner);
