/* The step view's trays, on the traces of real runs. */
#include "app/tests/stepped_run.h"

#include "app/views/step/board_travel.h"

#include <string.h>

static const Rect BOARD = {645, 182, 621, 458};
static const Rect VAST = {0, 0, 1600, 1600};

/* One step's board at a time. */
typedef struct {
    Outline *outline;
    Ui *ui;
    Scene scene;
    Rect area;
    Moment moment;
    StepValues *values;
    Board board;
} Walk;

static void walk_clear(Walk *walk) {
    board_clear(&walk->board);
    step_values_free(walk->values);
    ui_free(walk->ui);
    outline_free(walk->outline);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

static Walk walk_through(Outline *outline, Rect area) {
    return (Walk){outline, ui_new(), scene_of(outline, 1280, 720), .area = area};
}

static Walk walk_program(const char *name, const char *code, Rect area) {
    return walk_through(outline_of(scratch_write(name, code)), area);
}

/* False past the last step. */
static bool go(Walk *walk, size_t index) {
    if (index >= steps_count(walk->outline->steps))
        return false;
    board_clear(&walk->board);
    step_values_free(walk->values);
    walk->scene.step.index = index;
    ui_begin(walk->ui, &walk->scene);
    steps_moment(walk->outline->steps, index, &walk->moment);
    walk->values = step_values_new(walk->outline->steps, index, &walk->moment);
    board_lay_out(&walk->board, walk->ui, walk->area,
                  &(ShownStep){walk->outline, index, &walk->moment, walk->values, 0},
                  &walk->scene.board);
    return true;
}

static void lay_out_again(Walk *walk) {
    go(walk, walk->scene.step.index);
}

static void go_to_end(Walk *walk) {
    go(walk, steps_count(walk->outline->steps) - 1);
}

static const BoardEntry *entry_at(const Walk *walk, guint number) {
    return &g_array_index(walk->board.entries, BoardEntry, number);
}

static const Piece *piece_at(const Walk *walk, guint number) {
    return &g_array_index(walk->board.pieces, Piece, number);
}

/* All the words in a tray, with a space between any two. */
static const char *words_in(const Walk *walk, TrayKind tray) {
    g_autoptr(GString) words = g_string_new(NULL);
    for (guint i = 0; i < walk->board.entries->len; i++) {
        if (entry_at(walk, i)->tray != tray)
            continue;
        if (entry_at(walk, i)->chip.label)
            g_string_append_printf(words, "%s ",
                                   board_chip_text(walk->ui, &entry_at(walk, i)->chip));
        for (guint k = 0; k < walk->board.pieces->len; k++)
            if (piece_at(walk, k)->entry == i && piece_at(walk, k)->text.text)
                g_string_append_printf(words, "%s ", piece_at(walk, k)->text.text);
    }
    while (g_string_replace(words, "  ", " ", 0))
        continue;
    return ui_format(walk->ui, "%s", words->str);
}

static bool says(const Walk *walk, TrayKind tray, const char *pattern) {
    return g_pattern_match_simple(ui_format(walk->ui, "*%s*", pattern), words_in(walk, tray));
}

#define assert_says(walk, tray, pattern)                                                           \
    if (!says(walk, tray, pattern))                                                                \
    fail_msg("“%s” is not in “%s”", pattern, words_in(walk, tray))

/* To the first step, from this one on, at which the tray says that. */
static void go_until(Walk *walk, TrayKind tray, const char *pattern) {
    for (size_t i = walk->scene.step.index; go(walk, i); i++)
        if (says(walk, tray, pattern))
            return;
    fail_msg("No step says “%s”", pattern);
}

static Rect place_of(const Walk *walk, TrayKind tray, const char *text) {
    for (guint i = 0; i < walk->board.entries->len; i++)
        if (entry_at(walk, i)->tray == tray && g_strcmp0(entry_at(walk, i)->chip.label, text) == 0)
            return entry_at(walk, i)->rect;
    for (guint i = 0; i < walk->board.pieces->len; i++) {
        const Piece *piece = piece_at(walk, i);
        if (entry_at(walk, piece->entry)->tray == tray && g_strcmp0(piece->text.text, text) == 0)
            return piece->rect;
    }
    fail_msg("“%s” is not in “%s”", text, words_in(walk, tray));
    return (Rect){0};
}

static BoardControl control_on(const Walk *walk, TrayKind tray, const char *text) {
    Point point = rect_centre(place_of(walk, tray, text));
    for (guint i = 0; i < walk->board.controls->len; i++)
        if (rect_contains(g_array_index(walk->board.controls, BoardControl, i).rect, point))
            return g_array_index(walk->board.controls, BoardControl, i);
    return (BoardControl){0};
}

static void click(Walk *walk, TrayKind tray, const char *text) {
    Action action = control_on(walk, tray, text).action;
    assert_true(action.kind == ACTION_OPEN_VALUE || action.kind == ACTION_GO_TO_STEP);
    if (action.kind == ACTION_OPEN_VALUE)
        board_state_switch(&walk->scene.board, action.index);
    go(walk, action.kind == ACTION_GO_TO_STEP ? (size_t)action.index : walk->scene.step.index);
}

static uint32_t line_of(const Walk *walk) {
    return steps_get(walk->outline->steps, walk->scene.step.index)->site.line;
}

static bool is_marked(const Walk *walk, const char *name) {
    for (guint i = 0; i < walk->board.pieces->len; i++)
        if (g_strcmp0(piece_at(walk, i)->text.text, name) == 0)
            return piece_at(walk, i)->text.color == walk->ui->theme->warning;
    return false;
}

/* A job goes on as the call that it starts. */
static const BoardEntry *find_again(const Walk *walk, uint64_t key) {
    for (guint i = 0; i < walk->board.entries->len; i++)
        if (entry_at(walk, i)->key == key || entry_at(walk, i)->source == key)
            return entry_at(walk, i);
    return NULL;
}

/* The line that the first chip which starts so shows, and then each tray that it stands in. */
static void assert_journey(Walk *walk, const char *start, const char *expected) {
    static const char *const trays[TRAY_COUNT] = {
        [TRAY_STACK] = "stack",          [TRAY_PAUSED] = "paused",
        [TRAY_TICKS] = "ticks",          [TRAY_MICROTASKS] = "microtasks",
        [TRAY_TASKS] = "tasks",          [TRAY_NOT_DUE] = "not-due",
        [TRAY_NOT_READY] = "not-ready",  [TRAY_CHECK_PHASE] = "check",
        [TRAY_PROMISES] = "promises",    [TRAY_TIMERS_PHASE] = "timers",
        [TRAY_PENDING_PHASE] = "pending"};
    g_autoptr(GString) places = g_string_new(NULL);
    uint64_t key = 0;
    TrayKind tray = TRAY_COUNT;
    for (size_t step = 0; go(walk, step); step++) {
        for (guint i = 0; i < walk->board.entries->len && !key; i++) {
            const BoardChip *chip = &entry_at(walk, i)->chip;
            if (chip->label && g_str_has_prefix(board_chip_text(walk->ui, chip), start)) {
                key = entry_at(walk, i)->key;
                g_string_printf(places, "%s:%u", chip->file ? chip->file : "", chip->line);
            }
        }
        const BoardEntry *entry = key ? find_again(walk, key) : NULL;
        if (entry && entry->tray != tray)
            g_string_append_printf(places, " %s", trays[tray = entry->tray]);
    }
    assert_string_equal(places->str, expected);
}

static const char gig[] = "setTimeout(function lights() { console.log('lights'); }, 500);\n"
                          "Promise.resolve(2)\n"
                          "  .then(function band(n) { return n * 10; })\n"
                          "  .then(function encore() { throw 'boo'; })\n"
                          "  .catch(function exit() {});\n"
                          "async function singer(song) {\n"
                          "  const note = await null;\n"
                          "  console.log(song, note);\n"
                          "}\n"
                          "singer(7);\n";

static void an_entry_is_queued_only_once_it_is_ready(G_GNUC_UNUSED void **state) {
    g_auto(Walk) walk = walk_program("gig.js", gig, VAST);
    assert_journey(&walk, "timer lights", ":1 not-due tasks stack");
    assert_journey(&walk, "then band", ":3 microtasks stack");
    assert_journey(&walk, "then encore", ":4 promises microtasks stack");
    assert_journey(&walk, "catch exit", ":5 promises microtasks stack");
    assert_journey(&walk, "await singer(7)", ":7 microtasks stack");
    assert_true(rect_is_empty(walk.board.trays[TRAY_NOT_READY].card));
}

static void nodes_entries_wait_in_the_queue_of_their_phase(G_GNUC_UNUSED void **state) {
    scratch_write("helper.cjs", "\nprocess.nextTick(function soon() {});\n");
    g_auto(Walk) walk =
        walk_program("main.cjs",
                     "setImmediate(function checked() { while (performance.now() < 150); });\n"
                     "setTimeout(function late() {}, 100);\n"
                     "require('./helper.cjs');\n",
                     BOARD);
    assert_journey(&walk, "immediate checked", ":1 check stack");
    assert_journey(&walk, "timer late", ":2 not-due timers stack");
    assert_journey(&walk, "nextTick soon", "helper.cjs:2 ticks stack");
    assert_false(rect_is_empty(walk.board.plan.ring));
}

static void a_sockets_end_waits_in_the_pending_phase(G_GNUC_UNUSED void **state) {
    const char *code = "const net = require('net');\n"
                       "const server = net.createServer((peer) => peer.resume());\n"
                       "server.listen(0, () => {\n"
                       "  const client = net.connect(server.address().port, () => {\n"
                       "    setImmediate(() => client.end(() => server.close()));\n"
                       "  });\n"
                       "});\n";
    g_auto(Walk) walk = walk_program("ending.cjs", code, BOARD);
    go_until(&walk, TRAY_PENDING_PHASE, "end");
}

static void
a_job_that_calls_none_of_the_program_takes_its_turn_on_the_stack(G_GNUC_UNUSED void **state) {
    const char *code = "const slow = new Promise((done) => setTimeout(done, 50));\n"
                       "Promise.all([slow]).catch(function skipped() {});\n"
                       "new Promise((done) => done(Promise.resolve()));\n";
    g_auto(Walk) walk = walk_program("idle.js", code, VAST);
    assert_journey(&walk, "timer done", ":1 not-due tasks stack");
    assert_journey(&walk, "Promise.all", ":2 promises microtasks stack");
    assert_journey(&walk, "catch skipped", ":2 promises microtasks stack");
    assert_journey(&walk, "follow", ":3 microtasks stack");
    size_t marked = 0;
    for (size_t step = 0; go(&walk, step); step++)
        marked += says(&walk, TRAY_STACK, "runs none of your code");
    assert_int_equal(marked, 5); /* following takes two turns */
}

static void a_paused_call_keeps_its_variables(G_GNUC_UNUSED void **state) {
    g_auto(Walk) walk = walk_program("gig.js", gig, BOARD);
    go_until(&walk, TRAY_PAUSED, "singer(7)");
    assert_says(&walk, TRAY_PAUSED, "ready to resume*song = 7 note not set yet");
    uint64_t key = 0;
    for (guint i = 0; i < walk.board.entries->len; i++)
        key = entry_at(&walk, i)->tray == TRAY_PAUSED ? entry_at(&walk, i)->key : key;
    go_until(&walk, TRAY_STACK, "singer(7)*note = null");
    assert_int_equal(board_find(&walk.board, key)->tray, TRAY_STACK);
    assert_string_equal(words_in(&walk, TRAY_PAUSED), "");
}

static void
a_call_far_down_the_queue_is_not_said_to_wait_for_a_promise(G_GNUC_UNUSED void **state) {
    g_auto(Walk) walk = walk_program("ready.js",
                                     "async function nap(n) { await null; }\n"
                                     "for (let i = 0; i < 70; i++) nap(i);\n",
                                     BOARD);
    go_until(&walk, TRAY_PAUSED, "nap(69)");
    assert_says(&walk, TRAY_PAUSED, "nap(69) at await");
}

static void a_value_passes_down_a_chain(G_GNUC_UNUSED void **state) {
    g_auto(Walk) walk = walk_program("gig.js", gig, VAST);
    go_until(&walk, TRAY_MICROTASKS, "then band with 2 :3");
    go_until(&walk, TRAY_PROMISES, ".then :3*pending → then encore :4");
    go_until(&walk, TRAY_MICROTASKS, "then encore with 20 :4");
    assert_says(&walk, TRAY_PROMISES, ".then :3*fulfilled 20");
    go_until(&walk, TRAY_MICROTASKS, "catch exit*'boo' :5");
    assert_says(&walk, TRAY_PROMISES, ".then :4*rejected 'boo'");
}

static void a_job_flies_from_its_queue_to_its_call_and_back(G_GNUC_UNUSED void **state) {
    g_auto(Walk) running = walk_program("gig.js", gig, BOARD);
    g_auto(Walk) queued = walk_through(outline_new(running.outline->trace), BOARD);
    go_until(&running, TRAY_STACK, "lights");
    go(&queued, running.scene.step.index - 1);
    const BoardEntry *call = entry_at(&running, 0);
    const BoardEntry *job = board_find(&queued.board, call->source);
    assert_non_null(job);
    Passage on = travel_passage(&(Travel){&queued.board, &running.board, 0, true}, call);
    assert_memory_equal(&on.rect, &job->rect, sizeof(Rect));
    Passage back = travel_passage(&(Travel){&running.board, &queued.board, 0, false}, job);
    assert_memory_equal(&back.rect, &call->rect, sizeof(Rect));
    assert_true(on.flies && back.flies);
}

static const char promises[] = "const slow = new Promise((done) => setTimeout(done, 50, 'late'));\n"
                               "const never = new Promise(() => {});\n"
                               "const both = Promise.all([Promise.resolve(1), slow]);\n"
                               "const copy = new Promise((done) => done(slow));\n"
                               "const lost = Promise.reject(404);\n";

static void a_promise_says_what_it_waits_for(G_GNUC_UNUSED void **state) {
    g_auto(Walk) walk = walk_program("promises.js", promises, VAST);
    go_until(&walk, TRAY_PROMISES, "both :3 ↪ ○ pending 1 of 2");
    go_until(&walk, TRAY_PROMISES, "copy :4 ↪ ○ pending follows slow");
    assert_says(&walk, TRAY_PROMISES, "lost :5 ↩ ✗ rejected no handler 404");
    assert_says(&walk, TRAY_PROMISES, "never :2 ○ pending never settles");
}

static void links_lead_to_the_steps_that_register_and_settle(G_GNUC_UNUSED void **state) {
    g_auto(Walk) walk = walk_program("gig.js", gig, VAST);
    go_until(&walk, TRAY_STACK, "encore");
    click(&walk, TRAY_STACK, entry_at(&walk, 0)->chip.label);
    assert_int_equal(line_of(&walk), 4);
    assert_says(&walk, TRAY_PROMISES, "→ then encore");
    click(&walk, TRAY_NOT_DUE, "lights");
    assert_int_equal(line_of(&walk), 1);
    go_until(&walk, TRAY_STACK, "band");
    click(&walk, TRAY_PAUSED, "singer(7)");
    assert_int_equal(line_of(&walk), 7);

    g_auto(Walk) other = walk_program("promises.js", promises, VAST);
    go_until(&other, TRAY_PROMISES, "lost");
    assert_int_equal(control_on(&other, TRAY_PROMISES, "never").action.kind, ACTION_NONE);
    click(&other, TRAY_PROMISES, "slow");
    assert_says(&other, TRAY_PROMISES, "slow :1 ✓ fulfilled 'late'");
    go(&other, other.scene.step.index - 1);
    assert_says(&other, TRAY_PROMISES, "slow :1 ↪ ○ pending");
}

static void a_call_shows_its_variables_and_folds_the_rest(G_GNUC_UNUSED void **state) {
    g_auto(Walk) walk = walk_program("count.js",
                                     "let total = 10, unused = 0;\n"
                                     "function add(n) {\n"
                                     "  const twice = n * 2;\n"
                                     "  total += twice;\n"
                                     "  return total;\n"
                                     "}\n"
                                     "add(3);\n",
                                     BOARD);
    go_until(&walk, TRAY_STACK, "add(3)");
    assert_says(&walk, TRAY_STACK, "n = 3 twice not set yet total = 10 captured count.js");
    assert_false(says(&walk, TRAY_STACK, "add = "));
    go_until(&walk, TRAY_STACK, "twice = 6");
    assert_true(is_marked(&walk, "twice") && !is_marked(&walk, "n"));
    click(&walk, TRAY_STACK, "add(3)");
    assert_says(&walk, TRAY_STACK, "unused = 0 captured");
    go_until(&walk, TRAY_STACK, "add(3)*returns 16");

    for (TrayKind kind = TRAY_STACK + 1; kind < TRAY_COUNT; kind++)
        assert_true(rect_is_empty(walk.board.trays[kind].card));
    assert_memory_equal(&walk.board.trays[TRAY_STACK].card, &BOARD, sizeof BOARD);
}

static void entries_whose_keys_read_alike_open_one_at_a_time(G_GNUC_UNUSED void **state) {
    g_auto(Walk) walk = walk_program(
        "map.js", "const map = new Map([[{}, { a: 1 }], [{}, { b: 2 }]]);\n0;\n", VAST);
    go_until(&walk, TRAY_STACK, "map = ▸");
    click(&walk, TRAY_STACK, "map");
    click(&walk, TRAY_STACK, "{ a: 1 }");
    assert_says(&walk, TRAY_STACK, "a : 1*▸ { b: 2 }");
}

static void objects_open_to_a_stated_depth_and_stay_open(G_GNUC_UNUSED void **state) {
    g_auto(Walk) walk = walk_program("deep.js",
                                     "const deep = { n: 1, b: { c: { d: { e: 5 } } } };\n"
                                     "const long = 'word '.repeat(12) + 'end';\n"
                                     "deep.n++;\n",
                                     (Rect){0, 0, 400, 900});
    go_until(&walk, TRAY_STACK, "long = ▸");
    click(&walk, TRAY_STACK, "deep");
    click(&walk, TRAY_STACK, "b");
    assert_false(says(&walk, TRAY_STACK, "levels deep"));
    click(&walk, TRAY_STACK, "c");
    assert_says(&walk, TRAY_STACK, "Objects open 3 levels deep");
    click(&walk, TRAY_STACK, "long");
    assert_says(&walk, TRAY_STACK, "long = ▾ 'word*end' 'word*end'");
    go_until(&walk, TRAY_STACK, "n : 2 b : ▾");
    click(&walk, TRAY_STACK, "deep");
    assert_false(says(&walk, TRAY_STACK, "n : 2"));
}

static const char crowd[] =
    "function aCallbackWithANameThatIsFarTooLongForAnyOfTheTrays() {}\n"
    "const crowd = aCallbackWithANameThatIsFarTooLongForAnyOfTheTrays;\n"
    "const gate = new Promise(() => {});\n"
    "async function wait(n) { await gate; }\n"
    "for (let i = 0; i < 70; i++) { setTimeout(crowd, i % 2 * 500); queueMicrotask(crowd); }\n"
    "for (let i = 0; i < 70; i++) wait(i);\n"
    "(function dive(n) { if (n) dive(n - 1); })(20);\n";

static bool lies_in(Rect inner, Rect outer) {
    Rect both = rect_intersect(inner, outer);
    return both.width > inner.width - 0.6F && both.height > inner.height - 0.6F;
}

static void assert_nothing_overlaps(const Walk *walk) {
    const Tray *trays = walk->board.trays;
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++) {
        assert_true(trays[kind].total == 0 || !rect_is_empty(trays[kind].card));
        assert_true(lies_in(trays[kind].card, walk->area));
        for (TrayKind other = 0; other < kind; other++)
            assert_true(rect_is_empty(rect_intersect(trays[kind].card, trays[other].card)));
    }
    for (guint i = 0; i < walk->board.entries->len; i++)
        for (guint k = 0; k < i && entry_at(walk, i)->chip.label; k++)
            if (entry_at(walk, k)->chip.label && entry_at(walk, k)->tray == entry_at(walk, i)->tray)
                assert_false(rect_overlaps(entry_at(walk, i)->rect, entry_at(walk, k)->rect));
}

