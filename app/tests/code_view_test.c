/* The step view's code, console, sentence card and terms, on the traces of real runs. Steps are
   found by what they show, never by their number. */
#include "app/tests/stepped_run.h"

#include "app/views/panels/code_parts.h"
#include "app/views/panels/glossary.h"

#include <string.h>

typedef struct {
    Ui *ui;
    Scene scene;
    const char *source; /* as the panel shows it */
} View;

/* Takes the outline over. */
static View view_of_outline(Outline *outline) {
    View view = {ui_new(), scene_of(outline, 1280, 720), trace_source(outline->trace, 1)->text};
    scene_retain(&view.scene);
    outline_free(outline);
    return view;
}

static View view_of(const char *name, const char *source) {
    return view_of_outline(outline_of(scratch_write(name, source)));
}

static void view_clear(View *view) {
    ui_free(view->ui);
    scene_release(&view->scene);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(View, view_clear)

static const Steps *steps_of(View *view) {
    return ui_outline(view->ui, view->scene.panes[0].trace)->steps;
}

/* Returns false past the last step. */
static bool show(View *view, size_t index) {
    if (index >= steps_count(steps_of(view)))
        return false;
    view->scene.step.index = index;
    view->scene.has_pointer = false;
    scene_draw(view->ui, &view->scene);
    return true;
}

static const Step *shown_step(View *view) {
    return steps_get(steps_of(view), view->scene.step.index);
}

static void show_step_that_prints(View *view, const char *start) {
    for (size_t i = 0; i < steps_count(steps_of(view)); i++) {
        const TraceEntry *output = steps_output(steps_of(view), i);
        if (output && g_str_has_prefix(output->data, start) && show(view, i))
            return;
    }
    fail_msg("nothing prints %s", start);
}

static Rect find(const View *view, LandmarkKind kind, int index) {
    return ui_find_landmark(view->ui, kind, index);
}

/* "" if nothing is shown there. */
static const char *tip_at(View *view, Point point) {
    view->scene.pointer = point;
    view->scene.has_pointer = true;
    scene_draw(view->ui, &view->scene);
    return view->ui->tip.text ? view->ui->tip.text : "";
}

static const CodeGrid *grid_of(const View *view) {
    return &view->ui->code_grids[0];
}

static float column_width(const View *view) {
    return grid_of(view)->font.size * CODE_COLUMN;
}

static const Wrapping *rows_of(View *view) {
    const Pane *pane = &view->scene.panes[0];
    const Revision *edited = pane->editing.revision;
    const Listing *listing =
        edited ? edited->listing : ui_listing(view->ui, pane->trace, grid_of(view)->file);
    return ui_wrapping(view->ui, listing, grid_of(view)->columns);
}

/* The middle of the first character of these words, in code that is ASCII and has no tabs. */
static Point point_of(View *view, const char *words) {
    uint32_t byte = (uint32_t)(strstr(view->source, words) - view->source);
    uint32_t number = wrapping_row_of_byte(rows_of(view), byte);
    Rect place = code_grid_place(grid_of(view), rows_of(view), number);
    float column = (float)(byte - wrapping_row(rows_of(view), number)->start);
    return (Point){place.x + (column + 0.5F) * column_width(view), rect_centre(place).y};
}

/* What the highlight covers in such code, read off the picture. A "|" stands between rows. */
static const char *highlighted(View *view) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < view->ui->landmarks->len; i++) {
        const Landmark *mark = &g_array_index(view->ui->landmarks, Landmark, i);
        if (mark->kind != LANDMARK_EXPRESSION)
            continue;
        uint32_t number = code_grid_row_at(grid_of(view), rect_centre(mark->rect).y);
        float x = mark->rect.x - code_grid_place(grid_of(view), rows_of(view), number).x;
        g_string_append_printf(text, "%s%.*s", text->len ? "|" : "",
                               (int)roundf(mark->rect.width / column_width(view)),
                               view->source + wrapping_row(rows_of(view), number)->start +
                                   (int)roundf(x / column_width(view)));
    }
    return g_intern_string(text->str);
}

/* The running line's tags, read by pointing along them. Each ends in a semicolon. */
static const char *values_shown(View *view) {
    Rect tags = find(view, LANDMARK_VALUES, 0);
    g_autoptr(GString) all = g_string_new(NULL);
    for (int x = 0; x < (int)tags.width; x += 16) {
        const char *tip = tip_at(view, (Point){tags.x + (float)x, rect_centre(tags).y});
        g_autofree char *tag = g_strconcat(tip, ";", NULL);
        if (*tip && !g_str_has_suffix(all->str, tag))
            g_string_append(all, tag);
    }
    return g_intern_string(all->str);
}

