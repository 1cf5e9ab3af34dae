/* One page's figures, for a learner: what happened, where, and the usual remedy. */
#include "app/report/measured.h"

#include "app/report/diagnosis.h"
#include "app/report/printing.h"

enum { STRIP_CELLS = 60 };

typedef struct {
    const char *what, *remedy;
} Cause;

static const Cause causes[CAUSE_COUNT] = {
    [CAUSE_LONG_CALLBACK] = {N_("one callback held the loop"), NULL}, /* it depends on the work */
    [CAUSE_MICROTASKS] =
        {N_("microtasks ran with no break"),
         N_("Awaiting a promise lets no frame in. Yield with a task: setTimeout or a "
            "MessageChannel.")},
    [CAUSE_OUTRANKED] =
        {N_("other tasks went before the frame"),
         N_("Queue fewer at once. Unlike scheduler.yield, a MessageChannel lets every "
            "frame in.")},
    [CAUSE_RELOAD] = {N_("the page was being reloaded"),
                      N_("A reload starts the page from nothing. To keep frames coming, change the "
                         "DOM instead.")},
    [CAUSE_RENDER] = {N_("layout and paint were slow"), N_("Change fewer elements in each frame.")},
    [CAUSE_MACHINE] =
        {N_("the page was not given the CPU"),
         N_("This part is not the script's doing. Close other programs, or use --clock virtual.")},
};

/* Its page's thread also waits for the GPU and for dialogs, and it has no virtual clock. */
static const Cause machine_in_chromium = {
    N_("the page's thread was waiting, for the CPU or for the rest of Chromium"),
    N_("If the machine was busy, close other programs and measure again.")};

static void print_strip(FILE *out, const Trace *trace, Nanos start) {
    static const char *const marks[] = {
        [FRAME_IDLE] = "·", [FRAME_PRESENTED] = "▪", [FRAME_DROPPED] = "x"};
    static const TextStyle styles[] = {STYLE_DIM, STYLE_GREEN, STYLE_RED};
    Nanos cell = (trace_now(trace) - start) / STRIP_CELLS + 1;
    print_label(out, ROW_CONTINUED);
    for (Nanos from = start; from < start + cell * STRIP_CELLS; from += cell) {
        g_autoptr(GArray) frames = timeline_frames(trace, (TimeRange){from, from + cell, cell});
        FrameOutcome worst = FRAME_IDLE;
        for (size_t i = 0; i < frames->len; i++)
            worst = MAX(worst, g_array_index(frames, FrameSpan, i).outcome);
        fprintf(out, "%s%s", terminal_style(out, styles[worst]), marks[worst]);
    }
    fprintf(out, "%s\n", terminal_style(out, STYLE_PLAIN));
}

static void print_frames(FILE *out, const Measured *page) {
    const Report *report = page->report;
    TextStyle without_drops =
        report->long_task_count || measured_failure(page) ? STYLE_PLAIN : STYLE_GREEN;
    Words presented = number_words(report->frames.presented);
    g_autofree char *dropped =
        styled(out, report->frames.dropped ? STYLE_RED : without_drops,
               phrase_new(C_("report", "%s dropped"), number_words(report->frames.dropped).text));
    if (report->frames.dropped) {
        /* Translators: the second %s is "12 dropped". */
        print_row(out, ROW_FRAMES, _("%s presented, %s (%.1f%% of those wanted; x marks when)"),
                  presented.text, dropped, report_dropped_percent(report));
        print_strip(out, page->trace, page->from);
    } else {
        print_row(out, ROW_FRAMES, C_("report", "%s presented, %s"), presented.text, dropped);
    }
    if (report->frames.partial)
        print_row(out, ROW_PARTIAL, _("%s of those dropped: the compositor still moved something"),
                  number_words(report->frames.partial).text);
}

static const LongTask *longest_task(const Report *report) {
    const LongTask *longest = NULL;
    for (size_t i = 0; i < report->long_tasks->len; i++) {
        const LongTask *task = &g_array_index(report->long_tasks, LongTask, i);
        longest = !longest || task->duration > longest->duration ? task : longest;
    }
    return longest;
}

