/* The tree, its HTML and its selectors, without JavaScript. */
#include "engine/tests/testing.h"

#include "engine/dom/html.h"
#include "engine/dom/html_simple.h"
#include "engine/dom/selector.h"

static int make_document(void **state) {
    *state = dom_document_new();
    return 0;
}

static int free_document(void **state) {
    dom_document_free(*state);
    return 0;
}

static DomDocument *load(void **state, const char *html) {
    DomDocument *document = *state;
    assert_true(html_parse_document(document->root, html, strlen(html)));
    return document;
}

static void assert_html(const DomNode *node, const char *expected) {
    g_autoptr(GString) html = g_string_new(NULL);
    html_serialize(node, false, html);
    assert_string_equal(html->str, expected);
}

/* `expected` is the ids of the matches, run together. */
static void assert_selects(const DomDocument *document, const char *selector,
                           const char *expected) {
    SelectorList *list = selector_parse(selector, NULL);
    if (!list)
        fail_msg("%s does not parse", selector);
    g_autoptr(GString) ids = g_string_new(NULL);
    const DomNode *body = dom_body(document);
    for (const DomNode *node = body; (node = selector_next(list, body, node));)
        g_string_append(ids, dom_attribute(node, "id"));
    selector_free(list);
    if (strcmp(ids->str, expected) != 0)
        fail_msg("%s selects '%s', not '%s'", selector, ids->str, expected);
}

static const char *const SHELF =
    "<ul id=u class='list  wide'><li id=a lang=en-GB>1<li id=b class=on data-k='x y'>"
    "<li id=c><b id=d>2</b></ul><p id=p></p><input id=i type=CHECKBOX checked disabled><p id=q>3";

static void html_survives_a_round_trip(void **state) {
    DomDocument *document = load(state, "<p title='a\"b'>1 &lt; 2&nbsp;<br><my-Tag>x</my-tag>"
                                        "<!--c--><script>a<b</script>");
    assert_html(dom_body(document), "<p title=\"a&quot;b\">1 &lt; 2&nbsp;<br><my-tag>x</my-tag>"
                                    "<!--c--><script>a<b</script></p>");
}

static void a_script_knows_the_line_of_its_text(void **state) {
    DomDocument *document = load(state, "<p id=p>\n<script id=s\n>\nrun()</script>");
    assert_int_equal(dom_element_by_id(document, "p")->line, 1);
    assert_int_equal(dom_element_by_id(document, "s")->line, 3);
}

static void html_that_nests_too_deep_is_refused_whole(void **state) {
    DomDocument *document = *state;
    g_autoptr(GString) html = g_string_new(NULL);
    for (int i = 0; i < 1000000; i++)
        g_string_append(html, "<div>");
    assert_false(html_parse_document(document->root, html->str, html->len));
    assert_int_equal(document->live_count, 1);
    /* <html> and <body> are two of the levels. */
    assert_true(
        html_parse_document(document->root, html->str, strlen("<div>") * (DOM_MAX_DEPTH - 2)));
    assert_false(document->too_deep);
    DomNode *deepest = document->root;
    while (deepest->last_child)
        deepest = deepest->last_child;
    dom_insert(deepest, dom_element_new(document, "div"), NULL);
    assert_true(document->too_deep);
}

