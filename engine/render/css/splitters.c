#include "engine/render/css/splitters.h"

static void set(Expansion *out, int index, CssSpan value) {
    css_tokens_unref(out->parts[index].value);
    out->parts[index].value = css_copy(value);
}

static void set_text(Expansion *out, int index, const char *text) {
    css_tokens_unref(out->parts[index].value);
    out->parts[index].value = css_tokenize(text, -1);
}

bool split_repeating(CssSpan value, Expansion *out) {
    for (int i = 0; i < out->count; i++)
        out->parts[i].value = css_done(value) ? css_tokens_ref(out->parts[MAX(i - 2, 0)].value)
                                              : css_copy(css_next(&value));
    return css_done(value);
}

/* Gives the next word to the first of `count` longhands that takes it and has none yet. */
static bool offer(CssSpan *value, int count, Expansion *out) {
    CssSpan rest = *value, word = css_next(&rest);
    for (int i = 0; i < count; i++) {
        if (!out->parts[i].value && property_accepts(out->parts[i].property, word)) {
            set(out, i, word);
            *value = rest;
            return true;
        }
    }
    return false;
}

bool split_any_order(CssSpan value, Expansion *out) {
    while (offer(&value, out->count, out))
        continue;
    return css_done(value);
}

bool split_borders(CssSpan value, Expansion *out) {
    while (offer(&value, 3, out))
        continue;
    for (int i = 3; i < out->count; i++)
        out->parts[i].value = css_tokens_ref(out->parts[i - 3].value);
    return css_done(value);
}

bool split_flex(CssSpan value, Expansion *out) {
    if (css_is_word(value, "none")) {
        set_text(out, 1, "0");
        return true;
    }
    if (!split_any_order(value, out))
        return false;
    if (!out->parts[0].value)
        set_text(out, 0, "1");
    if (!out->parts[2].value)
        set_text(out, 2, "0%");
    return true;
}

bool split_font(CssSpan value, Expansion *out) {
    while (css_take_word(&value, "normal") || offer(&value, FONT_PART_SIZE, out))
        continue;
    set(out, FONT_PART_SIZE, css_next(&value));
    if (css_take_delim(&value, '/'))
        set(out, FONT_PART_LINE_HEIGHT, css_next(&value));
    set(out, FONT_PART_FAMILY, value);
    return true;
}

bool split_origin(CssSpan value, Expansion *out) {
    static const char *const names[] = {"left", "right", "top", "bottom", "center", NULL};
    static const char *const places[] = {"0%", "100%", "0%", "100%", "50%"};
    CssSpan words[2];
    int named[2];
    for (int i = 0; i < 2; i++) {
        words[i] = css_next(&value);
        named[i] = css_done(words[i]) ? 4 : css_take_one_of(&words[i], names);
    }
    bool swapped = named[0] / 2 == 1 || named[1] == 0 || named[1] == 1;
    for (int i = 0; i < 2; i++) {
        if (named[i] < 0)
            set(out, i ^ swapped, words[i]);
        else
            set_text(out, i ^ swapped, places[named[i]]);
    }
    css_take_length(&value, NULL, &(Quantity){0}); /* the depth */
    return css_done(value);
}

static bool take_share(CssSpan *item, const Expansion *out, int index, CssSpan shares[]) {
    CssSpan rest = *item;
    Property property = out->parts[index].property;
    if (!css_done(shares[index]) ||
        !(property_has_items(property) ? property_take_item(property, &rest)
                                       : property_accepts(property, css_next(&rest))))
        return false;
    shares[index] = (CssSpan){item->at, rest.at};
    *item = rest;
    return true;
}

typedef bool Sharer(CssSpan item, bool is_last, Expansion *out, CssSpan shares[]);

static bool share_timing(CssSpan item, G_GNUC_UNUSED bool is_last, Expansion *out,
                         CssSpan shares[]) {
    /* A name comes last, since it could be any of the others' words. */
    int first = out->parts[0].property == PROP_TRANSITION_PROPERTY;
    for (int tried = 0; tried < out->count;) {
        /* DEVIATION: `allow-discrete` changes nothing. */
        css_take_word(&item, "allow-discrete");
        tried = take_share(&item, out, (first + tried) % out->count, shares) ? 0 : tried + 1;
    }
    return css_done(item);
}

