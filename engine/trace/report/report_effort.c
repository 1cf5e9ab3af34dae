/* Which line, and what kind of work, most of an effort went to. */
#include "engine/trace/report/reducers.h"

const char *const work_names[WORK_KIND_COUNT] = {
    "script", "built-in", "dom", "forced-layout", "layout-thrashing", "garbage-collection"};

/* The space-saving algorithm: a new site takes over the smallest time. */
void effort_add_line(Effort *effort, const LineTime *line) {
    Tally *place = effort->lines;
    for (Tally *each = effort->lines; each < effort->lines + TALLY_SITES; each++) {
        if (site_equal(each->site, line->call.site)) {
            place = each;
            break;
        }
        if (each->time < place->time)
            place = each;
    }
    if (!site_equal(place->site, line->call.site))
        *place = (Tally){line->call.site, .time = place->time};
    place->time += line->time;
    place->exact_lead += line->time - 2 * line->rough;
    if (majority_vote(&place->lead, place->column == line->column, line->time))
        place->column = line->column;
    effort->on_lines += line->time;
}

void effort_add_sample(Effort *effort, const Record *sample, Nanos time) {
    Nanos collecting = MIN(sample->sample.collecting, time);
    effort->collecting += collecting;
    if (sample->flags & SAMPLE_IN_DOM)
        effort->in_dom += time - collecting;
    else if (sample->flags & SAMPLE_LONG_CALL)
        effort->in_long_calls += time - collecting;
}

void effort_add_layouts(Effort *effort, const Record *layouts) {
    effort->forced = MIN(effort->forced + layouts->forced.time, TIME_LIMIT);
    /* A long layout is followed by a sample, and so has a record to itself. */
    effort->longest_forced =
        MAX(effort->longest_forced, layouts->forced.time / MAX(layouts->count, 1));
}

Spot effort_spot(const Effort *effort) {
    const Tally *most = effort->lines;
    for (size_t i = 1; i < TALLY_SITES; i++)
        if (effort->lines[i].time > most->time)
            most = &effort->lines[i];
    return most->time ? (Spot){most->site, most->column, most->exact_lead < 0}
                      : (Spot){effort->longest_site, .is_rough = true};
}

WorkKind effort_work(const Effort *effort) {
    Nanos whole = MAX(effort->on_lines, MIN(effort->in_jobs, effort->cpu) - effort->rendering);
    Nanos in_dom = MAX(effort->in_dom, effort->forced);
    if (effort->collecting * 2 > whole)
        return WORK_GARBAGE;
    whole -= effort->collecting;
    if (in_dom * 2 <= whole)
        return effort->in_long_calls * 2 > whole ? WORK_BUILT_IN : WORK_SCRIPT;
    if (effort->forced * 2 <= in_dom)
        return WORK_DOM;
    /* Putting the reads first leaves one layout, and so saves little if one took nearly all. */
    return effort->longest_forced > effort->forced / 4 * 3 ? WORK_FORCED_LAYOUT : WORK_THRASHING;
}