static void selectors_match_what_the_standard_says(void **state) {
    static const char *const rows[][2] = {
        {"li", "abc"},
        {"LI.on, #p", "bp"},
        {".list.wide > *", "abc"},
        {".lis", ""},
        {"ul b", "d"},
        {"ul > b", ""},
        {"#a + li", "b"},
        {"ul ~ p", "pq"},
        {"#a ~ li > b", "d"},
        {"[lang|=en], [data-k~=\"y\"]", "ab"},
        {"[lang^=EN i]", "a"},
        {"[lang$=''], [lang*=x]", ""},
        {"[type=checkbox]:checked:disabled", "i"},
        {"li:nth-child(odd)", "ac"},
        {"li:nth-child(-n + 2)", "ab"},
        {"li:nth-last-child(2)", "b"},
        {"p:last-of-type", "q"},
        {":only-child", "d"},
        {"li:empty, p:empty", "bp"},
        {"li:not(.on, :first-child)", "c"},
        {":is(ul, p):has(> li b)", "u"},
        {":has(+ input)", "p"},
        {":scope > p", "pq"},
        {"#\\61", "a"},
        {"p::before", ""},
        {"li#b", "b"},
        {"p#b, #none", ""},
        {"#none li", ""},
        {"#u :not(b)", "abc"},
        {"#u + p ~ p", "q"},
        {":has(~ #c b)", "ab"},
        {":has(~ * > b, + #q)", "abi"},
        {":has(li + .on ~ li)", "u"},
        {":has(~ p + input)", "u"},
    };
    DomDocument *document = load(state, SHELF);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_selects(document, rows[i][0], rows[i][1]);
}

static void a_bad_selector_says_what_is_wrong(G_GNUC_UNUSED void **state) {
    static const char *const bad[] = {"", "a,", "#1", "a >", "[a=]", "a)", ":nth-child(x)", "..a"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(selector_parse(bad[i], &error));
        assert_contains(error->message, "not a valid selector");
    }
    g_autoptr(GError) error = NULL;
    assert_null(selector_parse("input:invalid", &error));
    assert_contains(error->message, "uses :invalid");
}

static void specificity_is_that_of_the_strongest_match(void **state) {
    DomDocument *document = load(state, SHELF);
    SelectorList *list = selector_parse("li, :where(#u) li.on:not(#a), #u #a", NULL);
    assert_int_equal(selector_match_specificity(list, dom_element_by_id(document, "b"), NULL),
                     1 << 20 | 1 << 10 | 1);
    assert_int_equal(selector_match_specificity(list, dom_element_by_id(document, "c"), NULL), 1);
    assert_int_equal(selector_match_specificity(list, dom_element_by_id(document, "p"), NULL), -1);
    selector_free(list);
}

static void positions_follow_insertion_and_removal(void **state) {
    DomDocument *document = load(state, SHELF);
    DomNode *a = dom_element_by_id(document, "a");
    dom_insert(a->parent, dom_element_by_id(document, "c"), a);
    assert_selects(document, "li:nth-child(2)", "a");
    dom_remove(a);
    assert_selects(document, "li:nth-child(2):last-child", "b");
}

static void each_description_finds_its_element_first(void **state) {
    DomDocument *document =
        load(state, "<p id=x></p><p id=x></p><p id='1 2'></p><button></button>"
                    "<ul><li class='a:b'><li class=hot><li><b></b></ul><ol><li><b></b></ol>");
    g_autoptr(GString) all = g_string_new(NULL);
    for (DomNode *node = dom_body(document); node; node = dom_following(node, document->root)) {
        g_autofree char *text = selector_describe(node);
        SelectorList *list = selector_parse(text, NULL);
        assert_non_null(list);
        assert_ptr_equal(selector_next(list, document->root, document->root), node);
        selector_free(list);
        g_string_append_printf(all, "%s, ", text);
    }
    assert_contains(all->str, "body, #x, body > p:nth-child(2), ");
    assert_contains(all->str, " button, ul, ul > li:nth-child(1), li.hot, ");
}

static void an_id_means_the_first_element_in_the_document_that_has_it(void **state) {
    DomDocument *document = load(state, "<p id=x>1</p><p id=x>2</p>");
    DomNode *first = dom_body(document)->first_child, *second = first->next;
    assert_ptr_equal(dom_element_by_id(document, "x"), first);
    dom_insert(first->parent, second, first);
    assert_ptr_equal(dom_element_by_id(document, "x"), second);
    dom_set_attribute(second, "id", "y");
    assert_ptr_equal(dom_element_by_id(document, "x"), first);
    dom_remove(first);
    assert_null(dom_element_by_id(document, "x"));
}

