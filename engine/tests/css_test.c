/* Tokens, warnings, media queries and element.style. The cases css-syntax and css-values hold what
   scripts see to Chromium's answers. */
#include "engine/tests/testing.h"

#include "engine/render/css/media.h"
#include "engine/render/css/sheet.h"
#include "engine/render/css/spelling.h"
#include "engine/render/paint/cursor.h"
#include "engine/tests/rendered.h"

#include <math.h>
#include <string.h>

static void assert_owned(char *given, const char *expected) {
    assert_string_equal(given ? given : "(refused)", expected);
    g_free(given);
}

/* Each token as a letter for its type, its number if it has one, and its text or mark. */
static char *tokens_of(const char *text) {
    static const char letters[] = {
        [CSS_IDENT] = 'i', [CSS_AT_KEYWORD] = '@', [CSS_HASH] = '#',       [CSS_STRING] = 's',
        [CSS_URL] = 'u',   [CSS_NUMBER] = 'n',     [CSS_PERCENTAGE] = '%', [CSS_DIMENSION] = 'd',
        [CSS_DELIM] = '.', [CSS_FUNCTION] = 'f',   [CSS_BLOCK] = 'b',      [CSS_HTML_COMMENT] = 'c',
        [CSS_BAD] = '!'};
    g_autoptr(CssTokens) tokens = css_tokenize(text, -1);
    GString *out = g_string_new(NULL);
    for (const CssToken *token = tokens->tokens; token < tokens->tokens + tokens->count; token++) {
        g_string_append_printf(out, "%s%c:", out->len ? " " : "", letters[token->type]);
        if (token->number != 0)
            g_string_append_printf(out, "%g", token->number);
        g_string_append_printf(out, "%s%.1s", token->type == CSS_BAD ? "" : token->text,
                               &token->mark);
        if (token->size > 1)
            g_string_append_printf(out, "+%u", token->size - 1);
    }
    return g_string_free(out, FALSE);
}

static void text_is_cut_as_the_standard_says(G_GNUC_UNUSED void **state) {
    assert_owned(tokens_of("1e3 0.00000000000000025 1em 1e -.5% +2 0x1 3."),
                 "n:1000 n:2.5e-16 d:1em d:1e %:-0.5 n:2 d:x1 n:3 .:.");
    assert_owned(tokens_of("-a --b - \\31 23 \\0 @c #1 #"),
                 "i:-a i:--b .:- i:123 i:\uFFFD @:c #:1 .:#");
    assert_owned(tokens_of("'a\\\nb' \"c\n'/*d"), "s:ab !: s:/*d");
    assert_owned(tokens_of("url( a/*\\) ) url('b') url(c d) e"), "u:a/*) f:url+1 s:b !: i:e");
    assert_owned(tokens_of("<!-- f([)] a) } {b/**/c"), "c: f:f+3 b:[+1 .:) i:a .:} b:{+2 i:b i:c");
}

static void what_is_not_supported_is_named_once(G_GNUC_UNUSED void **state) {
    g_autoptr(Rendered) page = rendered_new(
        "<style>\np { filter: blur(1px) }\nb { filter: none; display: ruby }\n@font-face {}\n"
        "p::first-line { color: red }\n"
        "i { -moz-appearance: none; display: -ms-grid; touch-action: none } @-o-keyframes a {}"
        "::selection, ::-webkit-scrollbar, :-moz-focusring { color: red }</style><p id=p>");
    for (int i = 0; i < 3; i++) {
        g_autofree char *style = g_strdup_printf("top: %dlh", i + 1);
        dom_set_attribute(dom_element_by_id(page->document, "p"), "style", style);
        render_set_viewport(page->render, (float)i, 100);
        render_layout(page->render);
    }
    assert_string_equal(
        page->warnings->str,
        "2: filter\n3: display: ruby\n4: @font-face\n5: p::first-line\n6: top: 1lh\n");
}