static const char counting[] = "function twice(n) {\n"
                               "  return n * 2;\n"
                               "}\n"
                               "let total = 1;\n"
                               "console.log('first', total);\n"
                               "total += twice(20);\n"
                               "console.log('second',\n"
                               "            total);\n";

static void the_running_expression_is_highlighted_over_its_lines(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("counting.js", counting);
    show_step_that_prints(&view, "first");
    assert_string_equal(highlighted(&view), "console.log('first', total)");
    show_step_that_prints(&view, "second");
    assert_string_equal(highlighted(&view), "console.log('second',|total)");
}

static void the_running_line_shows_what_it_uses_and_returns(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("counting.js", counting);
    g_autoptr(GString) seen = g_string_new(NULL);
    for (size_t i = 0; show(&view, i); i++)
        g_string_append_printf(seen, " %u:%s", shown_step(&view)->site.line, values_shown(&view));
    assert_non_null(strstr(seen->str, " 5:total = 1; "));
    assert_non_null(strstr(seen->str, " 2:returns 40;"));
    assert_non_null(strstr(seen->str, "total = 41; "));
    assert_null(strstr(seen->str, "twice"));
}

static void pointing_at_a_name_gives_its_value_as_it_was(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("counting.js", counting);
    show_step_that_prints(&view, "second");
    assert_string_equal(tip_at(&view, point_of(&view, "tal +=")), "41");
    assert_string_equal(view.ui->tip.title, "total");
    assert_string_equal(tip_at(&view, point_of(&view, "+=")), "");
    show_step_that_prints(&view, "first");
    assert_string_equal(tip_at(&view, point_of(&view, "tal +=")), "1");
}

/* Where a call begins or ends, the top of the stack is not the call whose code is marked. */
static void in_a_recursion_a_name_and_its_tag_agree(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("down.js", "function down(n) {\n"
                                           "  return n && 1 + down(n - 1);\n"
                                           "}\n"
                                           "down(2);\n");
    size_t compared = 0;
    for (size_t i = 0; show(&view, i); i++) {
        const char *tag = strstr(values_shown(&view), "n = ");
        if (!tag)
            continue;
        g_autofree char *value = g_strndup(tag + strlen("n = "), 1);
        assert_string_equal(tip_at(&view, point_of(&view, "n - 1")), value);
        compared++;
    }
    assert_true(compared >= 5);
}

static void edit(View *view, const char *text) {
    Revision *run =
        revision_new("edited.js", trace_source(view->scene.panes[0].trace, 1)->text, NULL);
    Editing *editing = &view->scene.panes[0].editing;
    revision_unref(editing->revision);
    *editing = (Editing){revision_new("edited.js", text, run), .edits = EDITS_OF_FILE};
    view->source = editing->revision->text;
    revision_unref(run);
}

static void marks_follow_edited_lines_and_leave_those_that_changed(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("counting.js", counting);
    g_autofree char *moved = g_strconcat("// total\n", counting, NULL);
    edit(&view, moved);
    show_step_that_prints(&view, "first");
    assert_string_equal(highlighted(&view), "console.log('first', total)");
    assert_string_equal(tip_at(&view, point_of(&view, "total +=")), "1");
    assert_string_equal(tip_at(&view, point_of(&view, "total\n")), "");

    strstr(moved, "first")[0] = 'F';
    edit(&view, moved);
    show_step_that_prints(&view, "first");
    assert_string_equal(highlighted(&view), "");
    assert_string_equal(values_shown(&view), "");
}

static void a_line_counts_the_calls_that_are_paused_on_it(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("paused.js", "async function nap(ms) {\n"
                                             "  await new Promise((r) => setTimeout(r, ms));\n"
                                             "}\n"
                                             "nap(10); nap(500);\n"
                                             "console.log('both');\n"
                                             "setTimeout(() => console.log('one'), 250);\n"
                                             "setTimeout(() => console.log('none'), 900);\n");
    show_step_that_prints(&view, "both");
    assert_string_equal(tip_at(&view, rect_centre(find(&view, LANDMARK_PAUSED, 2))),
                        "2 calls paused");
    show_step_that_prints(&view, "one");
    assert_string_equal(tip_at(&view, rect_centre(find(&view, LANDMARK_PAUSED, 2))), "paused");
    show_step_that_prints(&view, "none");
    assert_true(rect_is_empty(find(&view, LANDMARK_PAUSED, 2)));
}

