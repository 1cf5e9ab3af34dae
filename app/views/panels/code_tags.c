/* What a step writes beside the code: the running line's values, and where calls are paused. Tags
   take only the room that the rows leave, so that the code never moves for them. */
#include "app/views/panels/code_parts.h"
#include "app/views/panels/tips.h"
#include "engine/base/language.h"

#include <string.h>

enum { MOST_TAGS = 12, READABLE_COLUMNS = 26 };
static const float TAG_PADDING = 7, TAG_GAP = 6, GAP_AFTER_CODE = 10;

typedef struct {
    const char *lead; /* "ms = " */
    const char *value;
    Color color; /* of the value */
    bool stands_out;
    bool is_words; /* and no code */
    float width;
} Tag;

static Font tag_font(const Code *code) {
    return MONO(CLAMP(roundf(code->grid.font.size * 0.86F), 12, 16));
}

static Text tag_text(Ui *ui, const Code *code, const Tag *tag, TextSpan spans[2]) {
    uint32_t lead = (uint32_t)strlen(tag->lead);
    spans[0] = (TextSpan){0, lead, ui->theme->muted, .is_code = true};
    spans[1] = (TextSpan){lead, TEXT_MAX_BYTES, tag->color, .is_code = true};
    return (Text){ui_format(ui, "%s%s", tag->lead, tag->value),
                  .font = tag_font(code),
                  .color = tag->color,
                  .spans = spans,
                  .span_count = tag->is_words ? 0 : 2,
                  .right_to_left = tag->is_words && language_is_rtl()};
}

static Tag measured(Ui *ui, const Code *code, Tag tag) {
    TextSpan spans[2];
    Text text = tag_text(ui, code, &tag, spans);
    tag.width = ceilf(measure_text(ui->out, &text)) + 2 * TAG_PADDING;
    return tag;
}

/* Cuts it off the left of `rest`, and returns its box. */
static Rect draw_tag(Ui *ui, const Code *code, Rect *rest, const Tag *tag, float width) {
    const Theme *theme = ui->theme;
    TextSpan spans[2];
    Text text = tag_text(ui, code, tag, spans);
    Rect box = cut_left(rest, width);
    cut_left(rest, TAG_GAP);
    box = rect_centred(box, box.width, MIN(box.height - 1, roundf(text.font.size * 1.6F)));
    draw_box(ui->out, box, 5,
             tag->stands_out ? color_mix(theme->card, tag->color, 0.14F)
                             : color_mix(theme->card, theme->raised, 0.65F));
    if (tag->stands_out)
        draw_border(ui->out, box, 5, 1, color_mix(theme->card, tag->color, 0.6F));
    draw_label(ui->out, rect_inset(box, TAG_PADDING, 0), &text);
    add_tip(ui, box, (Tip){text.text, .is_code = true});
    return box;
}

/* Paused calls. */

static void draw_pause_mark(Ui *ui, const Code *code, const CodeRow *row, Rect place,
                            const Tag *tag) {
    float size = code->grid.font.size, column = size * CODE_COLUMN;
    Rect gutter = {code->grid.area.x - 2 * column, place.y, 2 * column, place.height};
    Rect mark = rect_centred(gutter, roundf(size * 0.46F), roundf(size * 0.7F));
    float bar = MAX(roundf(size * 0.15F), 2);
    draw_box(ui->out, cut_left(&mark, bar), 1, tag->color);
    draw_box(ui->out, cut_right(&mark, bar), 1, tag->color);
    ui_add_landmark(ui, LANDMARK_PAUSED, (int)row->line, gutter);
    add_tip(ui, gutter, (Tip){.text = tag->value});
}

