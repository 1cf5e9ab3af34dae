/* https://drafts.csswg.org/css-syntax/#consume-block-contents */
#include "engine/render/css/syntax.h"

#include <string.h>

/* Up to and with its block or its semicolon. */
static void take_rule(CssSpan *span, bool semicolon_ends, CssEntry *entry) {
    entry->value = (CssSpan){span->at, span->at};
    while (!css_done(*span) && !(semicolon_ends && css_take_delim(span, ';')) &&
           !(entry->has_block = css_take_block(span, '{', &entry->block)))
        entry->value.end = css_next(span).end;
}

static bool take_declaration(CssSpan *span, CssEntry *entry) {
    CssSpan rest = *span;
    if (!css_take(&rest, CSS_IDENT) || !css_take_delim(&rest, ':'))
        return false;
    CssSpan value = {rest.at, rest.at};
    bool important = false;
    while (!css_done(rest) && !css_take_delim(&rest, ';')) {
        if (rest.at->mark == '{' && !css_is_custom_property(entry->first->text))
            return false; /* such as `a:hover {}` */
        CssSpan after = rest;
        important = css_take_delim(&after, '!') && css_take_word(&after, "important") &&
                    (css_done(after) || css_take_delim(&after, ';'));
        if (important) {
            rest = after;
            break;
        }
        value.end = css_next(&rest).end;
    }
    *entry = (CssEntry){ENTRY_DECLARATION, entry->first, value, .important = important};
    *span = rest;
    return true;
}

bool css_take_entry(CssSpan *span, bool is_top, CssEntry *entry) {
    while (is_top ? css_take(span, CSS_HTML_COMMENT) != NULL : css_take_delim(span, ';'))
        continue;
    if (css_done(*span))
        return false;
    *entry = (CssEntry){.first = span->at};
    if (css_take(span, CSS_AT_KEYWORD)) {
        entry->kind = ENTRY_AT_RULE;
        take_rule(span, true, entry);
    } else if (is_top || !take_declaration(span, entry)) {
        take_rule(span, !is_top, entry);
        entry->kind = entry->has_block ? ENTRY_RULE : ENTRY_JUNK;
    }
    return true;
}

bool css_is_whole_value(CssSpan value) {
    for (const CssToken *token = value.at; token != value.end; token++)
        if (token->type == CSS_BAD || (token->type == CSS_DELIM && strchr(")]}\\", token->mark)))
            return false;
    for (; !css_done(value); css_next(&value))
        if (value.at->mark == ';' || value.at->mark == '!')
            return false;
    return true;
}

uint32_t css_line_of(LineCounter *lines, const CssToken *token) {
    for (; lines->line && lines->position < token->source; lines->position++)
        lines->line += *lines->position == '\n';
    return lines->line;
}
