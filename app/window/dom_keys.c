#include "app/window/dom_keys.h"

#include <glib.h>

typedef struct {
    SDL_Scancode place;
    const char *code;
    const char *key; /* by default the key's character, or else `code` */
} DomKey;

/* Those that SDL names otherwise, apart from letters and digits. */
static const DomKey dom_keys[] = {
    {SDL_SCANCODE_RETURN, "Enter", NULL},
    {SDL_SCANCODE_KP_ENTER, "NumpadEnter", "Enter"},
    {SDL_SCANCODE_LEFT, "ArrowLeft", NULL},
    {SDL_SCANCODE_RIGHT, "ArrowRight", NULL},
    {SDL_SCANCODE_UP, "ArrowUp", NULL},
    {SDL_SCANCODE_DOWN, "ArrowDown", NULL},
    {SDL_SCANCODE_LSHIFT, "ShiftLeft", "Shift"},
    {SDL_SCANCODE_RSHIFT, "ShiftRight", "Shift"},
    {SDL_SCANCODE_LCTRL, "ControlLeft", "Control"},
    {SDL_SCANCODE_RCTRL, "ControlRight", "Control"},
    {SDL_SCANCODE_LALT, "AltLeft", "Alt"},
    {SDL_SCANCODE_RALT, "AltRight", "Alt"},
    {SDL_SCANCODE_LGUI, "MetaLeft", "Meta"},
    {SDL_SCANCODE_RGUI, "MetaRight", "Meta"},
    {SDL_SCANCODE_MINUS, "Minus", NULL},
    {SDL_SCANCODE_EQUALS, "Equal", NULL},
    {SDL_SCANCODE_LEFTBRACKET, "BracketLeft", NULL},
    {SDL_SCANCODE_RIGHTBRACKET, "BracketRight", NULL},
    {SDL_SCANCODE_BACKSLASH, "Backslash", NULL},
    {SDL_SCANCODE_SEMICOLON, "Semicolon", NULL},
    {SDL_SCANCODE_APOSTROPHE, "Quote", NULL},
    {SDL_SCANCODE_GRAVE, "Backquote", NULL},
    {SDL_SCANCODE_COMMA, "Comma", NULL},
    {SDL_SCANCODE_PERIOD, "Period", NULL},
    {SDL_SCANCODE_SLASH, "Slash", NULL},
    {SDL_SCANCODE_KP_PLUS, "NumpadAdd", NULL},
    {SDL_SCANCODE_KP_MINUS, "NumpadSubtract", NULL},
    {SDL_SCANCODE_KP_MULTIPLY, "NumpadMultiply", NULL},
    {SDL_SCANCODE_KP_DIVIDE, "NumpadDivide", NULL},
    {SDL_SCANCODE_KP_PERIOD, "NumpadDecimal", NULL},
};

uint8_t dom_modifiers(unsigned held) {
    return (held & KMOD_SHIFT ? MODIFIER_SHIFT : 0) | (held & KMOD_CTRL ? MODIFIER_CTRL : 0) |
           (held & KMOD_ALT ? MODIFIER_ALT : 0) | (held & KMOD_GUI ? MODIFIER_META : 0);
}

static void name_by_place(InputEvent *input, SDL_Scancode place) {
    const char *name = SDL_GetScancodeName(place);
    const char *kind = "";
    const char *key = NULL;
    if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_0)
        kind = place <= SDL_SCANCODE_Z ? "Key" : "Digit";
    if (place >= SDL_SCANCODE_KP_1 && place <= SDL_SCANCODE_KP_0) {
        kind = "Numpad";
        name += sizeof "Keypad " - 1;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(dom_keys); i++) {
        if (dom_keys[i].place == place) {
            name = dom_keys[i].code;
            key = dom_keys[i].key;
        }
    }
    g_snprintf(input->code, sizeof input->code, "%s%s", kind, name);
    g_strlcpy(input->text, key ? key : name, sizeof input->text);
}

InputEvent dom_key_event(const SDL_KeyboardEvent *event, const char *typed) {
    InputEvent input = {.type = event->type == SDL_KEYDOWN ? INPUT_KEY_DOWN : INPUT_KEY_UP,
                        .modifiers = dom_modifiers(event->keysym.mod),
                        .repeat = event->repeat != 0};
    name_by_place(&input, event->keysym.scancode);
    gunichar character = (gunichar)event->keysym.sym;
    if (*typed)
        g_strlcpy(input.text, typed, sizeof input.text);
    else if (g_unichar_isprint(character))
        input.text[g_unichar_to_utf8(character, input.text)] = '\0';
    return input;
}
