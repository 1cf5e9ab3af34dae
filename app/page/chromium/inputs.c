/* Scripted input enters by the browser's process, as a user's does, so a frozen page gets it too.
 */
#include "app/page/chromium/tab.h"

#include <stdlib.h>
#include <string.h>

/* After this a page counts as frozen, and a click goes where its element was last seen. */
#define AIMING_PATIENCE (30 * MILLISECOND)

/* Gives each selector its element's centre, or the reason why it has none. */
static const char locate[] =
    "((selectors, next) => Object.fromEntries(selectors.map((selector) => {"
    "  let element;"
    "  try { element = document.querySelector(selector); }"
    "  catch { return [selector, 'it is not a valid selector']; }"
    "  if (!element) return [selector, 'no element matches it'];"
    "  if (!element.getClientRects().length) return [selector, 'it is not displayed'];"
    "  if (selector === next) element.scrollIntoViewIfNeeded();"
    "  const { x, y, width, height } = element.getBoundingClientRect();"
    "  const centre = { x: x + width / 2, y: y + height / 2 };"
    "  const isSeen = centre.x >= 0 && centre.x < innerWidth &&"
    "    centre.y >= 0 && centre.y < innerHeight;"
    "  return [selector, isSeen ? centre : 'its centre is outside the viewport'];"
    "})))(...%s)";

static void on_places(void *context, const json_t *result, const json_t *asked_for) {
    Tab *tab = context;
    json_decref(tab->input.places);
    tab->input.places = json_incref(json_object_get(json_object_get(result, "result"), "value"));
    if (asked_for && (size_t)json_integer_value(asked_for) == tab->input.next)
        tab->input.is_answered = true;
}

static void ask_for_places(Tab *tab, const char *next) {
    json_t *selectors = json_array();
    for (size_t i = tab->input.next; i < tab->options->input_count; i++)
        if (tab->options->inputs[i].event.type == INPUT_CLICK)
            json_array_append_new(selectors, json_text(tab->options->inputs[i].event.text));
    g_autoptr(json_t) arguments =
        json_pack("[oo]", selectors, next ? json_text(next) : json_null());
    if (!json_array_size(selectors))
        return;
    char *list = json_dumps(arguments, JSON_COMPACT);
    g_autofree char *expression = g_strdup_printf(locate, list);
    free(list);
    devtools_ask(tab->devtools, tab->session, "Runtime.evaluate",
                 json_pack("{ss sb}", "expression", expression, "returnByValue", true), on_places,
                 next ? json_integer((json_int_t)tab->input.next) : NULL);
}

void inputs_locate(Tab *tab) {
    ask_for_places(tab, NULL);
}

static void press_at(Tab *tab, const json_t *place) {
    static const char *const types[] = {"mousePressed", "mouseReleased"};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        devtools_send(tab->devtools, tab->session, "Input.dispatchMouseEvent",
                      json_pack("{ss sf sf ss si}", "type", types[i], "x", number_in(place, "x"),
                                "y", number_in(place, "y"), "button", "left", "clickCount", 1));
}

/* Returns false while it waits for the page to say where. */
static bool click(Tab *tab, const char *selector) {
    if (!tab->input.asked_at) {
        tab->input.asked_at = monotonic_time();
        ask_for_places(tab, selector);
    }
    const json_t *place = json_object_get(tab->input.places, selector);
    bool is_frozen = monotonic_time() - tab->input.asked_at >= AIMING_PATIENCE;
    if (!tab->input.is_answered && !(is_frozen && json_is_object(place)))
        return false;
    if (json_is_object(place))
        press_at(tab, place);
    else
        messages_warn(tab, "Cannot click %s: %s.", selector,
                      json_is_string(place) ? json_string_value(place)
                                            : "the page was being replaced");
    tab->input.asked_at = 0;
    tab->input.is_answered = false;
    return true;
}

