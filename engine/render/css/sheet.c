/* Reads the rules of a style sheet, nested or not. */
#include "engine/render/css/condition.h"
#include "engine/render/css/media.h"
#include "engine/render/css/rule_set.h"

#include <string.h>

/* Each level of nesting can double a selector. */
enum { MAX_SELECTOR_BYTES = 1 << 16 };

/* What a block lies in. */
typedef struct {
    RuleSet *rules;
    LineCounter *lines;
    CssSpan selectors; /* empty outside style rules */
    uint32_t selectors_line;
    unsigned layer;
} Scope;

/* Text here is never selected. */
static bool is_about_selection(CssSpan selector) {
    return css_is_named(selector.end - 1, "selection");
}

static void file_rule(const Scope *scope, GArray *declarations) {
    CssSpan list = scope->selectors;
    do {
        CssSpan text = css_take_until(&list, ',');
        Pseudo pseudo;
        SelectorList *selector = selector_parse_rule(text, &pseudo);
        if (selector && pseudo != PSEUDO_OTHER) {
            rule_set_file(scope->rules, selector, pseudo, declarations, scope->layer);
            continue;
        }
        if (!selector || !is_about_selection(text))
            css_warn_text(scope->rules->warnings, scope->selectors_line, "", text);
        selector_free(selector);
    } while (css_take_delim(&list, ','));
}

static bool spell_parent(GString *out, const CssToken *token, const void *parent) {
    if (token->mark == '&' && out->len < MAX_SELECTOR_BYTES)
        g_string_append(out, parent);
    return token->mark == '&' && out->len < MAX_SELECTOR_BYTES;
}

/* https://www.w3.org/TR/css-nesting-1/#nest-selector */
static CssTokens *nested_selectors(CssSpan outer, CssSpan list) {
    g_autofree char *outer_text = css_text(outer);
    g_autofree char *parent = g_strdup_printf(":is(%s)", outer_text);
    g_autoptr(GString) out = g_string_new(NULL);
    do {
        CssSpan selector = css_take_until(&list, ',');
        const CssToken *token = selector.at;
        while (token != selector.end && token->mark != '&')
            token++;
        char first = css_peek(selector)->mark;
        if (token == selector.end || first == '>' || first == '+' || first == '~')
            g_string_append_printf(out, "%s ", out->len < MAX_SELECTOR_BYTES ? parent : "&");
        css_append_tidy(out, selector, spell_parent, parent);
        g_string_append(out, css_done(list) ? "" : ",");
    } while (css_take_delim(&list, ','));
    return css_tokenize(out->str, -1);
}

static void keyframe_clear(void *keyframe) {
    g_array_unref(((KeyframeRule *)keyframe)->declarations);
}

static void add_keyframe(const Scope *scope, CssEntry rule, GArray *keyframes) {
    CssWarnings *warnings = scope->rules->warnings;
    uint32_t line = css_line_of(scope->lines, rule.first);
    g_autoptr(GArray) declarations = declarations_new();
    for (CssEntry entry; css_take_entry(&rule.block, false, &entry);)
        if (!entry.important)
            declarations_add_entry(declarations, &entry, css_line_of(scope->lines, entry.first),
                                   warnings);
    unsigned before = keyframes->len;
    CssSpan list = rule.value;
    do {
        CssSpan at = css_take_until(&list, ',');
        const CssToken *percentage = css_take(&at, CSS_PERCENTAGE);
        double offset = percentage                   ? percentage->number / 100
                        : css_take_word(&at, "from") ? 0
                        : css_take_word(&at, "to")   ? 1
                                                     : -1;
        if (offset < 0 || offset > 1 || !css_done(at) || rule.kind != ENTRY_RULE) {
            css_warn_text(warnings, line, "", rule.value);
            g_array_set_size(keyframes, before);
            return;
        }
        g_array_append_vals(keyframes, &(KeyframeRule){offset, g_array_ref(declarations)}, 1);
    } while (css_take_delim(&list, ','));
}

static void read_keyframes(const Scope *scope, CssEntry rule, bool is_prefixed) {
    const CssToken *name = css_peek(rule.value);
    if ((name->type != CSS_IDENT && name->type != CSS_STRING) ||
        (is_prefixed && rule_set_keyframes(scope->rules, name->text)))
        return;
    GArray *keyframes = g_array_new(FALSE, FALSE, sizeof(KeyframeRule));
    g_array_set_clear_func(keyframes, keyframe_clear);
    for (CssEntry entry; css_take_entry(&rule.block, true, &entry);)
        add_keyframe(scope, entry, keyframes);
    g_hash_table_insert(scope->rules->keyframes, g_strdup(name->text), keyframes);
}

/* DEVIATION: a layer inside another is a part of it. */
static unsigned layer_named(const Scope *scope, CssSpan name) {
    GPtrArray *layers = scope->rules->layers;
    const char *text = css_peek(name)->text;
    unsigned index = layers->len;
    if (scope->layer != LAYER_NONE || LAYER_FIRST_NAMED + index == LAYER_NONE)
        return scope->layer;
    if (!*text || !g_ptr_array_find_with_equal_func(layers, text, g_str_equal, &index))
        g_ptr_array_add(layers, g_strdup(text));
    return LAYER_FIRST_NAMED + index;
}

