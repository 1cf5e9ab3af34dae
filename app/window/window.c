#include "app/window/window.h"

#include "app/desktop/identity.h"
#include "app/desktop/settings.h"
#include "app/page/interrupt.h"
#include "engine/base/language.h"
#include "engine/render/text.h"

#include <errno.h>

#define TOAST_TIME (5 * SECOND)
/* A signal does not end SDL's wait. */
#define LONGEST_SLEEP (200 * MILLISECOND)

static size_t part_count(void) {
    size_t count = 0;
    while (window_parts[count])
        count++;
    return count;
}

static void *load_fonts(G_GNUC_UNUSED void *context) {
    text_warm_up();
    return NULL;
}

Window *window_new(const Options *options, GError **error) {
    /* What is measured must not depend on how the window was last left. */
    Settings settings = options->interactive ? settings_load() : SETTINGS_DEFAULT;
    PixelSize size =
        options->size.width ? options->size : (PixelSize){settings.width, settings.height};
    identity_announce();
    GThread *font_loader = g_thread_new("fonts", load_fonts, NULL);
    Surface *surface = surface_open_window("loopscope", size.width, size.height, error);
    g_thread_join(font_loader);
    if (!surface)
        return NULL;
    identity_set_icon(surface->window);
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE); /* for app/desktop/x11.h */

    Window *window = g_new0(Window, 1);
    window->options = options;
    window->surface = surface;
    window->ui = ui_new();
    window->moment = g_new(Moment, 1);
    window->scene = (Scene){.mode = MODE_GALLERY,
                            .zoom = (float)settings.scale,
                            .light_theme = settings.light_theme,
                            .arrangement = settings.arrangement,
                            .show_notes = settings.show_notes && options->interactive,
                            .has_controls = options->interactive};
    window->scene.arrangement.viewport = options_viewport(options);
    window->states = g_new0(void *, part_count());
    for (size_t i = 0; window_parts[i]; i++)
        if (window_parts[i]->open)
            window->states[i] = window_parts[i]->open(window);
    return window;
}

void window_free(Window *window) {
    window_close_pages(window);
    for (size_t i = part_count(); i-- > 0;)
        if (window_parts[i]->close)
            window_parts[i]->close(window, window->states[i]);
    ui_free(window->ui);
    surface_close(window->surface);
    g_free(window->moment);
    g_free(window->states);
    g_free(window);
}

void window_act(Window *window, Action action) {
    if (action.kind == ACTION_NONE)
        return;
    window_redraw(window);
    for (size_t i = 0; window_parts[i]; i++)
        if (window_parts[i]->act && window_parts[i]->act(window, window->states[i], action))
            return;
}

void window_redraw(Window *window) {
    window->next_frame = 0;
}

Nanos window_work_slice(const Window *window, Nanos if_idle) {
    bool is_watched =
        (window->pages[0].is_active || window->pages[1].is_active) && !window->pacer.is_covered;
    return is_watched ? grid_time(1, window->pacer.hz) / 4 : if_idle;
}

void window_redraw_in(Window *window, Nanos delay) {
    window->next_frame = MIN(window->next_frame, monotonic_time() + delay);
}

void window_wake(Window *window) {
    window->woken = true;
    if (atomic_exchange(&window->asleep, false))
        SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

void window_toast(Window *window, const char *format, ...) {
    g_autofree char *isolating = language_isolating_format(format);
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(isolating, values);
    va_end(values);
    window->scene.toast = g_intern_string(text);
    window->toast_until = monotonic_time() + TOAST_TIME;
    window_redraw(window);
}

float window_units_per_logical(const Window *window) {
    int width = 0;
    SDL_GetWindowSize(window->surface->window, &width, NULL);
    return scene_scale(&window->scene) * (float)MAX(width, 1) / (float)window->scene.width;
}

static void place_pointer(Window *window, int x, int y) {
    Scene *scene = &window->scene;
    float scale = window_units_per_logical(window);
    scene->pointer = (Point){(float)x / scale, (float)y / scale};
    scene->has_pointer = true;
}

static Hit hit_under_pointer(const Window *window) {
    const Hit *hit = ui_hit_at(window->ui, window->scene.pointer);
    return hit ? *hit : (Hit){0};
}

const Hit *window_hit_with_pointer(const Window *window) {
    return window->held.action.kind != ACTION_NONE ? &window->held
                                                   : ui_hit_at(window->ui, window->scene.pointer);
}

static void follow_pointer(Window *window, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION)
        place_pointer(window, event->motion.x, event->motion.y);
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        place_pointer(window, event->button.x, event->button.y);
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE)
        window->scene.has_pointer = false;
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        window->held = hit_under_pointer(window);
        window->scene.pressed = event->button.button == SDL_BUTTON_LEFT;
    }
}

