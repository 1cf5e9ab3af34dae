/* The values that a Style keeps as tokens: which are valid, and how they read back. */
#include "engine/render/css/background.h"
#include "engine/render/css/color.h"
#include "engine/render/css/grid_values.h"
#include "engine/render/css/longhand.h"
#include "engine/render/css/motion_values.h"
#include "engine/render/css/shadow.h"

/* Enough for a night sky made of shadows. */
enum { MAX_ITEMS = 2000 };

static bool take_image(CssSpan *span) {
    DisplayGradient gradient;
    return css_take_word(span, "none") || css_take_url(span) ||
           css_read_gradient(css_next(span), (Size){1, 1}, 0, &gradient);
}

static bool take_shadow(CssSpan *span, bool of_box) {
    CssShadow shadow;
    return css_read_shadow(css_take_until(span, ','), 0, &shadow) &&
           (of_box || (!shadow.shape.is_inset && shadow.shape.spread == 0));
}

bool property_take_item(Property property, CssSpan *span) {
    static const char *const attachments[] = {"scroll", "fixed", "local", NULL};
    double number;
    switch (longhands[property].syntax) {
    case NAME:
        return css_take(span, CSS_IDENT) ||
               (property == PROP_ANIMATION_NAME && css_take(span, CSS_STRING));
    case SHADOW:
        return take_shadow(span, property == PROP_BOX_SHADOW);
    case IMAGE:
        return take_image(span);
    case POSITION:
        return css_take_position(span, (Quantity[2]){0});
    case SIZE:
        return css_take_background_size(span, &(BackgroundSize){0});
    case REPEAT:
        return css_take_background_repeat(span, (bool[2]){0});
    case ATTACHMENT:
        return css_take_one_of(span, attachments) >= 0;
    case AREA:
        return css_take_background_area(span, &(BackgroundArea){0});
    case TIME:
        return css_take_milliseconds(span, &number) &&
               (number >= 0 || longhands[property].flags & NEGATIVE);
    case EASING:
        return css_take_easing(span, &(Easing){0});
    case ITERATIONS:
        return css_take_iterations(span, &number);
    case DIRECTION:
        return css_take_play_direction(span, &(PlayDirection){0});
    case FILL:
        return css_take_fill_mode(span, &(FillMode){0});
    case PLAY_STATE:
        return css_take_play_state(span, &(bool){0});
    default:
        return false;
    }
}

static bool is_content(CssSpan span) {
    if (css_is_word(span, "normal") || css_is_word(span, "none"))
        return true;
    CssSpan shown = css_take_until(&span, '/'), name;
    do {
        if (!css_take(&shown, CSS_STRING) && !css_take_word(&shown, "open-quote") &&
            !css_take_word(&shown, "close-quote") &&
            !(css_take_function(&shown, "attr", &name) && css_take(&name, CSS_IDENT)))
            return false;
    } while (!css_done(shown));
    return true;
}

bool list_value_is_valid(Property property, CssSpan span) {
    g_auto(TrackList) tracks = {0};
    g_autoptr(GHashTable) areas = NULL;
    switch (longhands[property].syntax) {
    case CONTENT:
        return is_content(span);
    case TRACKS:
        return grid_read_tracks(span, &tracks) &&
               (property < PROP_GRID_AUTO_COLUMNS || (tracks.sizes->len && !tracks.repeat_count));
    case GRID_LINE:
        return grid_read_line(span, &(GridLine){0});
    case AREAS:
        areas = grid_read_areas(span, (unsigned[2]){0});
        return areas != NULL;
    case FLOW:
        return grid_read_flow(span, &(GridFlow){0});
    default:
        break;
    }
    if (longhands[property].syntax == SHADOW && css_is_word(span, "none"))
        return true;
    for (unsigned count = 0; count < MAX_ITEMS && property_take_item(property, &span); count++)
        if (!css_take_delim(&span, ','))
            return css_done(span);
    return false;
}

static bool spell_computed(GString *out, const CssToken *token, const void *current) {
    CssSpan span = {token, token + token->size};
    Color color;
    Quantity quantity;
    const char *url = css_take_url(&span);
    if (url || token->type == CSS_STRING)
        g_string_append_printf(out, url ? "url(\"%s\")" : "\"%s\"", url ? url : token->text);
    else if (current && css_take_color(&span, *(const Color *)current, &color))
        color_append(out, color);
    else if (!css_take_quantity(&span, NULL, &quantity))
        return false;
    else if (quantity.type == QUANTITY_LENGTH)
        quantity_append_length(out, quantity);
    else if (quantity.type == QUANTITY_TIME)
        quantity_append(out, quantity.amount / 1000, "s");
    else
        quantity_append(out, quantity.amount, quantity.type == QUANTITY_ANGLE ? "deg" : "");
    return true;
}

void list_value_append(GString *out, const Style *style, Property property) {
    Syntax syntax = longhands[property].syntax;
    Color current = style_color(style, PROP_COLOR);
    for (CssSpan list = style_list(style, (int)property); !css_done(list);) {
        CssSpan item = css_take_until(&list, ',');
        CssShadow shadow;
        Quantity position[2];
        if (syntax == SHADOW && css_read_shadow(item, current, &shadow)) {
            css_append_shadow(out, &shadow, property == PROP_BOX_SHADOW);
        } else if (syntax == POSITION && css_take_position(&item, position)) {
            quantity_append_length(out, position[0]);
            quantity_append_length(g_string_append_c(out, ' '), position[1]);
        } else {
            css_append_tidy(out, item, spell_computed, syntax == IMAGE ? &current : NULL);
        }
        g_string_append(out, css_take_delim(&list, ',') ? ", " : "");
    }
}