/* Chromium's own handling of a key, such as moving the caret, goes by this number. */
static int key_code_of(const char *code) {
    enum { BEFORE_F1 = 111 };
    static const struct {
        const char *code;
        int number;
    } codes[] = {
        {"Backspace", 8},      {"Tab", 9},         {"Enter", 13},        {"ShiftLeft", 16},
        {"ControlLeft", 17},   {"AltLeft", 18},    {"Escape", 27},       {"Space", 32},
        {"PageUp", 33},        {"PageDown", 34},   {"End", 35},          {"Home", 36},
        {"ArrowLeft", 37},     {"ArrowUp", 38},    {"ArrowRight", 39},   {"ArrowDown", 40},
        {"Insert", 45},        {"Delete", 46},     {"MetaLeft", 91},     {"Semicolon", 186},
        {"Equal", 187},        {"Comma", 188},     {"Minus", 189},       {"Period", 190},
        {"Slash", 191},        {"Backquote", 192}, {"BracketLeft", 219}, {"Backslash", 220},
        {"BracketRight", 221}, {"Quote", 222},
    };
    if (g_str_has_prefix(code, "Key") || g_str_has_prefix(code, "Digit"))
        return code[strlen(code) - 1];
    if (code[0] == 'F')
        return BEFORE_F1 + (int)strtol(code + 1, NULL, 10);
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
        if (g_str_equal(code, codes[i].code))
            return codes[i].number;
    return 0;
}

static int modifiers_of(const InputEvent *event) {
    static const int in_protocol_order[] = {MODIFIER_ALT, MODIFIER_CTRL, MODIFIER_META,
                                            MODIFIER_SHIFT};
    int bits = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(in_protocol_order); i++)
        bits |= event->modifiers & in_protocol_order[i] ? 1 << i : 0;
    return bits;
}

/* The text goes with its key, so that a page that cancels the key gets none. */
static void send_key(Tab *tab, const InputEvent *key, const InputEvent *after) {
    bool is_down = key->type == INPUT_KEY_DOWN;
    const char *text = after && after->type == INPUT_TEXT ? after->text
                       : g_str_equal(key->code, "Enter")  ? "\r"
                                                          : NULL;
    devtools_send(tab->devtools, tab->session, "Input.dispatchKeyEvent",
                  json_pack("{ss ss ss ss* si si}", "type", is_down ? "keyDown" : "keyUp", "key",
                            key->text, "code", key->code, "text", is_down ? text : NULL,
                            "windowsVirtualKeyCode", key_code_of(key->code), "modifiers",
                            modifiers_of(key)));
}

static void turn_wheel(Tab *tab, const InputEvent *wheel) {
    devtools_send(tab->devtools, tab->session, "Input.dispatchMouseEvent",
                  json_pack("{ss sf sf sf sf}", "type", "mouseWheel", "x", tab->viewport.width / 2,
                            "y", tab->viewport.height / 2, "deltaX", wheel->delta_x, "deltaY",
                            wheel->delta_y));
}

Nanos inputs_send_due(Tab *tab) {
    const PageOptions *options = tab->options;
    for (; tab->loaded != NEVER && tab->input.next < options->input_count; tab->input.next++) {
        const ScriptedInput *input = &options->inputs[tab->input.next];
        const InputEvent *event = &input->event;
        Nanos now = monotonic_time();
        if (now < tab->loaded + input->time)
            return tab->loaded + input->time;
        tab->rest.active_at = now;
        if (event->type == INPUT_CLICK && !click(tab, event->text))
            return MAX(tab->input.asked_at + AIMING_PATIENCE, now + MILLISECOND);
        if (event->type == INPUT_KEY_DOWN || event->type == INPUT_KEY_UP)
            send_key(tab, event,
                     tab->input.next + 1 < options->input_count ? &input[1].event : NULL);
        if (event->type == INPUT_WHEEL)
            turn_wheel(tab, event);
    }
    return NEVER;
}
