/* Carries records from one page to the app through shared memory. What was written survives the
   page's death. Neither side makes a system call unless the other is asleep. */
#pragma once

#include "engine/record/record.h"

#include <glib.h>

typedef struct Ring Ring;

/* App side. `bytes` is a power of two. The memory has no name, and goes with its last user. */
Ring *ring_create(size_t bytes, GError **error);
/* Page side. Takes over the two descriptors of a ring that another process created. */
Ring *ring_attach(int memory, int doorbell, GError **error);
void ring_free(Ring *ring); /* accepts NULL */

int ring_memory_fd(const Ring *ring);
/* An eventfd. Whoever waits on it also empties it. */
int ring_doorbell_fd(const Ring *ring);

/* Any of the page's threads. Waits while the ring is full, so a record may be larger than it. */
void ring_write(Ring *ring, const Record *record, const void *data);

/* One thread of the app. Never blocks: false if no whole record has arrived. The data lasts until
   the next call, is aligned for any type and is followed by a NUL. Both have passed record_vet. */
bool ring_read(Ring *ring, Record *record, const void **data);
/* Whether the page has written what no page would. Nothing more is read then. */
bool ring_is_damaged(const Ring *ring);
/* Asks for the doorbell at the next write. Returns false if something can be read already. */
bool ring_sleep(Ring *ring);
