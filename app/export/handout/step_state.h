/* One step as the player draws it. The words, colours and order are the step view's. */
#pragma once

#include "app/export/handout/parts.h"
#include "app/views/panels/panels.h"

/* Adds the sentence, the marks in `file` and the trays. Notes which trays hold something. */
void step_state_put(json_t *state, Ui *ui, const ShownStep *shown, uint32_t file,
                    bool uses_tray[TRAY_COUNT]);

/* tray_state.c */

/* The key of a state under which the tray's rows are. */
const char *tray_key(TrayKind kind);
void tray_state_put(json_t *state, Ui *ui, const ShownStep *step, bool uses_tray[TRAY_COUNT]);
json_t *variable_to_json(const Variable *variable);