static void a_held_node_outlives_the_tree_that_it_was_in(void **state) {
    DomDocument *document = load(state, SHELF);
    DomNode *held = dom_element_by_id(document, "c");
    dom_hold(held);
    dom_remove_children(document->root);
    assert_null(held->parent);
    assert_html(held, "<b id=\"d\">2</b>");
    assert_int_equal(document->live_count, 4);
    dom_release(held);
    assert_int_equal(document->live_count, 1);
}

static void a_very_deep_tree_outside_the_document_needs_no_stack(void **state) {
    DomDocument *document = *state;
    DomNode *root = dom_element_new(document, "i");
    for (int i = 1; i < 300000; i++) {
        DomNode *outer = dom_element_new(document, "i");
        dom_insert(outer, root, NULL);
        root = outer;
    }
    DomNode *copy = dom_clone(root, true);
    g_autoptr(GString) html = g_string_new(NULL);
    html_serialize(copy, true, html);
    assert_int_equal(html->len, strlen("<i></i>") * 300000);
    dom_remove(copy);
    dom_remove(root);
    assert_int_equal(document->live_count, 1);
}

static void a_removed_element_gives_up_hover_and_focus(void **state) {
    DomDocument *document = load(state, SHELF);
    DomNode *inner = dom_element_by_id(document, "d");
    dom_set_hovered(document, inner);
    dom_set_focused(document, inner, false);
    assert_selects(document, ":hover:focus-within", "ucd");
    dom_remove(inner->parent);
    assert_selects(document, ":hover", "u");
    assert_selects(document, ":focus-within", "");
    assert_null(document->focused);
}

static const char *pick(GRand *dice, const char *const *words, size_t count) {
    return words[g_rand_int_range(dice, 0, (int)count)];
}
#define PICK(dice, words) pick(dice, words, G_N_ELEMENTS(words))

/* Mostly well nested. */
static void write_markup(GRand *dice, GString *html, const char *context) {
    static const char *const tags[] = {"div", "p",      "ul",    "li", "span", "b", "b",    "a",
                                       "h1",  "button", "label", "h2", "nav",  "I", "table"};
    static const char *const table_parts[] = {"table", "tbody", "tr", "td"};
    static const char *const attributes[] = {"",
                                             "",
                                             "",
                                             "",
                                             " id=a",
                                             " id='b'",
                                             " ID=\"c\" x",
                                             " class=k",
                                             " y=1/",
                                             " z='<>' ",
                                             " t=\"&lt;\"",
                                             " w=a\"b",
                                             " class='k m'\n",
                                             " x=1 x=2"};
    static const char *const texts[] = {"x",     " ",       "\n",          "é>", "&amp;", "&nbsp;",
                                        "<br/>", "<img a>", "<input a=b>", "y",  "\t",    "&#39;"};
    static const char *const faults[] = {"&",  "&copy;", "<",      "</p>",   "</b>", "\r",   "\x01",
                                         "<i", "<a b='", "<div/>", "<b c=>", "\xff", "<hr>", "</"};
    const char *open[32];
    int depth = 0;
    for (int left = g_rand_int_range(dice, 1, G_N_ELEMENTS(open)); left > 0; left--) {
        int roll = g_rand_int_range(dice, 0, 100);
        const char *tag = roll == 0 ? PICK(dice, table_parts) : PICK(dice, tags);
        for (size_t i = 0; roll > 1 && i + 1 < G_N_ELEMENTS(table_parts); i++)
            if (g_str_equal(depth ? open[depth - 1] : context, table_parts[i]))
                tag = table_parts[i + 1];
        if (roll < 40)
            g_string_append_printf(html, "<%s%s>", open[depth++] = tag, PICK(dice, attributes));
        else if (roll < 75 && depth)
            g_string_append_printf(html, "</%s>", open[--depth]);
        else
            g_string_append(html, roll < 98 ? PICK(dice, texts) : PICK(dice, faults));
    }
}

static char *shape_of(const DomNode *root) {
    GString *shape = g_string_new(NULL);
    html_serialize(root, false, shape);
    for (const DomNode *node = root; node; node = dom_following(node, root))
        g_string_append_printf(shape, " %u", node->child_count);
    return g_string_free(shape, false);
}

