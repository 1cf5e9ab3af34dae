/* The way through the lessons: the gallery, variants, and the presenter's clicker. */
#include "app/window/parts.h"

#include "app/gfx/picture.h"
#include "app/page/request_words.h"
#include "app/page/shelf.h"
#include "engine/trace/compositor.h"

static int index_of(const Lesson *lesson) {
    guint index = 0;
    g_ptr_array_find((GPtrArray *)lessons_all(), lesson, &index);
    return (int)index;
}

void window_open_variants(Window *window, const Lesson *lesson,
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
    window_read_shelf(window);
    if (lesson_is_bundled(lesson))
        window->scene.focus = (Action){ACTION_OPEN_LESSON, index_of(lesson), 0};
    else if (lesson && shelf_index_of(window->scene.shelf, lesson) >= 0)
        window->scene.focus =
            (Action){ACTION_OPEN_SHELVED, shelf_index_of(window->scene.shelf, lesson), 0};
}

/* Before the first lesson and after the last comes the gallery. */
static void open_lesson(Window *window, int index) {
    const GPtrArray *lessons = lessons_all();
    if (index < 0 || index >= (int)lessons->len) {
        show_gallery(window);
        return;
    }
    const Lesson *lesson = g_ptr_array_index(lessons, index);
    window_open_variants(window, lesson, lesson->main);
}

/* The user's library is a course of its own, and a lesson from elsewhere stands alone. */
static void open_neighbour(Window *window, int direction) {
    const Lesson *lesson = window->scene.lesson;
    if (lesson_is_bundled(lesson)) {
        open_lesson(window, index_of(lesson) + direction);
        return;
    }
    window_read_shelf(window);
    const GPtrArray *shelf = window->scene.shelf;
    int index = shelf_index_of(shelf, lesson), next = index + direction;
    int later = MAX(index, next);
    if (index >= 0 && next >= 0 && later < (int)shelf->len && shelf_item(shelf, later)->lesson &&
        !shelf_item(shelf, later)->is_recent)
        window_act(window, (Action){ACTION_OPEN_SHELVED, next, 0});
    else
        show_gallery(window);
}

/* The other page starts again too, so that the two can be compared. */
static void open_variant(Window *window, int pane, size_t index) {
    const Scene *scene = &window->scene;
    const LessonVariant *variants[] = {scene->panes[0].variant, scene->panes[1].variant};
    variants[pane] = &scene->lesson->variants[index];
    window_open_variants(window, scene->lesson, variants);
}

static Picture picture_of(Window *window, int pane) {
    const Moment *moment = window_moment(window, pane);
    return moment_picture(moment);
}

static bool script_clicks(const OpenPage *page, const char *selector) {
    const GArray *script = page->target->variant ? page->target->variant->inputs : NULL;
    for (guint i = 0; script && i < script->len; i++) {
        const InputEvent *event = &g_array_index(script, ScriptedInput, i).event;
        if (event->type == INPUT_CLICK && g_str_equal(event->text, selector))
            return true;
    }
    return false;
}

/* A page that is still loading gets its click with its first picture. The picture knows only
   controls, and each by one selector, so what the page's own script names is left to the page. */
static void send_owed_clicks(Window *window, G_GNUC_UNUSED void *state) {
    for (int pane = 0; pane < (int)window->scene.pane_count; pane++) {
        InputEvent *click = &window->pages[pane].owed_click;
        Picture picture = *click->text ? picture_of(window, pane) : (Picture){0};
        Rect bounds;
        if (!picture.size)
            continue;
        if (script_clicks(&window->pages[pane], click->text) ||
            picture_find_control(picture, click->text, &bounds))
            window_send_input(window, pane, click);
        *click = (InputEvent){0};
    }
}

/* NULL at the end of the script. */
static const ScriptedInput *next_in_script(const OpenPage *page) {
    const GArray *script = page->target->variant ? page->target->variant->inputs : NULL;
    return script && page->inputs_made < script->len
               ? &g_array_index(script, ScriptedInput, page->inputs_made)
               : NULL;
}

