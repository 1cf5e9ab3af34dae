/* How much each tray has to hold in a run, so that it can keep one size from step to step. */
#pragma once

#include "app/scene/trays.h"

/* The most that one step has of each. Lengths are in characters. */
typedef struct {
    size_t entries;
    size_t label;     /* the length of an entry's name */
    size_t variables; /* that its calls show */
    size_t widest;    /* the length of one of those, with its value */
    size_t lines;     /* that those take, side by side in a tray of DEMAND_COLUMNS */
} TrayDemand;

enum { DEMAND_COLUMNS = 32 };

/* Zero is a run with no steps. A long run is only sampled, so a step may have more. */
typedef struct {
    TrayDemand trays[TRAY_COUNT];
    uint8_t met[JOB_KIND_COUNT]; /* a bit for each way in which such a job has turned up */
    size_t next_sample;
} Demand;

/* Call it for each step, in order. */
void demand_read_step(Demand *demand, const Steps *steps, Trace *trace, size_t index);