static void media_queries_tell_no_from_not_known(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *query;
        MediaAnswer answer;
    } rows[] = {
        {"", MEDIA_MATCHES},
        {"only screen and (MIN-WIDTH: 50em) and (hover)", MEDIA_MATCHES},
        {"(600px < width <= 800px)", MEDIA_MATCHES},
        {"(800px < width)", MEDIA_FAILS},
        {"(min-aspect-ratio: 16/9)", MEDIA_FAILS},
        {"not print", MEDIA_MATCHES},
        {"(prefers-reduced-motion)", MEDIA_FAILS},
        {"(scan: interlace) or (orientation: landscape)", MEDIA_MATCHES},
        {"not (scan: interlace)", MEDIA_UNSUPPORTED},
        {"(hover) and (hover) or (hover)", MEDIA_UNSUPPORTED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (media_query(rows[i].query, 800, 600) != rows[i].answer)
            fail_msg("a wrong answer to %s", rows[i].query);
    assert_owned(media_query_text("all and (MIN-width:1px),(width>=2px),&"),
                 "(min-width: 1px), (width >= 2px), not all");
}

static void keyframes_are_kept_by_name_with_an_entry_for_each_offset(G_GNUC_UNUSED void **state) {
    RuleSet *rules = rule_set_new(800, 600, NULL);
    g_autoptr(Rendered) page = rendered_new(
        "<style id=s>@keyframes a { to {} } @keyframes a { from, 25% { top: 0; left: 0 !important }"
        "50%, 101% { top: 0 } } @-webkit-keyframes a {} @media print { @keyframes b {} }</style>");
    rule_set_add_element(rules, dom_element_by_id(page->document, "s"));
    const GArray *keyframes = rule_set_keyframes(rules, "a");
    assert_int_equal(keyframes->len, 2);
    assert_true(g_array_index(keyframes, KeyframeRule, 1).offset == 0.25);
    assert_int_equal(g_array_index(keyframes, KeyframeRule, 1).declarations->len, 1);
    assert_null(rule_set_keyframes(rules, "A"));
    assert_null(rule_set_keyframes(rules, "b"));
    rule_set_free(rules);
}

static void element_style_edits_the_attribute(G_GNUC_UNUSED void **state) {
    assert_owned(inline_style_set("top: 1px; color: red", "top", "0", false),
                 "top: 0px; color: red;");
    assert_owned(inline_style_set(NULL, "color", "#f00", true),
                 "color: rgb(255, 0, 0) !important;");
    assert_owned(inline_style_set("top: 1px", "top", "", false), "");
    assert_owned(inline_style_set("top: 1px", "top", "12", false), "(refused)");
    assert_owned(inline_style_set("top: 1px", "top", "1px; left: 2px", false), "(refused)");
    assert_owned(inline_style_set("--a: f('b", "top", "0", false), "--a: f('b'); top: 0px;");
    assert_owned(inline_style_get("margin: 1px 2px", "margin-left", NULL), "2px");
    assert_owned(inline_style_normalize("TOP:1px;;color:nonsense;top:2px"), "top: 2px;");
}

static void numbers_are_written_as_the_c_library_writes_them(G_GNUC_UNUSED void **state) {
    static const double edges[] = {0, -0.0, 1e-4, 9.999995e-5, 999999.5, 99999.95, 1e6, INFINITY};
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (size_t i = 0; i < 50000; i++) {
        double digits = g_rand_int_range(dice, -20000000, 20000000) >> i % 20;
        double number =
            i < G_N_ELEMENTS(edges) ? edges[i] : digits / pow(10, g_rand_int_range(dice, 0, 13));
        g_autoptr(GString) ours = g_string_new(NULL);
        css_append_number(ours, number);
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        assert_string_equal(ours->str, g_ascii_formatd(text, sizeof text, "%g", number));
    }
}

static void a_plain_style_is_edited_as_any_other(G_GNUC_UNUSED void **state) {
    static const char *const styles[] = {"",
                                         "top: 1PX; ",
                                         "left: 12; --a: B c; filter: blur(1px); color: #f00;",
                                         "margin: 0; top: calc( 1px + 2% ); color: var( --a );",
                                         "inset: 1px; color: red ;",
                                         "top: 1px; top: 2px;",
                                         "--a: url(a b); left: 0;",
                                         "--a: (; top: 0;",
                                         "top: 1px !important; left: );"};
    static const char *const names[] = {"top", "left", "color", "--a"};
    static const char *const values[] = {"", " ", "0", " 1.50EM ", "RED", "var( --b )", "f(1"};
    for (size_t i = 0; i < G_N_ELEMENTS(styles) * G_N_ELEMENTS(names); i++) {
        const char *style = styles[i / G_N_ELEMENTS(names)], *name = names[i % G_N_ELEMENTS(names)];
        /* With no space, this is not plain. */
        g_autofree char *beside = g_strconcat("gap:0;", style, NULL);
        g_autofree char *read = inline_style_get(beside, name, NULL);
        assert_owned(inline_style_get(style, name, NULL), read);
        for (size_t j = 0; j < G_N_ELEMENTS(values); j++) {
            g_autofree char *written = inline_style_set(beside, name, values[j], j % 2);
            assert_owned(inline_style_set(style, name, values[j], j % 2),
                         written ? g_strchug(written + strlen("gap: 0;")) : "(refused)");
        }
    }
}

static Rendered *styled_page(const char *sheet) {
    g_autofree char *html = g_strdup_printf("<div id=a><p><b>text</div><style>%s</style>", sheet);
    Rendered *page = rendered_new(html);
    g_autoptr(GByteArray) picture = g_byte_array_new();
    render_paint(page->render, picture);
    return page;
}

static void assert_order_is_one(const char *sheet) {
    g_autofree char *whole = g_strconcat("#a { order: 1 }", sheet, NULL);
    g_autoptr(Rendered) page = styled_page(whole);
    assert_owned(
        render_computed_style(page->render, dom_element_by_id(page->document, "a"), "order"), "1");
}

static void a_sheet_that_is_cut_anywhere_keeps_what_came_before(G_GNUC_UNUSED void **state) {
    g_autofree char *sheet = NULL;
    assert_true(
        g_file_get_contents(SOURCE_DIR "/engine/tests/fuzz/css/modern", &sheet, NULL, NULL));
    g_autoptr(Rendered) whole = styled_page(sheet);
    assert_string_equal(whole->warnings->str, "");
    for (size_t size = strlen(sheet); size-- > 0;) {
        sheet[size] = '\0';
        assert_order_is_one(sheet);
    }
}

static void a_linked_sheets_urls_are_relative_to_it(G_GNUC_UNUSED void **state) {
    g_autoptr(Rendered) page =
        rendered_new("<link id=l rel=stylesheet href='css/a.css?from=/'><p id=p>");
    static const char sheet[] = "p { background: url('../a b.png'), url(/b.png), url(data:,c) }";
    dom_set_text(dom_element_by_id(page->document, "l"), sheet, strlen(sheet));
    assert_owned(render_computed_style(page->render, dom_element_by_id(page->document, "p"),
                                       "background-image"),
                 "url(\"css/../a%20b.png\"), url(\"/b.png\"), url(\"data:,c\")");
}

static void the_cursor_is_that_of_the_element_under_the_pointer(G_GNUC_UNUSED void **state) {
    g_autoptr(Rendered) page = styled_page("#a { cursor: pointer } #a:active { cursor: wait }");
    DomNode *element = dom_element_by_id(page->document, "a");
    render_layout(page->render);
    assert_int_equal(page_cursor(page->document), CURSOR_ARROW);
    dom_set_hovered(page->document, element->first_child);
    render_layout(page->render);
    assert_int_equal(page_cursor(page->document), CURSOR_HAND);
    dom_set_active(page->document, element);
    render_layout(page->render);
    assert_int_equal(page_cursor(page->document), CURSOR_WAIT);
}

static void endless_nesting_is_cut_off(G_GNUC_UNUSED void **state) {
    static const char *const openings[][2] = {{"p { top: ", "calc("},
                                              {"p {", "& &, & {"},
                                              {"", ":is("},
                                              {"@media ", "("},
                                              {"p { top: ", "var(--a, "}};
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++) {
        g_autoptr(GString) sheet = g_string_new(openings[i][0]);
        for (int depth = 0; depth < 10000; depth++)
            g_string_append(sheet, openings[i][1]);
        assert_order_is_one(sheet->str);
    }
}

