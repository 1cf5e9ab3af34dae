/* Reads V8's stack samples, which come in chunks that add to one tree of calls. */
#include "engine/trace/chromium/events.h"

#include "engine/record/record.h"

/* V8 takes several in this time. */
#define SAMPLE_PERIOD MILLISECOND

void profile_free(void *data) {
    Profile *profile = data;
    g_array_unref(profile->nodes);
    g_array_unref(profile->samples);
    g_hash_table_unref(profile->places);
    g_free(profile);
}

static Profile *new_profile(const json_t *event, const json_t *data) {
    Profile *profile = g_new(Profile, 1);
    *profile = (Profile){
        .process = number_at(event, "pid"),
        .thread = number_at(event, "tid"),
        .time = time_at(data, "startTime", MICROSECOND),
        .nodes = g_array_new(false, false, sizeof(ProfileNode)),
        .samples = g_array_new(false, false, sizeof(ProfileSample)),
        .places = g_hash_table_new(NULL, NULL),
    };
    g_array_append_vals(profile->nodes, &(ProfileNode){.name = ""}, 1);
    return profile;
}

/* 0, an empty stack, for a node that is not known. */
static uint32_t place_of(const Profile *profile, const json_t *id) {
    return GPOINTER_TO_UINT(
        g_hash_table_lookup(profile->places, GUINT_TO_POINTER(small_number(id))));
}

static void add_node(Events *events, Profile *profile, const json_t *json) {
    const json_t *frame = json_object_get(json, "callFrame");
    const char *url = text_at(frame, "url");
    ProfileNode node = {events_keep(events, text_at(frame, "functionName")),
                        .parent = place_of(profile, json_object_get(json, "parent")),
                        .is_built_in = number_at(frame, "scriptId") == 0};
    if (url && *url) {
        node.start = (Position){events_keep(events, url), number_at(frame, "lineNumber") + 1,
                                number_at(frame, "columnNumber") + 1};
        if (!*node.name && node.start.line == 1 && node.start.column == 1)
            node.name = TOP_LEVEL_NAME;
    }
    g_hash_table_insert(profile->places, GUINT_TO_POINTER(number_at(json, "id")),
                        GUINT_TO_POINTER(profile->nodes->len));
    g_array_append_val(profile->nodes, node);
}

/* One that steps back in time is left out. */
static void add_sample(Profile *profile, ProfileSample sample) {
    GArray *samples = profile->samples;
    const ProfileSample *last =
        samples->len ? &g_array_index(samples, ProfileSample, samples->len - 1) : NULL;
    sample.is_extra = sample.time < profile->last_regular + SAMPLE_PERIOD;
    if (last && (sample.time <= last->time || (sample.is_extra && sample.node == last->node)))
        return;
    if (!sample.is_extra)
        profile->last_regular = sample.time;
    g_array_append_val(samples, sample);
}

static void add_chunk(Events *events, Profile *profile, const json_t *data) {
    const json_t *chunk = json_object_get(data, "cpuProfile");
    const json_t *nodes = json_object_get(chunk, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++)
        add_node(events, profile, json_array_get(nodes, i));
    const json_t *samples = json_object_get(chunk, "samples");
    const json_t *deltas = json_object_get(data, "timeDeltas");
    const json_t *lines = json_object_get(data, "lines");
    const json_t *columns = json_object_get(data, "columns");
    for (size_t i = 0; i < json_array_size(samples); i++) {
        Nanos time = profile->time + time_of(json_array_get(deltas, i), MICROSECOND);
        profile->time = CLAMP(time, 0, LATEST_TIME);
        add_sample(profile,
                   (ProfileSample){profile->time, place_of(profile, json_array_get(samples, i)),
                                   small_number(json_array_get(lines, i)),
                                   .column = small_number(json_array_get(columns, i))});
    }
}

void profiles_read(Events *events, const json_t *event, bool is_start) {
    const json_t *data = json_object_get(json_object_get(event, "args"), "data");
    const char *id = text_at(event, "id");
    g_autofree char *key = g_strdup_printf("%u %s", number_at(event, "pid"), id ? id : "");
    Profile *profile = g_hash_table_lookup(events->profiles, key);
    if (is_start && !profile)
        g_hash_table_insert(events->profiles, g_steal_pointer(&key), new_profile(event, data));
    else if (!is_start && profile)
        add_chunk(events, profile, data);
}

const Profile *profiles_find(const Events *events, uint32_t process, uint32_t thread) {
    const Profile *longest = NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, events->profiles);
    for (void *value; g_hash_table_iter_next(&iterator, NULL, &value);) {
        const Profile *profile = value;
        if (profile->process == process && profile->thread == thread &&
            (!longest || profile->samples->len > longest->samples->len))
            longest = profile;
    }
    return longest;
}
