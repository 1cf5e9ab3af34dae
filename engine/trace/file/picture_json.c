/* A display list as JSON. Most of a frame is like the one before, so a number among the layers or
   the items says that the next so many are those at the same places in the previous picture. */
#include "engine/record/composition.h"
#include "engine/trace/file/details_json.h"
#include "engine/trace/file/motion_json.h"
#include "engine/trace/file/record_json.h"

#include <string.h>

static const char *const item_types[] = {
    [DISPLAY_BOX] = "box",
    [DISPLAY_TEXT] = "text",
    [DISPLAY_CONTROL] = "control",
    [DISPLAY_BITMAP] = "bitmap",
    [DISPLAY_GRADIENT] = "gradient",
    [DISPLAY_SHADOW] = "shadow",
    [DISPLAY_SCROLL_AREA] = "scroll_area",
    [DISPLAY_WHEEL_LISTENER] = "wheel_listener",
};
static const char *const families[] = {
    [FONT_SANS] = "sans", [FONT_SERIF] = "serif", [FONT_MONO] = "mono"};

static const JsonField header_fields[] = {
    {"width", FIELD_FLOATS, MEMBER(DisplayHeader, width)},
    {"height", FIELD_FLOATS, MEMBER(DisplayHeader, height)},
    {"background", FIELD_COLOR, MEMBER(DisplayHeader, background)},
    {0},
};

_Static_assert(sizeof(DisplayLayer) == 176, "a new member of DisplayLayer needs a row below");

static const JsonField layer_fields[] = {
    {"node", FIELD_NUMBER, MEMBER(DisplayLayer, node)},
    {"parent", FIELD_NUMBER, MEMBER(DisplayLayer, parent)},
    {"group", FIELD_NUMBER, MEMBER(DisplayLayer, group)},
    {"clip", FIELD_FLOATS, MEMBER(DisplayLayer, clip)},
    {"placement", FIELD_FLOATS, MEMBER(DisplayLayer, placement)},
    {"transform", FIELD_FLOATS, MEMBER(DisplayLayer, transform)},
    {"opacity", FIELD_FLOATS, MEMBER(DisplayLayer, opacity)},
    {"port", FIELD_FLOATS, MEMBER(DisplayLayer, port)},
    {"port_radius", FIELD_FLOATS, MEMBER(DisplayLayer, port_radius)},
    {"scroll", FIELD_FLOATS, MEMBER(DisplayLayer, scroll)},
    {"scroll_range", FIELD_FLOATS, MEMBER(DisplayLayer, scroll_range)},
    {"follows", FIELD_NUMBER, MEMBER(DisplayLayer, follows)},
    {"follow_ranges", FIELD_FLOATS, MEMBER(DisplayLayer, follow_ranges)},
    {"follow_rate", FIELD_FLOATS, MEMBER(DisplayLayer, follow_rate)},
    {0},
};

_Static_assert(sizeof(DisplayItem) == 96, "a new member of DisplayItem needs a row below");

static const JsonField item_fields[] = {
    {"type", FIELD_NAME, MEMBER(DisplayItem, type), NAMED_BY(item_types)},
    {"layer", FIELD_NUMBER, MEMBER(DisplayItem, layer)},
    {"group", FIELD_NUMBER, MEMBER(DisplayItem, group)},
    {"rect", FIELD_FLOATS, MEMBER(DisplayItem, rect)},
    {"transform", FIELD_FLOATS, MEMBER(DisplayItem, transform)},
    {"clip", FIELD_FLOATS, MEMBER(DisplayItem, clip)},
    {"color", FIELD_COLOR, MEMBER(DisplayItem, color)},
    {"border_color", FIELD_COLOR, MEMBER(DisplayItem, border_color)},
    {"border_width", FIELD_FLOATS, MEMBER(DisplayItem, border_width)},
    {"radius", FIELD_FLOATS, MEMBER(DisplayItem, radius)},
    {"hidden_eighths", FIELD_NUMBER, MEMBER(DisplayItem, hidden_eighths)},
    {"family", FIELD_NAME, MEMBER(DisplayItem, font.family), NAMED_BY(families)},
    {"size", FIELD_FLOATS, MEMBER(DisplayItem, font.size)},
    {"weight", FIELD_NUMBER, MEMBER(DisplayItem, font.weight)},
    {"italic", FIELD_FLAG, MEMBER(DisplayItem, font.italic), .mask = 1},
    {"right_to_left", FIELD_FLAG, MEMBER(DisplayItem, right_to_left), .mask = 1},
    {0},
};

/* Through a composition, so that what is saved of a damaged list is what is drawn of it. */
static Composition as_committed(const void *list, size_t size) {
    return composition_of((Picture){.data = list, .size = size, .is_still = true});
}