static bool share_layer(CssSpan item, bool is_last, Expansion *out, CssSpan shares[]) {
    for (int i = 0; i < out->count; i++) {
        if (i == LAYER_SIZE || !take_share(&item, out, i, shares))
            continue;
        if (i == LAYER_POSITION && css_take_delim(&item, '/') &&
            !take_share(&item, out, LAYER_SIZE, shares))
            return false;
        i = -1;
    }
    if (css_done(shares[LAYER_CLIP]))
        shares[LAYER_CLIP] = shares[LAYER_ORIGIN];
    if (!css_done(shares[LAYER_COLOR]))
        set(out, LAYER_COLOR, shares[LAYER_COLOR]);
    return css_done(item) && (is_last || css_done(shares[LAYER_COLOR]));
}

/* The first `count` longhands are lists, and get one item for each of the value's. */
static bool split_lists(CssSpan value, int count, Sharer *share, Expansion *out) {
    GString *lists[MAX_LONGHANDS] = {0};
    bool ok;
    do {
        CssSpan item = css_take_until(&value, ','), shares[MAX_LONGHANDS] = {0};
        ok = !css_done(item) && share(item, css_done(value), out, shares);
        for (int i = 0; i < count; i++) {
            lists[i] = lists[i] ? g_string_append(lists[i], ", ") : g_string_new(NULL);
            if (css_done(shares[i]))
                g_string_append(lists[i], property_initial(out->parts[i].property));
            css_append_text(lists[i], shares[i]);
        }
    } while (ok && css_take_delim(&value, ','));
    for (int i = 0; i < count; i++) {
        set_text(out, i, lists[i]->str);
        g_string_free(lists[i], TRUE);
    }
    return ok;
}

bool split_items(CssSpan value, Expansion *out) {
    return split_lists(value, out->count, share_timing, out);
}

bool split_background(CssSpan value, Expansion *out) {
    /* Most are a colour alone. */
    if (property_accepts(PROP_BACKGROUND_COLOR, value)) {
        set(out, LAYER_COLOR, value);
        return true;
    }
    return split_lists(value, LAYER_COLOR, share_layer, out);
}

bool split_grid_lines(CssSpan value, Expansion *out) {
    for (int i = 0; i < out->count; i++) {
        const CssTokens *earlier = out->parts[MAX(i - 2, 0)].value;
        if (i == 0 || css_take_delim(&value, '/'))
            set(out, i, css_take_until(&value, '/'));
        else if (earlier && earlier->count == 1 && earlier->tokens[0].type == CSS_IDENT)
            out->parts[i].value = css_tokens_ref(earlier);
    }
    return css_done(value);
}

enum { GRID_PART_AREAS = 2, GRID_PART_AUTO, GRID_PART_FLOW = GRID_PART_AUTO + 2 };

/* Strings, each with its row's size after it. */
static void split_areas(CssSpan value, Expansion *out) {
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autoptr(GString) areas = g_string_new(NULL);
    while (!css_done(value)) {
        bool is_row = value.at->type == CSS_STRING;
        css_append_text(g_string_append_c(is_row ? areas : rows, ' '), css_next(&value));
        CssTokenType next = css_peek(value)->type;
        if (is_row && (next == CSS_STRING || next == CSS_BLOCK || next == CSS_END))
            g_string_append(rows, " auto");
    }
    set_text(out, 0, rows->str);
    if (areas->len)
        set_text(out, GRID_PART_AREAS, areas->str);
}

bool split_grid(CssSpan value, Expansion *out) {
    if (css_is_word(value, "none"))
        return true;
    for (int i = 0; i < 2; i++) {
        CssSpan half = css_take_until(&value, '/');
        bool is_dense = css_take_word(&half, "dense");
        if (out->count > GRID_PART_FLOW && css_take_word(&half, "auto-flow")) {
            static const char *const flows[][2] = {{"row", "dense"}, {"column", "column dense"}};
            set_text(out, GRID_PART_FLOW, flows[i][is_dense || css_take_word(&half, "dense")]);
            if (!css_done(half))
                set(out, GRID_PART_AUTO + i, half);
        } else if (i == 0) {
            split_areas(half, out);
        } else {
            set(out, i, half);
        }
        if (i == 0 && !css_take_delim(&value, '/'))
            return out->parts[GRID_PART_AREAS].value != NULL;
    }
    return css_done(value);
}
