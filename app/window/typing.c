#include "app/window/typing.h"

#include "app/editor/lines.h"
#include "app/window/incoming.h"
#include "engine/base/language.h"
#include "engine/host/source_text.h"

enum { SIDEWAYS_STEP = 8 };

static Buffer *buffer_in(const Editors *editors) {
    return editors->of_pane[editors->caret_pane]->document->buffer;
}

/* Of the editor's text as it is now, which may be newer than the picture. */
static const Wrapping *rows_of(Window *window, int pane, const Revision *revision) {
    return ui_wrapping(window->ui, revision->listing, window->ui->code_grids[pane].columns);
}

/* Scrolling. Each returns whether it moved the text. */

static bool show_row(Pane *pane, const CodeGrid *grid, uint32_t row, uint32_t margin) {
    uint32_t top = pane->code_top ? MIN(pane->code_top, grid->top) : grid->top;
    uint32_t rows = MAX(grid->rows, 1), before = pane->code_top;
    if (row < top)
        top = row - MIN(row - 1, margin);
    else if (row >= top + rows)
        top = row + margin - rows + 1;
    pane->code_top = top;
    return top != before;
}

static bool show_column(Window *window, Editing *editing, CodeGrid grid, const CodeRow *row) {
    const Listing *listing = editing->revision->listing;
    const char *start = listing->text + row->start;
    const char *caret = listing->text + editing->caret;
    uint32_t column = (uint32_t)g_utf8_pointer_to_offset(start, caret);
    uint32_t columns = (uint32_t)MAX(grid.area.width / grid.font.size / CODE_COLUMN, 1);
    uint32_t margin = MIN(SIDEWAYS_STEP, columns / 2), before = editing->left;
    grid.left = before;
    if (column <= grid.left)
        grid.left = column < columns ? 0 : column - margin;
    else if (column >= grid.left + columns)
        grid.left = column + margin - columns;
    /* Tabs and some scripts are wider than one column. */
    for (; grid.left < column; grid.left++) {
        TextSpan tokens[CODE_SPANS];
        Text text = code_grid_text(&grid, listing, row, window->ui->theme, tokens);
        if (measure_caret(window->ui->out, &text, (size_t)(caret - text.text)) < grid.area.width)
            break;
    }
    editing->left = grid.left;
    return grid.left != before;
}

static void show_error(Window *window, Editor *editor, int pane) {
    const CodeGrid *grid = &window->ui->code_grids[pane];
    Pane *shown = &window->scene.panes[pane];
    /* Until it has been scrolled, the panel finds the error by itself. */
    if (!editor || !editor->awaits_error || !shown->code_top || grid->file != 1)
        return;
    const ConsoleLine *error = &window_moment(window, pane)->error;
    if (!error->text || error->site.file != 1)
        return;
    uint32_t line = revision_line(editor->shown, error->site.line);
    uint32_t row = wrapping_row_at(rows_of(window, pane, editor->shown), line, 1);
    /* The message takes rows from the panel, so this is settled only after a picture or two. */
    editor->awaits_error =
        line && (show_row(shown, grid, row, grid->rows / 2) || !window->has_swapped);
    window_redraw(window);
}

void typing_scroll(Typing *typing, Editors *editors, Window *window) {
    for (int pane = 0; pane < MAX_PANES; pane++)
        show_error(window, editors->of_pane[pane], pane);
    if (!typing->follows_caret || !editors_have_caret(editors, &window->scene))
        return;
    Pane *pane = &window->scene.panes[editors->caret_pane];
    const CodeGrid *grid = &window->ui->code_grids[editors->caret_pane];
    if (grid->rows == 0)
        return;
    const Wrapping *rows = rows_of(window, editors->caret_pane, pane->editing.revision);
    uint32_t row = wrapping_row_of_byte(rows, pane->editing.caret);
    bool moved = show_row(pane, grid, row, 0);
    if (!grid->columns)
        moved |= show_column(window, &pane->editing, *grid, wrapping_row(rows, row));
    /* The editor's bar may have changed the number of rows, which only a picture tells. */
    typing->follows_caret = moved || !window->has_swapped;
    window_redraw(window);
}

static void caret_moved(Typing *typing, Editors *editors) {
    typing->follows_caret = true;
    editors->of_pane[editors->caret_pane]->awaits_error = false;
}

static void take_caret(Editors *editors, Window *window, int pane) {
    editors->caret_pane = pane;
    window->scene.panes[pane].code_file = 1;
    window_show_overlay(window, OVERLAY_NONE);
}

void typing_begin(Typing *typing, Editors *editors, Window *window, int pane) {
    take_caret(editors, window, pane);
    const CodeGrid *grid = &window->ui->code_grids[pane];
    const Wrapping *rows = rows_of(window, pane, editors->of_pane[pane]->shown);
    uint32_t row = wrapping_row_of_byte(rows, (uint32_t)buffer_selection(buffer_in(editors)).caret);
    bool is_on_screen = ui_find_hit(window->ui, (Action){ACTION_CODE, .pane = pane});
    if (is_on_screen && grid->file == 1 && !code_grid_shows(grid, row))
        buffer_select(buffer_in(editors),
                      selection_at(wrapping_row(rows, MIN(grid->top, rows->rows->len))->start));
    typing->follows_caret = true;
}

