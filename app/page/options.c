#include "app/page/options.h"

PageOptions options_page(const Options *options, const Target *target) {
    const LessonVariant *script = options->interactive ? NULL : target->variant;
    const GArray *clicks = script && options->clicks->len == 0 ? script->clicks : options->clicks;
    Nanos run_for = options->run_for;
    if (!run_for && script)
        run_for = script->duration;
    if (!run_for && options->bounded)
        run_for = UNATTENDED_RUN_LIMIT;
    double hz = options->hz == 0 && target->lesson ? target->lesson->hz : options->hz;
    return (PageOptions){
        .target = target,
        .run = {.host = target->host, .clock = (ClockKind)options->clock, .hz = hz},
        .inputs = (const ScriptedInput *)clicks->data,
        .input_count = clicks->len,
        .run_for = run_for,
        .max_memory_mb = options->max_memory_mb,
        .interactive = options->interactive,
    };
}
