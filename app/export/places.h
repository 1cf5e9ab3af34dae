/* Says where things are in a picture, so that tests need know no layout. If LOOPSCOPE_PLACES names
   a folder, the files "window" and "video" there describe the latest picture of each. They have a
   line for each thing: X Y WIDTH HEIGHT in pixels, and then one of the names below. */
#pragma once

#include "app/views/panels/ui.h"

#define PLACES_VARIABLE "LOOPSCOPE_PLACES"

#define PLACE_OF_PICTURE "picture"
#define PLACE_OF_ACTION "action %d %d %d"  /* kind, index and pane */
#define PLACE_OF_LANDMARK "landmark %d %d" /* kind and index */
#define PLACE_OF_ELEMENT "element %d %s"   /* pane and selector */

/* `ui` has just drawn the scene, in a picture whose corner is at `origin`. */
void places_publish(const char *file_name, const Ui *ui, const Scene *scene, Point origin);