static void simple_markup_gives_the_tree_that_gumbo_gives(void **state) {
    static const char *const contexts[] = {"div",  "p",  "li",    "a",     "button", "h1",
                                           "body", "ul", "table", "tbody", "tr",     "td"};
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    int simple_count = 0;
    for (int i = 0; i < 10000; i++) {
        g_autoptr(GString) html = g_string_new(NULL);
        DomNode *simple = dom_fragment_new(*state);
        DomNode *full = dom_element_new(*state, PICK(dice, contexts));
        write_markup(dice, html, full->name);
        if (html_parse_simple(simple, full->tag, html->str, html->len)) {
            simple_count++;
            /* A comment is never simple. */
            g_string_prepend(html, "<!---->");
            assert_true(html_parse_fragment(full, full, html->str, html->len));
            dom_remove(full->first_child);
            g_autofree char *ours = shape_of(simple), *gumbos = shape_of(full);
            if (strcmp(ours, gumbos) != 0)
                fail_msg("%s gives %s, not %s", html->str, ours, gumbos);
        }
        dom_remove(simple);
        dom_remove(full);
    }
    assert_in_range(simple_count, 2000, 9000);
}

static void assert_search_agrees(const SelectorList *list, const DomNode *root) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    selector_find_all(list, root, found);
    const DomNode *last = root;
    guint count = 0;
    for (const DomNode *node = root; (node = dom_following(node, root));) {
        if (!selector_matches(list, node, NULL))
            continue;
        assert_true(count < found->len && found->pdata[count++] == node);
        assert_ptr_equal(last = selector_next(list, root, last), node);
    }
    assert_int_equal(count, found->len);
    assert_null(selector_next(list, root, last));
}

static void a_search_finds_all_that_matches_from_any_root(void **state) {
    static const char *const compounds[] = {
        "*", "*", "#a", "#b", "#c", ".k", "b", ":nth-of-type(2n)", ":has(~ .k)", ":has(* + *)"};
    static const char *const combinators[] = {" ", " ", ">", "+", "~", ","};
    DomNode *body = dom_body(load(state, ""));
    g_autoptr(GRand) dice = g_rand_new_with_seed(2);
    for (int i = 0; i < 1500; i++) {
        g_autoptr(GString) html = g_string_new(NULL);
        g_autoptr(GString) text = g_string_new(PICK(dice, compounds));
        for (int j = i % 10 ? 0 : 20; j > 0; j--)
            g_string_append(html, j % 3 ? "<b></b>" : "<i class=k></i>");
        write_markup(dice, html, "body");
        for (int j = i % 3; j > 0; j--)
            g_string_append(g_string_append(text, PICK(dice, combinators)), PICK(dice, compounds));
        dom_remove_children(body);
        assert_true(html_parse_fragment(body, body, html->str, html->len));
        SelectorList *list = selector_parse(text->str, NULL);
        for (const DomNode *root = body; root; root = dom_following(root, body))
            assert_search_agrees(list, root);
        selector_free(list);
    }
}

#define SCENARIO(name) cmocka_unit_test_setup_teardown(name, make_document, free_document)

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENARIO(html_survives_a_round_trip),
        SCENARIO(a_script_knows_the_line_of_its_text),
        SCENARIO(html_that_nests_too_deep_is_refused_whole),
        SCENARIO(selectors_match_what_the_standard_says),
        SCENARIO(simple_markup_gives_the_tree_that_gumbo_gives),
        SCENARIO(a_search_finds_all_that_matches_from_any_root),
        SCENARIO(a_bad_selector_says_what_is_wrong),
        SCENARIO(specificity_is_that_of_the_strongest_match),
        SCENARIO(positions_follow_insertion_and_removal),
        SCENARIO(each_description_finds_its_element_first),
        SCENARIO(an_id_means_the_first_element_in_the_document_that_has_it),
        SCENARIO(a_held_node_outlives_the_tree_that_it_was_in),
        SCENARIO(a_very_deep_tree_outside_the_document_needs_no_stack),
        SCENARIO(a_removed_element_gives_up_hover_and_focus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
