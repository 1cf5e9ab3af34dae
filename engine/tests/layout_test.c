/* The pages in layout/ against what Chromium made of them; see layout/ask-chromium.mjs. */
#include "engine/tests/testing.h"

#include "engine/tests/rendered.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

#define TOLERANCE 0.3
enum { STARTS = 5 };

static char *read_fixture(const char *name, const char *extension) {
    g_autofree char *path =
        g_strdup_printf("%s/engine/tests/layout/%s.%s", SOURCE_DIR, name, extension);
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static char *answer(Rendered *page, const DomNode *element, const char *question) {
    RenderGeometry found;
    render_geometry(page->render, element, &found);
    const struct {
        const char *name;
        float value;
    } sizes[] = {{"offsetLeft", found.offset.x},        {"offsetTop", found.offset.y},
                 {"offsetWidth", found.offset.width},   {"clientWidth", found.client.width},
                 {"clientHeight", found.client.height}, {"scrollWidth", found.scroll.width},
                 {"scrollHeight", found.scroll.height}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (g_str_equal(question, sizes[i].name))
            return g_strdup_printf("%ld", lroundf(sizes[i].value));
    if (!g_str_equal(question, "innerText"))
        return render_computed_style(page->render, element, question);
    GString *text = g_string_new(NULL);
    render_inner_text(page->render, element, text);
    return g_string_free(text, FALSE);
}

static void compare_element(Rendered *page, const DomNode *element, Rect corner, const json_t *row,
                            GString *faults) {
    RenderGeometry found;
    if (!render_geometry(page->render, element, &found))
        corner = (Rect){0};
    const float box[] = {found.bounds.x - corner.x, found.bounds.y - corner.y, found.bounds.width,
                         found.bounds.height};
    static const char *const parts[] = {"x", "y", "width", "height"};
    size_t column = 0;
    for (; column < G_N_ELEMENTS(box); column++) {
        double expected = json_number_value(json_array_get(row, column));
        if (!(fabs(box[column] - expected) <= TOLERANCE))
            g_string_append_printf(faults, " %s is %g, not %g;", parts[column], box[column],
                                   expected);
    }
    const char *asks = dom_attribute(element, "data-ask");
    g_auto(GStrv) questions = g_strsplit(asks ? asks : "", " ", -1);
    for (char **question = questions; *question; question++) {
        g_autofree char *given = answer(page, element, *question);
        const char *expected = json_string_value(json_array_get(row, column++));
        if (g_strcmp0(given, expected) != 0)
            g_string_append_printf(faults, " %s is '%s', not '%s';", *question, given, expected);
    }
}

static int count_faults(Rendered *page, const char *id, const json_t *rows) {
    const DomNode *section = dom_element_by_id(page->document, id);
    RenderGeometry corner;
    assert_true(render_geometry(page->render, section, &corner));
    size_t index = 0;
    int count = 0;
    for (const DomNode *node = section; node; node = dom_following(node, section)) {
        if (node->type != DOM_ELEMENT)
            continue;
        g_autoptr(GString) faults = g_string_new(NULL);
        compare_element(page, node, corner.bounds, json_array_get(rows, index++), faults);
        if (faults->len)
            print_error("#%s, element %zu, <%s>:%s\n", id, index - 1, node->name, faults->str);
        count += faults->len > 0;
    }
    assert_int_equal(index, json_array_size(rows));
    return count;
}

static void a_page_is_laid_out_as_in_chromium(void **state) {
    g_autofree char *html = read_fixture(*state, "html");
    g_autofree char *answers = read_fixture(*state, "json");
    g_autoptr(Rendered) page = rendered_new(html);
    json_auto_t *sections = json_loads(answers, 0, NULL);
    assert_true(json_object_size(sections) > 0);
    const char *id;
    json_t *rows;
    int faults = 0;
    json_object_foreach(sections, id, rows) faults += count_faults(page, id, rows);
    assert_int_equal(faults, 0);
    assert_string_equal(page->warnings->str, "");
}

static DomNode *any_element(Rendered *page, GRand *random) {
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    DomNode *root = dom_document_element(page->document);
    for (DomNode *node = root; node; node = dom_following(node, root))
        if (node->type == DOM_ELEMENT && node->tag != GUMBO_TAG_STYLE &&
            node->tag != GUMBO_TAG_HEAD)
            g_ptr_array_add(elements, node);
    return elements->pdata[g_rand_int_range(random, 0, (int)elements->len)];
}

static void change_something(Rendered *page, GRand *random) {
    static const char *const styles[] = {"",
                                         "display: none",
                                         "display: inline",
                                         "display: block",
                                         "display: flex",
                                         "display: inline-block",
                                         "display: flex; flex-direction: column",
                                         "position: absolute",
                                         "position: relative; top: 3px",
                                         "position: fixed; right: 10%",
                                         "transform: rotate(10deg)",
                                         "width: 50%; padding: 3%",
                                         "height: 30px",
                                         "height: 50%",
                                         "margin: 9px",
                                         "font-size: 23px",
                                         "color: red",
                                         "overflow: auto",
                                         "direction: rtl",
                                         "opacity: 0.5; z-index: -1",
                                         "white-space: pre",
                                         "margin: inherit",
                                         "--size: 2px",
                                         "flex: 1",
                                         "float: left",
                                         "float: right; width: 30%",
                                         "clear: both",
                                         "display: grid; grid-template-columns: auto 1fr",
                                         "grid-area: span 2 / 2",
                                         "display: table",
                                         "display: table-row",
                                         "display: table-cell",
                                         "display: table-caption",
                                         "display: table-column-group",
                                         "border-collapse: collapse; border: 3px solid",
                                         "position: sticky; top: 5px",
                                         "aspect-ratio: 2"};
    DomNode *element = any_element(page, random), *other = any_element(page, random);
    bool is_root = element->tag == GUMBO_TAG_HTML || element->tag == GUMBO_TAG_BODY;
    int choice = g_rand_int_range(random, 0, 10);
    if (choice == 0 && !is_root)
        dom_remove(element);
    else if (choice == 1 && !is_root && !dom_contains(element, other))
        dom_insert(other, element, other->first_child);
    else if (choice == 2)
        dom_insert(element, dom_text_new(page->document, DOM_TEXT, "new words ", 10), NULL);
    else if (choice == 3 && element->first_child && element->first_child->type == DOM_TEXT)
        dom_set_text(element->first_child, "other", (size_t)g_rand_int_range(random, 0, 6));
    else if (choice == 4)
        dom_set_attribute(element, "class",
                          g_rand_boolean(random) ? "h abs box column loud marked fixed" : NULL);
    else
        dom_set_attribute(element, "style",
                          styles[g_rand_int_range(random, 0, G_N_ELEMENTS(styles))]);
}

/* Without the ids in its layers, which differ between two documents. */
static GByteArray *picture_of(Rendered *page) {
    GByteArray *list = g_byte_array_new();
    render_paint(page->render, list);
    DisplayReader reader;
    DisplayHeader header;
    assert_true(display_list_open(&reader, list->data, list->len, &header));
    DisplayLayer layer;
    for (const void *motion; display_list_next_layer(&reader, &layer, &motion);) {
        size_t start = (size_t)((const guint8 *)motion - list->data) - sizeof layer;
        memset(list->data + start + offsetof(DisplayLayer, node), 0, sizeof layer.node);
    }
    return list;
}

static void assert_same_as_fresh(Rendered *page, int round) {
    g_autoptr(Rendered) fresh = rendered_new("");
    dom_remove_children(fresh->document->root);
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    const DomNode *root = page->document->root;
    g_hash_table_insert(copies, page->document->root, fresh->document->root);
    for (DomNode *node = root->first_child; node; node = dom_following(node, root)) {
        DomNode *copy = node->type == DOM_ELEMENT ? dom_element_new(fresh->document, node->name)
                                                  : dom_text_new(fresh->document, node->type,
                                                                 node->text, node->text_size);
        for (uint32_t i = 0; i < node->attribute_count; i++)
            dom_set_attribute(copy, node->attributes[i].name, node->attributes[i].value);
        dom_insert(g_hash_table_lookup(copies, node->parent), copy, NULL);
        g_hash_table_insert(copies, node, copy);
    }
    /* Which option is selected depends on the order in which they came. */
    for (DomNode *node = root->first_child; node; node = dom_following(node, root))
        dom_set_state(g_hash_table_lookup(copies, node), DOM_CHECKED, node->state & DOM_CHECKED);
    for (DomNode *node = root->first_child; node; node = dom_following(node, root)) {
        RenderGeometry kept, anew;
        render_geometry(page->render, node, &kept);
        render_geometry(fresh->render, g_hash_table_lookup(copies, node), &anew);
        if (memcmp((const char *)&kept.bounds, (const char *)&anew.bounds, sizeof(Rect)) != 0)
            fail_msg("round %d: <%s> of line %u is at %g,%g %gx%g, not %g,%g %gx%g", round,
                     node->name, node->line, kept.bounds.x, kept.bounds.y, kept.bounds.width,
                     kept.bounds.height, anew.bounds.x, anew.bounds.y, anew.bounds.width,
                     anew.bounds.height);
    }
    g_autoptr(GByteArray) kept = picture_of(page);
    g_autoptr(GByteArray) anew = picture_of(fresh);
    if (kept->len != anew->len || memcmp(kept->data, anew->data, kept->len) != 0)
        fail_msg("round %d: the pictures differ", round);
}

static void change_at_random(const char *html) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int start = 0; start < STARTS; start++) {
        g_autoptr(Rendered) page = rendered_new(html);
        for (int round = 0; round < 40; round++) {
            for (int changes = g_rand_int_range(random, 1, 6); changes > 0; changes--)
                change_something(page, random);
            assert_same_as_fresh(page, start * 40 + round);
        }
    }
}

