/* One page's figures, for a learner: what happened, where, and the usual remedy. */
#include "app/report/measured.h"

#include "app/terminal/terminal.h"

enum { ROWS_SHOWN = 5, STRIP_CELLS = 60, LABEL_WIDTH = 16 };

static const struct {
    const char *what, *remedy;
} causes[CAUSE_COUNT] = {
    [CAUSE_LONG_CALLBACK] = {"one callback held the loop",
                             "Split the work into tasks of about 8 ms, or move it to a Worker."},
    [CAUSE_MICROTASKS] = {"microtasks ran with no break",
                          "Awaiting a promise lets no frame in. Yield with a task: setTimeout or a "
                          "MessageChannel."},
    [CAUSE_OUTRANKED] = {"other tasks went before the frame",
                         "Queue fewer at once. Unlike scheduler.yield, a MessageChannel lets every "
                         "frame in."},
    [CAUSE_RENDER] = {"layout and paint were slow", "Change fewer elements in each frame."},
    [CAUSE_MACHINE] =
        {"the page was not given the CPU",
         "This part is not the script's doing. Close other programs, or use --clock virtual."},
};

/* The user's text reaches the terminal through here alone. */
static void print_safely(FILE *out, const char *before, const char *text, const char *after) {
    g_autofree char *safe = terminal_safe(text);
    fprintf(out, "%s%s%s", before, safe, after);
}

static void print_heading(FILE *out, const char *heading) {
    fprintf(out, "\n%s%s%s\n", terminal_style(out, STYLE_BOLD), heading,
            terminal_style(out, STYLE_PLAIN));
}

static void print_label(FILE *out, const char *label) {
    fprintf(out, "  %-*s", LABEL_WIDTH, label);
}

static void print_origin(FILE *out, Origin origin) {
    if (!origin.source)
        return;
    print_safely(out, "    ", origin.source, "  ");
    print_safely(out, terminal_style(out, STYLE_DIM), origin.code ? origin.code : "",
                 terminal_style(out, STYLE_PLAIN));
    fputc('\n', out);
}

static void print_rest(FILE *out, size_t total) {
    if (total > ROWS_SHOWN)
        fprintf(out, "  and %s more: see --json\n",
                number_words((int64_t)(total - ROWS_SHOWN)).text);
}