/* A page that wants no frame drops none, so the figures alone would hide this freeze. */
static void print_unwanted_freeze(FILE *out, const Measured *page) {
    const LongTask *task = longest_task(page->report);
    if (!task)
        return;
    TimeRange range = {task->start, task->start + task->duration, 1};
    g_autoptr(GArray) frames = timeline_frames(page->trace, range);
    int64_t vsyncs = 0, unwanted = 0, moved = 0;
    for (size_t i = 0; i < frames->len; i++) {
        const FrameSpan *frame = &g_array_index(frames, FrameSpan, i);
        if (frame->start < range.from)
            continue;
        vsyncs += frame->count;
        unwanted += frame->count - frame->totals.presented - frame->totals.dropped;
        moved += frame->totals.composited;
    }
    if (unwanted * 2 <= vsyncs)
        return;
    print_row(
        out, ROW_CONTINUED,
        P_("%s vsync passed in a freeze with no frame wanted, so they are not counted as dropped.",
           "%s vsyncs passed in a freeze with no frame wanted, so they are not counted as dropped.",
           unwanted),
        number_words(unwanted).text);
    if (moved)
        print_row(out, ROW_CONTINUED,
                  P_("The compositor moved something at %s vsync, but a click would have waited.",
                     "The compositor moved something at %s vsyncs, but a click would have waited.",
                     moved),
                  number_words(moved).text);
    else
        print_row(out, ROW_CONTINUED, _("A click would have waited all the same."));
}

static void print_percentiles(FILE *out, RowLabel label, Percentiles times) {
    print_row(out, label, _("%s median, %s at p90, %s at p99, %s at worst"),
              duration_words(times.p50).text, duration_words(times.p90).text,
              duration_words(times.p99).text, duration_words(times.max).text);
}

static void print_request_totals(FILE *out, const Report *report) {
    int64_t answered =
        report->request_count - report->requests_unanswered - report->requests_unexamined;
    g_autoptr(GPtrArray) totals = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(totals, phrase_new(C_("report", "%s answered"), number_words(answered).text));
    if (report->requests_unanswered)
        g_ptr_array_add(totals, styled(out, STYLE_RED,
                                       phrase_new(C_("report", "%s not answered"),
                                                  number_words(report->requests_unanswered).text)));
    if (report->requests_unexamined)
        g_ptr_array_add(totals, phrase_new(_("%s only counted, with too many open at once"),
                                           number_words(report->requests_unexamined).text));
    g_autofree char *list = phrase_list(totals);
    print_row(out, ROW_REQUESTS, "%s", list);
    print_percentiles(out, ROW_WAITING, report->request_wait);
    if (answered)
        print_percentiles(out, ROW_ANSWERED, report->request_duration);
}

static void print_title(FILE *out, const Measured *page) {
    g_autofree char *name = styled(out, STYLE_BOLD, terminal_safe(page->name));
    g_autofree char *before = g_strconcat(name, ": ", NULL);
    g_autofree char *conditions = measured_conditions(page);
    Words duration = duration_words(page->report->duration);
    if (page->from)
        phrase_print_line(out, before, _("%s, measured from %s on; %s"), duration.text,
                          duration_words(page->from).text, conditions);
    else /* Translators: how long a run took, and then its loop and clock. */
        phrase_print_line(out, before, C_("report", "%s; %s"), duration.text, conditions);
    fputc('\n', out);
}

