/* What a step tells of a run in Chromium, whose trace says what ran but never why it was next. */
#include "engine/explain/facts.h"

static void tell_running(Facts *facts, StepValues *values, const Effects *effects) {
    const ThreadMoment *thread = &values->moment->main;
    size_t count = thread->open_count;
    while (count > 1 && thread->open[count - 1].kind == JOB_LAYOUT)
        count--;
    const MomentJob *job = &thread->open[count - 1], *task = &thread->open[0];
    Noun call = noun_of_call(values, 0, &(Call){job->site, job->name});
    if (job_is_drained(job->kind)) {
        tell(facts,
             (Fact){job->site.line ? FACT_MICROTASKS_RUN_CALL : FACT_MICROTASKS_RUN, .call = call});
    } else if (job->kind == JOB_ANIMATION_FRAME) {
        tell(facts, (Fact){FACT_FRAME_CALLBACK_STARTS, .call = call});
    } else if (task->kind == JOB_INPUT || task->kind == JOB_EVENT) {
        tell(facts, (Fact){FACT_CHROMIUM_HANDLES, .job = noun_of_job(values, task)});
        if (job != task)
            tell(facts, (Fact){FACT_TASK_CALLS, .call = call});
    } else if (job->kind == JOB_LISTENER || (job->kind == JOB_TASK && job->site.line)) {
        tell(facts, (Fact){FACT_CHROMIUM_RUNS, .job = call});
    } else if (job->kind == JOB_TASK || job->kind == JOB_RENDER) {
        tell(facts, (Fact){FACT_GOES_ON, .who.kind = NOUN_THE_BROWSER});
    } else {
        tell(facts, (Fact){FACT_CHROMIUM_RUNS, .job = noun_of_job(values, job)});
    }
    tell_effects(facts, values, effects, (Noun){.kind = NOUN_IT}, 0);
}

bool tell_of_chromium(Facts *facts, StepValues *values, const Effects *effects) {
    const StepRow *row = values->row;
    const TraceInfo *info = &values->steps->trace->info;
    if (info->run.host != HOST_CHROMIUM)
        return false;
    if (row->step.type == STEP_TYPE_START && values->moment->main.open_count)
        tell_running(facts, values, effects);
    else if (row->step.type == STEP_TYPE_WAIT)
        tell(facts, (Fact){FACT_NO_CODE_RUNS, .duration = row->until - row->since});
    else if (row->step.type == STEP_TYPE_END && info->run.is_profile)
        tell(facts, (Fact){FACT_PROFILE_ENDS, .duration = row->step.time});
    else if (row->step.type == STEP_TYPE_END && values->moment->end &&
             values->moment->end->reason == END_TIME)
        tell(facts, (Fact){FACT_CHROMIUM_TIME_IS_UP, .duration = row->step.time});
    return facts->count > 0;
}