static void a_minified_line_scrolls_to_its_expression_and_values(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) source = g_string_new("let a=1,b='two';");
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < 2500; i++)
            g_string_append_printf(source, "function f%d(){}", half * 2500 + i);
        g_string_append(source, half ? "" : "console.log('deep',a,b);");
    }
    g_auto(View) view = view_of("minified.js", source->str);
    show_step_that_prints(&view, "deep");
    g_autoptr(GString) lit = g_string_new(highlighted(&view));
    g_string_replace(lit, "|", "", 0);
    assert_string_equal(lit->str, "console.log('deep',a,b)");
    assert_string_equal(values_shown(&view), "a = 1;b = 'two';");
    uint32_t top = grid_of(&view)->top;
    assert_false(
        rect_overlaps(find(&view, LANDMARK_VALUES, 0), find(&view, LANDMARK_EXPRESSION, 0)));
    show(&view, steps_count(steps_of(&view)) - 1);
    assert_int_equal(grid_of(&view)->top, top);
}

static void wrapped_rows_hold_every_byte_and_fit(G_GNUC_UNUSED void **state) {
    static const char *const pieces[] = {"tab\t", "😀", "یک جمله "};
    g_autoptr(GString) source = g_string_new("\t");
    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++) {
        g_string_append(source, "void '");
        for (int k = 0; k < 50; k++)
            g_string_append(source, pieces[i]);
        g_string_append(source, "';\n");
    }
    g_auto(View) view = view_of("wide.js", source->str);
    show(&view, 0);
    const Wrapping *rows = rows_of(&view);
    g_autoptr(GString) joined = g_string_new(NULL);
    for (uint32_t number = 1; number < rows->rows->len; number++) {
        const CodeRow *row = wrapping_row(rows, number);
        Text text = {view.source + row->start, row->end - row->start, .font = grid_of(&view)->font};
        g_string_append_len(joined, text.text, (gssize)text.size);
        g_string_append(joined, wrapping_ends_line(rows, number) ? "\n" : "");
        assert_true(g_utf8_validate(text.text, (gssize)text.size, NULL));
        assert_true(measure_text(view.ui->out, &text) <=
                    code_grid_place(grid_of(&view), rows, number).width);
        assert_int_equal(row->indent, row->column == 1 ? 0 : row->line == 1 ? 6 : 2);
    }
    assert_string_equal(joined->str, view.source);
    assert_true(rows->rows->len > 6);
}

static char *with_filler(const char *before, int lines, const char *after) {
    GString *source = g_string_new(before);
    for (int i = 0; i < lines; i++)
        g_string_append(source, "// filler\n");
    return g_string_free(g_string_append(source, after), FALSE);
}

static void short_code_is_set_larger(G_GNUC_UNUSED void **state) {
    g_autofree char *source = with_filler(counting, 100, "");
    g_auto(View) brief = view_of("brief.js", counting), lengthy = view_of("lengthy.js", source);
    show(&brief, 0);
    show(&lengthy, 0);
    assert_true(grid_of(&brief)->font.size >= 18 && grid_of(&lengthy)->font.size <= 15);
    assert_true(grid_of(&brief)->rows >= 8);
}

/* At any place in the file, since the loop may straddle the edge of a page. */
static void the_code_stands_still_while_the_line_is_in_view(G_GNUC_UNUSED void **state) {
    for (int filler = 60; filler < 76; filler += 3) {
        g_autofree char *start = with_filler("", filler,
                                             "for (let i = 0; i < 2; i++) {\n"
                                             "  console.log('in');\n\n\n"
                                             "  setTimeout(() => console.log('late'), 500 * i);\n"
                                             "}\n");
        g_autofree char *source = with_filler(start, 60, "");
        g_auto(View) view = view_of("still.js", source);
        show_step_that_prints(&view, "in");
        CodeGrid first = *grid_of(&view);
        for (size_t i = view.scene.step.index; show(&view, i); i++) {
            uint32_t line = shown_step(&view)->site.line;
            assert_true(!line || code_grid_shows(grid_of(&view), line));
            assert_float_equal(grid_of(&view)->font.size, first.font.size, 0);
            if (line && !code_grid_shows(&first, line))
                first = *grid_of(&view);
            assert_int_equal(grid_of(&view)->top, first.top);
        }
    }
}