static void a_changed_page_looks_like_a_fresh_one(void **state) {
    g_autofree char *html = read_fixture(*state, "html");
    change_at_random(html);
}

/* One to a sheet, since each kind widens what is restyled for the others too. */
static void selectors_follow_changes_among_siblings(void **state) {
    (void)state;
    static const char *const selectors[] = {
        ":nth-child(even)", ":nth-of-type(2)", ":last-child", ":only-child",
        ":last-of-type",    ":empty",          ":empty + *",  "li + li",
        ".h + *",           ".h + * + *",      ".h ~ *",      ":nth-last-child(3)"};
    const char *list = "<ol style='list-style-position: inside' start=8><li>a<li><b>b</b><i></i>"
                       "<b>c</b></li><p>d</p><li><li><i>e</i><li>f</ol>";
    for (size_t i = 0; i < G_N_ELEMENTS(selectors); i++) {
        g_autofree char *html = g_strdup_printf(
            "<style>body %s { padding: 2px } body %s > b { margin: 3px }</style>%s%s", selectors[i],
            selectors[i], list, list);
        change_at_random(html);
    }
}

#define ON_PAGE(test, page)                                                                        \
    { #test ": " page, test, NULL, NULL, page }

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_PAGE(a_page_is_laid_out_as_in_chromium, "blocks"),
        ON_PAGE(a_page_is_laid_out_as_in_chromium, "lines"),
        ON_PAGE(a_page_is_laid_out_as_in_chromium, "flex"),
        ON_PAGE(a_page_is_laid_out_as_in_chromium, "grid"),
        ON_PAGE(a_page_is_laid_out_as_in_chromium, "tables"),
        ON_PAGE(a_page_is_laid_out_as_in_chromium, "floats"),
        ON_PAGE(a_page_is_laid_out_as_in_chromium, "content"),
        ON_PAGE(a_changed_page_looks_like_a_fresh_one, "blocks"),
        ON_PAGE(a_changed_page_looks_like_a_fresh_one, "lines"),
        ON_PAGE(a_changed_page_looks_like_a_fresh_one, "flex"),
        ON_PAGE(a_changed_page_looks_like_a_fresh_one, "grid"),
        ON_PAGE(a_changed_page_looks_like_a_fresh_one, "tables"),
        ON_PAGE(a_changed_page_looks_like_a_fresh_one, "floats"),
        ON_PAGE(a_changed_page_looks_like_a_fresh_one, "content"),
        cmocka_unit_test(selectors_follow_changes_among_siblings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
