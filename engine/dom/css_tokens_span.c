/* The cursor of css_tokens.h. */
#include "engine/dom/css_tokens.h"

const CssToken *css_peek(CssSpan span) {
    static const CssToken end = {.type = CSS_END, .text = "", .source = ""};
    return css_done(span) ? &end : span.at;
}

CssSpan css_next(CssSpan *span) {
    const CssToken *start = span->at;
    if (!css_done(*span))
        span->at += start->size;
    return (CssSpan){start, span->at};
}

const CssToken *css_take(CssSpan *span, CssTokenType type) {
    return css_peek(*span)->type == type ? css_next(span).at : NULL;
}

bool css_is_named(const CssToken *token, const char *name) {
    return (token->text[0] | ' ') == (name[0] | ' ') && g_ascii_strcasecmp(token->text, name) == 0;
}

bool css_take_word(CssSpan *span, const char *word) {
    return css_is_named(css_peek(*span), word) && css_take(span, CSS_IDENT);
}

int css_take_one_of(CssSpan *span, const char *const words[]) {
    for (int i = 0; words[i]; i++)
        if (css_take_word(span, words[i]))
            return i;
    return -1;
}

bool css_take_delim(CssSpan *span, char mark) {
    return css_peek(*span)->mark == mark && css_take(span, CSS_DELIM);
}

static bool take_inside(CssSpan *span, CssTokenType type, CssSpan *inside) {
    const CssToken *token = css_take(span, type);
    if (token)
        *inside = css_inside(token);
    return token != NULL;
}

bool css_take_function(CssSpan *span, const char *name, CssSpan *arguments) {
    return css_is_named(css_peek(*span), name) && take_inside(span, CSS_FUNCTION, arguments);
}

bool css_take_block(CssSpan *span, char opening, CssSpan *inside) {
    return css_peek(*span)->mark == opening && take_inside(span, CSS_BLOCK, inside);
}

const char *css_take_url(CssSpan *span) {
    CssSpan rest = *span, inside;
    const CssToken *address = css_take(&rest, CSS_URL);
    if (!address && css_take_function(&rest, "url", &inside))
        address = css_take(&inside, CSS_STRING);
    if (!address)
        return NULL;
    *span = rest;
    return address->text;
}

CssSpan css_take_until(CssSpan *span, char mark) {
    const CssToken *start = span->at;
    while (!css_done(*span) && (span->at->type != CSS_DELIM || span->at->mark != mark))
        css_next(span);
    return (CssSpan){start, span->at};
}

bool css_is_word(CssSpan span, const char *word) {
    return css_take_word(&span, word) && css_done(span);
}

bool css_calls(CssSpan span, const char *name) {
    for (; !css_done(span); span.at++)
        if (span.at->type == CSS_FUNCTION && css_is_named(span.at, name))
            return true;
    return false;
}

unsigned css_item_count(CssSpan list) {
    unsigned count = 1;
    for (css_take_until(&list, ','); css_take_delim(&list, ','); css_take_until(&list, ','))
        count++;
    return count;
}

CssSpan css_item(CssSpan list, unsigned index) {
    for (index %= css_item_count(list); index > 0; index--) {
        css_take_until(&list, ',');
        css_next(&list);
    }
    return css_take_until(&list, ',');
}

size_t css_source_size(CssSpan span) {
    const CssToken *first = css_peek(span), *last = first;
    while (!css_done(span))
        last = css_next(&span).at;
    return (size_t)(last->source + last->source_size - first->source);
}

char *css_text(CssSpan span) {
    return g_strndup(css_peek(span)->source, css_source_size(span));
}

void css_append_text(GString *out, CssSpan span) {
    g_string_append_len(out, css_peek(span)->source, (gssize)css_source_size(span));
}

/* What followed a comment or a closing bracket stays apart from it. */
static bool is_apart(const CssToken *before, const CssToken *token) {
    if (token->mark == ',')
        return false;
    return token->is_spaced || before->mark == ',' || before->type == CSS_FUNCTION ||
           before->source + before->source_size != token->source;
}

// NOLINTNEXTLINE(misc-no-recursion): the tokenizer bounds the depth
void css_append_tidy(GString *out, CssSpan span, CssSpeller *spell, const void *context) {
    for (const CssToken *before = NULL; !css_done(span); before = css_next(&span).at) {
        const CssToken *token = span.at;
        if (before && is_apart(before, token))
            g_string_append_c(out, ' ');
        if (spell && spell(out, token, context))
            continue;
        if (css_has_inside(token)) {
            g_string_append_c(g_string_append(out, token->text), token->mark ? token->mark : '(');
            css_append_tidy(out, css_inside(token), spell, context);
            g_string_append_c(out, css_closing_bracket(token));
        } else {
            g_string_append_len(out, token->source, token->source_size);
        }
    }
}
