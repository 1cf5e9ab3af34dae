#include "engine/tests/rendered.h"

#include "engine/dom/html.h"
#include "engine/tests/testing.h"

#include <string.h>

static void keep_warning(void *context, const char *message, uint32_t line) {
    g_string_append_printf(context, "%u: %s\n", line, message);
}

Rendered *rendered_new(const char *html) {
    Rendered *page = g_new(Rendered, 1);
    page->document = dom_document_new();
    page->warnings = g_string_new(NULL);
    page->render = render_new(&(RenderOptions){page->document, RENDERED_WIDTH, RENDERED_HEIGHT,
                                               keep_warning, page->warnings});
    assert_true(html_parse_document(page->document->root, html, strlen(html)));
    return page;
}

void rendered_free(Rendered *page) {
    render_free(page->render);
    dom_document_free(page->document);
    g_string_free(page->warnings, TRUE);
    g_free(page);
}
