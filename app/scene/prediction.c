#include "app/scene/prediction.h"

#include <string.h>

bool prediction_can_deal(const Outline *outline) {
    return steps_complete(outline->steps) || outline->line_count == OUTLINE_LINES;
}

const char *prediction_card_text(const Prediction *prediction, const Outline *outline, int card) {
    return outline->lines[prediction->cards[card]].text;
}

static bool lines_are_all_alike(const Outline *outline) {
    for (size_t i = 1; i < outline->line_count; i++)
        if (!g_str_equal(outline->lines[i].text, outline->lines[0].text))
            return false;
    return true;
}

static bool cards_give_it_away(const Prediction *prediction, const Outline *outline) {
    for (int card = 0; card < prediction->count; card++)
        if (!g_str_equal(prediction_card_text(prediction, outline, card),
                         outline->lines[card].text))
            return false;
    return true;
}

bool prediction_deal(Prediction *prediction, const Outline *outline, guint32 seed) {
    *prediction = (Prediction){0};
    if (lines_are_all_alike(outline))
        return false;
    prediction->stage = PREDICTION_GUESSING;
    prediction->count = (uint8_t)outline->line_count;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    do {
        for (uint8_t line = 0; line < prediction->count; line++) {
            int card = g_rand_int_range(random, 0, line + 1);
            prediction->cards[line] = prediction->cards[card];
            prediction->cards[card] = line;
        }
    } while (cards_give_it_away(prediction, outline));
    return true;
}

int prediction_place_of(const Prediction *prediction, int card) {
    for (int place = 0; place < prediction->placed; place++)
        if (prediction->guess[place] == card)
            return place;
    return -1;
}

void prediction_pick(Prediction *prediction, int card) {
    if (prediction->stage != PREDICTION_GUESSING || card < 0 || card >= prediction->count)
        return;
    int place = prediction_place_of(prediction, card);
    if (place < 0) {
        prediction->guess[prediction->placed++] = (uint8_t)card;
        return;
    }
    prediction->placed--;
    memmove(prediction->guess + place, prediction->guess + place + 1,
            (size_t)(prediction->placed - place));
}

bool prediction_is_right_at(const Prediction *prediction, const Outline *outline, int place) {
    return g_str_equal(prediction_card_text(prediction, outline, prediction->guess[place]),
                       outline->lines[place].text);
}

int prediction_first_mistake(const Prediction *prediction, const Outline *outline) {
    for (int place = 0; place < prediction->placed; place++)
        if (!prediction_is_right_at(prediction, outline, place))
            return place;
    return -1;
}

size_t prediction_reveal(Prediction *prediction, const Outline *outline) {
    if (prediction->placed == 0) {
        prediction->stage = PREDICTION_OFF;
        return 0;
    }
    prediction->stage = PREDICTION_REVEALED;
    int mistake = prediction_first_mistake(prediction, outline);
    return outline->lines[mistake < 0 ? prediction->placed - 1 : mistake].step;
}
