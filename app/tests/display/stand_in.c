/* A display for LD_PRELOAD, where there is none. Its swaps take the time that a real one's would.

   DISPLAY_HZ       its rate: 60
   DISPLAY_CLAIMS   the rate that it says it has: 60
   DISPLAY_QUEUE    how many frames may wait before a swap does: 0, and 2 is like Mesa
   DISPLAY_COVER    while this file exists a swap takes a second, as under XWayland */
#include <SDL.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static int swap_interval;

static double setting(const char *name, double otherwise) {
    const char *text = getenv(name);
    return text ? strtod(text, NULL) : otherwise;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void sleep_until(double seconds) {
    time_t whole = (time_t)seconds;
    struct timespec until = {whole, (long)((seconds - (double)whole) * 1e9)};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR)
        continue;
}

int SDL_GL_SetSwapInterval(int interval) {
    swap_interval = interval;
    return 0;
}

int SDL_GetCurrentDisplayMode(int displayIndex, SDL_DisplayMode *mode) {
    (void)displayIndex;
    *mode = (SDL_DisplayMode){.refresh_rate = (int)setting("DISPLAY_CLAIMS", 60)};
    return 0;
}

void SDL_GL_SwapWindow(SDL_Window *window) {
    static int64_t shown_at; /* the refresh that shows the newest frame */
    const char *cover = getenv("DISPLAY_COVER");
    double hz = setting("DISPLAY_HZ", 60);
    ((void (*)(SDL_Window *))dlsym(RTLD_NEXT, "SDL_GL_SwapWindow"))(window);
    if (cover && access(cover, F_OK) == 0) {
        sleep_until(seconds_now() + 1);
    } else if (swap_interval) {
        int64_t latest = (int64_t)(seconds_now() * hz);
        shown_at = SDL_max(shown_at, latest) + 1;
        sleep_until(((double)shown_at - setting("DISPLAY_QUEUE", 0)) / hz);
    }
}