static void count_one_more_same(json_t *array) {
    json_t *last = json_array_get(array, json_array_size(array) - 1);
    if (json_is_integer(last))
        json_integer_set(last, json_integer_value(last) + 1);
    else
        json_array_append_new(array, json_integer(1));
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static json_t *layers_to_json(const Composition *now, const Composition *before) {
    json_t *layers = json_array();
    for (size_t i = 1; i < now->layer_count; i++) {
        const PlacedLayer *layer = &now->layers[i];
        size_t motion_size = layer->committed.motion_size;
        if (i < before->layer_count &&
            same_bytes(&layer->committed, &before->layers[i].committed, sizeof(DisplayLayer)) &&
            same_bytes(layer->motion, before->layers[i].motion, motion_size)) {
            count_one_more_same(layers);
            continue;
        }
        json_t *json = json_put_fields(json_object(), layer_fields, &layer->committed);
        if (motion_size)
            json_object_set_new(json, "motion", motion_to_json(layer->motion, motion_size));
        json_array_append_new(layers, json);
    }
    return layers;
}

static json_t *items_to_json(const Composition *now, const Composition *before) {
    json_t *items = json_array();
    bool has_old = true;
    for (PlacedItem placed = {0}, old = {0}; composition_next(now, &placed);) {
        has_old = has_old && composition_next(before, &old);
        if (has_old && same_bytes(&placed.item, &old.item, sizeof(DisplayItem)) &&
            same_bytes(placed.text, old.text, placed.item.text_size)) {
            count_one_more_same(items);
            continue;
        }
        json_t *json = json_put_fields(json_object(), item_fields, &placed.item);
        DisplayDetails details;
        if (display_item_details(&placed.item, placed.text, &details))
            details_to_json(json, placed.item.type, &details);
        else if (*placed.text)
            json_object_set_new(json, "text", json_text(placed.text));
        json_array_append_new(items, json);
    }
    return items;
}

json_t *picture_to_json(const void *list, size_t size, const GByteArray *previous) {
    g_auto(Composition) now = as_committed(list, size);
    g_auto(Composition) before = as_committed(previous->data, previous->len);
    json_t *json = json_put_fields(json_object(), header_fields, &now.header);
    if (now.layer_count > 1)
        json_object_set_new(json, "layers", layers_to_json(&now, &before));
    json_object_set_new(json, "items", items_to_json(&now, &before));
    return json;
}

/* These return the key of a value that is wrong, or NULL. */
typedef struct {
    GByteArray *list;
    DisplayReader before;
    LayerNumber layers;
} Loader;

static const char *add_layer(Loader *loader, const DisplayLayer *layer, const void *motion) {
    LayerNumber earlier = loader->layers++;
    display_list_add_layer(loader->list, layer, motion);
    if (layer->parent > earlier)
        return "parent";
    if (layer->group > earlier)
        return "group";
    return layer->follows > earlier ? "follows" : NULL;
}

static const char *add_layers(Loader *loader, const json_t *json) {
    DisplayLayer layer;
    const void *old_motion = NULL;
    const char *wrong = NULL;
    if (!json_is_object(json)) {
        for (json_int_t left = json_integer_value(json); left > 0 && !wrong; left--)
            wrong = display_list_next_layer(&loader->before, &layer, &old_motion)
                        ? add_layer(loader, &layer, old_motion)
                        : "layers";
        return json_is_integer(json) ? wrong : "layers";
    }
    display_list_next_layer(&loader->before, &layer, &old_motion);
    layer = (DisplayLayer){0};
    wrong = json_get_fields(json, layer_fields, &layer);
    g_autoptr(GByteArray) motion = g_byte_array_new();
    if (!wrong && json_object_get(json, "motion"))
        wrong = motion_from_json(json_object_get(json, "motion"), motion);
    layer.motion_size = motion->len;
    return wrong ? wrong : add_layer(loader, &layer, motion->data);
}

static const char *add_item(Loader *loader, const DisplayItem *item, const void *text) {
    display_list_add(loader->list, item, text);
    if (item->layer > loader->layers)
        return "layer";
    return item->group > loader->layers ? "group" : NULL;
}

static const char *add_items(Loader *loader, const json_t *json) {
    DisplayItem item;
    const char *text = NULL, *wrong = NULL;
    if (json_is_integer(json)) {
        for (json_int_t left = json_integer_value(json); left > 0 && !wrong; left--)
            wrong = display_list_next(&loader->before, &item, &text) ? add_item(loader, &item, text)
                                                                     : "items";
        return wrong;
    }
    display_list_next(&loader->before, &item, &text);
    item = (DisplayItem){0};
    wrong = json_get_fields(json, item_fields, &item);
    if (wrong)
        return wrong;
    if (item_has_details(&item)) {
        DisplayDetails details;
        wrong = details_from_json(json, &item, &details);
        return wrong ? wrong : add_item(loader, &item, &details);
    }
    const json_t *string = json_object_get(json, "text");
    item.text_size = (uint32_t)json_string_length(string);
    return add_item(loader, &item, json_string_value(string));
}

const char *picture_from_json(const json_t *json, GByteArray *list, const GByteArray *previous) {
    Loader loader = {.list = list};
    DisplayHeader header = {0}, old_header;
    display_list_open(&loader.before, previous->data, previous->len, &old_header);
    const json_t *items = json_object_get(json, "items"), *layers = json_object_get(json, "layers");
    const char *wrong =
        json_is_array(items) ? json_get_fields(json, header_fields, &header) : "items";
    if (layers && !json_is_array(layers))
        wrong = "layers";
    display_list_begin(list, &header);
    for (size_t i = 0; !wrong && i < json_array_size(layers); i++)
        wrong = add_layers(&loader, json_array_get(layers, i));
    for (size_t i = 0; !wrong && i < json_array_size(items); i++)
        wrong = add_items(&loader, json_array_get(items, i));
    return wrong;
}