/* The mouse. */

static size_t place_under_pointer(Window *window, int pane) {
    const CodeGrid *grid = &window->ui->code_grids[pane];
    const Revision *revision = window->scene.panes[pane].editing.revision;
    const Wrapping *rows = rows_of(window, pane, revision);
    Point pointer = window->scene.pointer;
    uint32_t number = MAX(code_grid_row_at(grid, pointer.y), 1);
    if (number > rows->rows->len)
        return wrapping_row(rows, rows->rows->len)->end;
    TextSpan tokens[CODE_SPANS];
    Text text = code_grid_text(grid, revision->listing, wrapping_row(rows, number),
                               window->ui->theme, tokens);
    float x = pointer.x - code_grid_place(grid, rows, number).x;
    const char *place = text.text + (text.size ? measure_byte_at(window->ui->out, &text, x) : 0);
    /* The end of a wrapped row is the start of the next, where the caret would be drawn. */
    if (place == text.text + text.size && !wrapping_ends_line(rows, number))
        place = g_utf8_prev_char(place);
    return (size_t)(place - revision->text);
}

static Selection pick(const Typing *typing, Editors *editors, Window *window) {
    editors_show(editors, window);
    size_t place = place_under_pointer(window, editors->caret_pane);
    const GString *text = buffer_text(buffer_in(editors));
    if (typing->clicks == 1)
        return selection_at(place);
    return typing->clicks == 2 ? word_around(text, place) : line_around(text, place);
}

static void drag(Typing *typing, Editors *editors, Window *window) {
    Selection first = typing->first_picked, last = pick(typing, editors, window);
    bool is_backwards = last.anchor < first.anchor;
    buffer_select(buffer_in(editors),
                  (Selection){.anchor = is_backwards ? first.caret : first.anchor,
                              .caret = is_backwards ? last.anchor : last.caret});
    caret_moved(typing, editors);
}

static bool is_on_bar(ActionKind kind) {
    return kind == ACTION_RUN_CODE || kind == ACTION_SAVE_CODE || kind == ACTION_REVERT_CODE;
}

static bool press(Typing *typing, Editors *editors, Window *window,
                  const SDL_MouseButtonEvent *event) {
    Action action = window->held.action;
    const Editor *editor = action.kind == ACTION_CODE ? editors->of_pane[action.pane] : NULL;
    if (!editor || window->ui->code_grids[action.pane].file != 1) {
        if (editor)
            window_toast(window,
                         _("Only %s is edited here. Its other files reload when they are saved."),
                         editor->document->origin->name);
        if (!is_on_bar(action.kind))
            editors->caret_pane = NO_PANE;
        return false;
    }
    if (event->button != SDL_BUTTON_LEFT)
        return true;
    bool extends = editors->caret_pane == action.pane && window->modifiers & KMOD_SHIFT;
    take_caret(editors, window, action.pane);
    typing->clicks = CLAMP(event->clicks, 1, 3);
    typing->first_picked = extends ? selection_at(buffer_selection(buffer_in(editors)).anchor)
                                   : pick(typing, editors, window);
    drag(typing, editors, window);
    return true;
}

/* The keys. */

/* With nothing selected, it is the line that is copied. */
static void copy(Buffer *buffer, bool cuts) {
    const GString *text = buffer_text(buffer);
    Selection range = buffer_selection(buffer);
    if (range.anchor == range.caret)
        range = line_around(text, range.caret);
    size_t start = selection_start(range), end = selection_end(range);
    g_autofree char *part = g_strndup(text->str + start, end - start);
    if (*part && SDL_SetClipboardText(part) == 0 && cuts)
        buffer_replace(buffer, start, end, "", selection_at(start));
}

static bool paste(Window *window, Buffer *buffer) {
    g_autofree char *text = read_clipboard(window);
    return !text || buffer_insert(buffer, text);
}

static bool move(Buffer *buffer, SDL_Keycode key, bool ctrl, bool shift, int page) {
    static const struct {
        SDL_Keycode key;
        CaretMotion plain, with_ctrl;
    } motions[] = {{SDLK_LEFT, MOTION_LEFT, MOTION_WORD_LEFT},
                   {SDLK_RIGHT, MOTION_RIGHT, MOTION_WORD_RIGHT},
                   {SDLK_UP, MOTION_UP, MOTION_UP},
                   {SDLK_DOWN, MOTION_DOWN, MOTION_DOWN},
                   {SDLK_PAGEUP, MOTION_UP, MOTION_UP},
                   {SDLK_PAGEDOWN, MOTION_DOWN, MOTION_DOWN},
                   {SDLK_HOME, MOTION_LINE_START, MOTION_TEXT_START},
                   {SDLK_END, MOTION_LINE_END, MOTION_TEXT_END}};
    for (size_t i = 0; i < G_N_ELEMENTS(motions); i++) {
        if (motions[i].key == key) {
            buffer_move(buffer, ctrl ? motions[i].with_ctrl : motions[i].plain,
                        key == SDLK_PAGEUP || key == SDLK_PAGEDOWN ? page : 1, shift);
            return true;
        }
    }
    return false;
}

