/* Follows the document's dirty marks down to what changed, and carries the effects back up. */
#include "engine/render/css/cascade.h"
#include "engine/render/layout/control.h"
#include "engine/render/render_private.h"

/* What a change further up asks of an element. */
typedef enum {
    REDO_NOTHING,
    REDO_IF_IT_INHERITS, /* it may say `inherit` */
    REDO_STYLE,
    REDO_SUBTREE,
} Redo;

/* What a change in an element asks of its parent. Each includes those before it. */
typedef enum { EFFECT_NONE, EFFECT_SETTLE, EFFECT_LAYOUT, EFFECT_GATHER } Effect;

typedef struct {
    Render *render;
    Cascade *cascade;
    Units units;
    bool siblings_matter;
} Pass;

/* True if the rules are new. */
static bool read_sheets(Render *render) {
    DomDocument *document = render->document;
    if (render->rules && !document->sheets_dirty)
        return false;
    document->sheets_dirty = false;
    rule_set_free(render->rules);
    render->rules = rule_set_new(render->screen->border_box.width,
                                 render->screen->border_box.height, &render->warnings);
    for (const DomNode *node = document->root; node; node = dom_following(node, document->root)) {
        g_autofree char *text = dom_style_sheet_text(node);
        if (text)
            rule_set_add_sheet(render->rules, text, node->tag == GUMBO_TAG_STYLE ? node->line : 0,
                               dom_attribute(node, "media"));
    }
    return true;
}

static bool is_empty(const DomNode *element) {
    for (const DomNode *child = element->first_child; child; child = child->next)
        if (child->type == DOM_ELEMENT || (child->type == DOM_TEXT && child->text_size))
            return false;
    return true;
}

/* Whether selectors may now see it differently. */
static bool looks_different(const Pass *pass, const DomNode *element) {
    const Box *box = element->render;
    if (!box || element->dirty & (DOM_DIRTY_MATCH | DOM_DIRTY_CONTENT))
        return true;
    return pass->siblings_matter && element->dirty && box->was_empty != is_empty(element);
}

static bool holds_block(const DomNode *element) {
    for (const DomNode *child = element->first_child; child; child = child->next)
        if (box_of(child) && !box_of(child)->is_inline_level && !box_of(child)->out_of_flow)
            return true;
    return false;
}

/* As far as its own style decides. */
static BoxKind choose_kind(const Box *box, const Box *parent) {
    Keyword display = style_keyword(box->style, PROP_DISPLAY);
    if (display == KW_NONE || parent->kind == BOX_NONE || parent->control >= CONTROL_INPUT_BUTTON)
        return BOX_NONE;
    if ((display == KW_FLEX || display == KW_INLINE_FLEX) && box->control < CONTROL_INPUT_BUTTON)
        return BOX_FLEX;
    return display == KW_INLINE && !box->control ? BOX_INLINE : BOX_BLOCK;
}

/* DEVIATION: an inline element with a block in it becomes a block, where CSS splits it. */
static void classify(Box *box) {
    Keyword display = style_keyword(box->style, PROP_DISPLAY);
    Keyword position = style_keyword(box->style, PROP_POSITION);
    box->out_of_flow = position == KW_ABSOLUTE || position == KW_FIXED;
    box->is_inline_level =
        display == KW_INLINE || display == KW_INLINE_BLOCK || display == KW_INLINE_FLEX;
    if (box->kind == BOX_INLINE && holds_block(box->node)) {
        box->kind = BOX_BLOCK;
        box->is_inline_level = false;
    }
}

static unsigned update_style(Pass *pass, DomNode *element, const Box *parent) {
    Style *style =
        cascade_style(pass->cascade, element, parent->node ? parent->style : NULL, pass->units);
    Box *box = element->render;
    if (!box) {
        element->render = box_new(element, style);
        style_unref(style);
        return STYLE_CHANGES_PAINT | STYLE_CHANGES_LAYOUT | STYLE_CHANGES_INHERITED;
    }
    unsigned changes = style_compare(box->style, style);
    style_unref(box->style);
    box->style = style;
    return changes;
}

static Effect restyle_element(Pass *pass, DomNode *element, const Box *parent, Redo redo,
                              int depth);

static Effect restyle_children(Pass *pass, DomNode *node, const Box *box, Redo redo, int depth) {
    Effect effect = node->dirty & DOM_DIRTY_CHILDREN ? EFFECT_GATHER : EFFECT_NONE;
    if (effect && pass->siblings_matter)
        redo = REDO_SUBTREE;
    bool visits = redo || node->dirty & DOM_DIRTY_BELOW;
    node->dirty = 0;
    /* The page is being stopped, and what lies deeper would only exhaust the stack. */
    if (!visits || depth > DOM_MAX_DEPTH)
        return effect;
    for (DomNode *child = node->first_child; child; child = child->next) {
        if (child->type != DOM_ELEMENT) {
            effect = child->dirty ? EFFECT_GATHER : effect;
            child->dirty = 0;
        } else if (redo || child->dirty) {
            bool differs = looks_different(pass, child);
            Effect own =
                restyle_element(pass, child, box, differs ? REDO_SUBTREE : redo, depth + 1);
            effect = MAX(effect, own);
            redo = differs && pass->siblings_matter ? REDO_SUBTREE : redo;
        }
    }
    return effect;
}

