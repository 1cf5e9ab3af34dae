#include "app/window/chord.h"

#include "app/scene/keys.h"

#include <string.h>

static bool is_letter(SDL_Keycode key) {
    return key >= SDLK_a && key <= SDLK_z;
}

static bool is_sign(SDL_Keycode key) {
    return key < 128 && g_ascii_ispunct(key);
}

static LayoutKey as_sdl_has_it(const SDL_Keysym *pressed) {
    LayoutKey key = {.alone = (char)(pressed->sym > ' ' && pressed->sym <= '~' ? pressed->sym : 0)};
    for (SDL_Scancode place = SDL_SCANCODE_A; place <= SDL_SCANCODE_SLASH; place++)
        key.latin_letters += is_letter(SDL_GetKeyFromScancode(place));
    return key;
}

/* One key does not tell: Hebrew has / where a US keyboard has Q, and French has , in place of M. */
static bool is_latin(LayoutKey key) {
    return key.latin_letters > ('z' - 'a') / 2;
}

static SDL_Keycode latin_key(const SDL_Keysym *pressed, LayoutKey key) {
    SDL_Keycode us_key = SDL_GetKeyFromName(SDL_GetScancodeName(pressed->scancode));
    if (us_key <= ' ' || us_key > '~')
        return pressed->sym;
    /* French has its digits behind Shift, and Turkish a letter of its own in place of I. */
    if (!is_latin(key) || g_ascii_isdigit(us_key) || (is_letter(us_key) && !key.alone))
        return us_key;
    return key.alone;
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
    LayoutKey in_layout = chord->coming.is_known ? chord->coming : as_sdl_has_it(pressed);
    SDL_Keycode key = chord->key = latin_key(pressed, in_layout);
    bool shift = pressed->mod & KMOD_SHIFT;
    char character = in_layout.typed;
    if (!is_latin(in_layout)) {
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
    chord->key = SDLK_UNKNOWN;
    if (event->type == SDL_SYSWMEVENT)
        chord->coming = x11_pressed_key(event);
    if (event->type == SDL_TEXTINPUT)
        name_text(chord, event->text.text);
    if (event->type == SDL_TEXTINPUT || event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        chord->us_sign = '\0';
    if (event->type == SDL_KEYDOWN) {
        name_key(chord, &event->key.keysym);
        chord->coming = (LayoutKey){0};
    }
}

Action chord_action(const Chord *chord, SceneMode mode) {
    Action action = keys_find(chord->names[0], mode);
    return action.kind != ACTION_NONE ? action : keys_find(chord->names[1], mode);
}

bool chord_is(const Chord *chord, const char *name) {
    return g_str_equal(chord->names[0], name) || g_str_equal(chord->names[1], name);
}
