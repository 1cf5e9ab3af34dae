/* CSS text as tokens (https://www.w3.org/TR/css-syntax-3/), and a cursor that reads them. Each
   css_take function leaves the cursor where it was unless it succeeds, and ignores case. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CSS_END, /* what css_peek finds at the end */
    CSS_IDENT,
    CSS_AT_KEYWORD,
    CSS_HASH,
    CSS_STRING,
    CSS_URL, /* without quotes; css_take_url takes both kinds */
    CSS_NUMBER,
    CSS_PERCENTAGE,
    CSS_DIMENSION,
    CSS_DELIM, /* also a comma, colon or semicolon, and a bracket that closes nothing */
    CSS_FUNCTION,
    CSS_BLOCK,
    CSS_HTML_COMMENT, /* <!-- or --> */
    CSS_BAD,          /* a broken string or url(), or a bracket too deep */
} CssTokenType;

/* White space and closing brackets are not tokens here. What is inside a function or a block
   follows it. */
typedef struct {
    const char *text;   /* the name, string or unit, without escapes; otherwise "" */
    const char *source; /* as it was written, with all that is inside it */
    double number;
    uint32_t source_size;
    uint32_t size;   /* in tokens: 1, and those inside it */
    uint8_t type;    /* CssTokenType */
    char mark;       /* a delimiter, or a block's opening bracket */
    bool is_spaced;  /* white space comes before it */
    bool is_integer; /* of a number */
    bool is_name;    /* of a hash: it could be an identifier */
    bool is_open;    /* the text ended inside it */
} CssToken;

/* Counted, and never changed. */
typedef struct {
    const char *source;
    uint32_t count;
    CssToken tokens[];
} CssTokens;

/* Any text will do. A `size` of -1 means all of it. Brackets nest no deeper than 100, so a reader
   may recurse into them. */
CssTokens *css_tokenize(const char *text, gssize size);
/* These two accept NULL. */
CssTokens *css_tokens_ref(const CssTokens *tokens);
void css_tokens_unref(CssTokens *tokens);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CssTokens, css_tokens_unref)

/* Values in a row. A function or a block is one value. */
typedef struct {
    const CssToken *at, *end;
} CssSpan;

/* Empty for NULL. */
static inline CssSpan css_span(const CssTokens *tokens) {
    return tokens ? (CssSpan){tokens->tokens, tokens->tokens + tokens->count} : (CssSpan){0};
}

static inline bool css_done(CssSpan span) {
    return span.at == span.end;
}

static inline bool css_has_inside(const CssToken *token) {
    return token->type == CSS_FUNCTION || token->type == CSS_BLOCK;
}

char css_closing_bracket(const CssToken *token);

/* What is inside a function or a block. */
static inline CssSpan css_inside(const CssToken *token) {
    return (CssSpan){token + 1, token + token->size};
}

/* Never NULL. */
const CssToken *css_peek(CssSpan span);
/* Takes one value, if there is one. */
CssSpan css_next(CssSpan *span);
/* NULL if the next token is of another type. */
const CssToken *css_take(CssSpan *span, CssTokenType type);
bool css_take_word(CssSpan *span, const char *word);
/* The index of the word in `words`, which ends with NULL; or -1. */
int css_take_one_of(CssSpan *span, const char *const words[]);
bool css_take_delim(CssSpan *span, char mark);
bool css_take_function(CssSpan *span, const char *name, CssSpan *arguments);
bool css_take_block(CssSpan *span, char opening, CssSpan *inside);
/* The address in a url(), or NULL. */
const char *css_take_url(CssSpan *span);
/* Takes all before the first such delimiter, which stays. */
CssSpan css_take_until(CssSpan *span, char mark);
/* Whether it is this word and no more. */
bool css_is_word(CssSpan span, const char *word);

/* Whether it has this function, at any depth. */
bool css_calls(CssSpan span, const char *name);
/* Compares `name` with the token's `text`. */
bool css_is_named(const CssToken *token, const char *name);

/* The items between commas, of which there is at least one. Indexes go round. */
unsigned css_item_count(CssSpan list);
CssSpan css_item(CssSpan list, unsigned index);

size_t css_source_size(CssSpan span);
/* As it was written, for the caller to free. */
char *css_text(CssSpan span);
void css_append_text(GString *out, CssSpan span);
/* Tokens of its own. */
CssTokens *css_copy(CssSpan span);

/* Appends a token in its own way and returns true, or leaves it to the caller. */
typedef bool CssSpeller(GString *out, const CssToken *token, const void *context);
/* Without comments, with single spaces, and with its brackets closed. `spell` may be NULL. */
void css_append_tidy(GString *out, CssSpan span, CssSpeller *spell, const void *context);
