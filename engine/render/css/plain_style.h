/* A `style` attribute as element.style writes it, with no strings, URLs, comments or priorities.
   That can be edited without tokens, which an animation does thousands of times in a frame. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* One that is absent has no value, and lies at the end. */
typedef struct {
    gssize before; /* the size of the entries before it */
    const char *value;
    gssize value_size;
    const char *after; /* the entries after it */
} PlainEntry;

/* False unless `text` is plain, and `name` is a longhand that no other entry in it sets. */
bool plain_style_find(const char *text, const char *name, PlainEntry *entry);
