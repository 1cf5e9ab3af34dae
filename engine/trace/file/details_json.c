#include "engine/trace/file/details_json.h"

#include <string.h>

static const char *const shapes[] = {
    [GRADIENT_LINEAR] = "linear", [GRADIENT_RADIAL] = "radial", [GRADIENT_CONIC] = "conic"};

static const JsonField tile_fields[] = {
    {"tile", FIELD_FLOATS, MEMBER(DisplayTile, rect)},
    {"repeats_x", FIELD_NUMBER, MEMBER(DisplayTile, repeats_x)},
    {"repeats_y", FIELD_NUMBER, MEMBER(DisplayTile, repeats_y)},
    {0},
};

static const JsonField bitmap_fields[] = {
    {"bitmap", FIELD_NUMBER, MEMBER(DisplayBitmap, id)},
    {"pixelated", FIELD_NUMBER, MEMBER(DisplayBitmap, is_pixelated)},
    {0},
};

static const JsonField gradient_fields[] = {
    {"shape", FIELD_NAME, MEMBER(DisplayGradient, shape), NAMED_BY(shapes)},
    {"to_offset", FIELD_FLOATS, MEMBER(DisplayGradient, to_offset)},
    {"repeats", FIELD_NUMBER, MEMBER(DisplayGradient, repeats)},
    {0},
};

static const JsonField stop_fields[] = {
    {"offset", FIELD_FLOATS, MEMBER(GradientStop, offset)},
    {"color", FIELD_COLOR, MEMBER(GradientStop, color)},
    {0},
};

static const JsonField shadow_fields[] = {
    {"offset", FIELD_FLOATS, MEMBER(DisplayShadow, offset)},
    {"blur", FIELD_FLOATS, MEMBER(DisplayShadow, blur)},
    {"spread", FIELD_FLOATS, MEMBER(DisplayShadow, spread)},
    {"inset", FIELD_NUMBER, MEMBER(DisplayShadow, is_inset)},
    {0},
};

void details_to_json(json_t *object, DisplayItemType type, const DisplayDetails *details) {
    if (type == DISPLAY_SHADOW) {
        json_put_fields(object, shadow_fields, &details->shadow);
    } else if (type == DISPLAY_BITMAP) {
        json_put_fields(object, tile_fields, &details->bitmap.tile);
        json_put_fields(object, bitmap_fields, &details->bitmap);
    } else {
        const DisplayGradient *gradient = &details->gradient;
        json_put_fields(object, tile_fields, &gradient->tile);
        json_put_fields(object, gradient_fields, gradient);
        json_t *stops = json_array();
        for (size_t i = 0; i < gradient->stop_count; i++)
            json_array_append_new(stops,
                                  json_put_fields(json_object(), stop_fields, &gradient->stops[i]));
        json_object_set_new(object, "stops", stops);
    }
}

static const char *gradient_from_json(const json_t *object, DisplayGradient *gradient) {
    const json_t *stops = json_object_get(object, "stops");
    size_t count = json_array_size(stops);
    if (count < 1 || count > GRADIENT_MAX_STOPS)
        return "stops";
    gradient->stop_count = (uint16_t)count;
    const char *wrong = json_get_fields(object, tile_fields, &gradient->tile);
    for (size_t i = 0; !wrong && i < count; i++)
        wrong = json_get_fields(json_array_get(stops, i), stop_fields, &gradient->stops[i]);
    return wrong ? wrong : json_get_fields(object, gradient_fields, gradient);
}

const char *details_from_json(const json_t *object, DisplayItem *item, DisplayDetails *details) {
    memset(details, 0, sizeof *details);
    if (item->type == DISPLAY_SHADOW) {
        item->text_size = sizeof details->shadow;
        return json_get_fields(object, shadow_fields, &details->shadow);
    }
    if (item->type == DISPLAY_BITMAP) {
        item->text_size = sizeof details->bitmap;
        const char *wrong = json_get_fields(object, tile_fields, &details->bitmap.tile);
        return wrong ? wrong : json_get_fields(object, bitmap_fields, &details->bitmap);
    }
    const char *wrong = gradient_from_json(object, &details->gradient);
    item->text_size = gradient_size(&details->gradient);
    return wrong;
}
