#include "app/views/panels/movers.h"

#include "app/views/panels/panels.h"
#include "app/views/panels/tips.h"
#include "engine/base/language.h"
#include "engine/record/motion.h"
#include "engine/trace/compositor.h"

enum { MOST_NAMED = 6, MOST_IN_TIP = 12 };
static const float LINE_HEIGHT = 15, WORD_GAP = 7;

/* The movers that move, or those that wait. */
typedef struct {
    const Mover *first;
    size_t count;
    const char *verdict, *reason;
    Color color;
} Group;

static bool is_compositors(const char *property) {
    for (int i = 0; i < MOTION_PROPERTY_COUNT; i++)
        if (g_str_equal(property, motion_property_names[i]))
            return true;
    return false;
}

static const char *explanation(Ui *ui, const Mover *mover) {
    switch (mover->kind) {
    case MOVER_SCROLL:
        return _("Scrolling: the compositor moves the last picture by itself");
    case MOVER_ANIMATION:
        return ui_words(ui, _("%s: the compositor animates %s by itself"), mover->element,
                        mover->property);
    case MOVER_GIF:
        return _("A GIF: the compositor shows its frames by itself");
    case MOVER_WORKER_CANVAS:
        return _("A canvas: a worker draws it, and the compositor shows it");
    case MOVER_WHEEL:
        return _("Scrolling: it waits for a wheel listener that is not passive");
    case MOVER_TIED_ANIMATION:
        return is_compositors(mover->property)
                   ? ui_words(ui, _("%s: the compositor could not take this animation of %s"),
                              mover->element, mover->property)
                   : ui_words(ui, _("%s: animating %s needs the page’s thread"), mover->element,
                              mover->property);
    case MOVER_FRAME_CALLBACK:
    case MOVER_KIND_COUNT:
        break;
    }
    return _("requestAnimationFrame: its callbacks need the page’s thread");
}

static const char *short_name(Ui *ui, const Mover *mover) {
    switch (mover->kind) {
    case MOVER_SCROLL:
        return _("scrolling");
    case MOVER_ANIMATION:
    case MOVER_TIED_ANIMATION:
        return ui_format(ui, "%s (%s)", mover->element, mover->property);
    case MOVER_GIF:
        return _("a GIF");
    case MOVER_WORKER_CANVAS:
        return _("a worker’s canvas");
    case MOVER_WHEEL:
        return _("scrolling (wheel listener)");
    case MOVER_FRAME_CALLBACK:
    case MOVER_KIND_COUNT:
        break;
    }
    return "rAF";
}

static const char *list_of(Ui *ui, const Group *group, size_t named) {
    const char *list = short_name(ui, group->first);
    for (size_t i = 1; i < named; i++)
        list = ui_words(ui, _("%s, %s"), list, short_name(ui, &group->first[i]));
    return named == group->count ? list
                                 : ui_words(ui, _("%s and %s more"), list,
                                            ui_number(ui, (int64_t)(group->count - named)));
}

static const char *all_explanations(Ui *ui, const Group *group) {
    const char *text = explanation(ui, group->first);
    for (size_t i = 1; i < MIN(group->count, MOST_IN_TIP); i++)
        text = ui_format(ui, "%s\n%s", text, explanation(ui, &group->first[i]));
    return group->count <= MOST_IN_TIP
               ? text
               : ui_format(ui, "%s\n%s", text,
                           ui_words(ui, _("and %s more"),
                                    ui_number(ui, (int64_t)(group->count - MOST_IN_TIP))));
}

/* The fullest wording that fits, or else the shortest. */
static void choose_words(Ui *ui, const Group *group, Text *text, float width) {
    text->text = explanation(ui, group->first);
    if (group->count == 1 && measure_text(ui->out, text) <= width)
        return;
    for (size_t named = MIN(group->count, MOST_NAMED); named > 0; named--) {
        text->text = ui_words(ui, "%s · %s", list_of(ui, group, named), group->reason);
        if (measure_text(ui->out, text) <= width)
            return;
    }
    for (size_t named = MIN(group->count, MOST_NAMED); named > 0; named--) {
        text->text = list_of(ui, group, named);
        if (measure_text(ui->out, text) <= width)
            return;
    }
}

static void draw_group(Ui *ui, Rect line, const Group *group) {
    if (ui_is_pointed_at(ui, line))
        add_tip(ui, line, (Tip){all_explanations(ui, group), .title = group->verdict});
    draw_words(ui, &line, &(Text){group->verdict, .font = SANS(13, 600), .color = group->color},
               WORD_GAP);
    Text text = {.font = SANS(13, 400), .align = ALIGN_START, .color = ui->theme->text};
    choose_words(ui, group, &text, line.width);
    draw_label(ui->out, line, &text);
}

bool movers_view(Ui *ui, Rect *area, int pane, bool leaves_a_line) {
    const Moment *moment = &ui->moments[pane];
    if (!frozen_for(moment) || moment->end)
        return false;
    g_autoptr(GArray) movers = moment_movers(moment);
    const Mover *all = (const Mover *)movers->data;
    /* That rAF has stopped is what a freeze means, and alone needs no remark. */
    if (movers->len == 0 || all[0].kind == MOVER_FRAME_CALLBACK)
        return false;
    size_t moving = 0;
    while (moving < movers->len && !mover_waits(&all[moving]))
        moving++;
    const Group both[] = {
        {all, moving, _("Still moving"), _("on the compositor"), ui->theme->compositor},
        {all + moving, movers->len - moving, C_("movers", "Stopped"),
         _("waiting for the page’s thread"), ui->theme->bad},
    };
    const Group *groups = &both[moving == 0];
    size_t count = (moving > 0) + (moving < movers->len);
    if (count > 1 && leaves_a_line && both[1].first->kind == MOVER_FRAME_CALLBACK)
        count = 1;
    if (count > 1 || leaves_a_line)
        *area = rect_centred(*area, area->width, 2 * LINE_HEIGHT);
    Rect room = leaves_a_line ? cut_bottom(area, LINE_HEIGHT) : *area;
    for (size_t i = 0; i < count; i++)
        draw_group(ui,
                   leaves_a_line ? column_from_start(room, i, count, GAP)
                                 : rect_row(room, i, count, 0),
                   &groups[i]);
    return true;
}
