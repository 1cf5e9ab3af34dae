#include "app/gfx/surface.h"

#include "engine/base/error.h"

#include <epoxy/gl.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
/* Unloads nothing. What the GL driver's globals hold would look lost once it had gone. */
int dlclose(G_GNUC_UNUSED void *library) {
    return 0;
}
#endif

static bool start_video(GError **error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0)
        return true;
    error_set(error, "cannot use the display: %s", SDL_GetError());
    return false;
}

static Surface *surface_new(const char *title, int width, int height, Uint32 flags,
                            GError **error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    Surface *surface = g_new0(Surface, 1);
    surface->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                       height, SDL_WINDOW_OPENGL | flags);
    if (surface->window)
        surface->context = SDL_GL_CreateContext(surface->window);
    if (surface->context)
        surface->renderer = renderer_new(error);
    else
        error_set(error, "cannot draw with OpenGL 3.3: %s", SDL_GetError());
    if (!surface->renderer)
        g_clear_pointer(&surface, surface_close);
    return surface;
}

bool surface_connect_to_display(GError **error) {
    if (SDL_GetHint(SDL_HINT_VIDEODRIVER))
        return start_video(error);
    /* With no display SDL2 falls back on a window that nobody can see or close. Where it runs on
       SDL3, it fails. */
    if (start_video(NULL) && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0)
        return true;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    error_set(error, "cannot open a window: there is no display. "
                     "The run, measure and record commands need none.");
    return false;
}

Surface *surface_open_window(const char *title, int width, int height, GError **error) {
    if (!surface_connect_to_display(error))
        return NULL;
    return surface_new(title, width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI,
                       error);
}

Surface *surface_open_offscreen(GError **error) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    bool started = start_video(error);
    SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    return started ? surface_new("", 1, 1, SDL_WINDOW_HIDDEN, error) : NULL;
}

DisplayClaim surface_ask_for_vsync(Surface *surface) {
    bool is_seen =
        !(SDL_GetWindowFlags(surface->window) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED));
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(surface->window), &mode);
    return (DisplayClaim){.hz = mode.refresh_rate,
                          .swaps_wait = SDL_GL_SetSwapInterval(is_seen) == 0 && is_seen,
                          .is_wayland = strcmp(SDL_GetCurrentVideoDriver(), "wayland") == 0};
}

void surface_draw(Surface *surface, DrawList *list) {
    renderer_draw(surface->renderer, list);
    glFlush();
}

Swap surface_swap(Surface *surface) {
    Swap swap = {.began = monotonic_time()};
    Nanos cpu_before = read_clock(CLOCK_PROCESS_CPUTIME_ID);
    /* A driver may do its waiting here, when it is asked for a buffer to draw into. */
    renderer_present(surface->renderer);
    SDL_GL_SwapWindow(surface->window);
    swap.ended = monotonic_time();
    Nanos work = read_clock(CLOCK_PROCESS_CPUTIME_ID) - cpu_before;
    swap.waited = MAX(swap.ended - swap.began - work, 0);
    return swap;
}

void surface_close(Surface *surface) {
    if (!surface)
        return;
    renderer_free(surface->renderer);
    if (surface->context)
        SDL_GL_DeleteContext(surface->context);
    if (surface->window)
        SDL_DestroyWindow(surface->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    g_free(surface);
}
