#include "engine/render/css/quantity.h"

#include "engine/render/css/spelling.h"

#include <math.h>

enum { MAX_AMOUNT = 1 << 25, MAX_DEGREES = 360 * 1000 };

/* For a value that is only being checked. */
static const Units any_units = {1, 1, 1, 1};

static bool apply_unit(const CssToken *token, const Units *units, Quantity *quantity) {
    const struct {
        const char *name;
        QuantityType type;
        double factor;
    } table[] = {
        {"px", QUANTITY_LENGTH, 1},
        {"em", QUANTITY_LENGTH, units->em},
        {"rem", QUANTITY_LENGTH, units->rem},
        {"deg", QUANTITY_ANGLE, 1},
        {"s", QUANTITY_TIME, 1000},
        {"ms", QUANTITY_TIME, 1},
        {"vw", QUANTITY_LENGTH, units->vw},
        {"vh", QUANTITY_LENGTH, units->vh},
        {"dvw", QUANTITY_LENGTH, units->vw},
        {"dvh", QUANTITY_LENGTH, units->vh},
        {"svw", QUANTITY_LENGTH, units->vw},
        {"lvw", QUANTITY_LENGTH, units->vw},
        {"lvh", QUANTITY_LENGTH, units->vh},
        {"svh", QUANTITY_LENGTH, units->vh},
        {"vmin", QUANTITY_LENGTH, MIN(units->vw, units->vh)},
        {"vmax", QUANTITY_LENGTH, MAX(units->vw, units->vh)},
        /* DEVIATION: `ch` and `ex` are fixed parts of the font size, close to those of our fonts.
         */
        {"ch", QUANTITY_LENGTH, units->em * 0.61},
        {"ex", QUANTITY_LENGTH, units->em * 0.55},
        {"pt", QUANTITY_LENGTH, 96 / 72.0},
        {"pc", QUANTITY_LENGTH, 16},
        {"in", QUANTITY_LENGTH, 96},
        {"cm", QUANTITY_LENGTH, 96 / 2.54},
        {"mm", QUANTITY_LENGTH, 96 / 25.4},
        {"rad", QUANTITY_ANGLE, 180 / G_PI},
        {"grad", QUANTITY_ANGLE, 0.9},
        {"turn", QUANTITY_ANGLE, 360},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (css_is_named(token, table[i].name)) {
            *quantity =
                (Quantity){.type = table[i].type, .amount = token->number * table[i].factor};
            return true;
        }
    }
    return false;
}

static bool is_bounded(const Quantity *quantity) {
    return quantity->least < quantity->most;
}

/* Makes `best` the greater of the two, or the lesser. Only one may have a percentage. */
static bool keep_extreme(Quantity *best, Quantity other, bool greater) {
    if (other.type != best->type || (other.has_percent && best->has_percent))
        return false;
    double limit = other.has_percent ? best->amount : other.amount;
    if (other.has_percent)
        *best = other;
    if (!best->has_percent) {
        best->amount = greater ? fmax(best->amount, limit) : fmin(best->amount, limit);
        return true;
    }
    double least = is_bounded(best) ? best->least : -INFINITY;
    double most = is_bounded(best) ? best->most : INFINITY;
    best->least = greater ? fmax(least, limit) : least;
    best->most = greater ? most : fmin(most, limit);
    if (!is_bounded(best))
        *best = (Quantity){.type = QUANTITY_LENGTH, .amount = limit};
    return true;
}

static void scale(Quantity *quantity, double factor) {
    double least = quantity->least * factor, most = quantity->most * factor;
    quantity->amount *= factor;
    quantity->percent *= quantity->has_percent ? factor : 0;
    quantity->least = factor < 0 ? most : least;
    quantity->most = factor < 0 ? least : most;
}

static bool add(Quantity *sum, Quantity term) {
    if (is_bounded(&term)) {
        Quantity other = *sum;
        *sum = term;
        term = other;
    }
    if (term.type != sum->type || (is_bounded(sum) && term.has_percent))
        return false;
    sum->amount += term.amount;
    sum->percent += term.percent;
    sum->has_percent |= term.has_percent;
    if (is_bounded(sum)) {
        sum->least += term.amount;
        sum->most += term.amount;
    }
    return true;
}

