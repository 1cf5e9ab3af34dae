/* Follows the document's dirty marks down to what changed, and carries the effects back up. */
#include "engine/render/animation/animated_style.h"
#include "engine/render/css/cascade.h"
#include "engine/render/layout/generated.h"
#include "engine/render/layout/role.h"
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
    unsigned uses; /* SelectorUses */
    bool changes_matching;
} Pass;

static bool may_match_otherwise(const DomNode *node) {
    return node->dirty & ~(DOM_DIRTY_STYLE | DOM_DIRTY_BELOW);
}

/* True if the rules are new. */
static bool read_sheets(Render *render) {
    DomDocument *document = render->document;
    if (render->rules && !document->sheets_dirty)
        return false;
    document->sheets_dirty = false;
    rule_set_free(render->rules);
    render->rules = rule_set_new(render->screen->border_box.width,
                                 render->screen->border_box.height, &render->warnings);
    for (const DomNode *node = document->root; node; node = dom_following(node, document->root))
        rule_set_add_element(render->rules, node);
    return true;
}

/* Whether selectors may now see it differently. */
static bool looks_different(const Pass *pass, const DomNode *element) {
    const Box *box = element->render;
    if (!box || element->dirty & (DOM_DIRTY_MATCH | DOM_DIRTY_CONTENT))
        return true;
    return pass->uses & SELECTOR_USES_PLACE && element->dirty &&
           box->was_empty != selector_is_empty(element);
}

static bool is_last(const DomNode *element) {
    return dom_element_index(element) + 1 == element->parent->element_count;
}

/* Selectors see the children before the first such one where they were, unless they count from the
   end. So appending to a long list restyles only the end of it. */
static bool has_new_place(const DomNode *element) {
    const Box *box = element->render;
    return !box || box->old_index != dom_element_index(element) ||
           box->was_last != is_last(element);
}

static Pseudo pseudo_of(Generated which) {
    return which == GENERATED_BEFORE ? PSEUDO_BEFORE : PSEUDO_AFTER;
}

static Style *compute_style(Pass *pass, const DomNode *element, const Box *parent) {
    for (Generated which = GENERATED_BEFORE; which <= GENERATED_AFTER; which++)
        if (element == parent->generated[which])
            return cascade_pseudo_style(pass->cascade, parent->node, pseudo_of(which),
                                        parent->style);
    return cascade_style(pass->cascade, element, parent->node ? parent->style : NULL, pass->units);
}

/* Unless it `cascades`, only its animated values are new. */
static unsigned update_style(Pass *pass, DomNode *element, const Box *parent, bool cascades) {
    Style *base = cascades ? compute_style(pass, element, parent) : NULL;
    Style *style =
        animated_style(pass->render->timeline,
                       &(Restyled){.node = element,
                                   .style = base,
                                   .parent = parent->node ? parent->style : NULL,
                                   .is_displayed = base && parent->kind != BOX_NONE &&
                                                   style_keyword(base, PROP_DISPLAY) != KW_NONE,
                                   .rules = pass->render->rules});
    style_unref(base);
    Box *box = element->render;
    if (!box) {
        element->render = box_new(element, style);
        style_unref(style);
        return STYLE_CHANGES_PAINT | STYLE_CHANGES_LAYOUT | STYLE_CHANGES_INHERITED;
    }
    unsigned changes = style_compare(box->style, style);
    changes |= box->style->has_transform != style->has_transform ? STYLE_CHANGES_PAINT : 0;
    style_unref(box->style);
    box->style = style;
    return changes;
}

static Effect restyle_element(Pass *pass, DomNode *element, const Box *parent, Redo redo,
                              int depth);

static Effect restyle_children(Pass *pass, DomNode *node, const Box *box, Redo redo, int depth) {
    Effect effect = node->dirty & DOM_DIRTY_CHILDREN ? EFFECT_GATHER : EFFECT_NONE;
    bool places_matter = effect && pass->uses & SELECTOR_USES_SIBLINGS;
    if (effect && pass->uses & SELECTOR_USES_PLACE_FROM_END)
        redo = REDO_SUBTREE;
    bool visits = redo || places_matter || node->dirty & DOM_DIRTY_BELOW;
    pass->changes_matching |= may_match_otherwise(node);
    node->dirty = 0;
    /* The page is being stopped, and what lies deeper would only exhaust the stack. */
    if (!visits || depth > DOM_MAX_DEPTH)
        return effect;
    bool follows_change = false;
    for (DomNode *child = node->first_child; child; child = child->next) {
        if (child->type != DOM_ELEMENT) {
            effect = child->dirty ? EFFECT_GATHER : effect;
            pass->changes_matching |= may_match_otherwise(child);
            child->dirty = 0;
            continue;
        }
        redo = places_matter && has_new_place(child) ? REDO_SUBTREE : redo;
        if (!redo && !child->dirty && !follows_change)
            continue;
        bool differs = looks_different(pass, child);
        Effect own = restyle_element(pass, child, box,
                                     differs || follows_change ? REDO_SUBTREE : redo, depth + 1);
        effect = MAX(effect, own);
        if (pass->uses & SELECTOR_USES_SIBLINGS) {
            Box *placed = child->render;
            placed->old_index = dom_element_index(child);
            placed->was_last = is_last(child);
        }
        follows_change = differs && pass->uses & SELECTOR_USES_PREVIOUS_SIBLING;
        redo = differs && pass->uses & SELECTOR_USES_EARLIER_SIBLINGS ? REDO_SUBTREE : redo;
    }
    return effect;
}

