/* Shortcuts under real keyboard layouts. */
#include "app/scene/keys.h"
#include "app/tests/desktop.h"
#include "app/tests/places.h"
#include "app/window/chord.h"

#include <string.h>

typedef struct {
    const char *name;
    bool is_latin;
} Layout;

static const Layout layouts[] = {{"us", true},  {"de", true},  {"fr", true},
                                 {"ua", false}, {"ir", false}, {"il", false}};

/* Several names, with commas, give layouts to switch between. */
static void use_layout(const char *names) {
    /* The server gives xdotool's keyboard a layout of its own until that has been used. */
    xdotool("key", "Shift_L");
    g_autoptr(Program) run = program_run(.program = "setxkbmap", .args = ARGS(names),
                                         .environment = ARGS(desktop_display()));
    assert_status(run, 0);
}

/* X11's number for the key that has this character on a US keyboard. */
static char *us_key(char character) {
    static const struct {
        int first;
        const char *plain, *shifted;
    } rows[] = {{10, "1234567890-=", "!@#$%^&*()_+"},
                {24, "qwertyuiop[]", "QWERTYUIOP{}"},
                {38, "asdfghjkl;'", "ASDFGHJKL:\""},
                {52, "zxcvbnm,./", "ZXCVBNM<>?"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        for (int k = 0; rows[i].plain[k]; k++)
            if (character == rows[i].plain[k] || character == rows[i].shifted[k])
                return g_strdup_printf("%s%d", character == rows[i].plain[k] ? "" : "shift+",
                                       rows[i].first + k);
    return NULL;
}

/* Numbers are key codes: by name, a newer xdotool presses Alt as well. */
static char *named_key(const char *name) {
    static const char *const names[][2] = {
        {"PageDown", "Next"},       {"PageUp", "Prior"},          {"Space", "space"},
        {"Backspace", "BackSpace"}, {"Keypad Enter", "KP_Enter"}, {"Keypad +", "86"},
        {"Keypad -", "82"},         {"Keypad 0", "KP_Insert"},    {"Keypad /", "106"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(names[i][0], name))
            return g_strdup(names[i][1]);
    return g_strdup(name);
}

/* In xdotool's words, what a user of this layout presses for a chord: the keys that type its
   character, or where there are no Latin ones, those that a US keyboard has it on. */
static const char *keys_for(const char *chord, const Layout *layout) {
    const char *key = chord;
    while (g_regex_match_simple("^(Ctrl|Alt|Shift)\\+", key, 0, 0))
        key = strchr(key, '+') + 1;
    char character = g_ascii_tolower(*key);
    g_autofree char *held = g_ascii_strdown(chord, key - chord);
    g_autofree char *last = key[1]             ? named_key(key)
                            : layout->is_latin ? g_strdup_printf("0x%x", character)
                                               : us_key(character);
    g_autofree char *whole = g_strconcat(held, last, NULL);
    return g_intern_string(whole);
}

static void press(const Layout *layout, const char *const *chords) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "key", "--delay=4", NULL);
    for (; *chords; chords++)
        g_strv_builder_add(builder, keys_for(*chords, layout));
    g_auto(GStrv) words = g_strv_builder_end(builder);
    desktop_xdotool((const char *const *)words);
}

/* Holds that the events up to the next Pause mean one thing, and that it is the right one. Its
   release cannot serve: SDL drops one as a repeat if the next press comes within 2 ms. */
static void assert_next_means(Chord *chord, const Key *row, const char *name) {
    SceneMode mode = (SceneMode)g_bit_nth_lsf(row->modes, -1);
    int count = 0;
    for (SDL_Event event = {0}; event.type != SDL_KEYDOWN || event.key.keysym.sym != SDLK_PAUSE;) {
        WAIT_UNTIL(SDL_PollEvent(&event));
        chord_follow(chord, &event);
        Action action = chord_action(chord, mode);
        count += action.kind != ACTION_NONE;
        if (action.kind != ACTION_NONE && !action_equal(action, row->action))
            fail_msg("%s was taken for %s or %s", name, chord->names[0], chord->names[1]);
    }
    if (count != 1)
        fail_msg("%s was obeyed %d times", name, count);
}

#define EACH_CHORD(row, name)                                                                      \
    for (const Key *row = keys; (row)->chords[0]; (row)++)                                         \
        for (const char *const *name = (row)->chords;                                              \
             (name) < (row)->chords + G_N_ELEMENTS((row)->chords) && *(name); (name)++)

static void every_chord_of_the_table_can_be_pressed(void **state) {
    const Layout *layout = *state;
    use_layout(layout->name);
    g_setenv("DISPLAY", strchr(desktop_display(), ':'), TRUE);
    assert_int_equal(SDL_VideoInit("x11"), 0);
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    SDL_CreateWindow("keys", 0, 0, 100, 100, 0);
    xdotool("search", "--name", "^keys$", "windowfocus", "--sync");

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    EACH_CHORD(row, name) {
        g_strv_builder_add_many(builder, *name, "Pause", NULL);
    }
    g_auto(GStrv) chords = g_strv_builder_end(builder);
    press(layout, (const char *const *)chords);
    Chord chord = {0};
    EACH_CHORD(row, name) {
        assert_next_means(&chord, row, *name);
    }
}

static int close_video(G_GNUC_UNUSED void **state) {
    SDL_VideoQuit();
    return 0;
}

/* The layout changes while the window is open, as it does for whoever writes in two languages. */
static void the_editors_chords_work_and_stop_no_page(void **state) {
    const Layout *layout = *state;
    use_layout("us");
    g_autofree char *script = g_strconcat(layout->name, ".js", NULL);
    const char *path = scratch_write(script, "setInterval(() => {}, 1e6);\n");
    g_autoptr(Program) app = desktop_open(path);
    use_layout(layout->name);
    press(layout, ARGS("Ctrl+E", "Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+V", "Ctrl+V",
                       "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z", "Ctrl+Home", "Ctrl+/", "Down",
                       "Down", "Ctrl+Keypad /", "Escape", "Ctrl+/", "?"));
    WAIT_UNTIL(is_on_screen(control(ACTION_DISMISS)));
    press(layout, ARGS("Escape"));
    WAIT_UNTIL(!is_on_screen(control(ACTION_DISMISS)));
    const char *stop = control(ACTION_STOP, .pane = EVERY_PANE);
    assert_true(is_on_screen(stop));
    press(layout, ARGS("Ctrl+."));
    WAIT_UNTIL(!is_on_screen(stop));
    press(layout, ARGS("Ctrl+S", "Ctrl+Q"));
    assert_status(program_wait(app), 0);
    g_autofree char *saved = NULL;
    assert_true(g_file_get_contents(path, &saved, NULL, NULL));
    assert_string_equal(saved, "// setInterval(() => {}, 1e6);\nsetInterval(() => {}, 1e6);\n"
                               "// setInterval(() => {}, 1e6);\n");
}

/* To type a symbol of the second layout, xdotool switches to that for a moment. */
static void a_switch_to_the_second_layout_counts_at_once(G_GNUC_UNUSED void **state) {
    use_layout("fr,ua");
    g_autoptr(Program) app = desktop_open(scratch_write("second.js", ""));
    xdotool("key", "ctrl+Cyrillic_shorti"); /* in the place of Q, where French has A */
    assert_status(program_wait(app), 0);
}

int main(void) {
    struct CMUnitTest tests[2 * G_N_ELEMENTS(layouts) + 1];
    tests[2 * G_N_ELEMENTS(layouts)] =
        (struct CMUnitTest)cmocka_unit_test(a_switch_to_the_second_layout_counts_at_once);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(layouts); i++) {
        const Layout *layout = &layouts[i / 2];
        tests[i] =
            i % 2 ? (struct CMUnitTest)cmocka_unit_test(the_editors_chords_work_and_stop_no_page)
                  : (struct CMUnitTest)cmocka_unit_test_teardown(
                        every_chord_of_the_table_can_be_pressed, close_video);
        g_autofree char *name = g_strdup_printf("%s (%s)", tests[i].name, layout->name);
        tests[i].name = g_intern_string(name);
        tests[i].initial_state = (void *)layout;
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