// NOLINTBEGIN(misc-no-recursion): the tokenizer bounds the depth
static bool read_sum(CssSpan span, const Units *units, Quantity *sum);

static bool read_extremes(CssSpan list, const Units *units, bool greater, Quantity *best) {
    bool ok = read_sum(css_take_until(&list, ','), units, best);
    for (Quantity next; ok && css_take_delim(&list, ',');)
        ok =
            read_sum(css_take_until(&list, ','), units, &next) && keep_extreme(best, next, greater);
    return ok;
}

static bool read_function(const CssToken *call, const Units *units, Quantity *result) {
    CssSpan inside = css_inside(call);
    if (css_is_named(call, "calc"))
        return read_sum(inside, units, result);
    if (css_is_named(call, "min") || css_is_named(call, "max"))
        return read_extremes(inside, units, css_is_named(call, "max"), result);
    Quantity least;
    return css_is_named(call, "clamp") && css_item_count(inside) == 3 &&
           read_sum(css_take_until(&inside, ','), units, &least) && css_take_delim(&inside, ',') &&
           read_extremes(inside, units, false, result) && keep_extreme(result, least, true);
}

static bool read_value(const CssToken *token, const Units *units, Quantity *quantity) {
    *quantity = (Quantity){.amount = token->number};
    if (token->type == CSS_PERCENTAGE)
        *quantity =
            (Quantity){.type = QUANTITY_LENGTH, .percent = token->number, .has_percent = true};
    else if (token->type == CSS_DIMENSION)
        return apply_unit(token, units, quantity);
    else if (token->type != CSS_NUMBER)
        return token->type == CSS_FUNCTION && read_function(token, units, quantity);
    return true;
}

static bool take_operand(CssSpan *span, const Units *units, Quantity *quantity) {
    CssSpan inside;
    if (css_take_block(span, '(', &inside))
        return read_sum(inside, units, quantity);
    *quantity = (Quantity){.amount = G_PI};
    return css_take_word(span, "pi") || read_value(css_peek(css_next(span)), units, quantity);
}

static bool take_product(CssSpan *span, const Units *units, Quantity *product) {
    if (!take_operand(span, units, product))
        return false;
    for (bool divide; (divide = css_take_delim(span, '/')) || css_take_delim(span, '*');) {
        Quantity factor;
        if (!take_operand(span, units, &factor))
            return false;
        if (!divide && product->type == QUANTITY_NUMBER) {
            Quantity number = *product;
            *product = factor;
            factor = number;
        }
        if (factor.type != QUANTITY_NUMBER)
            return false;
        scale(product, divide ? 1 / factor.amount : factor.amount);
    }
    return true;
}

static bool read_sum(CssSpan span, const Units *units, Quantity *sum) {
    if (!take_product(&span, units, sum))
        return false;
    while (css_peek(span)->is_spaced) {
        Quantity term;
        bool minus = css_take_delim(&span, '-');
        if ((!minus && !css_take_delim(&span, '+')) || !css_peek(span)->is_spaced ||
            !take_product(&span, units, &term))
            return false;
        scale(&term, minus ? -1 : 1);
        if (!add(sum, term))
            return false;
    }
    return css_done(span);
}
// NOLINTEND(misc-no-recursion)

static double limited(double number) {
    return isnan(number) ? 0 : CLAMP(number, -MAX_AMOUNT, MAX_AMOUNT);
}

bool css_take_quantity(CssSpan *span, const Units *units, Quantity *quantity) {
    Quantity read;
    if (!read_value(css_peek(*span), units ? units : &any_units, &read))
        return false;
    /* An angle made from Date.now() is too great for a float, and must still turn. */
    if (read.type == QUANTITY_ANGLE)
        read.amount = fmod(read.amount, MAX_DEGREES);
    *quantity = (Quantity){read.type,        limited(read.amount), limited(read.percent),
                           read.has_percent, limited(read.least),  limited(read.most)};
    css_next(span);
    return true;
}

