/* Variables and values, and the parts of those that are open. */
#include "app/views/step/board_rows.h"

#include "engine/base/language.h"

enum { MOST_VARIABLES = 256, MOST_WRAPPED_LINES = 64 };
static const float NOTE_GAP = 6;

/* One variable, property or bare value. */
typedef struct {
    int key;
    const char *name, *sign; /* "i", " = "; may be "" */
    Value value;
    bool is_changed, is_captured;
} Item;

int open_key(uint64_t parent, const char *name) {
    uint64_t mixed = (parent * 0x9E3779B97F4A7C15U + g_str_hash(name)) * 0xBF58476D1CE4E5B9U;
    return (int)(mixed >> 33) | 1;
}

bool is_open(Filler *filler, int key) {
    bool open = board_state_is_open(filler->state, key);
    filler->opened += open;
    return open;
}

static Text code(const Filler *filler, const char *text, Color color) {
    return (Text){text, .font = filler->type->code, .color = color};
}

static Text arrow(const Filler *filler, bool open) {
    return code(filler, open ? "▾" : "▸", filler->ui->theme->focus);
}

static float arrow_room(const Filler *filler) {
    return ceilf(filler->type->column) + 3;
}

static void add_arrow(Filler *filler, Rect *rest, bool open) {
    Rect place = cut_left(rest, arrow_room(filler));
    add_text(filler, &place, arrow(filler, open), TERM_NONE);
}

bool flow_opener(Filler *filler, Flow *flow, int key, const char *words) {
    bool open = is_open(filler, key);
    Rect place = flow_take(flow, arrow_room(filler) + text_room(filler, aside(filler, words)));
    add_board_control(
        filler, (BoardControl){rect_inset(place, -3, 0), .action = {ACTION_OPEN_VALUE, key, 0}});
    add_arrow(filler, &place, open);
    add_text(filler, &place, aside(filler, words), TERM_NONE);
    return open;
}

static void flow_item(Filler *filler, Flow *flow, const Item *item);

static void flow_parts(Filler *filler, Flow *flow, const Item *item) {
    const ValuePart *parts = NULL;
    size_t count = step_values_parts(filler->step->values, item->value, &parts);
    for (size_t i = 0; i < count; i++) {
        const char *name = parts[i].key;
        /* Entries of a Set have no keys, and those of a Map may read alike. */
        size_t namesakes = 0;
        for (size_t earlier = 0; earlier < i; earlier++)
            namesakes += g_str_equal(parts[earlier].key, name);
        int key = open_key((uint64_t)namesakes << 32 | (uint64_t)item->key, name);
        flow_break(flow);
        flow_item(filler, flow,
                  &(Item){key, name, *name && parts[i].value.text ? ": " : "",
                          .value = parts[i].value.text ? parts[i].value : (Value){.text = ""}});
    }
    const char *remark = count ? NULL : _("nothing inside");
    if (item->value.level + 1 >= VALUE_DEPTH)
        remark =
            ui_format(filler->ui,
                      P_("Objects open %d level deep", "Objects open %d levels deep", VALUE_DEPTH),
                      VALUE_DEPTH);
    if (remark) {
        Rect place = flow_take(flow, flow->area.width);
        add_board_control(filler, (BoardControl){.rect = place});
        add_text(filler, &place, aside(filler, remark), TERM_NONE);
    }
}

static void flow_whole_text(Filler *filler, Flow *flow, Text text) {
    text.line_height = flow->line;
    Size size = measure_paragraph(filler->ui->out, &text, flow->area.width, MOST_WRAPPED_LINES);
    Rect place = {flow->area.x, rect_bottom(flow->area), flow->area.width, size.height};
    piece_at(filler, add_box(filler, PIECE_PARAGRAPH, place, 0))->text = text;
    /* One for each line, so that the keyboard can scroll to it. */
    while (place.height > 0.5F)
        add_board_control(filler, (BoardControl){.rect = cut_top(&place, flow->line)});
    flow->area.height += size.height;
}