static bool is_key_or_scroll(const ScriptedInput *input) {
    return input && input->event.type != INPUT_CLICK && input->event.type != INPUT_REQUEST;
}

/* Up to the script's next click, each at its distance from the first. */
static void play_keys(Window *window, int pane) {
    OpenPage *page = &window->pages[pane];
    for (; page->keys_began && is_key_or_scroll(next_in_script(page)); page->inputs_made++) {
        Nanos early = page->keys_began + next_in_script(page)->time - monotonic_time();
        Size viewport = picture_viewport(picture_of(window, pane));
        if (early > 0 || viewport.width == 0) {
            window_redraw_in(window, MAX(early, MILLISECOND));
            return;
        }
        InputEvent event = next_in_script(page)->event;
        event.x = viewport.width / 2;
        event.y = viewport.height / 2;
        event.wheel = (WheelRoute){0};
        window_send_input(window, pane, &event);
    }
    page->keys_began = 0;
}

static void start_keys(Window *window) {
    for (size_t pane = 0; pane < window->scene.pane_count; pane++) {
        OpenPage *page = &window->pages[pane];
        if (!page->keys_began && is_key_or_scroll(next_in_script(page)))
            page->keys_began = monotonic_time() - next_in_script(page)->time;
        play_keys(window, (int)pane);
    }
}

static void update(Window *window, void *state) {
    send_owed_clicks(window, state);
    for (size_t pane = 0; pane < window->scene.pane_count; pane++)
        play_keys(window, (int)pane);
}

void window_click_in_pages(Window *window, const char *selector, int except_pane) {
    InputEvent click = {.type = INPUT_CLICK};
    g_strlcpy(click.text, selector, sizeof click.text);
    for (int pane = 0; pane < (int)window->scene.pane_count; pane++) {
        window->pages[pane].inputs_made += !is_key_or_scroll(next_in_script(&window->pages[pane]));
        if (pane != except_pane)
            window->pages[pane].owed_click = click;
    }
    send_owed_clicks(window, NULL);
}

static void press_first_button(Window *window, int pane) {
    Rect bounds;
    const char *selector = picture_control(picture_of(window, pane), 0, &bounds);
    if (has_requests(window->scene.panes[pane].variant->inputs))
        window_act(window, (Action){.kind = ACTION_PLAY_REQUESTS});
    else if (is_key_or_scroll(next_in_script(&window->pages[pane])))
        start_keys(window);
    else if (selector)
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
    const GArray *script = scene->panes[0].variant->inputs;
    size_t made = window->pages[0].inputs_made;
    bool has_more = scene->mode == MODE_LIVE && made < script->len;
    if (has_more && has_requests(script))
        window_act(window, (Action){.kind = ACTION_PLAY_REQUESTS});
    else if (has_more && is_key_or_scroll(next_in_script(&window->pages[0])))
        start_keys(window);
    else if (has_more)
        window_click_in_pages(window, g_array_index(script, ScriptedInput, made).event.text, -1);
    else if (next_variant(scene) < scene->lesson->variant_count)
        open_variant(window, (int)scene->pane_count - 1, next_variant(scene));
    else
        open_neighbour(window, 1);
}

static void advance(Window *window, int direction) {
    const Scene *scene = &window->scene;
    int focused = scene->focus.kind == ACTION_OPEN_LESSON ? scene->focus.index : 0;
    if (scene->overlay != OVERLAY_NONE)
        window_show_overlay(window, OVERLAY_NONE);
    else if (scene->mode == MODE_GALLERY && scene->focus.kind == ACTION_OPEN_SHELVED)
        window_act(window, direction > 0 ? scene->focus : (Action){0});
    else if (scene->mode == MODE_GALLERY)
        open_lesson(window, direction > 0 ? focused : focused - 1);
    else if (scene->lesson && direction > 0)
        go_forward(window);
    else if (scene->lesson && window->pages[0].inputs_made == 0)
        open_neighbour(window, -1);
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

const WindowPart lessons_part = {.act = act, .update = update};
