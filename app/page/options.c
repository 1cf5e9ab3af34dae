#include "app/page/options.h"

#include "engine/base/root.h"

PageOptions options_page(const Options *options, const Target *target) {
    const LessonVariant *script = options->interactive ? NULL : target->variant;
    const GArray *inputs = script && options->inputs->len == 0 ? script->inputs : options->inputs;
    Nanos run_for = options->run_for;
    if (!run_for && script)
        run_for = script->duration;
    bool ends_at_rest = !run_for && !options->interactive;
    if (!run_for && options->bounded)
        run_for = UNATTENDED_RUN_LIMIT;
    double hz = options->hz == 0 && target->lesson ? target->lesson->hz : options->hz;
    return (PageOptions){
        .target = target,
        .run = {.host = target->host,
                .clock =
                    target_runs_in_chromium(target) ? CLOCK_KIND_REAL : (ClockKind)options->clock,
                .hz = hz,
                .steps_into_packages = options->steps_into_packages},
        .inputs = (const ScriptedInput *)inputs->data,
        .input_count = inputs->len,
        .run_for = run_for,
        .width = options_viewport(options).width,
        .height = options_viewport(options).height,
        .max_memory_mb = options->max_memory_mb,
        .allowed_hosts = options->allowed_hosts,
        .interactive = options->interactive,
        .chromium = {.is_shown = options->interactive || options->window,
                     .ends_at_rest = ends_at_rest,
                     .takes_pictures = options->shows_pictures,
                     .cpu_slowdown = options->cpu_slowdown},
    };
}

bool options_make_twins(const Options *options) {
    return options->host == HOST_BOTH || options->host == HOST_BOTH_BROWSERS ||
           options->node == NODE_CHOICE_BOTH;
}

const char *options_host_words(const Options *options, const Target *twin) {
    if (options->host == HOST_BOTH_BROWSERS && twin->host == HOST_BROWSER)
        return "loopscope";
    return host_words(twin->host, twin->node_version);
}

void options_adopt(const Options *options, Target *target) {
    if (options->node == NODE_CHOICE_20 && !target_has_fixed_version(target))
        target->node_version = NODE_20;
    g_autofree char *root = options->root ? path_resolved(options->root) : NULL;
    if (root && !lesson_is_bundled(target->lesson) && path_is_within(target->root, root))
        target_set_root(target, root);
}
