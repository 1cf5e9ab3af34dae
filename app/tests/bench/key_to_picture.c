/* key_to_picture LOOPSCOPE FILE: steps FILE in the real window, in this process. For each key it
   prints the longest time to its picture, in milliseconds: "worst KEY DRAWN LAID_OUT". */
#include "app/cli/parse.h"
#include "app/page/installation.h"
#include "app/window/window.h"

#include <epoxy/gl.h>

enum { PLACES = 40, STRIDE = 3 };

typedef struct {
    const char *name;
    Nanos drawn, laid_out;
} Worst;

static Nanos laid_out_at, drawn_at;

/* The linker puts this between the window and surface_draw, so the wait for the swap is left out.
 */
void __real_surface_draw(Surface *surface, DrawList *list);
void __wrap_surface_draw(Surface *surface, DrawList *list) {
    laid_out_at = monotonic_time();
    __real_surface_draw(surface, list);
    glFinish();
    drawn_at = monotonic_time();
}

static void fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

static void await_picture(Window *window, Nanos since, size_t step, Worst *worst) {
    while (drawn_at < since)
        window_turn(window);
    if (window->scene.step.index != step)
        fail("a key did not lead to its step");
    worst->drawn = MAX(worst->drawn, drawn_at - since);
    worst->laid_out = MAX(worst->laid_out, laid_out_at - since);
}

static void press(Window *window, SDL_Scancode key, size_t step, Worst *worst) {
    SDL_Event event = {.key = {SDL_KEYDOWN, .keysym = {key, .sym = SDL_GetKeyFromScancode(key)}}};
    Nanos since = monotonic_time();
    window_handle_event(window, &event);
    await_picture(window, since, step, worst);
    event.type = SDL_KEYUP;
    window_handle_event(window, &event);
}

static void jump(Window *window, size_t step, Worst *worst) {
    Nanos since = monotonic_time();
    window_act(window, (Action){ACTION_GO_TO_STEP, .index = (int)step});
    await_picture(window, since, step, worst);
}

static void walk(Window *window, size_t total) {
    enum { JUMP, RIGHT, LEFT, HOME, END };
    Worst worst[] = {
        {.name = "jump"}, {.name = "Right"}, {.name = "Left"}, {.name = "Home"}, {.name = "End"}};
    for (size_t place = 1; place <= PLACES; place++) {
        size_t step = total * place / PLACES - 1 - STRIDE;
        jump(window, step, &worst[JUMP]);
        for (int i = 0; i < STRIDE; i++)
            press(window, SDL_SCANCODE_RIGHT, ++step, &worst[RIGHT]);
        for (int i = 0; i < 2 * STRIDE; i++)
            press(window, SDL_SCANCODE_LEFT, --step, &worst[LEFT]);
        press(window, SDL_SCANCODE_HOME, 0, &worst[HOME]);
        press(window, SDL_SCANCODE_END, total - 1, &worst[END]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(worst); i++)
        printf("worst %s %.2f %.2f\n", worst[i].name, nanos_to_ms(worst[i].drawn),
               nanos_to_ms(worst[i].laid_out));
}

int main(int argc, char **argv) {
    if (argc != 3)
        fail("usage: key_to_picture LOOPSCOPE FILE");
    installation_use_program(argv[1]);
    g_autoptr(GError) error = NULL;
    Options options;
    char *words[] = {"loopscope", "open", "--steps", argv[2], NULL};
    Window *window =
        options_parse(&options, 4, words, &error) ? window_new(&options, &error) : NULL;
    if (!window)
        fail(error->message);
    window_open_targets(window, (Target *[]){target_copy(options_target(&options, 0))}, 1);
    while (!steps_complete(window_outline(window)->steps))
        window_turn(window);
    if (!steps_hit_limit(window_outline(window)->steps))
        fail("the program ended before the step limit");
    walk(window, steps_count(window_outline(window)->steps));
    window_free(window);
    options_clear(&options);
    return 0;
}