static void draw_paused(Ui *ui, const Code *code, uint32_t number, Rect *room) {
    const CodeRow *row = wrapping_row(code->wrapping, number);
    bool starts = row->column == 1, ends = wrapping_ends_line(code->wrapping, number);
    Site site = {.file = code->grid.file, .line = code_run_line(code, row->line)};
    size_t count =
        site.line && (starts || ends) ? step_values_paused_at(code->step->values, site) : 0;
    if (count == 0)
        return;
    const char *words = count > 1
                            ? ui_words(ui, P_("%s call paused", "%s calls paused", (int64_t)count),
                                       ui_number(ui, (int64_t)count))
                            : _("paused");
    Tag tag = measured(ui, code, (Tag){"", words, .color = ui->theme->microtask, .is_words = true});
    if (starts)
        draw_pause_mark(ui, code, row, *room, &tag);
    if (ends && tag.width <= room->width)
        draw_tag(ui, code, room, &tag, tag.width);
}

/* The running line's values. */

typedef struct {
    Tag tags[MOST_TAGS];
    size_t count, total; /* of `tags`, and with those beyond them */
} Tags;

static void add_tag(Ui *ui, const Code *code, Tags *tags, Tag tag) {
    if (tags->total++ < MOST_TAGS)
        tags->tags[tags->count++] = measured(ui, code, tag);
}

static Tags list_values(Ui *ui, const Code *code) {
    const Theme *theme = ui->theme;
    Tags tags = {0};
    const Variable *variables = NULL;
    size_t count = step_values_used(code->step->values, &variables);
    Value returned = step_values_returned(code->step->values);
    /* A function that only reaches its end has no expression to return. */
    if (returned.text && steps_get(code->step->outline->steps, code->step->index)->extent.line)
        add_tag(ui, code, &tags,
                (Tag){ui_format(ui, "%s ", _("returns")), returned.text, theme->good,
                      .stands_out = true});
    for (const Variable *each = variables; count > 0; count--, each++)
        if (!each->is_function && each->value.text)
            add_tag(ui, code, &tags,
                    (Tag){ui_format(ui, "%s = ", each->name), each->value.text,
                          each->is_changed ? theme->warning : theme->text,
                          .stands_out = each->is_changed});
    return tags;
}

/* Of the first `count`, if none is wider than `widest`. */
static float width_of(const Tags *tags, size_t count, float widest) {
    float width = -TAG_GAP;
    for (size_t i = 0; i < count; i++)
        width += MIN(tags->tags[i].width, widest) + TAG_GAP;
    return width;
}

static float readable_width(const Code *code) {
    return READABLE_COLUMNS * tag_font(code).size * CODE_COLUMN + 2 * TAG_PADDING;
}

static void draw_count_of_others(Ui *ui, const Code *code, Rect *rest, const Tags *tags,
                                 size_t shown) {
    const char *words = ui_format(ui, "+%zu", tags->total - shown);
    Tag more = measured(ui, code, (Tag){"", words, .color = ui->theme->muted});
    g_autoptr(GString) others = g_string_new(NULL);
    for (size_t i = shown; i < tags->count; i++)
        g_string_append_printf(others, "%s%s%s", i > shown ? ", " : "", tags->tags[i].lead,
                               tags->tags[i].value);
    if (tags->total > tags->count)
        g_string_append(others, ", …");
    add_tip(ui, draw_tag(ui, code, rest, &more, more.width), (Tip){others->str, .is_code = true});
}

/* The longest are cut first, and the last give way to a count. */
static void draw_tags_in(Ui *ui, const Code *code, Rect rest, const Tags *tags) {
    size_t shown = tags->count;
    float room = rest.width, readable = readable_width(code);
    if (tags->total > shown || width_of(tags, shown, readable) > room)
        room -= 3 * tag_font(code).size * CODE_COLUMN + 2 * TAG_PADDING + TAG_GAP;
    while (shown > 1 && width_of(tags, shown, readable) > room)
        shown--;
    float widest = room;
    while (widest > 0 && width_of(tags, shown, widest) > room)
        widest--;
    Rect whole = rest;
    for (size_t i = 0; i < shown; i++)
        draw_tag(ui, code, &rest, &tags->tags[i], MIN(tags->tags[i].width, widest));
    if (shown < tags->total)
        draw_count_of_others(ui, code, &rest, tags, shown);
    whole.width = MIN(rest.x - whole.x, whole.width);
    ui_add_landmark(ui, LANDMARK_VALUES, code->pane, whole);
}