/* Brings the box up to date with `effect`, and returns what that means for its parent. */
static Effect apply(Pass *pass, Box *box, Effect effect) {
    if (box->kind == BOX_NONE || box->kind == BOX_INLINE) {
        box_drop_children(box);
        return box->kind == BOX_NONE ? EFFECT_NONE : effect;
    }
    if (effect == EFFECT_GATHER)
        box_gather_children(box, pass->render->nameless);
    box->needs_settling |= effect != EFFECT_NONE;
    if (effect < EFFECT_LAYOUT)
        return effect;
    box_invalidate(box);
    if (box->out_of_flow)
        return EFFECT_SETTLE;
    return box->is_inline_level ? EFFECT_GATHER : EFFECT_LAYOUT;
}

/* What decides how its parent lists it, and how its children are laid out. */
static unsigned role_of(const Box *box) {
    return box ? (unsigned)box->kind | (unsigned)box->control << 4 |
                     (unsigned)box->out_of_flow << 8 | (unsigned)box->is_inline_level << 9 |
                     (unsigned)box->style->was_inline << 10
               : BOX_NONE;
}

static Effect restyle_element(Pass *pass, DomNode *element, const Box *parent, Redo redo,
                              int depth) {
    Box *box = element->render;
    unsigned old_role = role_of(box), changes = 0;
    Keyword old_display = box ? style_keyword(box->style, PROP_DISPLAY) : KW_NONE;
    bool was_shown = box_of(element) != NULL, is_root = !parent->node;
    Control old_control = box ? box->control : CONTROL_NONE;
    if (!box || redo >= REDO_STYLE || element->dirty & DOM_DIRTY_STYLE ||
        (redo && box->style->says_inherit) ||
        (element->dirty && cascade_direction_is_automatic(element)))
        changes = update_style(pass, element, parent);
    box = element->render;
    box->control = control_of(element);
    box->kind = choose_kind(box, parent);
    box->was_empty = is_empty(element);
    if (is_root)
        pass->units.rem = box->style->font.size;
    /* Attributes and values decide what controls show, and `dir` how inline text is ordered. */
    if ((box->control || box->kind == BOX_INLINE) &&
        element->dirty & (DOM_DIRTY_MATCH | DOM_DIRTY_CONTENT))
        changes |= STYLE_CHANGES_LAYOUT;

    Redo below = changes ? REDO_IF_IT_INHERITS : REDO_NOTHING;
    if (changes & STYLE_CHANGES_INHERITED)
        below = is_root ? REDO_SUBTREE : REDO_STYLE;
    bool is_another_kind = old_display != style_keyword(box->style, PROP_DISPLAY) ||
                           was_shown != (box->kind != BOX_NONE) || old_control != box->control;
    if (is_another_kind) {
        below = MAX(below, REDO_STYLE);
        element->dirty |= DOM_DIRTY_CHILDREN;
    }
    Effect effect =
        restyle_children(pass, element, box, redo == REDO_SUBTREE ? redo : below, depth);

    classify(box);
    bool has_new_role = role_of(box) != old_role;
    if (changes & STYLE_CHANGES_LAYOUT || has_new_role)
        effect = EFFECT_GATHER;
    effect = apply(pass, box, MAX(effect, changes ? EFFECT_SETTLE : EFFECT_NONE));
    return has_new_role ? EFFECT_GATHER : effect;
}

/* With :has(), any change but that of a `style` attribute may matter anywhere. */
static bool changes_matching(const DomNode *node) {
    for (const DomNode *each = node; each;) {
        if (each->dirty & ~(DOM_DIRTY_STYLE | DOM_DIRTY_BELOW))
            return true;
        each = each->dirty ? dom_following(each, node) : dom_following_sibling_or_up(each, node);
    }
    return false;
}

void restyle(Render *render) {
    DomNode *root = render->document->root;
    bool everything = read_sheets(render);
    unsigned uses = rule_set_uses(render->rules);
    everything |= uses & SELECTOR_USES_HAS && changes_matching(root);
    if (changes_matching(root))
        g_hash_table_remove_all(render->selectors);
    Box *viewport = render->viewport;
    Pass pass = {.render = render,
                 .cascade = cascade_new(render->rules, &render->warnings),
                 .units = {.rem = render->nameless->font.size,
                           .vw = render->screen->border_box.width / 100,
                           .vh = render->screen->border_box.height / 100},
                 .siblings_matter = uses & SELECTOR_USES_SIBLINGS};
    Effect effect =
        restyle_children(&pass, root, viewport, everything ? REDO_SUBTREE : REDO_NOTHING, 0);
    cascade_free(pass.cascade);

    Box *html = box_of(dom_document_element(render->document));
    viewport->children[0] = html;
    viewport->child_count = html != NULL;
    if (html)
        html->parent = html->origin = viewport;
    if (effect >= EFFECT_LAYOUT)
        box_invalidate(viewport);
}
