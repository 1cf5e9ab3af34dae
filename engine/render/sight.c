#include "engine/render/sight.h"

#include "engine/render/css/cascade.h"
#include "engine/render/render_private.h"

static bool style_shows(const Style *style) {
    return style_keyword(style, PROP_DISPLAY) != KW_NONE &&
           style_keyword(style, PROP_VISIBILITY) == KW_VISIBLE;
}

bool render_shows_text(const DomNode *node) {
    const DomNode *element = node->type == DOM_ELEMENT ? node : node->parent;
    if (box_of(element))
        return style_shows(box_of(element)->style);
    /* Options wait for their list to open, and the head is not meant to be seen. */
    for (; element; element = element->parent) {
        if (element->tag == GUMBO_TAG_SELECT)
            return box_of(element) != NULL;
        if (element->tag == GUMBO_TAG_DATALIST || element->tag == GUMBO_TAG_HEAD)
            return true;
    }
    return false;
}

bool render_hid(const DomNode *element) {
    const Box *box = element->render;
    return box && !style_shows(box->style) && box_of(element->parent);
}

bool render_would_reveal(Render *render, const DomNode *element) {
    if (!render->rules || !render_hid(element))
        return false;
    Cascade *cascade = cascade_new(render->rules, &render->warnings);
    Style *style = cascade_style(cascade, element, box_of(element->parent)->style,
                                 (Units){.rem = render->nameless->font.size});
    bool shows = style_shows(style);
    style_unref(style);
    cascade_free(cascade);
    return shows;
}
