/* Draws a Scene. The window and the video make the same call:
       scene_draw(ui, &scene);
       renderer_draw(renderer, ui->out); */
#pragma once

#include "app/views/panels/ui.h"

/* Replaces the ui's draw list and its hits. */
void scene_draw(Ui *ui, const Scene *scene);
/* The viewport, in CSS pixels, that a page needs in this scene. It does not read the traces. */
Size scene_page_viewport(const Scene *scene);
/* Where text is typed in the picture that `ui` has drawn of this scene: at the caret, if any. */
Rect composing_anchor(const Ui *ui, const Scene *scene);
/* How many lines the longest of these Captions takes. */
int scene_caption_lines(const Scene *scene, const GArray *captions);
