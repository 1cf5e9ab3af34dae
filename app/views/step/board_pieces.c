/* The small things that rows are made of. */
#include "app/views/step/board_rows.h"

#include "engine/base/language.h"

#include <string.h>

void add_entry(Filler *filler, BoardEntry entry) {
    entry.tray = filler->tray;
    filler->entry = filler->board->entries->len;
    g_array_append_val(filler->board->entries, entry);
}

Piece *piece_at(Filler *filler, guint number) {
    return &g_array_index(filler->board->pieces, Piece, number);
}

guint add_box(Filler *filler, PieceKind kind, Rect rect, Color color) {
    Piece piece = {kind, rect, {.color = color}, .entry = filler->entry};
    g_array_append_val(filler->board->pieces, piece);
    return filler->board->pieces->len - 1;
}

float text_room(Filler *filler, Text text) {
    return board_text_width(filler->ui, text.text, text.font);
}

void add_text(Filler *filler, Rect *rest, Text text, Term term) {
    Piece piece = {PIECE_LABEL, cut_left(rest, text_room(filler, text)), text, term, filler->entry};
    g_array_append_val(filler->board->pieces, piece);
}

void add_board_control(Filler *filler, BoardControl control) {
    control.tray = filler->tray;
    g_array_append_val(filler->board->controls, control);
}

Text aside(const Filler *filler, const char *text) {
    return (Text){text, .font = SANS(filler->type->words.size, 400),
                  .color = filler->ui->theme->muted};
}

float add_remark(Filler *filler, Rect place, const char *text) {
    place.height = filler->type->chip;
    add_entry(filler, (BoardEntry){KEY_OF_REMARK(filler->tray), .rect = place});
    bool is_cut = text_room(filler, aside(filler, text)) > place.width;
    add_board_control(filler, (BoardControl){place, .in_full = is_cut ? text : NULL});
    add_text(filler, &place, aside(filler, text), TERM_NONE);
    return place.height;
}

const char *link_mark(const Filler *filler, Link link) {
    if (link.step == NO_STEP || link.step == filler->step->index ||
        !filler->ui->scene->has_controls)
        return NULL;
    return link.step < filler->step->index ? "↩" : "↪";
}

BoardControl link_control(const Filler *filler, Rect rect, Link link) {
    static const struct {
        const char *here, *there;
    } hints[] = {
        [LINK_REGISTERED] = {N_("This is the step that registered it"),
                             N_("Go to step %s, which registered it")},
        [LINK_MADE] = {N_("This is the step that made it"), N_("Go to step %s, which made it")},
        [LINK_PAUSED] = {N_("This is the step that paused it"),
                         N_("Go to step %s, which paused it")},
        [LINK_SETTLES] = {N_("This is the step that settles it"),
                          N_("Go to step %s, which settles it")},
    };
    Ui *ui = filler->ui;
    if (link.step == NO_STEP)
        return (BoardControl){.rect = rect};
    if (link.step == filler->step->index)
        return (BoardControl){rect, .hint = _(hints[link.what].here)};
    return (BoardControl){
        rect,
        {ACTION_GO_TO_STEP, (int)link.step, 0},
        .hint = ui_words(ui, _(hints[link.what].there), ui_number(ui, (int64_t)link.step + 1))};
}

BoardChip chip_at(const Filler *filler, const char *label, Site site, Color color) {
    /* A bare line number is one of the main file's. */
    const TraceSource *source =
        site.file > 1 ? trace_source(filler->step->outline->trace, site.file) : NULL;
    const char *slash = source ? strrchr(source->name, '/') : NULL;
    const char *file = source ? source->name : NULL;
    return (BoardChip){
        .label = label, .file = slash ? slash + 1 : file, .line = site.line, .color = color};
}

Link link_of_job(const StepJob *job) {
    return (Link){job->queued_at, LINK_REGISTERED};
}

BoardChip chip_of_job(const Filler *filler, const StepJob *job) {
    BoardChip chip =
        chip_at(filler, job->label, job->site, theme_job_color(filler->ui->theme, job->kind));
    if (!g_str_equal(job->word, job->label))
        chip.word = C_("job", *job->word || *job->label ? job->word : job_kinds[job->kind].label);
    if (job->value) {
        chip.verb = job->is_rejected ? _("with ✗") : _("with");
        chip.object = job->value;
    }
    chip.mark = link_mark(filler, link_of_job(job));
    return chip;
}

BoardEntry entry_of_job(const Filler *filler, const StepJob *job) {
    return (BoardEntry){job->id, .chip = chip_of_job(filler, job),
                        .source = job->awaited ? KEY_OF_PROMISE(job->awaited) : 0,
                        .sink = job->result ? KEY_OF_PROMISE(job->result) : 0};
}

BoardControl *add_linked_chip(Filler *filler, BoardEntry entry, Link link) {
    entry.chip.mark = link_mark(filler, link);
    add_entry(filler, entry);
    BoardControl control = link_control(filler, entry.rect, link);
    if (board_chip_width(filler->ui, &entry.chip, filler->type) > entry.rect.width + 0.5F)
        control.in_full = board_chip_text(filler->ui, &entry.chip);
    add_board_control(filler, control);
    return &g_array_index(filler->board->controls, BoardControl, filler->board->controls->len - 1);
}

Rect flow_take(Flow *flow, float width) {
    if (MIN(width, flow->area.width) > flow->rest.width || flow->area.height == 0) {
        flow->rest = (Rect){flow->area.x, rect_bottom(flow->area), flow->area.width, flow->line};
        flow->area.height += flow->line;
    }
    Rect place = cut_left(&flow->rest, width);
    cut_left(&flow->rest, flow->gap);
    return place;
}

void flow_text(Filler *filler, Flow *flow, Text text) {
    Rect place = flow_take(flow, text_room(filler, text));
    add_text(filler, &place, text, TERM_NONE);
}