static void the_panel_follows_the_steps_into_another_file(G_GNUC_UNUSED void **state) {
    const char *helper = "\nexports.say = (word) => console.log(word);\n";
    scratch_write("helper.cjs", helper);
    g_auto(View) view = view_of("main.cjs", "require('./helper.cjs').say('hi');\n");
    view.source = helper;
    show_step_that_prints(&view, "hi");
    assert_string_equal(highlighted(&view), "console.log(word)");
    assert_string_equal(tip_at(&view, point_of(&view, "word);")), "'hi'");
    view.scene.panes[0].code_file = 1;
    show_step_that_prints(&view, "hi");
    assert_string_equal(highlighted(&view), "");
    assert_string_equal(values_shown(&view), "");
}

static void a_script_in_the_middle_of_a_page_has_its_columns(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("page.html", "<p>Hi</p><script>let a = 7; console.log(a)</script>");
    show_step_that_prints(&view, "7");
    assert_string_equal(highlighted(&view), "console.log(a)");
    assert_string_equal(tip_at(&view, point_of(&view, "a)")), "7");
}

static void no_line_runs_in_a_script_that_does_not_parse(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("broken.js", "let a = 1;\nlet b = (2;\n");
    for (size_t i = 0; show(&view, i); i++) {
        ShownStep step = {view.ui->outline, i, .moment = view.ui->moments};
        assert_int_equal(code_running_line(view.ui, &(Code){0, &step, .grid = *grid_of(&view)}), 0);
    }
}

static void a_trace_of_format_1_has_no_expressions_or_values(G_GNUC_UNUSED void **state) {
    g_auto(View) view =
        view_of_outline(outline_of_saved(SOURCE_DIR "/app/tests/traces/format-1.json"));
    assert_true(steps_count(steps_of(&view)) > 1);
    for (size_t i = 0; show(&view, i); i++) {
        assert_string_equal(highlighted(&view), "");
        assert_string_equal(values_shown(&view), "");
    }
}

static size_t step_linked_at(const View *view, Point point) {
    const Hit *hit = ui_hit_at(view->ui, point);
    assert_true(hit && hit->focusable && hit->action.kind == ACTION_GO_TO_STEP);
    return (size_t)hit->action.index;
}

static void a_console_line_leads_to_the_step_that_printed_it(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("counting.js", counting);
    show_step_that_prints(&view, "first");
    size_t printer = view.scene.step.index;
    Rect first = find(&view, LANDMARK_PRINTED, 0);
    show_step_that_prints(&view, "second");
    assert_float_equal(find(&view, LANDMARK_PRINTED, 0).y, rect_bottom(first), 0.01);
    assert_int_equal(step_linked_at(&view, rect_centre(first)), printer);
    show(&view, steps_count(steps_of(&view)) - 1);
    assert_true(rect_is_empty(find(&view, LANDMARK_PRINTED, 0)));
}

static void a_long_console_line_scrolls_back_to_its_start(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("long.js", "console.log('x'.repeat(100000));");
    show_step_that_prints(&view, "x");
    const Hit *console = ui_find_hit(view.ui, (Action){.kind = ACTION_CONSOLE});
    float widest_row = console->rect.width / (12 * CODE_COLUMN);
    assert_true(console->focusable && console->limit > 100000 / widest_row);
    view.scene.panes[0].console_back = (int)console->limit;
    show_step_that_prints(&view, "x");
    console = ui_find_hit(view.ui, (Action){.kind = ACTION_CONSOLE});
    assert_float_equal(console->at, console->limit, 0);
}

static void
an_error_takes_no_room_from_the_code_and_shows_whole_in_the_console(G_GNUC_UNUSED void **state) {
    g_autofree char *source =
        with_filler("<p>Hi</p><script>\nPromise.reject(new Error('a long reason '.repeat(6)));\n",
                    30, "</script>");
    g_auto(View) view = view_of("error.html", source);
    show(&view, 0);
    uint32_t rows = grid_of(&view)->rows;
    show(&view, steps_count(steps_of(&view)) - 1);
    assert_non_null(view.ui->moments[0].error.text);
    assert_int_equal(grid_of(&view)->rows, rows);
    assert_float_equal(ui_find_hit(view.ui, (Action){.kind = ACTION_CONSOLE})->limit, 0, 0);
}