typedef enum { KEY_UNUSED, KEY_USED, KEY_TEXT_TOO_LARGE } KeyResult;

static KeyResult edited(bool fits) {
    return fits ? KEY_USED : KEY_TEXT_TOO_LARGE;
}

static KeyResult obey_ctrl_key(Window *window, Buffer *buffer, SDL_Keycode key, bool shift) {
    if (chord_is(&window->chord, "Ctrl+/") || key == SDLK_KP_DIVIDE)
        return edited(lines_toggle_comment(buffer));
    if (key == SDLK_v)
        return edited(paste(window, buffer));
    if (key == SDLK_a)
        buffer_select(buffer, (Selection){.caret = buffer_text(buffer)->len});
    else if (key == SDLK_c || key == SDLK_x || key == SDLK_INSERT)
        copy(buffer, key == SDLK_x);
    else if (key == SDLK_z && !shift)
        buffer_undo(buffer);
    else if (key == SDLK_z || key == SDLK_y)
        buffer_redo(buffer);
    else if (key == SDLK_BACKSPACE || key == SDLK_DELETE)
        buffer_erase(buffer, key == SDLK_DELETE ? MOTION_WORD_RIGHT : MOTION_WORD_LEFT);
    else
        return KEY_UNUSED;
    return KEY_USED;
}

static KeyResult obey_plain_key(Window *window, Buffer *buffer, SDL_Keycode key, bool shift) {
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        return edited(lines_break(buffer));
    if (key == SDLK_TAB && !shift)
        return edited(lines_indent(buffer));
    if (key == SDLK_INSERT && shift)
        return edited(paste(window, buffer));
    if (key == SDLK_TAB)
        lines_outdent(buffer);
    else if (key == SDLK_DELETE && shift)
        copy(buffer, true);
    else if (key == SDLK_BACKSPACE || key == SDLK_DELETE)
        buffer_erase(buffer, key == SDLK_DELETE ? MOTION_RIGHT : MOTION_LEFT);
    else
        return KEY_UNUSED;
    return KEY_USED;
}

static void report(Typing *typing, Editors *editors, Window *window, KeyResult result) {
    if (result == KEY_TEXT_TOO_LARGE)
        window_toast(window, _("That would take the code over the limit of %zu MB."),
                     SOURCE_MAX_BYTES >> 20);
    if (result != KEY_UNUSED)
        caret_moved(typing, editors);
}

/* Every key that is not a command of the window's stays with the editor. */
static void obey_key(Typing *typing, Editors *editors, Window *window, const SDL_Event *event) {
    Buffer *buffer = buffer_in(editors);
    SDL_Keycode key = window->chord.key;
    bool ctrl = event->key.keysym.mod & KMOD_CTRL, shift = event->key.keysym.mod & KMOD_SHIFT;
    int page = MAX((int)window->ui->code_grids[editors->caret_pane].rows - 1, 1);
    KeyResult result = KEY_USED;
    if (!move(buffer, key, ctrl, shift, page))
        result = (ctrl ? obey_ctrl_key : obey_plain_key)(window, buffer, key, shift);
    report(typing, editors, window, result);
    if (key == SDLK_ESCAPE)
        editors->caret_pane = NO_PANE;
    else if (result == KEY_UNUSED && (ctrl || (key >= SDLK_F1 && key <= SDLK_F12)))
        window_act(window, chord_action(&window->chord, window->scene.mode));
}

bool typing_handle(Typing *typing, Editors *editors, Window *window, const SDL_Event *event) {
    bool has_caret = editors_have_caret(editors, &window->scene);
    bool is_selecting = has_caret && typing->clicks;
    switch (event->type) {
    case SDL_MOUSEBUTTONDOWN:
        return press(typing, editors, window, &event->button);
    case SDL_MOUSEMOTION:
        if (is_selecting)
            drag(typing, editors, window);
        return is_selecting;
    case SDL_MOUSEBUTTONUP:
        typing->clicks = 0;
        return window->held.action.kind == ACTION_CODE;
    case SDL_KEYDOWN:
        typing->ignores_text = !has_caret || event->key.keysym.mod & (KMOD_CTRL | KMOD_LALT);
        if (has_caret)
            obey_key(typing, editors, window, event);
        return has_caret;
    case SDL_KEYUP:
        typing->ignores_text = false;
        return false;
    case SDL_TEXTINPUT:
        if (has_caret && !typing->ignores_text)
            report(typing, editors, window,
                   edited(lines_type(buffer_in(editors), event->text.text)));
        return has_caret;
    default:
        return false;
    }
}
