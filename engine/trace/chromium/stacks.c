/* Makes RECORD_SAMPLEs of V8's samples. V8 tells the running line of the innermost function alone:
   of the others it tells where they start. */
#include "engine/trace/chromium/conversion.h"

#include "engine/base/bisect.h"

#include <string.h>

/* A walk up the tree ends here, so that deep recursion costs no more. */
enum { DEEPEST_WALK = 256 };

typedef struct {
    Call calls[STACK_MAX_CALLS];
    size_t count;
    Call outermost;
    Location running; /* the innermost of the user's calls, or else the outermost */
    bool is_rough;
} Stack;

static const ProfileSample *nth_sample(const Stacks *stacks, size_t index) {
    const GArray *samples = stacks->profile ? stacks->profile->samples : NULL;
    return samples && index < samples->len ? &g_array_index(samples, ProfileSample, index) : NULL;
}

static const ProfileNode *node_at(const Stacks *stacks, uint32_t place) {
    return &g_array_index(stacks->profile->nodes, ProfileNode, place);
}

static void read_stack(const Stacks *stacks, const ProfileSample *sample, Stack *stack) {
    Files *files = stacks->conversion->files;
    *stack = (Stack){0};
    const ProfileNode *node = NULL;
    /* The sample's line is of the innermost call that is not a built-in's, even one with no file.
     */
    bool has_line = sample->line;
    for (uint32_t place = sample->node, depth = 0; place && depth < DEEPEST_WALK;
         place = node->parent, depth++) {
        node = node_at(stacks, place);
        bool is_exact = has_line;
        has_line &= node->is_built_in && !node->start.url;
        if (!node->start.url)
            continue;
        Location location =
            files_locate(files, is_exact ? (Position){node->start.url, sample->line, sample->column}
                                         : node->start);
        stack->outermost =
            (Call){location.site, files_function_name(files, node->start, node->name)};
        if (stack->count < STACK_MAX_CALLS)
            stack->count++;
        else if (stack->running.is_users)
            continue;
        stack->calls[stack->count - 1] = stack->outermost;
        if (!stack->running.is_users) {
            stack->running = location;
            stack->is_rough = !is_exact;
        }
    }
}

static void draft_sample(Stacks *stacks, Record record, const Stack *stack) {
    char packed[STACK_MAX_CALLS * (sizeof(Site) + JOB_NAME_SIZE)];
    size_t size = 0;
    for (size_t i = 0; i < stack->count; i++) {
        memcpy(packed + size, &stack->calls[i].site, sizeof(Site));
        size += sizeof(Site);
        size += copy_job_name(packed + size, stack->calls[i].name);
    }
    if (stack->count && !site_equal(stack->running.site, stack->calls[0].site))
        record.site = stack->running.site;
    record.sample.column = stack->running.column;
    record.flags = stack->is_rough ? SAMPLE_ROUGH : 0;
    drafts_add(&stacks->conversion->drafts, record, packed, size);
}

/* The collector's samples have no stack, and belong to the code that it has interrupted. */
void stacks_draft(Stacks *stacks, const Turn *turn) {
    Stack stack = {0};
    Nanos previous = turn->start;
    for (const ProfileSample *sample;
         (sample = nth_sample(stacks, stacks->next)) && sample->time < turn->end; stacks->next++) {
        if (sample->time <= turn->start || sample->is_extra)
            continue;
        Record record = {sample->time, .cpu_time = turn_cpu_at(turn, sample->time),
                         .type = RECORD_SAMPLE, .lane = stacks->lane};
        if (g_str_equal(node_at(stacks, sample->node)->name, "(garbage collector)"))
            record.sample.collecting = sample->time - previous;
        else
            read_stack(stacks, sample, &stack);
        draft_sample(stacks, record, &stack);
        previous = sample->time;
    }
}

bool stacks_find(const Stacks *stacks, Nanos from, Nanos to, Call *outermost, Site *running) {
    size_t at = 0;
    BISECT_WHILE(at, stacks->profile ? stacks->profile->samples->len : 0,
                 nth_sample(stacks, at)->time < from);
    for (const ProfileSample *sample; (sample = nth_sample(stacks, at)) && sample->time < to;
         at++) {
        Stack stack;
        read_stack(stacks, sample, &stack);
        if (stack.count) {
            *outermost = stack.outermost;
            *running = stack.running.site;
            return true;
        }
    }
    return false;
}