static void generated_content_generates_no_more(G_GNUC_UNUSED void **state) {
    assert_order_is_one("*::before, ::after { content: 'x' }");
}

static void the_manual_lists_every_supported_property(G_GNUC_UNUSED void **state) {
    g_autofree char *manual = NULL;
    assert_true(g_file_get_contents(SOURCE_DIR "/docs/css.md", &manual, NULL, NULL));
    g_autoptr(Rendered) page = rendered_new("");
    g_strdelimit(manual, "`", ' ');
    g_autoptr(GRegex) side = g_regex_new("-(top|right|bottom|left)\\b(?!.*radius)", 0, 0, NULL);
    for (size_t i = 0; css_property_name(i); i++) {
        g_autofree char *value =
            render_computed_style(page->render, dom_body(page->document), css_property_name(i));
        g_autofree char *name =
            g_regex_replace_literal(side, css_property_name(i), -1, 0, "-SIDE", 0, NULL);
        if (value && !css_is_prefixed(name) && !dom_list_contains(manual, name))
            fail_msg("docs/css.md lacks %s", name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_cut_as_the_standard_says),
        cmocka_unit_test(what_is_not_supported_is_named_once),
        cmocka_unit_test(media_queries_tell_no_from_not_known),
        cmocka_unit_test(keyframes_are_kept_by_name_with_an_entry_for_each_offset),
        cmocka_unit_test(element_style_edits_the_attribute),
        cmocka_unit_test(numbers_are_written_as_the_c_library_writes_them),
        cmocka_unit_test(a_plain_style_is_edited_as_any_other),
        cmocka_unit_test(a_sheet_that_is_cut_anywhere_keeps_what_came_before),
        cmocka_unit_test(a_linked_sheets_urls_are_relative_to_it),
        cmocka_unit_test(the_cursor_is_that_of_the_element_under_the_pointer),
        cmocka_unit_test(endless_nesting_is_cut_off),
        cmocka_unit_test(generated_content_generates_no_more),
        cmocka_unit_test(the_manual_lists_every_supported_property),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
