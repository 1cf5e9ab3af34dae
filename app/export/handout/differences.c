#include "app/export/handout/differences.h"

#include <stdlib.h>
#include <string.h>

struct Differences {
    json_t *parts, *changes, *last;
    GHashTable *places; /* from a part's text to its place, counted from 1 */
    size_t size;
};

Differences *differences_new(void) {
    Differences *differences = g_new(Differences, 1);
    *differences =
        (Differences){json_array(), json_array(), json_object(),
                      .places = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL)};
    return differences;
}

void differences_free(Differences *differences) {
    if (!differences)
        return;
    json_decref(differences->parts);
    json_decref(differences->changes);
    json_decref(differences->last);
    g_hash_table_unref(differences->places);
    g_free(differences);
}

static json_int_t place_of_part(Differences *differences, json_t *part) {
    char *text = json_dumps(part, JSON_COMPACT | JSON_ENCODE_ANY);
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(differences->places, text));
    if (place) {
        free(text);
        return (json_int_t)place - 1;
    }
    json_array_append(differences->parts, part);
    differences->size += strlen(text);
    place = json_array_size(differences->parts);
    g_hash_table_insert(differences->places, text, GSIZE_TO_POINTER(place));
    return (json_int_t)place - 1;
}

static json_t *change_of_list(Differences *differences, const json_t *before, const json_t *list) {
    size_t kept = 0;
    while (json_equal(json_array_get(before, kept), json_array_get(list, kept)))
        kept++;
    json_t *change = json_pack("[I]", (json_int_t)kept);
    for (size_t i = kept; i < json_array_size(list); i++)
        json_array_append_new(change,
                              json_integer(place_of_part(differences, json_array_get(list, i))));
    return change;
}

void differences_add(Differences *differences, json_t *state) {
    json_t *change = json_object();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(differences->last, key, value) {
        if (!json_object_get(state, key))
            json_object_set_new(change, key, json_null());
    }
    json_object_foreach(state, key, value) {
        const json_t *before = json_object_get(differences->last, key);
        if (json_equal(before, value))
            continue;
        json_object_set_new(change, key,
                            json_is_array(value) ? change_of_list(differences, before, value)
                                                 : json_incref(value));
    }
    differences->size += json_dumpb(change, NULL, 0, JSON_COMPACT);
    json_array_append_new(differences->changes, change);
    json_decref(differences->last);
    differences->last = state;
}

size_t differences_size(const Differences *differences) {
    return differences->size;
}

json_t *differences_to_json(const Differences *differences) {
    return json_pack("{sO sO}", "parts", differences->parts, "changes", differences->changes);
}
