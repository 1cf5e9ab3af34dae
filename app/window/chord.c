/* From SDL's key events to the chords of keys.c. */
#include "app/window/window.h"

#include "app/scene/keys.h"

SDL_Keycode latin_key(const SDL_Keysym *key) {
    if (key->sym < 128 || key->sym & SDLK_SCANCODE_MASK)
        return key->sym;
    return SDL_GetKeyFromName(SDL_GetScancodeName(key->scancode));
}

/* Which keys make a sign depends on the layout, so it counts when it has been typed. */
static bool is_sign(SDL_Keycode key) {
    return key < 128 && g_ascii_ispunct(key);
}

Action event_action(const SDL_Event *event, SceneMode mode) {
    if (event->type == SDL_TEXTINPUT && is_sign((unsigned char)event->text.text[0]))
        return keys_find(event->text.text, mode);
    if (event->type != SDL_KEYDOWN)
        return (Action){0};
    SDL_Keycode key = latin_key(&event->key.keysym);
    Uint16 held = event->key.keysym.mod;
    if (is_sign(key) && !(held & (KMOD_CTRL | KMOD_LALT)))
        return (Action){0};
    g_autofree char *chord =
        g_strconcat(held & KMOD_CTRL ? "Ctrl+" : "", held & KMOD_LALT ? "Alt+" : "",
                    held & KMOD_SHIFT ? "Shift+" : "", SDL_GetKeyName(key), NULL);
    return keys_find(chord, mode);
}
