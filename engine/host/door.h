/* The page's door: how any of its threads asks the app for what the page may not do itself.
   app/page/doorman.h is the other side. */
#pragma once

#include "engine/base/nanos.h"

#include <glib.h>
#include <stdbool.h>

typedef enum { DOOR_TRANSLATE, DOOR_HTTP, DOOR_LOOKUP, DOOR_KIND_COUNT } DoorKind;

typedef enum {
    DOOR_ASK,      /* from the page */
    DOOR_WITHDRAW, /* from the page, with no bytes */
    DOOR_PENDING,  /* from the app, with no bytes: the answer is not at hand */
    DOOR_ANSWER,
    DOOR_FAILURE, /* the bytes are a sentence */
} DoorVerb;

/* What passes over the stream socket, followed by `size` bytes. */
typedef struct {
    uint32_t verb, kind; /* a DoorVerb and a DoorKind */
    uint64_t id, size;
    Nanos delay; /* what an answer costs on a virtual clock; of a question, the page's time */
} DoorHeader;

enum { DOOR_LARGEST_QUESTION = 80 << 20 };

/* Both block, and fail once the other side has gone. The second gives NULL for more than `limit`
   bytes, and puts a NUL after them. */
bool door_write(int fd, DoorHeader header, GBytes *bytes);
GBytes *door_read(int fd, DoorHeader *header, size_t limit);

typedef struct Door Door;
typedef struct Question Question;

/* It lasts as long as the process. */
Door *door_new(int fd);

/* With no door, the question fails. */
Question *door_ask(Door *door, DoorKind kind, GBytes *bytes, Nanos now);
/* `answered` is called once, on any thread and perhaps before this returns, but never after
   question_free. It must not use the door. */
void question_listen(Question *question, void (*answered)(void *context, Nanos delay),
                     void *context);
/* Waits until the app has answered, or has said that the answer is not at hand. False, with an
   error, if it has refused at once. */
bool question_wait_for_receipt(Question *question, GError **error);
/* Returns whether it has been answered. */
bool question_wait(Question *question, Nanos at_most);
/* Once it is answered: a new reference to the bytes, which have a NUL after them, or an error. */
GBytes *question_answer(const Question *question, GError **error);
Nanos question_delay(const Question *question);
/* Withdraws it if it has no answer yet. */
void question_free(Question *question);