/* generated_update, whose change of a text must not mark ancestors that this pass has cleaned. */
static bool update_generated(Box *box, Generated which, const Style *style) {
    if (box->generated[which])
        box->generated[which]->dirty |= DOM_DIRTY_BELOW;
    return generated_update(box, which, style);
}

/* Keyframes can change the `content` of a generated node. */
static void follow_animated_content(DomNode *node, const Box *parent) {
    for (Generated which = GENERATED_BEFORE; which <= GENERATED_AFTER; which++)
        if (node == parent->generated[which])
            update_generated(node->parent->render, which, ((Box *)node->render)->style);
}

static Effect restyle_generated(Pass *pass, Box *box, Redo redo, int depth) {
    Effect effect = EFFECT_NONE;
    for (Generated which = GENERATED_BEFORE; which <= GENERATED_AFTER; which++) {
        if (redo >= REDO_STYLE) {
            Style *style =
                cascade_pseudo_style(pass->cascade, box->node, pseudo_of(which), box->style);
            effect = update_generated(box, which, style) ? EFFECT_GATHER : effect;
            style_unref(style);
            if (!box->generated[which])
                animated_style_forget(pass->render->timeline,
                                      (AnimationTarget){box->node, pseudo_of(which)});
        }
        DomNode *node = box->generated[which];
        if (node && (redo || node->dirty)) {
            Effect own = restyle_element(pass, node, box, redo, depth + 1);
            effect = MAX(effect, own);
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
    return box->is_inline_level || box->is_float ? EFFECT_GATHER : EFFECT_LAYOUT;
}

static Effect restyle_element(Pass *pass, DomNode *element, const Box *parent, Redo redo,
                              int depth) {
    Box *box = element->render;
    unsigned old_role = box_role(box), changes = 0;
    Keyword old_display = box ? style_keyword(box->style, PROP_DISPLAY) : KW_NONE;
    bool was_shown = box_of(element) != NULL, is_root = !parent->node;
    Control old_control = box ? box->control : CONTROL_NONE;
    if (!box || redo >= REDO_STYLE || element->dirty & DOM_DIRTY_STYLE ||
        (redo && box->style->says_inherit) ||
        (element->dirty && cascade_direction_is_automatic(element)))
        changes = update_style(pass, element, parent, true);
    else if (animated_style_is_stale(pass->render->timeline, element))
        changes = update_style(pass, element, parent, false);
    follow_animated_content(element, parent);
    box = element->render;
    box_choose_kind(box, parent);
    box->was_empty = selector_is_empty(element);
    if (is_root)
        pass->units.rem = box->style->font.size;
    if (box_content_changed(box))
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
    below = redo == REDO_SUBTREE ? redo : below;
    /* A ::before has none of its own, though `*` would match it. */
    Effect generated =
        node_is_generated(element) ? EFFECT_NONE : restyle_generated(pass, box, below, depth);
    Effect effect = restyle_children(pass, element, box, below, depth);
    effect = MAX(effect, generated);

    box_classify(box, parent);
    bool has_new_role = box_role(box) != old_role;
    if (changes & STYLE_CHANGES_LAYOUT || has_new_role)
        effect = EFFECT_GATHER;
    effect = apply(pass, box, MAX(effect, changes ? EFFECT_SETTLE : EFFECT_NONE));
    return has_new_role ? EFFECT_GATHER : effect;
}

/* With :has(), any change but that of a `style` attribute may matter anywhere. */
static bool changes_matching(const DomNode *node) {
    for (const DomNode *each = node; each;) {
        if (may_match_otherwise(each))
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
    Box *viewport = render->viewport;
    Pass pass = {.render = render,
                 .cascade = cascade_new(render->rules, &render->warnings),
                 .units = {.rem = render->nameless->font.size,
                           .vw = render->screen->border_box.width / 100,
                           .vh = render->screen->border_box.height / 100},
                 .uses = uses};
    Effect effect =
        restyle_children(&pass, root, viewport, everything ? REDO_SUBTREE : REDO_NOTHING, 0);
    cascade_free(pass.cascade);
    if (pass.changes_matching)
        g_hash_table_remove_all(render->selectors);

    Box *html = box_of(dom_document_element(render->document));
    viewport->children[0] = html;
    viewport->child_count = html != NULL;
    if (html)
        html->parent = html->origin = viewport;
    if (effect >= EFFECT_LAYOUT)
        box_invalidate(viewport);
}