/* Picks one thing after another, as the arrows do. Returns how many chips were among them. */
static int64_t count_by_picking(Walk *walk, TrayKind tray) {
    int64_t chips = 0;
    walk->scene.focus = (Action){ACTION_TRAY, (int)tray, 0};
    for (TrayPick pick = {.is_made = true};;) {
        walk->scene.board.pick = pick;
        lay_out_again(walk);
        const Board *board = &walk->board;
        if (board->pick.place.row != pick.row)
            return chips;
        Rect rect = g_array_index(board->controls, BoardControl, board->pick.control).rect;
        assert_true(rect_contains(board->trays[tray].inside, rect_centre(rect)));
        for (guint i = 0; i < board->entries->len; i++)
            chips += entry_at(walk, i)->tray == tray && entry_at(walk, i)->chip.label &&
                     rect_contains(rect, rect_centre(entry_at(walk, i)->rect));
        bool ends_row = pick.control == board->pick.last;
        pick = (TrayPick){true, pick.row + ends_row, ends_row ? 0 : pick.control + 1};
    }
}

static void all_that_does_not_fit_can_be_reached(G_GNUC_UNUSED void **state) {
    const char *const names[] = {"crowd.js", "crowd.cjs"};
    const Rect areas[] = {BOARD, {0, 0, 400, 170}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(Walk) walk = walk_program(names[i], crowd, areas[i]);
        go(&walk, 0);
        BoardPlan first = walk.board.plan;
        for (size_t step = 0; go(&walk, step); step += 7) {
            assert_nothing_overlaps(&walk);
            assert_memory_equal(first.cards, walk.board.plan.cards, sizeof first.cards);
        }
        go(&walk, 0);
        go_until(&walk, TRAY_STACK, "dive(0)");
        assert_true(walk.board.trays[TRAY_STACK].in_view < 22);
        assert_int_equal(count_by_picking(&walk, TRAY_STACK), 22);
        assert_int_equal(count_by_picking(&walk, TRAY_PAUSED), 70);
        assert_int_equal(count_by_picking(&walk, TRAY_MICROTASKS), MOMENT_QUEUE_JOBS);
        assert_says(&walk, TRAY_MICROTASKS, "6 more, past the first 64");
        assert_int_equal(walk.board.trays[TRAY_NOT_READY].total, 0);

        walk.scene.board = (BoardState){.is_enlarged = true, .enlarged = TRAY_PROMISES};
        lay_out_again(&walk);
        assert_memory_equal(&walk.board.trays[TRAY_PROMISES].card, &walk.area, sizeof(Rect));
    }
}

