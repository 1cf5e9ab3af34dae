#include "app/page/input_script.h"

#include "engine/base/error.h"
#include "engine/record/scripted_marks.h"

#include <math.h>
#include <string.h>

#define KEY_HELD (KEY_PERIOD / 2)
enum { MAX_TYPED = 2000, MAX_SCROLL = 1000000, FUNCTION_KEYS = 12 };

static const struct {
    const char *key, *alias;
    uint8_t bit;
} modifiers[] = {{"Control", "Ctrl", MODIFIER_CTRL},
                 {"Alt", "Option", MODIFIER_ALT},
                 {"Meta", "Cmd", MODIFIER_META},
                 {"Shift", "Shift", MODIFIER_SHIFT}};

/* Their `code` is their `key`. */
static const char *const named_keys[] = {
    "Enter",     "Tab",        "Escape", "Backspace", "Delete", "Insert",   "ArrowUp", "ArrowDown",
    "ArrowLeft", "ArrowRight", "Home",   "End",       "PageUp", "PageDown", NULL};

/* What each gives by itself and with Shift. Letters are left out. */
static const struct {
    const char *code, *characters;
} places[] = {
    {"Space", "  "},     {"Digit1", "1!"},      {"Digit2", "2@"},       {"Digit3", "3#"},
    {"Digit4", "4$"},    {"Digit5", "5%"},      {"Digit6", "6^"},       {"Digit7", "7&"},
    {"Digit8", "8*"},    {"Digit9", "9("},      {"Digit0", "0)"},       {"Minus", "-_"},
    {"Equal", "=+"},     {"BracketLeft", "[{"}, {"BracketRight", "]}"}, {"Backslash", "\\|"},
    {"Semicolon", ";:"}, {"Quote", "'\""},      {"Backquote", "`~"},    {"Comma", ",<"},
    {"Period", ".>"},    {"Slash", "/?"},
};

static InputEvent key_named(const char *key, const char *code, uint8_t held) {
    InputEvent event = {.modifiers = held};
    g_strlcpy(event.text, key, sizeof event.text);
    g_strlcpy(event.code, code, sizeof event.code);
    return event;
}

/* A character that no key has comes with no `code`. */
static InputEvent key_for(gunichar character, uint8_t held) {
    InputEvent event = {.modifiers = held};
    bool shifts = held & MODIFIER_SHIFT;
    g_unichar_to_utf8(character, event.text);
    char *first = event.text;
    if (g_ascii_isalpha(*first)) {
        g_snprintf(event.code, sizeof event.code, "Key%c", g_ascii_toupper(*first));
        shifts |= g_ascii_isupper(*first);
        *first = (shifts ? g_ascii_toupper : g_ascii_tolower)(*first);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(places) && !*event.code; i++) {
        if (!strchr(places[i].characters, *first))
            continue;
        g_strlcpy(event.code, places[i].code, sizeof event.code);
        shifts |= *first != places[i].characters[0];
        *first = places[i].characters[shifts];
    }
    event.modifiers |= shifts ? MODIFIER_SHIFT : 0;
    return event;
}

static void append(GArray *script, Nanos time, InputType type, InputEvent event) {
    event.type = type;
    g_array_append_vals(script, &(ScriptedInput){time, event}, 1);
}

static InputEvent modifier_key(size_t index, uint8_t held) {
    g_autofree char *code = g_strconcat(modifiers[index].key, "Left", NULL);
    return key_named(modifiers[index].key, code, held);
}

static void press(GArray *script, Nanos time, InputEvent key, const char *text_mark) {
    uint8_t held = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++)
        if (key.modifiers & modifiers[i].bit)
            append(script, time, INPUT_KEY_DOWN, modifier_key(i, held |= modifiers[i].bit));
    if (*key.text) {
        append(script, time, INPUT_KEY_DOWN, key);
        if (g_utf8_strlen(key.text, -1) == 1 && !(held & ~MODIFIER_SHIFT))
            append(script, time, INPUT_TEXT, key_named(key.text, text_mark, 0));
        append(script, time + KEY_HELD, INPUT_KEY_UP, key);
    }
    for (size_t i = G_N_ELEMENTS(modifiers); i-- > 0;)
        if (held & modifiers[i].bit)
            append(script, time + KEY_HELD, INPUT_KEY_UP,
                   modifier_key(i, held ^= modifiers[i].bit));
}

bool clicks_add(GArray *script, const char *selector, Nanos time, GError **error) {
    ScriptedInput click = {.time = time, .event.type = INPUT_CLICK};
    size_t size = g_strlcpy(click.event.text, selector, sizeof click.event.text);
    if (size == 0 || size >= sizeof click.event.text) {
        error_set(error, "a click needs a selector of 1 to %zu bytes", sizeof click.event.text - 1);
        return false;
    }
    g_array_append_val(script, click);
    return true;
}