static Action meaning_of(const Window *window, const SDL_Event *event) {
    bool is_click = event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT &&
                    action_equal(hit_under_pointer(window).action, window->held.action);
    return is_click ? window->held.action : chord_action(&window->chord, window->scene.mode);
}

static bool offer_to_parts(Window *window, const SDL_Event *event) {
    for (size_t i = 0; window_parts[i]; i++)
        if (window_parts[i]->event && window_parts[i]->event(window, window->states[i], event))
            return true;
    return false;
}

void window_handle_event(Window *window, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        window->modifiers = event->key.keysym.mod;
    chord_follow(&window->chord, event);
    /* X11 also types the sign of a chord such as Ctrl+=. */
    if (event->type == SDL_USEREVENT ||
        (event->type == SDL_TEXTINPUT && window->modifiers & KMOD_CTRL))
        return;
    window->closing |= event->type == SDL_QUIT;
    if (event->type != SDL_SYSWMEVENT) { /* which a swap itself may cause */
        window->is_attended = true;
        window_redraw(window);
    }
    follow_pointer(window, event);
    if (!offer_to_parts(window, event) && window->scene.has_controls)
        window_act(window, meaning_of(window, event));
    if (event->type == SDL_MOUSEBUTTONUP) {
        window->held = (Hit){0};
        window->scene.pressed = false;
    }
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT)
        SDL_free(event->drop.file);
}

static void update(Window *window) {
    window->woken = false;
    for (size_t i = 0; window_parts[i]; i++)
        if (window_parts[i]->update)
            window_parts[i]->update(window, window->states[i]);
    window->has_swapped = false;
    Nanos toast_left = window->toast_until - monotonic_time();
    if (window->scene.toast)
        window_redraw_in(window, toast_left);
    if (toast_left <= 0)
        window->scene.toast = NULL;
}

static void sleep_until(Nanos time) {
    struct timespec until = {time / SECOND, time % SECOND};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR)
        continue;
}

/* A take needs the thread that a covered window's swap would hold. Any event may mean that the
   window is back in view. */
static bool should_swap(const Window *window) {
    const Recording *recording = &window->scene.recording;
    return !(recording->is_on || recording->is_encoding) || window->is_attended ||
           pacer_is_swap_worth_its_wait(&window->pacer, monotonic_time());
}

static void show_frame(Window *window) {
    window->next_frame = NEVER;
    Nanos swap_time = pacer_swap_time(&window->pacer, monotonic_time());
    scene_draw(window->ui, &window->scene);
    surface_draw(window->surface, window->ui->out);
    sleep_until(swap_time);
    if (should_swap(window))
        window_swap(window);
    window->is_attended = false;
    window->has_swapped = true;
    for (size_t i = 0; window_parts[i]; i++)
        if (window_parts[i]->shown)
            window_parts[i]->shown(window, window->states[i]);
}

static void rest(Window *window) {
    pacer_rest(&window->pacer);
    Nanos delay = CLAMP(window->next_frame - monotonic_time(), 0, LONGEST_SLEEP);
    window->asleep = true;
    if (!window->woken)
        SDL_WaitEventTimeout(NULL, (int)(delay / MILLISECOND) + 1);
    window->asleep = false;
}

void window_turn(Window *window) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        window_handle_event(window, &event);
    update(window);
    if (window->closing)
        return;
    if (window->next_frame <= monotonic_time())
        show_frame(window);
    else
        rest(window);
}

void window_loop(Window *window) {
    while (!window->closing && !interrupt_pending())
        window_turn(window);
}
