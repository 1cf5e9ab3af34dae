#include "app/window/parts.h"

const WindowPart *const window_parts[] = {
    &appearance_part, /* first, since the others need the scene's size */
    &pages_part,      /* before whatever reads the traces */
    &composing_part,
    &places_part,
    &dialogs_part,    /* before the page, which gets no keys while it asks a question */
    &own_code_part,   /* before all that would take the keys that are typed into the editor */
    &page_input_part, /* before the keys become actions */
    &predicting_part, /* before the steps, which wait for the guess */
    &stepping_part,   /* before the lessons, which get the clicker after the last step */
    &recording_part,  /* after all that change the scene, which it keeps */
    &lessons_part,    /* before the focus, since a clicker may send arrows */
    &scrolling_part,  /* likewise, since arrows scroll what has the focus */
    &focus_part,      /* last: it takes whatever is left */
    NULL,
};
