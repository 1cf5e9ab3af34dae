#include "engine/render/css/quantity.h"

#include <math.h>
#include <string.h>

enum { MAX_NESTING = 32, MAX_AMOUNT = 1 << 25 };

typedef struct {
    const char *at;
    const Units *units;
    int depth;
} Parser;

static bool take(Parser *parser, const char *word) {
    while (g_ascii_isspace(*parser->at))
        parser->at++;
    size_t size = strlen(word);
    if (strncmp(parser->at, word, size) != 0)
        return false;
    parser->at += size;
    return true;
}

static bool apply_unit(const char *name, size_t size, const Units *units, Quantity *quantity) {
    const struct {
        const char *name;
        QuantityType type;
        double factor;
    } table[] = {
        {"", QUANTITY_NUMBER, 1},
        {"px", QUANTITY_LENGTH, 1},
        {"em", QUANTITY_LENGTH, units->em},
        {"rem", QUANTITY_LENGTH, units->rem},
        {"deg", QUANTITY_ANGLE, 1},
        {"vw", QUANTITY_LENGTH, units->vw},
        {"vh", QUANTITY_LENGTH, units->vh},
        {"dvw", QUANTITY_LENGTH, units->vw},
        {"dvh", QUANTITY_LENGTH, units->vh},
        {"svh", QUANTITY_LENGTH, units->vh},
        {"vmin", QUANTITY_LENGTH, MIN(units->vw, units->vh)},
        {"vmax", QUANTITY_LENGTH, MAX(units->vw, units->vh)},
        /* DEVIATION: `ch` and `ex` are fixed parts of the font size, close to those of our fonts.
         */
        {"ch", QUANTITY_LENGTH, units->em * 0.61},
        {"ex", QUANTITY_LENGTH, units->em * 0.55},
        {"pt", QUANTITY_LENGTH, 96 / 72.0},
        {"in", QUANTITY_LENGTH, 96},
        {"cm", QUANTITY_LENGTH, 96 / 2.54},
        {"mm", QUANTITY_LENGTH, 96 / 25.4},
        {"rad", QUANTITY_ANGLE, 180 / G_PI},
        {"grad", QUANTITY_ANGLE, 0.9},
        {"turn", QUANTITY_ANGLE, 360},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (strncmp(table[i].name, name, size) == 0 && table[i].name[size] == '\0') {
            quantity->type = table[i].type;
            quantity->amount *= table[i].factor;
            return true;
        }
    }
    return false;
}

static bool read_literal(Parser *parser, Quantity *quantity) {
    const char *digits = parser->at + (*parser->at == '-' || *parser->at == '+');
    if (!g_ascii_isdigit(digits[*digits == '.']) || digits[1] == 'x')
        return false;
    char *unit;
    double number = g_ascii_strtod(parser->at, &unit);
    if (*unit == '%') {
        *quantity = (Quantity){.type = QUANTITY_LENGTH, .percent = number, .has_percent = true};
        parser->at = unit + 1;
        return true;
    }
    for (parser->at = unit; g_ascii_isalpha(*parser->at);)
        parser->at++;
    *quantity = (Quantity){.amount = number};
    return apply_unit(unit, (size_t)(parser->at - unit), parser->units, quantity);
}

static bool read_sum(Parser *parser, Quantity *sum);

/* Reads one more argument, and keeps it if it is greater (`sign` 1) or less (-1). */
static bool read_extreme(Parser *parser, int sign, Quantity *best) {
    Quantity next;
    if (!read_sum(parser, &next) || next.type != best->type || next.has_percent ||
        best->has_percent)
        return false;
    if (sign * next.amount > sign * best->amount)
        *best = next;
    return true;
}

static bool read_extremes(Parser *parser, int sign, Quantity *best) {
    bool ok = read_sum(parser, best);
    while (ok && take(parser, ","))
        ok = read_extreme(parser, sign, best);
    return ok;
}

