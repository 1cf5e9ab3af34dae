#include "app/window/chord.h"

#include "app/desktop/x11.h"
#include "app/scene/keys.h"

#include <string.h>

static bool is_letter(SDL_Keycode key) {
    return key >= SDLK_a && key <= SDLK_z;
}

static bool is_sign(SDL_Keycode key) {
    return key < 128 && g_ascii_ispunct(key);
}

/* One key does not tell: Hebrew has / where a US keyboard has Q, and French has , in place of M. */
static bool is_layout_latin(void) {
    int balance = 0;
    for (SDL_Scancode place = SDL_SCANCODE_A; place <= SDL_SCANCODE_Z; place++)
        balance += is_letter(SDL_GetKeyFromScancode(place)) ? 1 : -1;
    return balance > 0;
}

SDL_Keycode latin_key(const SDL_Keysym *key) {
    if (key->scancode < SDL_SCANCODE_A || key->scancode > SDL_SCANCODE_SLASH)
        return key->sym;
    SDL_Keycode us_key = SDL_GetKeyFromName(SDL_GetScancodeName(key->scancode));
    bool is_foreign_letter = key->sym >= 128 && is_letter(us_key); /* as the Turkish ı is */
    return is_foreign_letter || !is_layout_latin() ? us_key : key->sym;
}

/* What a US keyboard types with this key, unless that is a letter or nothing. */
static char us_character(SDL_Keycode key, bool shift) {
    static const char plain[] = "`1234567890-=[]\\;',./", shifted[] = "~!@#$%^&*()_+{}|:\"<>?";
    const char *found = key > 0 && key < 128 ? strchr(plain, key) : NULL;
    if (!found)
        return '\0';
    return (shift ? shifted : plain)[found - plain];
}

static void name_key(Chord *chord, const SDL_Keysym *pressed) {
    SDL_Keycode key = latin_key(pressed);
    bool shift = pressed->mod & KMOD_SHIFT;
    char character = chord->typed;
    if (!is_layout_latin()) {
        character = us_character(key, shift);
        chord->us_sign = (char)(pressed->mod & (KMOD_RALT | KMOD_MODE) ? '\0' : character);
    }
    g_autofree char *held = g_strconcat(pressed->mod & KMOD_CTRL ? "Ctrl+" : "",
                                        pressed->mod & KMOD_LALT ? "Alt+" : "", NULL);
    /* Shift has been spent on the character. With nothing else held, it counts once it is typed. */
    if (*held && character && !g_ascii_isalpha(character))
        g_snprintf(chord->names[0], sizeof chord->names[0], "%s%c", held, character);
    if (*held || !is_sign(key))
        g_snprintf(chord->names[1], sizeof chord->names[1], "%s%s%s", held, shift ? "Shift+" : "",
                   SDL_GetKeyName(key));
}

static void name_text(Chord *chord, const char *text) {
    if (is_sign(chord->us_sign))
        chord->names[0][0] = chord->us_sign;
    if (is_sign((unsigned char)text[0]) && !text[1])
        chord->names[1][0] = text[0];
}

void chord_follow(Chord *chord, const SDL_Event *event) {
    memset(chord->names, 0, sizeof chord->names);
    if (event->type == SDL_SYSWMEVENT)
        chord->typed = x11_typed_character(event);
    if (event->type == SDL_TEXTINPUT)
        name_text(chord, event->text.text);
    if (event->type == SDL_TEXTINPUT || event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        chord->us_sign = '\0';
    if (event->type == SDL_KEYDOWN) {
        name_key(chord, &event->key.keysym);
        chord->typed = '\0';
    }
}

Action chord_action(const Chord *chord, SceneMode mode) {
    Action action = keys_find(chord->names[0], mode);
    return action.kind != ACTION_NONE ? action : keys_find(chord->names[1], mode);
}

bool chord_is(const Chord *chord, const char *name) {
    return g_str_equal(chord->names[0], name) || g_str_equal(chord->names[1], name);
}
