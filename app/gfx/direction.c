#include "app/gfx/direction.h"

#include "engine/base/language.h"

#include <pango/pango.h>
#include <string.h>

static const char LEFT_TO_RIGHT[] = "\u2066", OWN_WAY[] = "\u2068", END_OF_RUN[] = "\u2069";

static void add(Directed *directed, const char *bytes, size_t size, uint32_t origin) {
    g_string_append_len(directed->text, bytes, (gssize)size);
    for (size_t i = 0; i < size; i++)
        g_array_append_val(directed->origins, origin);
}

static void add_mark(Directed *directed, const char *mark, uint32_t origin) {
    add(directed, mark, strlen(mark), origin);
}

static void add_original(Directed *directed, const char *valid, uint32_t start, uint32_t end) {
    for (uint32_t at = start; at < end; at++)
        add(directed, valid + at, 1, at);
}

static bool is_ascii(const char *valid, uint32_t start, uint32_t end) {
    while (start < end && !(valid[start] & 0x80))
        start++;
    return start == end;
}

static void add_atom(Directed *directed, const char *valid, uint32_t start, uint32_t end) {
    bool may_turn = !is_ascii(valid, start, end);
    if (may_turn)
        add_mark(directed, OWN_WAY, start);
    add_original(directed, valid, start, end);
    if (may_turn)
        add_mark(directed, END_OF_RUN, end);
}

static uint32_t end_of_string(const char *valid, uint32_t at, uint32_t end, char quote) {
    while (at < end && valid[at] != quote)
        at += valid[at] == '\\' ? 2 : 1;
    return MIN(at, end);
}

static uint32_t end_of_name(const char *valid, uint32_t at, uint32_t end) {
    while (at < end && (g_ascii_isalnum(valid[at]) || valid[at] == '_' || valid[at] & 0x80))
        at++;
    return at;
}

/* Words with only blanks between them are prose, such as an error's message, and turn as one. */
static uint32_t end_of_words(const char *valid, uint32_t at, uint32_t end) {
    uint32_t after = end_of_name(valid, at, end);
    if (is_ascii(valid, at, after))
        return after;
    while (after < end && valid[after] == ' ' && end_of_name(valid, after + 1, end) > after + 1)
        after = end_of_name(valid, after + 1, end);
    return after;
}

static void add_code(Directed *directed, const char *valid, uint32_t at, uint32_t end) {
    add_mark(directed, LEFT_TO_RIGHT, at);
    while (at < end) {
        uint32_t after = end_of_words(valid, at, end);
        if (strchr("'\"`", valid[at])) {
            uint32_t closing = end_of_string(valid, at + 1, end, valid[at]);
            after = MIN(closing + 1, end);
            add_original(directed, valid, at, at + 1);
            add_atom(directed, valid, at + 1, closing);
            add_original(directed, valid, closing, after);
        } else {
            after = MAX(after, at + 1);
            add_atom(directed, valid, at, after);
        }
        at = after;
    }
    add_mark(directed, END_OF_RUN, end);
}

/* Its quotes and the marks of a comment or a substitution stay where the code has them. */
static void add_token(Directed *directed, const char *valid, uint32_t start, uint32_t end) {
    uint32_t first = start, after = end;
    while (first < after && strchr("'\"`/*} ", valid[first]))
        first++;
    while (first < after && strchr("'\"`/*${ ", valid[after - 1]))
        after--;
    add_original(directed, valid, start, first);
    add_atom(directed, valid, first, after);
    add_original(directed, valid, after, end);
}

static bool starts_character(const char *valid, uint32_t byte) {
    return (valid[byte] & 0xC0) != 0x80;
}