static void a_callback_links_to_the_step_that_registered_it(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("link.js", "function ring() { console.log('ring'); }\n"
                                           "console.log('before');\n"
                                           "setTimeout(ring, 10);\n");
    show_step_that_prints(&view, "ring");
    Rect sentence = find(&view, LANDMARK_SENTENCE, 0);
    show(&view, step_linked_at(&view, (Point){sentence.x + 20, rect_bottom(sentence) + 8}));
    assert_int_equal(shown_step(&view)->site.line, 3);
}

static void tab_reaches_what_the_last_call_has_returned(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("last.js", "setTimeout(() => ({ a: 1 }));");
    size_t returns = 0;
    for (size_t i = 0; show(&view, i); i++) {
        if (!strstr(values_shown(&view), "returns"))
            continue;
        assert_true(ui_find_hit(view.ui, (Action){ACTION_TRAY, TRAY_STACK, 0})->focusable);
        returns++;
    }
    assert_int_equal(returns, 1);
}

static void every_term_has_one_or_two_sentences(G_GNUC_UNUSED void **state) {
    for (int i = TERM_NONE + 1; i <= TERM_COUNT + NODE_PHASE_CLOSE - NODE_PHASE_TIMERS; i++) {
        const Definition *definition =
            i < TERM_COUNT ? glossary_term(i)
                           : glossary_node_phase(NODE_PHASE_TIMERS + i - TERM_COUNT);
        assert_non_null(definition->name);
        g_auto(GStrv) sentences = g_strsplit(definition->meaning, ". ", 0);
        assert_in_range(g_strv_length(sentences), 1, 2);
    }
}

static void pointing_at_a_term_explains_it_in_both_modes(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("counting.js", counting);
    for (SceneMode mode = MODE_LIVE; mode <= MODE_STEP; mode++) {
        view.scene.mode = mode;
        scene_draw(view.ui, &view.scene);
        Rect term = find(&view, LANDMARK_TERM, TERM_MICROTASK);
        assert_string_equal(tip_at(&view, rect_centre(term)),
                            glossary_term(TERM_MICROTASK)->meaning);
        Rect tip = find(&view, LANDMARK_TIP, 0);
        assert_false(rect_is_empty(tip) || rect_overlaps(tip, term));
        view.scene.overlay = OVERLAY_KEYS;
        assert_string_equal(tip_at(&view, rect_centre(term)), "");
        view.scene.overlay = OVERLAY_NONE;
    }
}

static void the_terms_of_a_sentence_are_marked_and_listed_first(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("terms.js", "Promise.resolve(1).then(() => setTimeout(() => {}));");
    size_t marked = 0;
    for (size_t i = 0; show(&view, i); i++) {
        Sentence sentence = steps_sentence(steps_of(&view), i);
        uint32_t on_card = 0;
        for (guint k = 0; k < view.ui->landmarks->len; k++) {
            const Landmark *mark = &g_array_index(view.ui->landmarks, Landmark, k);
            if (mark->kind == LANDMARK_TERM &&
                rect_contains(find(&view, LANDMARK_SENTENCE, 0), rect_centre(mark->rect)))
                on_card |= 1U << mark->index;
        }
        for (size_t k = 0; k < sentence.span_count; k++) {
            Term term = sentence.spans[k].term;
            assert_true(!term || on_card & view.ui->step_terms & 1U << term);
            marked += term != TERM_NONE;
        }
        g_free(sentence.text);
    }
    assert_true(marked > 0);
}

static void the_last_button_keeps_its_width_when_zoomed_in(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("zoom.cjs", "1;");
    Action keys = {.kind = ACTION_SHOW_KEYS};
    show(&view, 0);
    float width = ui_find_hit(view.ui, keys)->whole.width;
    view.scene.zoom = 1.5F;
    show(&view, 0);
    assert_float_equal(ui_find_hit(view.ui, keys)->whole.width, width, 0.01);
}

static void the_terms_take_pages_only_when_zoomed_in(G_GNUC_UNUSED void **state) {
    static const char *const names[] = {"terms.js", "terms.cjs"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(View) view = view_of(names[i], "1;");
        view.scene.width = 960;
        view.scene.height = 540;
        view.scene.overlay = OVERLAY_TERMS;
        show(&view, 0);
        assert_null(ui_find_hit(view.ui, (Action){ACTION_SHOW_TERMS, 1, 0}));
        view.scene.zoom = 1.5F;
        show(&view, 0);
        assert_non_null(ui_find_hit(view.ui, (Action){ACTION_SHOW_TERMS, 1, 0}));
    }
}

