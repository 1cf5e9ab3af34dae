/* A learner's guess at the order of a program's console lines. */
#pragma once

#include "app/scene/outline.h"

typedef enum {
    PREDICTION_OFF,
    PREDICTION_WAITING, /* for the run to print its lines; nothing of it is shown meanwhile */
    PREDICTION_GUESSING,
    PREDICTION_REVEALED,
} PredictionStage;

/* A card is a line on offer. Cards are lettered from A, which is 0. */
typedef struct {
    PredictionStage stage;
    uint8_t count, placed;
    uint8_t cards[OUTLINE_LINES]; /* each card's place in Outline.lines */
    uint8_t guess[OUTLINE_LINES]; /* the cards that have been placed, in the learner's order */
} Prediction;

static inline bool prediction_hides_run(const Prediction *prediction) {
    return prediction->stage == PREDICTION_WAITING || prediction->stage == PREDICTION_GUESSING;
}

/* Whether the run will give no more cards. */
bool prediction_can_deal(const Outline *outline);
/* Shuffles the lines, never into their true order, and starts the guessing. Returns false, with the
   prediction off, unless two of them differ. */
bool prediction_deal(Prediction *prediction, const Outline *outline, guint32 seed);

/* Where in the guess a card is, or -1. */
int prediction_place_of(const Prediction *prediction, int card);
/* Puts a card at the end of the guess, or takes it back if it is there already. */
void prediction_pick(Prediction *prediction, int card);

const char *prediction_card_text(const Prediction *prediction, const Outline *outline, int card);
/* Lines that read alike are interchangeable. */
bool prediction_is_right_at(const Prediction *prediction, const Outline *outline, int place);
/* The first place at which the guess is wrong, or -1. It need not be complete. */
int prediction_first_mistake(const Prediction *prediction, const Outline *outline);

/* Ends the guessing. Returns the step that first proves the guess wrong, or else the one that
   prints its last line. With no card placed, the prediction is off and the step is the first. */
size_t prediction_reveal(Prediction *prediction, const Outline *outline);
