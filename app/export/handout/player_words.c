#include "app/export/handout/player_words.h"

#include "app/views/panels/glossary.h"
#include "engine/base/language.h"

json_t *player_words(void) {
    const char *const words[][2] = {
        {"lessons", C_("export", "All lessons")},
        {"views", C_("export", "Views")},
        {"predict", C_("export", "Predict")},
        {"live", C_("export", "Real speed")},
        {"steps", C_("export", "Steps")},
        {"notes", C_("export", "Notes")},
        {"lookFor", C_("export", "Look for this.")},
        {"variant", C_("export", "Variant")},
        {"code", C_("export", "Code")},
        {"linesLeftOut", C_("export", "Some lines are left out here.")},
        {"console", C_("export", "Console")},
        {"page", C_("export", "The page")},
        {"pageShows", C_("export", "The page shows: %s")},
        {"lastFrame", C_("export", "The last frame that was painted.")},
        {"unborn", C_("export", "Nothing has been painted yet.")},
        {"noPicture", C_("export", "This picture is left out.")},
        {"frozen", C_("export", "The page paints nothing until its loop turns again.")},
        {"timeline", C_("export", "Timeline")},
        {"previous", C_("export", "Previous step")},
        {"next", C_("export", "Next step")},
        {"play", C_("export", "Play")},
        {"pause", C_("export", "Pause")},
        {"again", C_("export", "Play again")},
        {"speed", C_("export", "Speed")},
        {"stepOf", C_("export", "Step %s of %s")},
        {"onLine", C_("export", "Line %s.")},
        /* Translators: how far a run has been played, in seconds. */
        {"seconds", C_("export", "%s of %s s")},
        {"goTo", C_("export", "Go to step %s")},
        {"empty", C_("export", "empty")},
        {"returns", C_("export", "returns")},
        {"notSet", C_("export", "not set yet")},
        {"captured", C_("export", "captured")},
        {"pending", C_("export", "pending")},
        {"fulfilled", C_("export", "fulfilled")},
        {"rejected", C_("export", "rejected")},
        {"unhandled", C_("export", "no handler")},
        {"follows", C_("export", "follows %s")},
        {"followsOther", C_("export", "follows another promise")},
        {"question", C_("export", "In what order does it print these?")},
        {"questionOfSome", C_("export", "In what order do its first lines print?")},
        {"howToGuess", C_("export", "Choose the lines in turn, or type their letters.")},
        {"emptyLine", C_("export", "(an empty line)")},
        {"placed", C_("export", "%s of %s placed")},
        {"undo", C_("export", "Undo")},
        {"reveal", C_("export", "Reveal")},
        {"justStep", C_("export", "Just step through")},
        {"right", C_("export", "Right. That is the order.")},
        {"rightSoFar", C_("export", "Right so far: you placed %s of %s.")},
        {"wrong", C_("export", "Not quite. Number %s is “%s”, not “%s”.")},
        {"guess", C_("export", "Your guess")},
    };
    json_t *json = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        json_object_set_new(json, words[i][0], json_text(words[i][1]));
    return json;
}

json_t *player_terms(void) {
    json_t *terms = json_pack("[n]");
    for (Term term = TERM_NONE + 1; term < TERM_COUNT; term++)
        json_array_append_new(terms, json_pack("[oo]", json_text(_(glossary_term(term)->name)),
                                               json_text(_(glossary_term(term)->meaning))));
    return terms;
}
