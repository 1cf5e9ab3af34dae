#pragma once

#include "engine/host/run.h"

/* From any thread. A worker hears of a vsync directly, and so also while its parent is frozen. */
void workers_offer_frame(const Run *run, Nanos vsync, double hz);