bool typing_add(GArray *script, const char *text, Nanos time, GError **error) {
    if (!*text || g_utf8_strlen(text, -1) > MAX_TYPED) {
        error_set(error, "typing needs a text of 1 to %d characters", MAX_TYPED);
        return false;
    }
    for (; *text; text = g_utf8_next_char(text), time += KEY_PERIOD) {
        text += g_str_has_prefix(text, "\r\n");
        gunichar character = g_utf8_get_char(text);
        const char *name = character == '\n' ? "Enter" : character == '\t' ? "Tab" : NULL;
        if (!name && g_unichar_iscntrl(character)) {
            error_set(error, "no key types the control character U+%04X", character);
            return false;
        }
        press(script, time, name ? key_named(name, name, 0) : key_for(character, 0), MARK_TYPED);
    }
    return true;
}

/* 0 if the first `length` bytes name none. */
static uint8_t modifier_named(const char *name, size_t length) {
    g_autofree char *word = g_strndup(name, length);
    for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++)
        if (!g_ascii_strcasecmp(word, modifiers[i].key) ||
            !g_ascii_strcasecmp(word, modifiers[i].alias))
            return modifiers[i].bit;
    return 0;
}

static bool find_key(const char *name, uint8_t held, InputEvent *key) {
    uint8_t last_modifier = modifier_named(name, strlen(name));
    gunichar character = g_ascii_strcasecmp(name, "Space") ? g_utf8_get_char(name) : ' ';
    bool is_character = g_utf8_strlen(name, -1) == 1 || !g_ascii_strcasecmp(name, "Space");
    *key = (InputEvent){.modifiers = held | last_modifier};
    /* "Control+K" is how that shortcut is written, and it has no Shift. */
    if (is_character && !g_unichar_iscntrl(character))
        *key = key_for(held && g_ascii_isupper(*name) && !name[1] ? g_unichar_tolower(character)
                                                                  : character,
                       held);
    for (size_t i = 0; named_keys[i]; i++)
        if (!g_ascii_strcasecmp(name, named_keys[i]))
            *key = key_named(named_keys[i], named_keys[i], held);
    if (g_ascii_toupper(*name) == 'F' && name[1] != '0' &&
        g_ascii_string_to_unsigned(name + 1, 10, 1, FUNCTION_KEYS, NULL, NULL)) {
        g_autofree char *upper = g_ascii_strup(name, -1);
        *key = key_named(upper, upper, held);
    }
    return last_modifier || *key->text;
}

bool keys_add(GArray *script, const char *name, Nanos time, GError **error) {
    uint8_t held = 0;
    const char *last = name;
    for (const char *plus; (plus = strchr(last, '+')) && modifier_named(last, plus - last);
         last = plus + 1)
        held |= modifier_named(last, plus - last);
    InputEvent key;
    if (find_key(last, held, &key)) {
        press(script, time, key, "");
        return true;
    }
    g_autofree char *names = g_strjoinv(", ", (char **)named_keys);
    error_set(error,
              "'%s' is no key. Name one character, Space, %s or F1 to F%d, after any of Control+, "
              "Shift+, Alt+ and Meta+",
              name, names, FUNCTION_KEYS);
    return false;
}

bool scrolls_add(GArray *script, const char *pixels, Nanos time, GError **error) {
    char *end = NULL;
    double distance = g_ascii_strtod(pixels, &end);
    if (*end || distance == 0 || !(fabs(distance) <= MAX_SCROLL)) {
        error_set(error, "a scroll is up to %d pixels down, or below 0 up, not '%s'", MAX_SCROLL,
                  pixels);
        return false;
    }
    append(script, time, INPUT_WHEEL, (InputEvent){.delta_y = (float)distance, .wheel.turn = 1});
    return true;
}

static int compare_times(const void *left, const void *right) {
    const ScriptedInput *a = left, *b = right;
    return (a->time > b->time) - (a->time < b->time);
}

bool input_script_add(GArray *script, InputAdder *add, const char *words, Nanos time,
                      GError **error) {
    if (!add(script, words, time, error))
        return false;
    g_array_sort(script, compare_times); /* It is stable. */
    uint32_t turn = 0;
    for (guint i = 0; i < script->len; i++) {
        InputEvent *event = &g_array_index(script, ScriptedInput, i).event;
        if (is_scripted_scroll(event))
            event->wheel.turn = ++turn;
    }
    return true;
}

bool input_script_has_keys_or_scrolls(const GArray *script) {
    for (guint i = 0; i < script->len; i++) {
        InputType type = g_array_index(script, ScriptedInput, i).event.type;
        if (type == INPUT_KEY_DOWN || type == INPUT_WHEEL)
            return true;
    }
    return false;
}