Directed directed_new(const char *valid, const Text *text) {
    Directed directed = {.text = g_string_new(NULL)};
    uint32_t size = (uint32_t)strlen(valid), done = 0;
    for (size_t i = 0; i < text->span_count; i++) {
        uint32_t start = MIN(text->spans[i].start, size), end = MIN(text->spans[i].end, size);
        bool is_token = text->spans[i].is_token;
        if (!(is_token || text->spans[i].is_code) || start < done || end < start ||
            is_ascii(valid, start, end) || !starts_character(valid, start) ||
            !starts_character(valid, end))
            continue;
        if (!directed.origins)
            directed.origins = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        add_original(&directed, valid, done, start);
        (is_token ? add_token : add_code)(&directed, valid, start, end);
        done = end;
    }
    if (directed.origins)
        add_original(&directed, valid, done, size);
    else
        g_string_assign(directed.text, valid);
    return directed;
}

void directed_clear(Directed *directed) {
    g_string_free(directed->text, TRUE);
    g_clear_pointer(&directed->origins, g_array_unref);
}

uint32_t directed_byte(const Directed *directed, uint32_t original) {
    if (!directed->origins)
        return original;
    uint32_t byte = 0;
    while (byte < directed->origins->len && directed_origin(directed, byte) < original)
        byte++;
    return byte;
}

uint32_t directed_origin(const Directed *directed, uint32_t byte) {
    const GArray *origins = directed->origins;
    return origins ? g_array_index(origins, uint32_t, MIN(byte, origins->len - 1)) : byte;
}

static PangoDirection direction_of(gunichar character) {
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS /* in favour of FriBidi, which would be one more library */
        return pango_unichar_direction(character);
    G_GNUC_END_IGNORE_DEPRECATIONS
}

/* Both searches end at a byte that is not UTF-8. */
static gunichar next_character(const char **text, const char *end) {
    gunichar character = *text < end ? g_utf8_get_char_validated(*text, end - *text) : 0;
    if ((gint32)character <= 0)
        return 0;
    *text = g_utf8_next_char(*text);
    return character;
}

bool closes_quotation(const char *text) {
    text += g_str_has_prefix(text, END_OF_RUN) ? strlen(END_OF_RUN) : 0;
    GUnicodeType type = g_unichar_type(next_character(&text, text + strnlen(text, 4)));
    return type == G_UNICODE_FINAL_PUNCTUATION || type == G_UNICODE_INITIAL_PUNCTUATION;
}

bool begins_right_to_left(const char *text) {
    const char *end = text + strnlen(text, TEXT_MAX_BYTES);
    for (gunichar each; (each = next_character(&text, end));)
        if (g_unichar_isalpha(each))
            return direction_of(each) == PANGO_DIRECTION_RTL;
    return false;
}

static bool has_right_to_left(const Text *words) {
    const char *text = words->text;
    const char *end = text + strnlen(text, words->size ? words->size : TEXT_MAX_BYTES);
    for (gunichar each; (each = next_character(&text, end));)
        if (each > 0x7F && direction_of(each) == PANGO_DIRECTION_RTL)
            return true;
    return false;
}

/* Empty brackets have no direction of their own, so a left-to-right mark closes them in. */
char *with_calls_whole(const char *words) {
    if (!has_right_to_left(&(Text){.text = words}))
        return g_strdup(words);
    GString *marked = g_string_new(NULL);
    for (const char *each = words; *each; each++) {
        g_string_append_c(marked, *each);
        if (each - words >= 2 && g_ascii_isalnum(each[-2]) &&
            (g_str_has_prefix(each - 1, "()") || g_str_has_prefix(each - 1, "[]")))
            g_string_append(marked, "\u200E");
    }
    return g_string_free(marked, FALSE);
}

Text text_in_language(const Text *text) {
    Text settled = *text;
    bool is_rtl = language_is_rtl();
    if (text->align == ALIGN_START || text->align == ALIGN_END)
        settled.align = (text->align == ALIGN_END) != is_rtl ? ALIGN_RIGHT : ALIGN_LEFT;
    if (is_rtl && text->font.family != FONT_MONO && has_right_to_left(text)) {
        settled.right_to_left = true;
        settled.spacing = 0; /* it would part letters that join */
    }
    return settled;
}
