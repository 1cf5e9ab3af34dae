/* An input method's text, wherever text is typed. The window runs in the test's own process, which
   stands in for the input method: it hands over SDL's events for one, and hears where the list
   goes. They cannot be pushed: sdl2-compat crashes on those. */
#include "app/cli/parse.h"
#include "app/page/installation.h"
#include "app/tests/desktop.h"
#include "app/window/window.h"

#include <string.h>

static Options options;
static Window *window;
static SDL_Rect candidates;

void SDL_SetTextInputRect(const SDL_Rect *rect) {
    candidates = *rect;
}

static bool show_a_frame(void) {
    window_redraw(window);
    window_turn(window);
    return true;
}

static Rect found(LandmarkKind kind) {
    return ui_find_landmark(window->ui, kind, 0);
}

static void open_file(const char *name, const char *text) {
    char *words[] = {"loopscope", (char *)scratch_write(name, text), NULL};
    assert_true(options_parse(&options, 2, words, NULL));
    window = window_new(&options, NULL);
    assert_non_null(window);
    window_open_targets(window, (Target *[]){target_copy(options_target(&options, 0))}, 1);
    show_a_frame();
}

static int close_window(G_GNUC_UNUSED void **state) {
    window_free(window);
    options_clear(&options);
    return 0;
}

static void compose(const char *text) {
    SDL_Event event = {.edit = {SDL_TEXTEDITING, .start = -1}};
    if (g_strlcpy(event.edit.text, text, sizeof event.edit.text) >= sizeof event.edit.text) {
        event.editExt = (SDL_TextEditingExtEvent){SDL_TEXTEDITING_EXT, .start = -1};
        event.editExt.text = SDL_strdup(text);
    }
    window_handle_event(window, &event);
    show_a_frame();
}

static int ink_in(Rect rect) {
    int x = 0, y = 0;
    SDL_GetWindowPosition(window->surface->window, &x, &y);
    Region region = {x + (int)rect.x, y + (int)rect.y, (int)rect.width, (int)rect.height - 3};
    region = region_inset(region, 1);
    return region.width * region.height - screen_count(region, theme_get(false)->raised >> 8);
}

static void assert_composes_within(Rect area) {
    Rect caret = found(LANDMARK_CARET);
    assert_true(rect_contains(area, rect_centre(caret)));
    assert_true(candidates.x == (int)caret.x && candidates.y == (int)caret.y);
    assert_true(candidates.h >= (int)caret.height);

    compose("пр");
    Rect brief = found(LANDMARK_COMPOSING);
    assert_true(fabsf(brief.x - caret.x) < 4);
    assert_true(fabsf(rect_centre(brief).y - rect_centre(caret).y) < 1);
    compose("привіт, довгий рядок");
    Rect lengthy = found(LANDMARK_COMPOSING);
    assert_true(lengthy.width > 5 * brief.width);
    WAIT_UNTIL(ink_in(lengthy) > 200 && ink_in(lengthy) < lengthy.width * lengthy.height / 2);
    compose("");
    assert_true(rect_is_empty(found(LANDMARK_COMPOSING)));

    compose("пр");
    window_handle_event(window, &(SDL_Event){.text = {SDL_TEXTINPUT, .text = "привіт"}});
    WAIT_UNTIL(show_a_frame() && found(LANDMARK_CARET).x > caret.x + 20);
    assert_true(rect_is_empty(found(LANDMARK_COMPOSING)));
    assert_int_equal(candidates.x, (int)found(LANDMARK_CARET).x);
}

static Rect place_of(ActionKind kind) {
    return ui_find_hit(window->ui, (Action){.kind = kind})->rect;
}

static void in_the_editor(G_GNUC_UNUSED void **state) {
    open_file("editor.js", "");
    window_act(window, (Action){ACTION_EDIT_CODE, .pane = EVERY_PANE});
    show_a_frame();
    assert_composes_within(rect_inset(place_of(ACTION_CODE), -1, 0));
    assert_string_equal(window->scene.panes[0].editing.revision->text, "привіт");
}

static void in_a_pages_prompt(G_GNUC_UNUSED void **state) {
    open_file("prompt.html", "<p>Hello<script>prompt('Name?')</script>");
    WAIT_UNTIL(show_a_frame() && !rect_is_empty(found(LANDMARK_CARET)));
    assert_composes_within(place_of(ACTION_PAGE));
    assert_string_equal(window->scene.panes[0].answer, "привіт");
}

static void in_a_pages_text_field(G_GNUC_UNUSED void **state) {
    open_file("field.html", "<input id=field style='position: absolute; left: 200px; top: 100px; "
                            "width: 150px; height: 30px'><script>field.focus()</script>");
    WAIT_UNTIL(show_a_frame() && !rect_is_empty(found(LANDMARK_CARET)));
    Rect page = place_of(ACTION_PAGE);
    assert_composes_within((Rect){page.x + 200, page.y + 100, 150, 30});
}

static void where_nothing_takes_text(G_GNUC_UNUSED void **state) {
    open_file("plain.js", "");
    compose("пр");
    assert_false(rect_is_empty(found(LANDMARK_COMPOSING)));
    window_handle_event(
        window, &(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    show_a_frame();
    assert_true(rect_is_empty(found(LANDMARK_COMPOSING)));
}

/* Both keys come before the next picture, so the last one still has the editor's caret. */
static void a_sign_typed_just_after_the_editor_is_the_windows(G_GNUC_UNUSED void **state) {
    open_file("left.html", "<p>Hello");
    window_act(window, (Action){ACTION_EDIT_CODE, .pane = EVERY_PANE});
    WAIT_UNTIL(show_a_frame() && !rect_is_empty(found(LANDMARK_CARET)));
    window_handle_event(
        window, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_ESCAPE, SDLK_ESCAPE}}});
    window_handle_event(window, &(SDL_Event){.text = {SDL_TEXTINPUT, .text = "?"}});
    assert_int_equal(window->scene.overlay, OVERLAY_KEYS);
}

int main(void) {
    g_setenv("DISPLAY", strchr(desktop_display(), ':'), TRUE);
    g_setenv("SDL_VIDEODRIVER", "x11", TRUE);
    g_setenv("XDG_CONFIG_HOME", scratch_path("config"), TRUE);
    g_setenv("XDG_DATA_HOME", scratch_path("data"), TRUE);
    installation_use_program(LOOPSCOPE_PROGRAM);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(in_the_editor, close_window),
        cmocka_unit_test_teardown(in_a_pages_prompt, close_window),
        cmocka_unit_test_teardown(in_a_pages_text_field, close_window),
        cmocka_unit_test_teardown(where_nothing_takes_text, close_window),
        cmocka_unit_test_teardown(a_sign_typed_just_after_the_editor_is_the_windows, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
