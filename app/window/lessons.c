/* The way through the lessons: the gallery, variants, and the presenter's clicker. */
#include "app/window/parts.h"

#include "app/gfx/picture.h"

static int index_of(const Lesson *lesson) {
    guint index = 0;
    g_ptr_array_find((GPtrArray *)lessons_all(), lesson, &index);
    return (int)index;
}

/* The second variant may be NULL. */
static void open_variants(Window *window, const Lesson *lesson,
                          const LessonVariant *const variants[MAX_PANES]) {
    g_autoptr(GError) error = NULL;
    Target *targets[MAX_PANES] = {0};
    size_t count = variants[1] ? 2 : 1;
    for (size_t i = 0; i < count && !error; i++)
        targets[i] = target_from_variant(lesson, variants[i], &error);
    if (!error) {
        window_open_targets(window, targets, count);
        return;
    }
    target_free(targets[0]);
    window_toast(window, "%s", error->message);
}

static void show_gallery(Window *window) {
    const Lesson *lesson = window->scene.lesson;
    window_close_pages(window);
    if (lesson)
        window->scene.focus = (Action){ACTION_OPEN_LESSON, index_of(lesson), 0};
}

/* Before the first lesson and after the last comes the gallery. */
static void open_lesson(Window *window, int index) {
    const GPtrArray *lessons = lessons_all();
    if (index < 0 || index >= (int)lessons->len) {
        show_gallery(window);
        return;
    }
    const Lesson *lesson = g_ptr_array_index(lessons, index);
    open_variants(window, lesson, lesson->main);
}

/* The other page starts again too, so that the two can be compared. */
static void open_variant(Window *window, int pane, size_t index) {
    const Scene *scene = &window->scene;
    const LessonVariant *variants[] = {scene->panes[0].variant, scene->panes[1].variant};
    variants[pane] = &scene->lesson->variants[index];
    open_variants(window, scene->lesson, variants);
}

static Picture picture_of(Window *window, int pane) {
    const Moment *moment = window_moment(window, pane);
    return (Picture){moment->picture, moment->picture_size};
}

/* A page that is still loading gets its click with its first picture. */
static void send_owed_clicks(Window *window, G_GNUC_UNUSED void *state) {
    for (int pane = 0; pane < (int)window->scene.pane_count; pane++) {
        InputEvent *click = &window->pages[pane].owed_click;
        Picture picture = *click->text ? picture_of(window, pane) : (Picture){0};
        Rect bounds;
        if (!picture.size)
            continue;
        if (picture_find_control(picture, click->text, &bounds))
            window_send_input(window, pane, click);
        *click = (InputEvent){0};
    }
}

void window_click_in_pages(Window *window, const char *selector, int except_pane) {
    InputEvent click = {.type = INPUT_CLICK};
    g_strlcpy(click.text, selector, sizeof click.text);
    for (int pane = 0; pane < (int)window->scene.pane_count; pane++) {
        window->pages[pane].clicks_made++;
        if (pane != except_pane)
            window->pages[pane].owed_click = click;
    }
    send_owed_clicks(window, NULL);
}

static void press_first_button(Window *window, int pane) {
    Rect bounds;
    const char *selector = picture_control(picture_of(window, pane), 0, &bounds);
    if (selector)
        window_click_in_pages(window, selector, -1);
}

/* The variants that the lesson did not open with take their turn in the last pane. */
static size_t next_variant(const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    const LessonVariant *last = scene->panes[scene->pane_count - 1].variant;
    const LessonVariant *next =
        last == lesson->main[0] || last == lesson->main[1] ? lesson->variants : last + 1;
    while (next == lesson->main[0] || next == lesson->main[1])
        next++;
    return (size_t)(next - lesson->variants);
}

static void go_forward(Window *window) {
    const Scene *scene = &window->scene;
    const GArray *clicks = scene->panes[0].variant->clicks;
    size_t made = window->pages[0].clicks_made;
    if (scene->mode == MODE_LIVE && made < clicks->len)
        window_click_in_pages(window, g_array_index(clicks, ScriptedInput, made).event.text, -1);
    else if (next_variant(scene) < scene->lesson->variant_count)
        open_variant(window, (int)scene->pane_count - 1, next_variant(scene));
    else
        open_lesson(window, index_of(scene->lesson) + 1);
}

static void advance(Window *window, int direction) {
    const Scene *scene = &window->scene;
    int focused = scene->focus.kind == ACTION_OPEN_LESSON ? scene->focus.index : 0;
    if (scene->overlay != OVERLAY_NONE)
        window_show_overlay(window, OVERLAY_NONE);
    else if (scene->mode == MODE_GALLERY)
        open_lesson(window, direction > 0 ? focused : focused - 1);
    else if (scene->lesson && direction > 0)
        go_forward(window);
    else if (scene->lesson && window->pages[0].clicks_made == 0)
        open_lesson(window, index_of(scene->lesson) - 1);
    else if (scene->lesson)
        window_act(window, (Action){.kind = ACTION_RESTART});
}

/* With no control in focus, a lesson's keys drive the lesson. */
static bool drive(Window *window, Action action) {
    const Scene *scene = &window->scene;
    bool is_free = scene->focus.kind == ACTION_NONE;
    if (!scene->lesson || scene->mode != MODE_LIVE || scene->overlay != OVERLAY_NONE)
        return false;
    if (action.kind == ACTION_ACTIVATE && (is_free || scene->focus.kind == ACTION_PAGE))
        press_first_button(window, scene->focus.pane);
    else if (action.kind == ACTION_STEER_FOCUS && is_free)
        advance(window, action.index == DIRECTION_RIGHT || action.index == DIRECTION_DOWN ? 1 : -1);
    else
        return false;
    return true;
}

static void list_variants(Window *window, int pane) {
    Scene *scene = &window->scene;
    if (!scene->lesson || !ui_find_hit(window->ui, (Action){ACTION_LIST_VARIANTS, .pane = pane}))
        return;
    scene->overlay_pane = pane;
    window_show_overlay(window, OVERLAY_VARIANTS);
    scene->focus = (Action){ACTION_OPEN_VARIANT,
                            (int)(scene->panes[pane].variant - scene->lesson->variants), pane};
}

static bool act(Window *window, G_GNUC_UNUSED void *state, Action action) {
    switch (action.kind) {
    case ACTION_GALLERY:
        show_gallery(window);
        return true;
    case ACTION_OPEN_LESSON:
        open_lesson(window, action.index);
        return true;
    case ACTION_ADVANCE:
        advance(window, action.index);
        return true;
    case ACTION_SWITCH_NOTES:
        window->scene.show_notes = !window->scene.show_notes;
        return true;
    case ACTION_LIST_VARIANTS:
        list_variants(window, action.pane);
        return true;
    case ACTION_OPEN_VARIANT:
        open_variant(window, action.pane, (size_t)action.index);
        return true;
    default:
        return drive(window, action);
    }
}

const WindowPart lessons_part = {.act = act, .update = send_owed_clicks};
