/* Which records are a step's effects. */
#include "engine/explain/facts.h"

/* Far more than two sentences can tell. */
enum { EFFECTS_READ = 32 };

static const Pending *pending_before(const Steps *steps, const Stored *stored) {
    return state_pending(store_seek(steps->trace, stored->index), 0, stored_record(stored)->id);
}

/* As opposed to the loop's own doing, between two. */
static bool is_by_a_job(const Steps *steps, const Stored *stored) {
    return stored_record(stored)->lane == 0 &&
           store_seek(steps->trace, stored->index)->threads[0].depth > 0;
}

static bool is_about_the_pages_job(const Steps *steps, const Stored *stored) {
    const Pending *pending =
        stored_record(stored)->lane == 0 ? pending_before(steps, stored) : NULL;
    return pending && job_is_the_pages(pending->kind, stored_record(pending->queued)->site);
}

bool step_effect_is_told(const Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    switch ((RecordType)record->type) {
    case RECORD_QUEUED:
        return is_by_a_job(steps, stored) && record->kind != JOB_INPUT &&
               job_is_the_pages(record->kind, record->site);
    case RECORD_READY:
        return is_about_the_pages_job(steps, stored);
    case RECORD_RANK:
    case RECORD_CANCELLED:
        return is_by_a_job(steps, stored) && is_about_the_pages_job(steps, stored);
    case RECORD_BEGIN:
        return record->kind == JOB_LAYOUT && record->site.line;
    case RECORD_FOLD:
        return record->count > 0;
    case RECORD_WRITE:
        return record->site.line;
    case RECORD_VARIABLE:
    case RECORD_OBJECT:
        return record->flags & VALUE_CHANGED;
    case RECORD_OUTCOME:
        return record->id == 0;
    case RECORD_PROMISE:
        return record->kind != PROMISE_NOTED;
    case RECORD_PROBLEM:
        return !(record->flags & PROBLEM_IGNORED_CSS);
    case RECORD_SERVER:
        return is_by_a_job(steps, stored);
    case RECORD_REQUEST:
        return record->kind >= REQUEST_ANSWERED && is_by_a_job(steps, stored);
    case RECORD_CONSOLE:
    case RECORD_DIALOG:
    case RECORD_RACE:
        return true;
    case RECORD_START:
    case RECORD_SOURCE:
    case RECORD_LOADED:
    case RECORD_LANE:
    case RECORD_END:
    case RECORD_SAMPLE:
    case RECORD_FORCED_LAYOUTS:
    case RECORD_STEP:
    case RECORD_CODE:
    case RECORD_MENTIONS:
    case RECORD_CALL:
    case RECORD_SCOPES:
    case RECORD_CALLBACK:
    case RECORD_WANT_FRAME:
    case RECORD_COMMIT:
    case RECORD_BITMAP:
    case RECORD_VSYNC:
    case RECORD_SCROLL:
    case RECORD_INPUT:
    case RECORD_SIGHT:
    case RECORD_PHASE:
    case RECORD_WORK:
    case RECORD_EXIT:
        break;
    }
    return false;
}

Effects effects_read(const Steps *steps, const Step *step) {
    const Trace *trace = steps->trace;
    Effects effects = {.records = g_ptr_array_new()};
    size_t counts[RECORD_TYPE_COUNT] = {0};
    for (size_t index = MAX(step->first, trace_first(trace)); index < step->after; index++) {
        const Stored *stored = store_find(trace, index);
        const Record *record = stored_record(stored);
        if (!step_effect_is_told(steps, stored))
            continue;
        effects.queued += record->type == RECORD_QUEUED;
        effects.ready += record->type == RECORD_READY;
        effects.writes += record->type == RECORD_WRITE ? record->count : 0;
        if (counts[record->type]++ < EFFECTS_READ)
            g_ptr_array_add(effects.records, (void *)stored);
    }
    return effects;
}

const Stored *effects_find(const Effects *effects, RecordType type, int kind) {
    for (guint i = 0; i < effects->records->len; i++) {
        const Stored *stored = effects->records->pdata[i];
        if (stored_record(stored)->type == type &&
            (kind == ANY_KIND || stored_record(stored)->kind == kind))
            return stored;
    }
    return NULL;
}