static void flow_inside(Filler *filler, Flow *flow, const Item *item, Text value) {
    Flow inner = {{flow->area.x, rect_bottom(flow->area), flow->area.width, 0},
                  .line = filler->type->line};
    Rect rule = cut_left(&inner.area, 2 * filler->type->column);
    if (item->value.object)
        flow_parts(filler, &inner, item);
    else
        flow_whole_text(filler, &inner, value);
    add_box(filler, PIECE_BOX, (Rect){rule.x + 3, rule.y + 2, 1, inner.area.height - 4},
            filler->ui->theme->line);
    flow->area.height += inner.area.height;
    flow_break(flow);
}

static void flow_item(Filler *filler, Flow *flow, const Item *item) {
    const Theme *theme = filler->ui->theme;
    bool is_set = item->value.text != NULL;
    Text name = code(filler, item->name, item->is_changed ? theme->warning : theme->muted);
    Text sign = code(filler, is_set ? item->sign : " ", theme->faint);
    Color ink = item->is_changed ? theme->warning : theme->text;
    Text value = is_set ? code(filler, item->value.text, ink) : aside(filler, _("not set yet"));
    Text note = aside(filler, _("captured"));
    note.font.size--;
    float note_room = item->is_captured ? text_room(filler, note) + NOTE_GAP : 0;
    float name_room = text_room(filler, name);
    float width = name_room + text_room(filler, sign) + text_room(filler, value) + note_room;
    bool opens = item->value.object || (is_set && width > flow->area.width);
    bool open = opens && is_open(filler, item->key);
    width += opens ? arrow_room(filler) : 0;

    Rect rest = flow_take(flow, width);
    BoardControl control = {.rect = rect_inset(rest, -3, 0)};
    if (opens)
        control.action = (Action){ACTION_OPEN_VALUE, item->key, 0};
    if (item->is_changed) {
        add_box(filler, PIECE_BOX, rect_inset(rest, -4, 1),
                color_mix(theme->card, theme->warning, 0.18F));
        filler->change_bottom = filler->change_bottom ? filler->change_bottom : rect_bottom(rest);
    }
    Rect note_place = cut_right(&rest, note_room);
    if (width > flow->area.width && name_room > rest.width / 2) {
        name_room = floorf(rest.width / 2);
        control.in_full = name.text;
    }
    Rect name_place = cut_left(&rest, name_room);
    add_board_control(filler, control);
    add_text(filler, &name_place, name, TERM_NONE);
    add_text(filler, &rest, sign, TERM_NONE);
    if (opens)
        add_arrow(filler, &rest, open);
    add_text(filler, &rest, value, TERM_NONE);
    cut_left(&note_place, NOTE_GAP);
    if (item->is_captured)
        add_text(filler, &note_place, note, TERM_CAPTURED);
    if (open)
        flow_inside(filler, flow, item, value);
}

void flow_value(Filler *filler, Flow *flow, int key, Value value) {
    flow_item(filler, flow, &(Item){key, "", "", .value = value});
}

void flow_variables(Filler *filler, Flow *flow, const StepCall *call, bool folded) {
    size_t count = 0;
    for (size_t i = 0; i < call->variable_count; i++) {
        const Variable *variable = &call->variables[i];
        if (variable_is_folded(variable) != folded || count++ >= MOST_VARIABLES)
            continue;
        /* What is captured outlives the call, and stays open for the next. */
        uint64_t owner = variable->is_captured ? variable->binding : KEY_OF_CALL(call->id);
        if (filler->board->plan.is_roomy)
            flow_break(flow);
        flow_item(filler, flow,
                  &(Item){open_key(owner, variable->name), variable->name, " = ", variable->value,
                          variable->is_changed, variable->is_captured});
    }
    if (count > MOST_VARIABLES)
        flow_text(filler, flow,
                  aside(filler, ui_words(filler->ui, _("and %zu more"), count - MOST_VARIABLES)));
}
