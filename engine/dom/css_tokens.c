/* https://www.w3.org/TR/css-syntax-3/#tokenization */
#include "engine/dom/css_tokens.h"

#include "engine/dom/space.h"

#include <string.h>

enum { MAX_DEPTH = 100, MAX_HEX_DIGITS = 6, REPLACEMENT = 0xFFFD, EXACT_DIGITS = 15 };
/* Scripts set short values by the thousand in each frame, and those are read on the stack. */
enum { FEW_TOKENS = 32, FEW_BYTES = 1024 };

typedef struct {
    const char *at; /* in text that ends with a NUL */
    CssToken *tokens;
    uint32_t count, capacity;
    char *written;  /* the end of each token's `text` in turn, with its NUL */
    uint32_t *open; /* the functions and blocks that have not ended */
    unsigned depth;
} Tokenizer;

static bool is_newline(char c) {
    return c == '\n' || c == '\r' || c == '\f';
}

static bool is_escape(const char *at) {
    return at[0] == '\\' && !is_newline(at[1]);
}

static bool is_letter(char c) {
    return g_ascii_isalpha(c) || c == '_' || c & 0x80;
}

static inline bool is_in_name(const char *at) {
    return is_letter(*at) || g_ascii_isdigit(*at) || *at == '-' || is_escape(at);
}

static bool starts_name(const char *at) {
    if (*at == '-' && *++at == '-')
        return true;
    return is_letter(*at) || is_escape(at);
}

static bool starts_number(const char *at) {
    at += *at == '+' || *at == '-';
    return g_ascii_isdigit(at[*at == '.']);
}

static void skip_spaces(Tokenizer *t) {
    while (dom_is_space(*t->at))
        t->at++;
}

static void skip_one_space(Tokenizer *t) {
    t->at += t->at[0] == '\r' && t->at[1] == '\n' ? 2 : dom_is_space(*t->at);
}

/* One byte, or one escape. */
static void read_character(Tokenizer *t) {
    bool is_escaped = *t->at == '\\';
    t->at += is_escaped;
    if (!is_escaped || (*t->at && !g_ascii_isxdigit(*t->at))) {
        *t->written++ = *t->at++;
        return;
    }
    gunichar code = 0;
    for (int digits = 0; digits < MAX_HEX_DIGITS && g_ascii_isxdigit(*t->at); digits++)
        code = code * 16 + (gunichar)g_ascii_xdigit_value(*t->at++);
    skip_one_space(t);
    t->written +=
        g_unichar_to_utf8(code && g_unichar_validate(code) ? code : REPLACEMENT, t->written);
}

static void read_name(Tokenizer *t) {
    const char *at = t->at;
    char *written = t->written;
    while (is_letter(*at))
        *written++ = *at++;
    t->at = at;
    t->written = written;
    while (is_in_name(t->at))
        read_character(t);
}

static void read_string(Tokenizer *t, CssToken *token) {
    char quote = *t->at++;
    while (*t->at && *t->at != quote && !is_newline(*t->at)) {
        if (t->at[0] == '\\' && (is_newline(t->at[1]) || !t->at[1])) {
            t->at++;
            skip_one_space(t);
        } else {
            read_character(t);
        }
    }
    token->type = is_newline(*t->at) ? CSS_BAD : CSS_STRING;
    token->is_open = !*t->at;
    t->at += *t->at == quote;
}

static const char *after_digits(const char *at) {
    while (g_ascii_isdigit(*at))
        at++;
    return at;
}

static double number_before(const Tokenizer *t, const char *end) {
    double digits = 0, divisor = 1;
    const char *at = t->at + (*t->at == '+' || *t->at == '-');
    for (bool in_fraction = false; at < end && at < t->at + EXACT_DIGITS && *at <= '9'; at++) {
        divisor *= in_fraction ? 10 : 1;
        in_fraction |= *at == '.';
        digits = *at == '.' ? digits : digits * 10 + (*at - '0');
    }
    if (at == end)
        return (*t->at == '-' ? -digits : digits) / divisor;
    return g_ascii_strtod(t->at, NULL);
}

static void read_number(Tokenizer *t, CssToken *token) {
    const char *whole = after_digits(t->at + (*t->at == '+' || *t->at == '-')), *end = whole;
    if (end[0] == '.' && g_ascii_isdigit(end[1]))
        end = after_digits(end + 1);
    if (g_ascii_tolower(*end) == 'e') {
        const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
        end = g_ascii_isdigit(*exponent) ? after_digits(exponent) : end;
    }
    token->number = number_before(t, end);
    token->is_integer = end == whole;
    t->at = end;
    if (starts_name(t->at)) {
        token->type = CSS_DIMENSION;
        read_name(t);
    } else {
        token->type = *t->at == '%' ? CSS_PERCENTAGE : CSS_NUMBER;
        t->at += *t->at == '%';
    }
}

static void read_url(Tokenizer *t, CssToken *token) {
    token->type = CSS_URL;
    while (*t->at && *t->at != ')') {
        if (dom_is_space(*t->at)) {
            skip_spaces(t);
            token->type = *t->at && *t->at != ')' ? CSS_BAD : token->type;
            continue;
        }
        if (!is_escape(t->at) && (strchr("\"'(\\", *t->at) || g_ascii_iscntrl(*t->at)))
            token->type = CSS_BAD;
        read_character(t);
    }
    token->is_open = !*t->at;
    t->at += *t->at == ')';
}

static void read_word(Tokenizer *t, CssToken *token) {
    read_name(t);
    token->type = *t->at == '(' ? CSS_FUNCTION : CSS_IDENT;
    if (token->type == CSS_IDENT)
        return;
    t->at++;
    if (t->written - token->text != 3 || g_ascii_strncasecmp(token->text, "url", 3) != 0)
        return;
    skip_spaces(t);
    if (*t->at != '"' && *t->at != '\'') {
        t->written -= 3;
        read_url(t, token);
    }
}