static void print_summary(FILE *out, const Measured *page) {
    const Report *report = page->report;
    bool has_frames = trace_info(page->trace)->run.host != HOST_NODE;
    print_title(out, page);
    if (has_frames)
        print_frames(out, page);
    print_row(out, has_frames ? ROW_FREEZE : ROW_BLOCK, "%s",
              duration_words(report->longest_freeze).text);
    print_unwanted_freeze(out, page);
    measured_print_outcome(out, page);
    print_row(out, ROW_LOOP_DELAY, _("%s median, %s at p99, %s at worst"),
              duration_words(report->loop_delay.p50).text,
              duration_words(report->loop_delay.p99).text,
              duration_words(report->loop_delay.max).text);
    if (!run_tells_writes(&trace_info(page->trace)->run))
        print_row(out, ROW_NEVER_PAINTED,
                  _("not available: Chromium's trace does not hold the page's text"));
    if (report->request_count)
        print_request_totals(out, report);
    if (page->in_window)
        print_row(out, ROW_WINDOW,
                  P_("%s frame of its own, %s missed", "%s frames of its own, %s missed",
                     page->window_presented),
                  number_words(page->window_presented).text,
                  number_words(page->window_missed).text);
}

/* Drops or long tasks that share a line and a cause. */
typedef struct {
    int cause;
    Origin origin;
    Nanos first, longest, machine;
    int64_t times, weight;
    int work;
} Group;

/* A report keeps one copy of each string. The code tells the places of a minified line apart. */
static bool is_one_place(Origin a, Origin b) {
    return a.source == b.source && a.code == b.code && a.is_rough == b.is_rough;
}

static void add_to_group(GArray *groups, Group one) {
    for (size_t i = 0; i < groups->len; i++) {
        Group *group = &g_array_index(groups, Group, i);
        if (group->cause == one.cause && group->work == one.work &&
            is_one_place(group->origin, one.origin)) {
            group->longest = MAX(group->longest, one.longest);
            group->machine += one.machine;
            group->times++;
            group->weight += one.weight;
            return;
        }
    }
    one.times = 1;
    g_array_append_val(groups, one);
}

static int heaviest_first(const void *a, const void *b) {
    int64_t first = ((const Group *)a)->weight;
    int64_t second = ((const Group *)b)->weight;
    return (first < second) - (first > second);
}

/* The row that tells of a group, with the machine's share if that matters. */
static void print_group(FILE *out, const Group *group, const char *row) {
    if (group->machine >= 10 * MILLISECOND && group->cause != CAUSE_MACHINE)
        phrase_print_line(out, "  ", _("%s (the machine took %s of this)"), row,
                          duration_words(group->machine).text);
    else
        fprintf(out, "  %s\n", row);
}

static char *drops_phrase(const Group *group, const Cause *cause) {
    g_autofree char *frames =
        phrase_new(P_("%s frame", "%s frames", group->weight), number_words(group->weight).text);
    Words first = duration_words(group->first);
    const char *name = drop_cause_names[group->cause];
    if (group->times == 1) /* Translators: "12 frames", a time, a cause as --json names it, and that
                              cause in words. */
        return phrase_new(_("%s from %s on, %s: %s"), frames, first.text, name, _(cause->what));
    return phrase_new(
        P_("%s in %s gap from %s on, %s: %s", "%s in %s gaps from %s on, %s: %s", group->times),
        frames, number_words(group->times).text, first.text, name, _(cause->what));
}

static void print_drops(FILE *out, const Report *report, HostKind host,
                        bool advised_work[WORK_KIND_COUNT]) {
    g_autoptr(GArray) groups = g_array_new(false, false, sizeof(Group));
    for (size_t i = 0; i < report->drops->len; i++) {
        const Drop *drop = &g_array_index(report->drops, Drop, i);
        add_to_group(groups,
                     (Group){drop->cause, drop->origin, drop->start, .machine = drop->machine,
                             .weight = drop->frames, .work = drop->work});
    }
    g_array_sort(groups, heaviest_first);
    if (groups->len)
        print_heading(out, C_("report", "Why frames were dropped"));
    bool advised[CAUSE_COUNT] = {0};
    for (size_t i = 0; i < MIN(groups->len, ROWS_SHOWN); i++) {
        const Group *group = &g_array_index(groups, Group, i);
        const Cause *cause = host == HOST_CHROMIUM && group->cause == CAUSE_MACHINE
                                 ? &machine_in_chromium
                                 : &causes[group->cause];
        g_autofree char *row = drops_phrase(group, cause);
        print_group(out, group, row);
        print_origin(out, group->origin);
        if (group->cause == CAUSE_LONG_CALLBACK || group->work != WORK_SCRIPT)
            diagnosis_print_work(out, group->work, HOST_BROWSER, advised_work);
        if (!advised[group->cause] && cause->remedy)
            print_sentence(out, "    ", _(cause->remedy));
        advised[group->cause] = true;
    }
    print_rest(out, groups->len);
}