static bool media_applies(RuleSet *rules, const char *query, uint32_t line) {
    MediaAnswer answer = media_query(query, rules->width, rules->height);
    if (answer == MEDIA_UNSUPPORTED) {
        g_autoptr(CssTokens) tokens = css_tokenize(query, -1);
        css_warn_text(rules->warnings, line, "@media ", css_span(tokens));
    }
    return answer == MEDIA_MATCHES;
}

/* Whether its block holds rules that apply. */
static bool enter_at_rule(Scope *scope, CssEntry rule, uint32_t line) {
    const CssToken *name = rule.first;
    if (css_is_named(name, "media")) {
        g_autofree char *query = css_text(rule.value);
        return media_applies(scope->rules, query, line);
    }
    if (css_is_named(name, "supports"))
        return condition_supports(rule.value) == TRUTH_YES;
    if (css_is_named(name, "layer")) {
        unsigned layer;
        do
            layer = layer_named(scope, css_take_until(&rule.value, ','));
        while (css_take_delim(&rule.value, ','));
        scope->layer = layer;
        return true;
    }
    if (css_is_named(name, "keyframes") || css_is_named(name, "-webkit-keyframes"))
        read_keyframes(scope, rule, css_is_prefixed(name->text));
    else if (!css_is_named(name, "charset") && !css_is_prefixed(name->text))
        css_warn_text(scope->rules->warnings, line, "", (CssSpan){name, name + 1});
    return false;
}

static void file_declarations(const Scope *scope, GArray **declarations) {
    if (*declarations && (*declarations)->len)
        file_rule(scope, *declarations);
    g_clear_pointer(declarations, g_array_unref);
}

// NOLINTNEXTLINE(misc-no-recursion): the tokenizer bounds the depth
static void read_block(const Scope *scope, CssSpan block) {
    bool is_top = css_done(scope->selectors);
    GArray *declarations = NULL;
    for (CssEntry entry; css_take_entry(&block, is_top, &entry);) {
        uint32_t line = css_line_of(scope->lines, entry.first);
        if (entry.kind == ENTRY_DECLARATION || entry.kind == ENTRY_JUNK) {
            declarations = declarations ? declarations : declarations_new();
            declarations_add_entry(declarations, &entry, line, scope->rules->warnings);
            continue;
        }
        file_declarations(scope, &declarations);
        Scope inner = *scope;
        g_autoptr(CssTokens) nested = NULL;
        if (entry.kind == ENTRY_RULE) {
            nested = is_top ? NULL : nested_selectors(scope->selectors, entry.value);
            inner.selectors = nested ? css_span(nested) : entry.value;
            inner.selectors_line = line;
        }
        if (entry.kind == ENTRY_RULE ? !css_done(entry.value) : enter_at_rule(&inner, entry, line))
            read_block(&inner, entry.block);
    }
    file_declarations(scope, &declarations);
}

void rule_set_read(RuleSet *rules, const char *text, uint32_t line, unsigned layer) {
    g_autoptr(CssTokens) tokens = css_tokenize(text, -1);
    read_block(&(Scope){rules, &(LineCounter){tokens->source, line}, .layer = layer},
               css_span(tokens));
}

static bool append_moved_url(GString *out, const CssToken *token, const char *folder) {
    const char *url = css_take_url(&(CssSpan){token, token + token->size});
    if (!url || strchr("/#", *url) || g_uri_peek_scheme(url))
        return false;
    g_autofree char *whole = g_strconcat(folder, url, NULL);
    g_autofree char *escaped = g_uri_escape_string(whole, "/%?#&=:", TRUE);
    g_string_append_printf(out, "url(%s)", escaped);
    return true;
}

/* Its url()s, which are relative to the sheet, become relative to the page. */
static char *with_urls_from(const char *href, const char *text) {
    const char *slash = g_strrstr_len(href, (gssize)strcspn(href, "?#"), "/");
    g_autoptr(CssTokens) tokens = css_tokenize(text, -1);
    GString *out = g_string_new(NULL);
    g_autofree char *folder = g_strndup(href, slash ? (size_t)(slash + 1 - href) : 0);
    const char *copied = tokens->source;
    for (const CssToken *token = tokens->tokens; token < tokens->tokens + tokens->count; token++) {
        g_string_append_len(out, copied, token->source - copied);
        copied = token->source;
        if (append_moved_url(out, token, folder)) {
            copied += token->source_size;
            token += token->size - 1;
        }
    }
    return g_string_free(g_string_append(out, copied), FALSE);
}

void rule_set_add_element(RuleSet *rules, const DomNode *element) {
    g_autofree char *text = dom_style_sheet_text(element);
    if (!text)
        return;
    bool is_linked = element->tag != GUMBO_TAG_STYLE;
    const char *href = is_linked ? dom_attribute(element, "href") : NULL;
    g_autofree char *moved = href ? with_urls_from(href, text) : NULL;
    const char *media = dom_attribute(element, "media");
    uint32_t line = is_linked ? 0 : element->line;
    if (!media || media_applies(rules, media, line))
        rule_set_read(rules, moved ? moved : text, line, LAYER_NONE);
}
