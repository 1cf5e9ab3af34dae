/* Any text can be a style sheet and a style attribute, and the page is still laid out and painted.
 */
#include "engine/render/render.h"
#include "engine/tests/fuzz/fuzz.h"

static void check_warning(void *context G_GNUC_UNUSED, const char *message,
                          uint32_t line G_GNUC_UNUSED) {
    g_assert(g_utf8_validate(message, -1, NULL));
}

static void edit_as_inline_style(const char *text) {
    g_free(inline_style_normalize(text));
    g_auto(GStrv) names = inline_style_names(text);
    if (names[0]) {
        g_free(inline_style_get(text, names[0], NULL));
        g_free(inline_style_set(text, names[0], "", false));
    }
    g_free(inline_style_set(NULL, "font", text, true));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = fuzz_text(data, size);
    edit_as_inline_style(text);

    DomDocument *document = fuzz_document();
    DomNode *styled = dom_element_by_id(document, "a");
    dom_set_attribute(styled, "style", text);
    dom_insert(dom_element_by_id(document, "sheet"),
               dom_text_new(document, DOM_TEXT, text, strlen(text)), NULL);

    Render *render = render_new(
        &(RenderOptions){.document = document, .width = 590, .height = 130, .warn = check_warning});
    g_autoptr(GByteArray) picture = g_byte_array_new();
    render_paint(render, picture);
    render_hit_test(render, 20, 20);
    for (size_t i = 0; css_property_name(i); i++)
        g_free(render_computed_style(render, styled, css_property_name(i)));
    render_free(render);
    dom_document_free(document);
    return 0;
}