static void print_never_painted(FILE *out, const Report *report) {
    if (report->never_painted->len)
        print_heading(out, C_("report", "Text that was set but never painted"));
    for (size_t i = 0; i < MIN(report->never_painted->len, ROWS_SHOWN); i++) {
        const NeverPainted *lost = &g_array_index(report->never_painted, NeverPainted, i);
        g_autofree char *text = terminal_safe(lost->text);
        g_autofree char *selector = terminal_safe(lost->selector);
        if (lost->count > 1)
            phrase_print_line(out, "  ",
                              P_("“%s” in %s, the last of %s such write",
                                 "“%s” in %s, the last of %s such writes", lost->count),
                              text, selector, number_words(lost->count).text);
        else /* Translators: a text, and the element that it was written to. */
            phrase_print_line(out, "  ", C_("report", "“%s” in %s"), text, selector);
        print_origin(out, lost->origin);
    }
    print_rest(out, report->never_painted->len);
    if (report->writes_unexamined)
        phrase_print_line(out, report->never_painted->len ? "  " : "\n  ",
                          P_("%s write to many nodes at once came too fast to examine.",
                             "%s writes to many nodes at once came too fast to examine.",
                             report->writes_unexamined),
                          number_words(report->writes_unexamined).text);
}

static void print_long_tasks(FILE *out, const Report *report, HostKind host,
                             bool advised_work[WORK_KIND_COUNT]) {
    g_autoptr(GArray) groups = g_array_new(false, false, sizeof(Group));
    for (size_t i = 0; i < report->long_tasks->len; i++) {
        const LongTask *task = &g_array_index(report->long_tasks, LongTask, i);
        add_to_group(groups, (Group){CAUSE_LONG_CALLBACK, task->origin, task->start, task->duration,
                                     task->machine, .weight = task->duration / MICROSECOND,
                                     .work = task->work});
    }
    g_array_sort(groups, heaviest_first);
    if (groups->len)
        print_heading(out,
                      host == HOST_NODE
                          ? C_("report", "Long callbacks (50 ms or more, with their microtasks)")
                          : C_("report", "Long tasks (50 ms or more, with their microtasks)"));
    for (size_t i = 0; i < MIN(groups->len, ROWS_SHOWN); i++) {
        const Group *group = &g_array_index(groups, Group, i);
        Words longest = duration_words(group->longest), first = duration_words(group->first);
        /* Translators: how many long tasks, the longest of them, and when the first began. */
        g_autofree char *row =
            group->times > 1 ? phrase_new(_("%s of up to %s, from %s on"),
                                          number_words(group->times).text, longest.text, first.text)
                             : phrase_new(_("%s, from %s on"), longest.text, first.text);
        print_group(out, group, row);
        print_origin(out, group->origin);
        if (host == HOST_NODE || group->work != WORK_SCRIPT)
            diagnosis_print_work(out, group->work, host, advised_work);
    }
    print_rest(out, groups->len);
}

static int slowest_first(const void *a, const void *b) {
    return (input_latency_total(a) < input_latency_total(b)) -
           (input_latency_total(a) > input_latency_total(b));
}