/* Away from their line, tags start with a word on where that is. */
static Rect after_pointer(Ui *ui, const Code *code, Rect rest, const char *words) {
    Text text = {words, .font = tag_font(code), .right_to_left = language_is_rtl(),
                 .color = theme_phase_color(ui->theme, code->step->moment->main.phase)};
    cut_left(&rest, draw_label(ui->out, rest, &text) + TAG_GAP);
    return rest;
}

/* A band at the foot, or else at the head: over the code, but far from the running row. */
static Rect edge_band(Ui *ui, const Code *code, uint32_t running) {
    const CodeGrid *grid = &code->grid;
    uint32_t last = MIN(code_end_row(code), grid->top + grid->rows - 1);
    uint32_t number = last > running + 1 || last > code->row_count ? last : grid->top;
    Rect band = {grid->area.x, grid->area.y + (float)(number - grid->top) * grid->row_height,
                 grid->area.width, grid->row_height};
    draw_box(ui->out, band, 0, ui->theme->card);
    draw_border(ui->out, rect_inset(band, -3, 0), 5, 1, ui->theme->line);
    ui_add_landmark(ui, LANDMARK_VALUES, code->pane, band);
    uint32_t line = wrapping_row(code->wrapping, running)->line;
    return after_pointer(ui, code, rect_inset(band, 4, 0), ui_words(ui, _("line %u"), line));
}

/* After the line's end, or beside the row below or above it, or else in a band. */
static Rect find_room(Ui *ui, const Code *code, const Rect *room, uint32_t running,
                      const Tags *tags) {
    const CodeGrid *grid = &code->grid;
    float needed = width_of(tags, tags->count, readable_width(code));
    uint32_t line = wrapping_row(code->wrapping, running)->line;
    uint32_t last = wrapping_row_at(code->wrapping, line, UINT32_MAX);
    uint32_t first = wrapping_row_at(code->wrapping, line, 1);
    const struct {
        uint32_t number;
        const char *pointer;
    } choices[] = {{last, NULL}, {running, NULL}, {last + 1, "↑"}, {first - 1, "↓"}};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (!code_grid_shows(grid, choices[i].number))
            continue;
        Rect rest = room[choices[i].number - grid->top];
        float pointer = tag_font(code).size * CODE_COLUMN + TAG_GAP + 1;
        if (!choices[i].pointer && needed <= rest.width)
            return rest;
        if (!choices[i].pointer || needed + pointer > rest.width)
            continue;
        /* In line with the expression, if no value has to be cut for that. */
        float spare = rest.width - pointer - width_of(tags, tags->count, INFINITY);
        cut_left(&rest,
                 MIN(ui_find_landmark(ui, LANDMARK_EXPRESSION, code->pane).x - rest.x, spare));
        return after_pointer(ui, code, rest, choices[i].pointer);
    }
    return edge_band(ui, code, running);
}

void code_draw_tags(Ui *ui, const Code *code, Rect *room) {
    const CodeGrid *grid = &code->grid;
    for (uint32_t number = grid->top; number < code_end_row(code); number++) {
        cut_left(&room[number - grid->top], GAP_AFTER_CODE);
        draw_paused(ui, code, number, &room[number - grid->top]);
    }
    /* The row after the last is all free. */
    uint32_t drawn = code_end_row(code) - grid->top;
    room[drawn] = (Rect){grid->area.x, grid->area.y + (float)drawn * grid->row_height,
                         grid->area.width, grid->row_height};

    uint32_t running = code_running_row(code);
    if (!code_grid_shows(grid, running) || (code->editing && code->editing->has_caret))
        return;
    Tags tags = list_values(ui, code);
    if (tags.count)
        draw_tags_in(ui, code, find_room(ui, code, room, running, &tags), &tags);
}
