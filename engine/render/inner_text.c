/* https://html.spec.whatwg.org/multipage/dom.html#rendered-text-collection-steps */
#include "engine/render/layout/paragraph.h"
#include "engine/render/layout/table.h"
#include "engine/render/render_private.h"

typedef struct {
    GString *out;
    size_t start;
    int breaks_owed;
    bool after_space;
    bool ends_in_soft_space; /* one that goes if the line ends here */
} Collector;

static void end_line(Collector *collector, int breaks) {
    if (collector->ends_in_soft_space)
        g_string_truncate(collector->out, collector->out->len - 1);
    collector->ends_in_soft_space = false;
    collector->after_space = true;
    collector->breaks_owed = MAX(collector->breaks_owed, breaks);
}

static void add(Collector *collector, const GString *text) {
    if (!text->len)
        return;
    for (; collector->breaks_owed > 0; collector->breaks_owed--)
        if (collector->out->len > collector->start)
            g_string_append_c(collector->out, '\n');
    g_string_append_len(collector->out, text->str, (gssize)text->len);
}

static void collect_children(Collector *collector, const Box *box);

static bool has_later_cell(const Box *box) {
    for (const DomNode *node = box->node->next; node; node = node->next)
        if (box_of(node) && table_is_cell(node->render))
            return true;
    return false;
}

static void collect_element(Collector *collector, const Box *box) {
    if (box->node->tag == GUMBO_TAG_BR) {
        end_line(collector, 0);
        add(collector, &(GString){"\n", 1, 0});
    } else if (box->kind == BOX_INLINE) {
        collect_children(collector, box);
    } else if (table_is_cell(box)) {
        end_line(collector, 0);
        collect_children(collector, box);
        end_line(collector, 0);
        add(collector, &(GString){"\t", has_later_cell(box), 0});
    } else if (box->is_inline_level) {
        collector->ends_in_soft_space = false;
        end_line(collector, 0);
        collect_children(collector, box);
        end_line(collector, 0);
        collector->after_space = false;
    } else {
        int breaks = box->node->tag == GUMBO_TAG_P ? 2 : 1;
        end_line(collector, breaks);
        collect_children(collector, box);
        end_line(collector, breaks);
    }
}

static void collect_children(Collector *collector, const Box *box) {
    if (box->control >= CONTROL_INPUT_BUTTON || box->is_replaced)
        return;
    for (const DomNode *child = box->node->first_child; child; child = child->next) {
        if (box_of(child))
            collect_element(collector, child->render);
        if (child->type != DOM_TEXT || box_hides_child(box, child) ||
            style_keyword(box->style, PROP_VISIBILITY) != KW_VISIBLE)
            continue;
        g_autoptr(GString) text = g_string_new(NULL);
        append_shown_text(text, child->text, child->text_size, box->style, &collector->after_space);
        add(collector, text);
        if (text->len)
            collector->ends_in_soft_space =
                text->str[text->len - 1] == ' ' && collector->after_space;
    }
}

void render_inner_text(Render *render, const DomNode *element, GString *out) {
    render_layout(render);
    if (!box_of(element)) {
        dom_text_content(element, out);
        return;
    }
    Collector collector = {.out = out, .start = out->len, .after_space = true};
    collect_children(&collector, element->render);
    end_line(&collector, 0);
}