static void print_inputs(FILE *out, const Report *report) {
    g_autoptr(GArray) inputs = g_array_copy(report->inputs);
    g_array_sort(inputs, slowest_first);
    if (inputs->len)
        print_heading(out, inputs->len > 1 ? C_("report", "Input latency, slowest first")
                                           : C_("report", "Input latency"));
    for (size_t i = 0; i < MIN(inputs->len, ROWS_SHOWN); i++) {
        const InputLatency *input = &g_array_index(inputs, InputLatency, i);
        g_autofree char *type = terminal_safe(input->type);
        Words sent = duration_words(input->sent), delay = duration_words(input->delay);
        if (input->processing == NEVER)
            phrase_print_line(out, "  ", _("%s at %s: never handled, after %s of waiting"), type,
                              sent.text, delay.text);
        else if (input->presentation == NEVER)
            phrase_print_line(
                out, "  ", _("%s at %s: %s waiting + %s in its listeners, and no frame followed"),
                type, sent.text, delay.text, duration_words(input->processing).text);
        else
            phrase_print_line(
                out, "  ",
                _("%s at %s: %s = %s waiting + %s in its listeners + %s until the paint"), type,
                sent.text, duration_words(input_latency_total(input)).text, delay.text,
                duration_words(input->processing).text, duration_words(input->presentation).text);
    }
    print_rest(out, (size_t)report->input_count);
}

static void print_holdups(FILE *out, const Report *report) {
    if (report->holdups->len)
        print_heading(out, C_("report", "What kept requests waiting"));
    for (size_t i = 0; i < MIN(report->holdups->len, ROWS_SHOWN); i++) {
        const Holdup *holdup = &g_array_index(report->holdups, Holdup, i);
        phrase_print_line(out, "  ",
                          P_("%s request waited %s, while this line ran:",
                             "%s requests waited up to %s, while this line ran:", holdup->requests),
                          number_words(holdup->requests).text,
                          duration_words(holdup->longest_wait).text);
        print_origin(out, holdup->origin);
    }
    print_rest(out, report->holdups->len);
}

static int longest_wait_first(const void *a, const void *b) {
    Nanos first = ((const RequestFigures *)a)->wait, second = ((const RequestFigures *)b)->wait;
    return (first < second) - (first > second);
}

static void print_requests(FILE *out, const Report *report) {
    g_autoptr(GArray) requests = g_array_copy(report->requests);
    g_array_sort(requests, longest_wait_first);
    if (requests->len < report->request_count)
        print_heading(out, C_("report", "The longest waits among the first requests"));
    else if (requests->len)
        print_heading(out, requests->len > 1 ? C_("report", "Requests, longest wait first")
                                             : C_("report", "The request"));
    for (size_t i = 0; i < MIN(requests->len, ROWS_SHOWN); i++) {
        const RequestFigures *request = &g_array_index(requests, RequestFigures, i);
        g_autofree char *line = g_strconcat(request->method, " ", request->path, NULL);
        g_autofree char *name = terminal_safe(line);
        Words start = duration_words(request->start), wait = duration_words(request->wait);
        if (request->duration != NEVER) /* Translators: %d is the status of the response. */
            phrase_print_line(out, "  ", _("%s at %s: %d in %s = %s waiting + %s being handled"),
                              name, start.text, (int)request->status,
                              duration_words(request->duration).text, wait.text,
                              duration_words(request->duration - request->wait).text);
        else
            phrase_print_line(out, "  ",
                              request->was_handled
                                  ? _("%s at %s: never answered, after %s of waiting")
                                  : _("%s at %s: never handled, after %s of waiting"),
                              name, start.text, wait.text);
    }
    print_rest(out, requests->len);
}

void measured_print(FILE *out, const Measured *page) {
    HostKind host = trace_info(page->trace)->run.host;
    bool advised_work[WORK_KIND_COUNT] = {0};
    print_summary(out, page);
    print_drops(out, page->report, host, advised_work);
    print_never_painted(out, page->report);
    print_long_tasks(out, page->report, host, advised_work);
    diagnosis_print_hot_lines(out, page->report, host);
    diagnosis_print_forced_layouts(out, page->report);
    print_inputs(out, page->report);
    print_holdups(out, page->report);
    print_requests(out, page->report);
}
