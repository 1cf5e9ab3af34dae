#include "app/window/parts.h"

const WindowPart *const window_parts[] = {
    &appearance_part, /* first, since the others need the scene's size */
    &pages_part,      /* before whatever reads the traces */
    &offers_part,
    &composing_part,
    &places_part,
    &pointer_shape_part,
    &shelving_part,
    &choosing_part, /* these two before all that would take the keys from their sheets */
    &saving_lesson_part,
    &dialogs_part,    /* before the page, which gets no keys while it asks a question */
    &requesting_part, /* before the editor, which would take what is pasted into its field */
    &own_code_part,   /* before all that would take the keys that are typed into the editor */
    &inspecting_part, /* before the page, which gets no click on a picture of its past */
    &arranging_part,  /* after the editor, whose caret it keeps in view */
    &page_input_part, /* before the keys become actions */
    &predicting_part, /* before the steps, which wait for the guess */
    &stepping_part,   /* before the lessons, which get the clicker after the last step */
    &trays_part,      /* after the steps, which it follows */
    &recording_part,  /* after all that change the scene, which it keeps */
    &sharing_part,    /* after the recording, whose room in the toolbar it shares */
    &lessons_part,    /* before the focus, since a clicker may send arrows */
    &scrolling_part,  /* likewise, since arrows scroll what has the focus */
    &focus_part,      /* last: it takes whatever is left */
    NULL,
};