static void only_the_rows_in_view_are_laid_out(G_GNUC_UNUSED void **state) {
    g_auto(Walk) walk =
        walk_program("many.js",
                     "const first = new Promise((done) => setTimeout(done, 9, 1));\n"
                     "const gate = new Promise(() => {});\n"
                     "async function wait(n) { await gate; }\n"
                     "for (let i = 0; i < 200; i++) wait(i);\n",
                     BOARD);
    go_until(&walk, TRAY_PROMISES, "wait(199)");
    assert_in_range(walk.board.entries->len, 5, 40);
    assert_false(says(&walk, TRAY_PROMISES, "first"));
    go_until(&walk, TRAY_PROMISES, "first :1 ✓ fulfilled 1");

    walk.scene.board.scrolls[TRAY_PROMISES] = (TrayScroll){.at = 102, .is_held = true};
    lay_out_again(&walk);
    assert_true(g_str_has_prefix(words_in(&walk, TRAY_PROMISES), "wait(100)"));
    walk.scene.board.scrolls[TRAY_PROMISES].nudge = -2 * walk.board.plan.type.row;
    lay_out_again(&walk);
    assert_true(g_str_has_prefix(words_in(&walk, TRAY_PROMISES), "wait(98)"));
    walk.scene.board.scrolls[TRAY_PAUSED].at = 1e6F;
    go_to_end(&walk);
    assert_says(&walk, TRAY_PAUSED, "wait(199)*awaits gate*n = 199");
}

