/* What happens to nodes as they enter the document, apart from running scripts. */
#include "engine/base/words.h"
#include "engine/web/dom/bindings.h"

/* docs/dom.md has the same list. */
static const GumboTag supported_tags[] = {
    GUMBO_TAG_HTML,     GUMBO_TAG_HEAD,     GUMBO_TAG_BODY,       GUMBO_TAG_TITLE,
    GUMBO_TAG_META,     GUMBO_TAG_LINK,     GUMBO_TAG_STYLE,      GUMBO_TAG_SCRIPT,
    GUMBO_TAG_NOSCRIPT, GUMBO_TAG_TEMPLATE, GUMBO_TAG_DIV,        GUMBO_TAG_SPAN,
    GUMBO_TAG_P,        GUMBO_TAG_H1,       GUMBO_TAG_H2,         GUMBO_TAG_H3,
    GUMBO_TAG_H4,       GUMBO_TAG_H5,       GUMBO_TAG_H6,         GUMBO_TAG_MAIN,
    GUMBO_TAG_SECTION,  GUMBO_TAG_ARTICLE,  GUMBO_TAG_ASIDE,      GUMBO_TAG_HEADER,
    GUMBO_TAG_FOOTER,   GUMBO_TAG_NAV,      GUMBO_TAG_FIGURE,     GUMBO_TAG_FIGCAPTION,
    GUMBO_TAG_ADDRESS,  GUMBO_TAG_PRE,      GUMBO_TAG_BLOCKQUOTE, GUMBO_TAG_CENTER,
    GUMBO_TAG_HR,       GUMBO_TAG_BR,       GUMBO_TAG_UL,         GUMBO_TAG_OL,
    GUMBO_TAG_LI,       GUMBO_TAG_DL,       GUMBO_TAG_DT,         GUMBO_TAG_DD,
    GUMBO_TAG_A,        GUMBO_TAG_B,        GUMBO_TAG_STRONG,     GUMBO_TAG_I,
    GUMBO_TAG_EM,       GUMBO_TAG_U,        GUMBO_TAG_S,          GUMBO_TAG_DEL,
    GUMBO_TAG_INS,      GUMBO_TAG_SMALL,    GUMBO_TAG_MARK,       GUMBO_TAG_CODE,
    GUMBO_TAG_KBD,      GUMBO_TAG_SAMP,     GUMBO_TAG_TT,         GUMBO_TAG_VAR,
    GUMBO_TAG_CITE,     GUMBO_TAG_ABBR,     GUMBO_TAG_TIME,       GUMBO_TAG_BDI,
    GUMBO_TAG_FORM,     GUMBO_TAG_FIELDSET, GUMBO_TAG_LEGEND,     GUMBO_TAG_LABEL,
    GUMBO_TAG_BUTTON,   GUMBO_TAG_INPUT,    GUMBO_TAG_TEXTAREA,   GUMBO_TAG_OUTPUT,
    GUMBO_TAG_PROGRESS, GUMBO_TAG_SUB,      GUMBO_TAG_SUP,        GUMBO_TAG_IMG,
    GUMBO_TAG_CANVAS,   GUMBO_TAG_TABLE,    GUMBO_TAG_CAPTION,    GUMBO_TAG_COLGROUP,
    GUMBO_TAG_COL,      GUMBO_TAG_THEAD,    GUMBO_TAG_TBODY,      GUMBO_TAG_TFOOT,
    GUMBO_TAG_TR,       GUMBO_TAG_TH,       GUMBO_TAG_TD,         GUMBO_TAG_SELECT,
    GUMBO_TAG_OPTGROUP, GUMBO_TAG_OPTION,   GUMBO_TAG_DETAILS,    GUMBO_TAG_SUMMARY,
    GUMBO_TAG_Q,
};

static bool is_supported(const DomNode *element) {
    for (size_t i = 0; i < G_N_ELEMENTS(supported_tags); i++)
        if (element->tag == supported_tags[i])
            return true;
    /* Browsers do nothing either with a name that HTML lacks. These are newer than Gumbo. */
    return element->tag == GUMBO_TAG_UNKNOWN &&
           !dom_list_contains("dialog picture search slot", element->name);
}

static void download_style_sheet(WebDocument *document, DomNode *link, const char *url) {
    host_call_hook(document->host, "downloadStyleSheet", (VmValue[]){vm_string(url)}, 1);
    const Source *sheet = run_find_source(host_run(document->host), url);
    if (sheet)
        dom_set_text(link, sheet->text, strlen(sheet->text));
}

static void load_style_sheet(WebDocument *document, DomNode *link) {
    const char *relation = dom_attribute(link, "rel");
    const char *url = dom_attribute(link, "href");
    if (!url || !relation || !dom_list_contains(relation, "stylesheet"))
        return;
    if (g_regex_match_simple("^\\s*(https?:|//)", url, G_REGEX_CASELESS, 0)) {
        download_style_sheet(document, link, url);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *path = host_resolve_url(document->host, document->path, url, &error);
    const char *text = path ? host_read_source(document->host, path, &error) : NULL;
    if (text)
        dom_set_text(link, text, strlen(text));
    else
        host_warn(document->host, "%s", error->message);
}

void admit_element(WebDocument *document, DomNode *element) {
    if (element->tag == GUMBO_TAG_LINK)
        load_style_sheet(document, element);
    if (element->tag == GUMBO_TAG_INPUT && !dom_is_text_control(element) &&
        !dom_list_contains("checkbox radio button submit reset hidden range",
                           dom_input_type(element)))
        host_warn_at(document->host, element->line,
                     "<input type=\"%s\"> is not supported, and takes no input.",
                     dom_input_type(element));
    /* Its handlers are installed with its wrapper, which a frozen page could not make in time. */
    if (!element->wrapper && element->tag != GUMBO_TAG_BODY && element->tag != GUMBO_TAG_HTML &&
        dom_attribute(element, "onwheel"))
        render_set_blocks_wheel(document->render, element, true);
    if (dom_attribute(element, "contenteditable"))
        host_warn_at(document->host, element->line,
                     "The contenteditable attribute is not supported.");
}

void stop_at_depth_limit(WebDocument *document) {
    host_stop_at_limit(document->host,
                       "The DOM is over its limit: elements nest more than %d deep.",
                       DOM_MAX_DEPTH);
}

void admit_tree(WebDocument *document, DomNode *root) {
    if (document->dom->too_deep) {
        stop_at_depth_limit(document);
        return;
    }
    if (document->dom->node_count > DOM_MAX_NODES) {
        host_stop_at_limit(document->host, "The DOM is over its limit of %s.",
                           count_words(DOM_MAX_NODES, "node").text);
        return;
    }
    for (DomNode *node = root; node; node = dom_following(node, root)) {
        if (node->type != DOM_ELEMENT)
            continue;
        if (!is_supported(node))
            host_warn_at(document->host, node->line,
                         "<%s> is not supported: it has no look or behaviour of its own. "
                         "Use --host chromium.",
                         node->name);
        admit_element(document, node);
    }
}