static void read_token(Tokenizer *t, CssToken *token) {
    char first = *t->at;
    if (first == '"' || first == '\'') {
        read_string(t, token);
    } else if (starts_number(t->at)) {
        read_number(t, token);
    } else if (first == '<' ? strncmp(t->at, "<!--", 4) == 0
                            : first == '-' && strncmp(t->at, "-->", 3) == 0) {
        token->type = CSS_HTML_COMMENT;
        t->at += first == '<' ? 4 : 3;
    } else if (starts_name(t->at)) {
        read_word(t, token);
    } else if ((first == '#' && is_in_name(t->at + 1)) ||
               (first == '@' && starts_name(t->at + 1))) {
        token->type = first == '#' ? CSS_HASH : CSS_AT_KEYWORD;
        token->is_name = starts_name(++t->at);
        read_name(t);
    } else {
        token->type = strchr("([{", first) ? CSS_BLOCK : CSS_DELIM;
        token->mark = *t->at++;
    }
}

/* Whether there was white space among the comments. */
static bool skip_between(Tokenizer *t) {
    bool is_spaced = false;
    for (;;) {
        is_spaced |= dom_is_space(*t->at);
        skip_spaces(t);
        if (t->at[0] != '/' || t->at[1] != '*')
            return is_spaced;
        for (t->at += 2; *t->at && (t->at[0] != '*' || t->at[1] != '/');)
            t->at++;
        t->at += *t->at ? 2 : 0;
    }
}

char css_closing_bracket(const CssToken *token) {
    return (char)(token->mark == '{' ? '}' : token->mark == '[' ? ']' : ')');
}

/* Ends the innermost function or block, if its bracket or the end of the text is next. */
static bool close_block(Tokenizer *t) {
    if (!t->depth)
        return false;
    CssToken *block = &t->tokens[t->open[t->depth - 1]];
    if (*t->at && *t->at != css_closing_bracket(block))
        return false;
    block->is_open = !*t->at;
    t->at += !block->is_open;
    block->size = t->count - t->open[--t->depth];
    block->source_size = (uint32_t)(t->at - block->source);
    return true;
}

static void add_token(Tokenizer *t, const CssToken *token) {
    if (t->count == t->capacity) {
        CssToken *full = t->tokens;
        t->capacity *= 2;
        t->tokens = memcpy(g_new(CssToken, t->capacity), full, t->count * sizeof *full);
        g_free(t->count > FEW_TOKENS ? full : NULL);
    }
    t->tokens[t->count++] = *token;
}

static void read_tokens(Tokenizer *t) {
    for (;;) {
        CssToken token = {.size = 1, .is_spaced = skip_between(t)};
        if (close_block(t))
            continue;
        if (!*t->at)
            return;
        token.source = t->at;
        token.text = t->written;
        read_token(t, &token);
        token.source_size = (uint32_t)(t->at - token.source);
        *t->written++ = '\0';
        if (css_has_inside(&token) && t->depth == MAX_DEPTH)
            token.type = CSS_BAD;
        if (css_has_inside(&token))
            t->open[t->depth++] = t->count;
        add_token(t, &token);
    }
}

/* One block holds the tokens, their source and their texts. */
static CssTokens *gather(CssSpan span, const char *text, size_t source_size) {
    const CssToken *first = css_peek(span), *last = css_done(span) ? first : span.end - 1;
    uint32_t count = css_done(span) ? 0 : (uint32_t)(span.end - span.at);
    size_t texts_size = (size_t)(last->text - first->text) + strlen(last->text) + 1;
    CssTokens *copy = g_atomic_rc_box_alloc(sizeof(CssTokens) + count * sizeof(CssToken) +
                                            source_size + 1 + texts_size);
    char *source = memcpy(copy->tokens + count, text, source_size);
    source[source_size] = '\0';
    const char *texts = memcpy(source + source_size + 1, first->text, texts_size);
    copy->source = source;
    copy->count = count;
    for (uint32_t i = 0; i < count; i++) {
        copy->tokens[i] = first[i];
        copy->tokens[i].source = source + (first[i].source - text);
        copy->tokens[i].text = texts + (first[i].text - first->text);
    }
    return copy;
}

CssTokens *css_copy(CssSpan span) {
    return gather(span, css_peek(span)->source, css_source_size(span));
}

CssTokens *css_tokenize(const char *text, gssize size) {
    g_autofree char *ended = size < 0 ? NULL : g_strndup(text, (size_t)size);
    text = ended ? ended : text;
    CssToken few_tokens[FEW_TOKENS];
    char few_bytes[FEW_BYTES];
    uint32_t open[MAX_DEPTH];
    /* No byte gives more than a replacement character and a NUL. */
    size_t room = strlen(text) * sizeof "\uFFFD";
    g_autofree char *many_bytes = room > FEW_BYTES ? g_malloc(room) : NULL;
    Tokenizer t = {.at = text,
                   .tokens = few_tokens,
                   .capacity = FEW_TOKENS,
                   .written = many_bytes ? many_bytes : few_bytes,
                   .open = open};
    read_tokens(&t);
    CssTokens *tokens =
        gather((CssSpan){t.tokens, t.tokens + t.count}, text, (size_t)(t.at - text));
    g_free(t.tokens == few_tokens ? NULL : t.tokens);
    return tokens;
}

CssTokens *css_tokens_ref(const CssTokens *tokens) {
    return tokens ? g_atomic_rc_box_acquire((CssTokens *)tokens) : NULL;
}

void css_tokens_unref(CssTokens *tokens) {
    if (tokens)
        g_atomic_rc_box_release(tokens);
}