static void a_trace_of_format_1_says_that_it_has_no_values(G_GNUC_UNUSED void **state) {
    g_auto(Walk) walk =
        walk_through(outline_of_saved(SOURCE_DIR "/app/tests/traces/format-1.json"), BOARD);
    go_until(&walk, TRAY_STACK, "This trace has no values");
    for (size_t step = 0; go(&walk, step); step++) {
        assert_nothing_overlaps(&walk);
        assert_false(says(&walk, TRAY_STACK, "not traced"));
        assert_true(rect_is_empty(walk.board.trays[TRAY_PROMISES].card));
    }
}

static void chromiums_queues_are_not_shown_as_empty(G_GNUC_UNUSED void **state) {
    g_auto(Walk) walk =
        walk_through(outline_of_saved(SOURCE_DIR "/app/tests/traces/devtools-156.json.gz"), BOARD);
    go_until(&walk, TRAY_STACK, "onClick");
    for (size_t step = 0; go(&walk, step); step++) {
        assert_says(&walk, TRAY_TASKS, "not available");
        assert_says(&walk, TRAY_MICROTASKS, "not available");
        assert_true(walk.board.trays[TRAY_TASKS].is_unknown);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_is_queued_only_once_it_is_ready),
        cmocka_unit_test(nodes_entries_wait_in_the_queue_of_their_phase),
        cmocka_unit_test(a_sockets_end_waits_in_the_pending_phase),
        cmocka_unit_test(a_job_that_calls_none_of_the_program_takes_its_turn_on_the_stack),
        cmocka_unit_test(a_paused_call_keeps_its_variables),
        cmocka_unit_test(chromiums_queues_are_not_shown_as_empty),
        cmocka_unit_test(a_call_far_down_the_queue_is_not_said_to_wait_for_a_promise),
        cmocka_unit_test(a_value_passes_down_a_chain),
        cmocka_unit_test(a_job_flies_from_its_queue_to_its_call_and_back),
        cmocka_unit_test(a_promise_says_what_it_waits_for),
        cmocka_unit_test(links_lead_to_the_steps_that_register_and_settle),
        cmocka_unit_test(a_call_shows_its_variables_and_folds_the_rest),
        cmocka_unit_test(entries_whose_keys_read_alike_open_one_at_a_time),
        cmocka_unit_test(objects_open_to_a_stated_depth_and_stay_open),
        cmocka_unit_test(all_that_does_not_fit_can_be_reached),
        cmocka_unit_test(only_the_rows_in_view_are_laid_out),
        cmocka_unit_test(a_trace_of_format_1_says_that_it_has_no_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
