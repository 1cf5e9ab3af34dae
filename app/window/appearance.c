/* The window's size, scale, theme, language and pacing, and what is remembered of them. */
#include "app/window/parts.h"

#include "app/desktop/settings.h"
#include "app/page/lesson_translation.h"
#include "engine/base/language.h"

#include <stdio.h>

enum { LEAST_WIDTH = 480, LEAST_HEIGHT = 270 };
static const float ZOOMS[] = {0.5F, 0.625F, 0.75F, 0.875F, 1, 1.125F, 1.25F, 1.375F, 1.5F};

static void choose_pacing(Window *window) {
    pacer_assume(&window->pacer, surface_ask_for_vsync(window->surface), monotonic_time());
}

static void update(Window *window, G_GNUC_UNUSED void *state) {
    Scene *scene = &window->scene;
    SDL_GL_GetDrawableSize(window->surface->window, &scene->width, &scene->height);
    /* A page on the virtual clock, or a saved one, has a rate of its own to show. */
    bool is_paced_here = scene->mode == MODE_GALLERY || window->pages[0].metronome;
    PagePace pace = window_page_pace(window);
    scene->vsync = pace.vsync;
    scene->hz = is_paced_here ? pace.hz : 0;
    scene->has_own_rate = is_paced_here && pace.is_own_rate;
}

static void *open_part(Window *window) {
    SDL_SetWindowMinimumSize(window->surface->window, LEAST_WIDTH, LEAST_HEIGHT);
    choose_pacing(window);
    update(window, NULL);
    Settings settings = settings_load();
    return g_memdup2(&settings, sizeof settings);
}

static void close_part(Window *window, void *state) {
    g_autofree Settings *settings = state;
    g_autoptr(GError) error = NULL;
    settings->scale = window->scene.zoom;
    settings->light_theme = window->scene.light_theme;
    settings->arrangement = window->scene.arrangement;
    settings->show_notes = window->scene.show_notes;
    if (window->scene.has_controls && !settings_save(settings, &error))
        fprintf(stderr, "loopscope: the window's settings were not saved: %s\n", error->message);
}

static bool handle_event(Window *window, void *state, const SDL_Event *event) {
    Settings *settings = state;
    if (event->type != SDL_WINDOWEVENT)
        return false;
    Uint32 flags = SDL_GetWindowFlags(window->surface->window);
    switch (event->window.event) {
    case SDL_WINDOWEVENT_RESIZED:
        if (!(flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)))
            SDL_GetWindowSize(window->surface->window, &settings->width, &settings->height);
        break;
    case SDL_WINDOWEVENT_SHOWN:
    case SDL_WINDOWEVENT_HIDDEN:
    case SDL_WINDOWEVENT_MINIMIZED:
    case SDL_WINDOWEVENT_RESTORED:
    case SDL_WINDOWEVENT_FOCUS_GAINED: /* all that Wayland says of a window that comes back */
    case SDL_WINDOWEVENT_DISPLAY_CHANGED:
        choose_pacing(window);
        break;
    default:
        break;
    }
    return false;
}

static float next_zoom(float zoom, int direction) {
    size_t at = 0;
    while (at + 1 < G_N_ELEMENTS(ZOOMS) && ZOOMS[at] < zoom)
        at++;
    return direction ? ZOOMS[CLAMP((int)at + direction, 0, (int)G_N_ELEMENTS(ZOOMS) - 1)] : 1;
}

static void list_languages(Window *window) {
    bool was_open = window->scene.overlay == OVERLAY_LANGUAGES;
    window_show_overlay(window, was_open ? OVERLAY_NONE : OVERLAY_LANGUAGES);
    window->scene.overlay_pane = 0;
    if (!was_open)
        window->scene.focus = (Action){ACTION_SET_LANGUAGE, language_index(language_code()), 0};
}

static void set_language(Window *window, Settings *settings, int index) {
    settings->language = index < language_count() ? language_code_at(index) : NULL;
    language_choose(settings->language ? settings->language : language_of_environment());
    lessons_follow_language();
    window_show_overlay(window, OVERLAY_NONE);
    if (window->scene.pane_count && window->scene.mode != MODE_GALLERY)
        window_update_title(window);
}

static bool act(Window *window, void *state, Action action) {
    SDL_Window *frame = window->surface->window;
    switch (action.kind) {
    case ACTION_ZOOM:
        window->scene.zoom = next_zoom(window->scene.zoom, action.index);
        return true;
    case ACTION_SWITCH_THEME:
        window->scene.light_theme = !window->scene.light_theme;
        return true;
    case ACTION_LIST_LANGUAGES:
        list_languages(window);
        return true;
    case ACTION_SET_LANGUAGE:
        set_language(window, state, action.index);
        return true;
    case ACTION_FULL_SCREEN:
        SDL_SetWindowFullscreen(frame, SDL_GetWindowFlags(frame) & SDL_WINDOW_FULLSCREEN
                                           ? 0
                                           : SDL_WINDOW_FULLSCREEN_DESKTOP);
        return true;
    case ACTION_QUIT:
        window->closing = true;
        return true;
    default:
        return false;
    }
}

const WindowPart appearance_part = {
    .open = open_part, .close = close_part, .event = handle_event, .act = act, .update = update};
