/* Source text, cut into lines and tokens. */
#pragma once

#include "engine/base/source_kind.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TOKEN_KEYWORD,
    TOKEN_STRING,
    TOKEN_NUMBER,
    TOKEN_COMMENT,
    TOKEN_TAG,
    TOKEN_NAME, /* only one that is not ASCII, and so may run from right to left */
} TokenKind;

typedef struct {
    uint32_t start, end; /* bytes of the whole text */
    TokenKind kind;
} Token;

typedef struct {
    const char *text;
    uint64_t serial; /* no other listing has it, so it can name what is remembered of this one */
    GArray *starts;  /* of uint32_t: where each line begins, and then the text's size plus 1 */
    GArray *tokens;  /* of Token, in order; plain text has none */
    uint32_t first_script_line; /* where the JavaScript of a page begins; else 1 */
    uint32_t columns;           /* of the longest line of JavaScript */
} Listing;

/* Borrows `text`. The extension of `name` says what language it is in. */
Listing *listing_new(const char *name, const char *text);
void listing_free(Listing *listing); /* Accepts NULL. */

/* Lines count from 1. A final newline is followed by one more line, which is empty. */
static inline uint32_t listing_line_count(const Listing *listing) {
    return listing->starts->len - 1;
}

static inline uint32_t listing_line_start(const Listing *listing, uint32_t line) {
    return g_array_index(listing->starts, uint32_t, line - 1);
}

/* Without its newline. */
static inline uint32_t listing_line_size(const Listing *listing, uint32_t line) {
    return listing_line_start(listing, line + 1) - listing_line_start(listing, line) - 1;
}

/* The index of the first token that ends after this byte. */
size_t listing_token_after(const Listing *listing, uint32_t byte);
