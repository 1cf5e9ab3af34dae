/* Finds things in the app's pictures by what they do, so that a test outlives a change of layout:
       desktop_click(on_screen(control(ACTION_WAIT)));
       footage_difference(video, 0, video, 1, in_video(landmark(LANDMARK_SENTENCE, 0))); */
#pragma once

#include "app/export/places.h"
#include "app/tests/region.h"

/* Names of things, which last. PLACE_OF_PICTURE is another. */
#define control(...) control_name((Action){.kind = __VA_ARGS__})
const char *control_name(Action action);
const char *landmark(LandmarkKind kind, int index);
/* Something in a page that can be clicked. */
const char *element(int pane, const char *selector);

/* In the window's latest picture. This may be one behind the screen's pixels. */
bool is_on_screen(const char *name);
/* Waits until it is. */
Region on_screen(const char *name);
/* In the last frame that `record` or a take has drawn. Fails the test if it is not there. */
Region in_video(const char *name);

/* An entry for ProgramSetup.environment. It also forgets the pictures of earlier programs. */
const char *places_environment(void);