static void print_strip(FILE *out, const Trace *trace) {
    static const char *const marks[] = {
        [FRAME_IDLE] = "·", [FRAME_PRESENTED] = "▪", [FRAME_DROPPED] = "x"};
    static const TextStyle styles[] = {STYLE_DIM, STYLE_GREEN, STYLE_RED};
    Nanos cell = trace_now(trace) / STRIP_CELLS + 1;
    print_label(out, "");
    for (Nanos from = 0; from < cell * STRIP_CELLS; from += cell) {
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
    print_label(out, "Frames");
    fprintf(out, "%s presented, %s%s dropped%s", number_words(report->frames.presented).text,
            terminal_style(out, report->frames.dropped ? STYLE_RED : STYLE_GREEN),
            number_words(report->frames.dropped).text, terminal_style(out, STYLE_PLAIN));
    if (report->frames.dropped)
        fprintf(out, " (%.1f%% of those wanted; x marks when)", report_dropped_percent(report));
    fputc('\n', out);
    if (report->frames.dropped)
        print_strip(out, page->trace);
}

static void print_summary(FILE *out, const Measured *page) {
    const Report *report = page->report;
    bool has_frames = trace_info(page->trace)->run.host == HOST_BROWSER;
    g_autofree char *conditions = measured_conditions(page);
    print_safely(out, terminal_style(out, STYLE_BOLD), page->name,
                 terminal_style(out, STYLE_PLAIN));
    fprintf(out, ": %s; %s\n\n", duration_words(report->duration).text, conditions);
    if (has_frames)
        print_frames(out, page);
    print_label(out, has_frames ? "Longest freeze" : "Longest block");
    fprintf(out, "%s\n", duration_words(report->longest_freeze).text);
    print_label(out, "Loop delay");
    fprintf(out, "%s median, %s at p99, %s at worst\n", duration_words(report->loop_delay.p50).text,
            duration_words(report->loop_delay.p99).text,
            duration_words(report->loop_delay.max).text);
    if (page->in_window) {
        print_label(out, "The window");
        fprintf(out, "%s of its own, %s missed\n",
                count_words(page->window_presented, "frame").text,
                number_words(page->window_missed).text);
    }
}

/* Drops or long tasks that share a line and a cause. */
typedef struct {
    int cause;
    Origin origin;
    Nanos first, longest, machine;
    int64_t times, weight;
} Group;

static void add_to_group(GArray *groups, Group one) {
    for (size_t i = 0; i < groups->len; i++) {
        Group *group = &g_array_index(groups, Group, i);
        /* A report keeps one copy of each string. */
        if (group->cause == one.cause && group->origin.source == one.origin.source) {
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

static void print_machine_share(FILE *out, const Group *group) {
    if (group->machine >= 10 * MILLISECOND && group->cause != CAUSE_MACHINE)
        fprintf(out, " (the machine took %s of this)", duration_words(group->machine).text);
    fputc('\n', out);
}

static void print_drops(FILE *out, const Report *report) {
    g_autoptr(GArray) groups = g_array_new(false, false, sizeof(Group));
    for (size_t i = 0; i < report->drops->len; i++) {
        const Drop *drop = &g_array_index(report->drops, Drop, i);
        add_to_group(groups, (Group){drop->cause, drop->origin, drop->start,
                                     .machine = drop->machine, .weight = drop->frames});
    }
    g_array_sort(groups, heaviest_first);
    if (groups->len)
        print_heading(out, "Why frames were dropped");
    bool advised[CAUSE_COUNT] = {0};
    for (size_t i = 0; i < MIN(groups->len, ROWS_SHOWN); i++) {
        const Group *group = &g_array_index(groups, Group, i);
        fprintf(out, "  %s", count_words(group->weight, "frame").text);
        if (group->times > 1)
            fprintf(out, " in %s", count_words(group->times, "gap").text);
        fprintf(out, " from %s on, %s: %s", duration_words(group->first).text,
                drop_cause_names[group->cause], causes[group->cause].what);
        print_machine_share(out, group);
        print_origin(out, group->origin);
        if (!advised[group->cause])
            fprintf(out, "    %s\n", causes[group->cause].remedy);
        advised[group->cause] = true;
    }
    print_rest(out, groups->len);
}

static void print_never_painted(FILE *out, const Report *report) {
    if (report->never_painted->len)
        print_heading(out, "Text that was set but never painted");
    for (size_t i = 0; i < MIN(report->never_painted->len, ROWS_SHOWN); i++) {
        const NeverPainted *lost = &g_array_index(report->never_painted, NeverPainted, i);
        print_safely(out, "  “", lost->text, "”");
        print_safely(out, " in ", lost->selector, "");
        if (lost->count > 1)
            fprintf(out, ", the last of %s", count_words(lost->count, "such write").text);
        fputc('\n', out);
        print_origin(out, lost->origin);
    }
    print_rest(out, (size_t)report->never_painted_count);
    if (report->writes_unexamined)
        fprintf(out, "%s  %s to many nodes at once came too fast to examine.\n",
                report->never_painted->len ? "" : "\n",
                count_words(report->writes_unexamined, "write").text);
}

static void print_long_tasks(FILE *out, const Report *report, HostKind host) {
    g_autoptr(GArray) groups = g_array_new(false, false, sizeof(Group));
    for (size_t i = 0; i < report->long_tasks->len; i++) {
        const LongTask *task = &g_array_index(report->long_tasks, LongTask, i);
        add_to_group(groups, (Group){CAUSE_LONG_CALLBACK, task->origin, task->start, task->duration,
                                     task->machine, .weight = task->duration / MICROSECOND});
    }
    g_array_sort(groups, heaviest_first);
    if (groups->len)
        print_heading(out, host == HOST_NODE
                               ? "Long callbacks (50 ms or more, with their microtasks)"
                               : "Long tasks (50 ms or more, with their microtasks)");
    for (size_t i = 0; i < MIN(groups->len, ROWS_SHOWN); i++) {
        const Group *group = &g_array_index(groups, Group, i);
        if (group->times > 1)
            fprintf(out, "  %s of up to %s, from %s on", number_words(group->times).text,
                    duration_words(group->longest).text, duration_words(group->first).text);
        else
            fprintf(out, "  %s, from %s on", duration_words(group->longest).text,
                    duration_words(group->first).text);
        print_machine_share(out, group);
        print_origin(out, group->origin);
    }
    print_rest(out, groups->len);
    if (groups->len && host == HOST_NODE)
        fputs("    No timer or I/O is served meanwhile. Split the work with setImmediate.\n", out);
}

static int slowest_first(const void *a, const void *b) {
    return (input_latency_total(a) < input_latency_total(b)) -
           (input_latency_total(a) > input_latency_total(b));
}

static void print_inputs(FILE *out, const Report *report) {
    g_autoptr(GArray) inputs = g_array_copy(report->inputs);
    g_array_sort(inputs, slowest_first);
    if (inputs->len)
        print_heading(out, inputs->len > 1 ? "Input latency, slowest first" : "Input latency");
    for (size_t i = 0; i < MIN(inputs->len, ROWS_SHOWN); i++) {
        const InputLatency *input = &g_array_index(inputs, InputLatency, i);
        print_safely(out, "  ", input->type, " at ");
        fprintf(out, "%s: ", duration_words(input->sent).text);
        if (input->processing == NEVER)
            fprintf(out, "never handled, after %s of waiting\n", duration_words(input->delay).text);
        else if (input->presentation == NEVER)
            fprintf(out, "%s waiting + %s in its listeners, and no frame followed\n",
                    duration_words(input->delay).text, duration_words(input->processing).text);
        else
            fprintf(out, "%s = %s waiting + %s in its listeners + %s until the paint\n",
                    duration_words(input_latency_total(input)).text,
                    duration_words(input->delay).text, duration_words(input->processing).text,
                    duration_words(input->presentation).text);
    }
    print_rest(out, (size_t)report->input_count);
}

void measured_print(FILE *out, const Measured *page) {
    print_summary(out, page);
    print_drops(out, page->report);
    print_never_painted(out, page->report);
    print_long_tasks(out, page->report, trace_info(page->trace)->run.host);
    print_inputs(out, page->report);
}