static bool read_clamp(Parser *parser, Quantity *result) {
    Quantity least;
    if (!read_sum(parser, &least) || !take(parser, ",") || !read_extremes(parser, -1, result))
        return false;
    result->amount = MAX(result->amount, least.amount);
    return least.type == result->type && !least.has_percent && !result->has_percent;
}

static bool read_operand(Parser *parser, Quantity *quantity) {
    if (parser->depth == MAX_NESTING)
        return false;
    bool ok;
    parser->depth++;
    if (take(parser, "calc(") || (parser->depth > 1 && take(parser, "(")))
        ok = read_sum(parser, quantity) && take(parser, ")");
    else if (take(parser, "min("))
        ok = read_extremes(parser, -1, quantity) && take(parser, ")");
    else if (take(parser, "max("))
        ok = read_extremes(parser, 1, quantity) && take(parser, ")");
    else if (take(parser, "clamp("))
        ok = read_clamp(parser, quantity) && take(parser, ")");
    else
        ok = read_literal(parser, quantity);
    parser->depth--;
    return ok;
}

static bool read_product(Parser *parser, Quantity *product) {
    if (!read_operand(parser, product))
        return false;
    for (bool divide; (divide = take(parser, "/")) || take(parser, "*");) {
        Quantity factor;
        if (!read_operand(parser, &factor))
            return false;
        if (!divide && product->type == QUANTITY_NUMBER) {
            Quantity number = *product;
            *product = factor;
            factor = number;
        }
        if (factor.type != QUANTITY_NUMBER)
            return false;
        double scale = divide ? 1 / factor.amount : factor.amount;
        product->amount *= scale;
        product->percent *= scale;
    }
    return true;
}

static bool read_sum(Parser *parser, Quantity *sum) {
    if (!read_product(parser, sum))
        return false;
    for (bool minus; (minus = take(parser, "-")) || take(parser, "+");) {
        Quantity term;
        if (!read_product(parser, &term) || term.type != sum->type)
            return false;
        sum->amount += minus ? -term.amount : term.amount;
        sum->percent += minus ? -term.percent : term.percent;
        sum->has_percent |= term.has_percent;
    }
    return true;
}

static double bounded(double number) {
    return isnan(number) ? 0 : CLAMP(number, -MAX_AMOUNT, MAX_AMOUNT);
}

bool quantity_parse(const char *text, const Units *units, Quantity *quantity) {
    Parser parser = {text, units, 0};
    if (!read_operand(&parser, quantity) || *parser.at)
        return false;
    quantity->amount = bounded(quantity->amount);
    quantity->percent = bounded(quantity->percent);
    return true;
}

static bool is_a(const Quantity *quantity, QuantityType type) {
    return quantity->type == type || (quantity->type == QUANTITY_NUMBER && quantity->amount == 0);
}

bool quantity_parse_length(const char *text, const Units *units, Quantity *length) {
    return quantity_parse(text, units, length) && is_a(length, QUANTITY_LENGTH);
}

bool quantity_parse_degrees(const char *text, double *degrees) {
    /* Not through `bounded`: an angle made from Date.now() is huge, and must still turn. */
    Quantity angle;
    Parser parser = {text, &(Units){0}, 0};
    if (!read_operand(&parser, &angle) || *parser.at || !is_a(&angle, QUANTITY_ANGLE))
        return false;
    *degrees = bounded(fmod(angle.amount, 360));
    return true;
}

bool quantity_parse_fraction(const char *text, double whole, double *number) {
    Quantity quantity;
    if (!quantity_parse(text, &(Units){0}, &quantity))
        return false;
    *number = quantity.amount + quantity.percent * whole / 100;
    return quantity.type == QUANTITY_NUMBER || (quantity.has_percent && quantity.amount == 0);
}

void quantity_append(GString *out, double number, const char *unit) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(
        out, g_ascii_formatd(digits, sizeof digits, "%.6g", fabs(number) < 1e-6 ? 0 : number));
    g_string_append(out, unit);
}