static bool take_typed(CssSpan *span, const Units *units, QuantityType type, Quantity *quantity) {
    const CssToken *token = css_peek(*span);
    bool is_zero = token->type == CSS_NUMBER && token->number == 0 && type != QUANTITY_TIME;
    CssSpan rest = *span;
    Quantity read;
    if (!css_take_quantity(&rest, units, &read) || (read.type != type && !is_zero))
        return false;
    *quantity = read;
    *span = rest;
    return true;
}

static bool take_amount(CssSpan *span, QuantityType type, double *amount) {
    Quantity quantity;
    if (!take_typed(span, NULL, type, &quantity))
        return false;
    *amount = quantity.amount;
    return true;
}

bool css_take_length(CssSpan *span, const Units *units, Quantity *length) {
    return take_typed(span, units, QUANTITY_LENGTH, length);
}

bool css_take_degrees(CssSpan *span, double *degrees) {
    return take_amount(span, QUANTITY_ANGLE, degrees);
}

bool css_take_milliseconds(CssSpan *span, double *milliseconds) {
    return take_amount(span, QUANTITY_TIME, milliseconds);
}

bool css_take_number(CssSpan *span, double *number) {
    return take_amount(span, QUANTITY_NUMBER, number);
}

bool css_take_fraction(CssSpan *span, double whole, double *number) {
    if (css_take_number(span, number))
        return true;
    CssSpan rest = *span;
    Quantity share;
    if (!css_take_length(&rest, NULL, &share) || !share.has_percent || share.amount != 0)
        return false;
    *number = share.percent * whole / 100;
    *span = rest;
    return true;
}

static bool spell_in_pixels(GString *out, const CssToken *token, const void *units) {
    Quantity length;
    if (token->type != CSS_DIMENSION || css_is_named(token, "px") ||
        !apply_unit(token, units, &length) || length.type != QUANTITY_LENGTH)
        return false;
    if (out)
        quantity_append(out, limited(length.amount), "px");
    return true;
}

CssTokens *css_in_pixels(const CssTokens *value, const Units *units) {
    for (uint32_t i = 0; i < value->count; i++) {
        if (!spell_in_pixels(NULL, &value->tokens[i], units))
            continue;
        g_autoptr(GString) text = g_string_new(NULL);
        css_append_tidy(text, css_span(value), spell_in_pixels, units);
        return css_tokenize(text->str, -1);
    }
    return css_tokens_ref(value);
}

void quantity_append(GString *out, double number, const char *unit) {
    css_append_number(out, fabs(number) < 1e-6 ? 0 : number);
    g_string_append(out, unit);
}

void quantity_append_length(GString *out, Quantity length) {
    bool is_sum = length.has_percent && length.amount != 0;
    bool has_least = is_bounded(&length) && length.least > -MAX_AMOUNT;
    bool has_most = is_bounded(&length) && length.most < MAX_AMOUNT;
    if (has_least)
        quantity_append(g_string_append(out, has_most ? "clamp(" : "max("), length.least, "px, ");
    else if (has_most || is_sum)
        g_string_append(out, has_most ? "min(" : "calc(");
    if (is_sum)
        quantity_append(out, length.percent, length.amount < 0 ? "% - " : "% + ");
    if (length.has_percent && !is_sum)
        quantity_append(out, length.percent, "%");
    else
        quantity_append(out, is_sum ? fabs(length.amount) : length.amount, "px");
    if (has_most)
        quantity_append(g_string_append(out, ", "), length.most, "px");
    if (has_least || has_most || is_sum)
        g_string_append_c(out, ')');
}

void css_spread_positions(float *positions, size_t count, size_t stride) {
    size_t known = 0;
    if (isnan(positions[0]))
        positions[0] = 0;
    for (size_t i = 1; i < count; i++) {
        float from = positions[known * stride], *to = &positions[i * stride];
        if (isnan(*to) && i + 1 < count)
            continue;
        *to = fmaxf(isnan(*to) ? 1 : *to, from);
        for (size_t j = known + 1; j < i; j++)
            positions[j * stride] = from + (*to - from) * (float)(j - known) / (float)(i - known);
        known = i;
    }
}