/* Where a part of the text is drawn. */
static float x_of(DrawList *out, const Text *text, const char *part) {
    uint32_t start = (uint32_t)(strstr(text->text, part) - text->text);
    Rect box = {0};
    TextSpan span = {start, .end = start + (uint32_t)strlen(part)};
    assert_int_equal(measure_span_in_line(out, (Rect){0, 0, 1, 1}, text, span, &box, 1), 1);
    return box.x;
}

static void assert_left_to_right(DrawList *out, const Text *text, const char *const *parts) {
    for (; parts[1]; parts++)
        if (x_of(out, text, parts[0]) >= x_of(out, text, parts[1]))
            fail_msg("%s is not left of %s", parts[0], parts[1]);
}

static void right_to_left_names_and_values_keep_their_order(G_GNUC_UNUSED void **state) {
    g_auto(View) view = view_of("persian.js", "const نام = 'سارا خانم', سن = 20;\n");
    show(&view, 0);
    DrawList *out = view.ui->out;
    TextSpan tokens[CODE_SPANS];
    Text code = code_grid_text(grid_of(&view), ui_listing(view.ui, view.scene.panes[0].trace, 1),
                               wrapping_row(rows_of(&view), 1), view.ui->theme, tokens);
    assert_left_to_right(out, &code, ARGS("const", "نام", "خانم", "سارا", "سن", "20"));

    const char *call = "قول('سارا خانم', 42)", *name = "زمان";
    g_autofree char *words = g_strdup_printf("%s: %s, 3 times.", call, name);
    uint32_t second = (uint32_t)(strstr(words, name) - words);
    const TextSpan spans[] = {{0, (uint32_t)strlen(call), .is_code = true},
                              {second, second + (uint32_t)strlen(name), .is_code = true}};
    Text sentence = {words, .font = SANS(18, 400), .spans = spans, .span_count = 2};
    assert_left_to_right(out, &sentence, ARGS("قول", "خانم", "سارا", "42", name, "3", "times"));

    TextSpan whole = {0, TEXT_MAX_BYTES, .is_code = true};
    Text error = {"Error: قول خراب شد", .font = MONO(14), .spans = &whole, .span_count = 1};
    assert_left_to_right(out, &error, ARGS("Error", "شد", "خراب", "قول"));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_running_expression_is_highlighted_over_its_lines),
        cmocka_unit_test(the_running_line_shows_what_it_uses_and_returns),
        cmocka_unit_test(pointing_at_a_name_gives_its_value_as_it_was),
        cmocka_unit_test(in_a_recursion_a_name_and_its_tag_agree),
        cmocka_unit_test(marks_follow_edited_lines_and_leave_those_that_changed),
        cmocka_unit_test(a_line_counts_the_calls_that_are_paused_on_it),
        cmocka_unit_test(a_minified_line_scrolls_to_its_expression_and_values),
        cmocka_unit_test(wrapped_rows_hold_every_byte_and_fit),
        cmocka_unit_test(short_code_is_set_larger),
        cmocka_unit_test(the_code_stands_still_while_the_line_is_in_view),
        cmocka_unit_test(the_panel_follows_the_steps_into_another_file),
        cmocka_unit_test(a_script_in_the_middle_of_a_page_has_its_columns),
        cmocka_unit_test(no_line_runs_in_a_script_that_does_not_parse),
        cmocka_unit_test(a_trace_of_format_1_has_no_expressions_or_values),
        cmocka_unit_test(a_console_line_leads_to_the_step_that_printed_it),
        cmocka_unit_test(a_long_console_line_scrolls_back_to_its_start),
        cmocka_unit_test(an_error_takes_no_room_from_the_code_and_shows_whole_in_the_console),
        cmocka_unit_test(a_callback_links_to_the_step_that_registered_it),
        cmocka_unit_test(tab_reaches_what_the_last_call_has_returned),
        cmocka_unit_test(every_term_has_one_or_two_sentences),
        cmocka_unit_test(pointing_at_a_term_explains_it_in_both_modes),
        cmocka_unit_test(the_terms_of_a_sentence_are_marked_and_listed_first),
        cmocka_unit_test(the_last_button_keeps_its_width_when_zoomed_in),
        cmocka_unit_test(the_terms_take_pages_only_when_zoomed_in),
        cmocka_unit_test(right_to_left_names_and_values_keep_their_order),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
