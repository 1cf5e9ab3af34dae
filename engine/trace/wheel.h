/* The wheel, from the app's side. It scrolls the last commit at once and tells the page later,
   unless a listener could cancel it. Its RECORD_SCROLLs count until a commit includes them. */
#pragma once

#include "engine/record/input.h"
#include "engine/trace/moment.h"

/* Decides what becomes of a turn of the wheel at that moment, and fills in `event->wheel` for the
   page. Turns are numbered from 1. Returns false if there is nothing to record. */
bool wheel_route(const Moment *moment, uint32_t turn, InputEvent *event, Record *record);
