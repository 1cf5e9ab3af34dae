/* The card that says what happens in a step. */
#include "engine/explain/sentence.h"

#include "app/gfx/direction.h"
#include "app/views/panels/tips.h"
#include "app/views/step/step_panels.h"
#include "engine/base/language.h"
#include "engine/record/names.h"

#include <string.h>

static const float PHASES_HEIGHT = 28, LINK_HEIGHT = 20;
static const float LINE_SPACING = 1.36F;
/* Few sizes, since the first use of each has to load two fonts and draw their glyphs. */
static const float LARGEST_SIZE = 19, SMALLEST_SIZE = 13, SIZE_STEP = 2;
enum { MOST_LINES = 12, MOST_BOXES = 4 };

const char *clock_words(Ui *ui, const ShownStep *step) {
    const Moment *moment = step->moment;
    const char *time =
        ui_words(ui, _("at %s"), ui_format(ui, "%.1f ms", nanos_to_ms(moment->time)));
    if (trace_info(step->outline->trace)->run.host != HOST_NODE ||
        moment->node_phase == NODE_PHASE_EXIT || moment->end)
        return time;
    if (moment->node_phase == NODE_PHASE_MAIN)
        return ui_words(ui, _("before the loop · %s"), time);
    return ui_words(ui, _("%s phase · %s"), node_phase_names[moment->node_phase], time);
}

static void draw_phase_row(Ui *ui, Rect row, const ShownStep *step) {
    const Theme *theme = ui->theme;
    cut_bottom(&row, 3);
    cut_left(&row, phases_view(ui, row, step->pane) + GAP);
    Text clock = {clock_words(ui, step), .font = SANS(12, 500), .color = theme->muted,
                  .align = ALIGN_RIGHT, .tabular = true};
    const Steps *steps = step->outline->steps;
    if (!steps_complete(steps) && step->index + 1 == steps_count(steps)) {
        Nanos reached = ui->scene->panes[step->pane].time;
        clock.text = ui_words(ui, _("still running, at %s"), ui_duration(ui, reached));
        clock.color = theme->warning;
    }
    if (measure_text(ui->out, &clock) <= row.width)
        draw_label(ui->out, row, &clock);
}

const MomentJob *job_of(const Moment *moment, JobId id) {
    for (size_t i = 0; i < moment->main.open_count; i++)
        if (moment->main.open[i].id == id)
            return &moment->main.open[i];
    for (const MomentQueue *queue = moment->queues; queue < moment->queues + QUEUE_COUNT; queue++)
        for (size_t i = 0; i < queue->count; i++)
            if (queue->jobs[i].id == id)
                return &queue->jobs[i];
    return NULL;
}

const char *origin_words(Ui *ui, const MomentJob *job, const char *number) {
    if (job && job->kind == JOB_TIMEOUT)
        return ui_words(ui, _("This timer was set at [step %s]"), number);
    if (job && job->kind == JOB_AWAIT)
        return ui_words(ui, _("Resumed from the await at [step %s]"), number);
    if (job && job->kind != JOB_ADOPT && job->kind != JOB_SCRIPT)
        return ui_words(ui, _("This callback was registered at [step %s]"), number);
    return ui_words(ui, _("This was set up at [step %s]"), number);
}

/* Cuts it off the bottom of `rest`, if the step has one. */
static void draw_origin_link(Ui *ui, Rect *rest, const ShownStep *step) {
    const Theme *theme = ui->theme;
    const Step *facts = steps_get(step->outline->steps, step->index);
    if (facts->queued_at == NO_STEP || facts->queued_at == step->index)
        return;
    const char *words = origin_words(ui, job_of(step->moment, facts->job),
                                     ui_number(ui, (int64_t)facts->queued_at + 1));
    g_auto(GStrv) parts = g_strsplit_set(words, "[]", 3);
    uint32_t start = (uint32_t)strlen(parts[0]);
    TextSpan link = {start, start + (uint32_t)strlen(parts[1]), .color = theme->focus};
    Text text = {ui_format(ui, "%s%s%s", parts[0], parts[1], parts[2]), .font = SANS(13, 400),
                 .color = theme->muted, .spans = &link, .span_count = 1};
    Rect row = cut_bottom(rest, LINK_HEIGHT);
    row = cut_start(&row, ceilf(measure_text(ui->out, &text)));
    Rect control = rect_inset(row, -5, 0);
    if (add_control(ui, control, 4, (Action){ACTION_GO_TO_STEP, (int)facts->queued_at, 0}))
        draw_box(ui->out, control, 4, theme->raised);
    draw_label(ui->out, row, &text);
    Rect box;
    if (measure_span_in_line(ui->out, row, &text, link, &box, 1))
        draw_box(ui->out, (Rect){box.x, rect_centre(box).y + 7, box.width, 1}, 0, link.color);
}

/* A dotted line says that there is more to the word. */
static void mark_term(Ui *ui, Rect area, const Text *text, const SentenceSpan *span) {
    const Theme *theme = ui->theme;
    Rect boxes[MOST_BOXES];
    size_t count = measure_span(ui->out, area, text, (TextSpan){span->start, .end = span->end},
                                boxes, MOST_BOXES);
    ui->step_terms |= 1U << span->term;
    for (size_t i = 0; i < count; i++) {
        if (add_term(ui, boxes[i], span->term))
            draw_box(ui->out, rect_inset(boxes[i], -2, 1), 4, theme->raised);
        float y = rect_centre(boxes[i]).y + text->font.size * 0.58F;
        for (int dot = 0; dot < (int)(boxes[i].width / 4); dot++)
            draw_box(ui->out, (Rect){boxes[i].x + 1 + 4 * (float)dot, y, 2, 1}, 0, theme->faint);
    }
}

/* The running call has its phase's colour, as on the stack. No other name may seem to have one. */
static size_t code_spans(const Ui *ui, const Sentence *sentence, const ShownStep *step,
                         TextSpan spans[SENTENCE_SPANS]) {
    const ThreadMoment *thread = &step->moment->main;
    const char *running = thread->stack_count ? step_values_call(step->values, 0)->label : "";
    size_t count = 0;
    for (const SentenceSpan *span = sentence->spans; span < sentence->spans + sentence->span_count;
         span++) {
        size_t size = span->end - span->start;
        bool runs = strlen(running) == size && !memcmp(running, sentence->text + span->start, size);
        /* What is printed or quoted is one text, whatever signs it holds. */
        bool is_quoted = closes_quotation(sentence->text + span->end);
        if (span->term == TERM_NONE)
            spans[count++] =
                (TextSpan){span->start, span->end,
                           runs ? theme_phase_color(ui->theme, thread->phase) : ui->theme->keyword,
                           .is_code = true, .is_token = is_quoted};
    }
    return count;
}

/* Makes the type as large as fits. Returns false if even the smallest does not. */
static bool fit_type(Ui *ui, Text *text, Rect area) {
    for (text->font.size = LARGEST_SIZE;; text->font.size -= SIZE_STEP) {
        text->line_height = roundf(text->font.size * LINE_SPACING);
        bool fits = measure_paragraph(ui->out, text, area.width, MOST_LINES).height <= area.height;
        if (fits || text->font.size <= SMALLEST_SIZE)
            return fits;
    }
}

/* The first use of a size takes a good part of a frame, so the first picture pays for them all. */
static void load_sizes(Ui *ui) {
    TextSpan code = {0, 1, .is_code = true};
    Text sample = {"a a", .font = SANS(LARGEST_SIZE, 400), .spans = &code, .span_count = 1};
    for (; sample.font.size >= SMALLEST_SIZE; sample.font.size -= SIZE_STEP)
        measure_text(ui->out, &sample);
}

static void draw_sentence(Ui *ui, Rect area, const ShownStep *step) {
    Sentence sentence = steps_sentence(step->outline->steps, step->index);
    TextSpan spans[SENTENCE_SPANS];
    Text text = {sentence.text, .font = SANS(LARGEST_SIZE, 400), .color = ui->theme->text,
                 .spans = spans, .span_count = code_spans(ui, &sentence, step, spans)};
    ui_add_landmark(ui, LANDMARK_SENTENCE, 0, area);
    if (!fit_type(ui, &text, area))
        add_tip(ui, area, (Tip){.text = sentence.text});
    for (size_t i = 0; i < sentence.span_count; i++)
        if (sentence.spans[i].term != TERM_NONE)
            mark_term(ui, area, &text, &sentence.spans[i]);
    draw_paragraph(ui->out, area, &text);
    g_free(sentence.text);
}

void sentence_view(Ui *ui, Rect card, const ShownStep *step) {
    Rect rest = draw_card(ui, card);
    draw_phase_row(ui, cut_top(&rest, PHASES_HEIGHT), step);
    ui->step_terms |= 1U << term_of_phase(step->moment->main.phase);
    draw_origin_link(ui, &rest, step);
    load_sizes(ui);
    draw_sentence(ui, rest, step);
}
