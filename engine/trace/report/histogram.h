/* Percentiles of any number of durations, in constant space. They are at most 2% too high. */
#pragma once

#include "engine/base/nanos.h"

enum { HISTOGRAM_BUCKETS = 1024 };

typedef struct {
    int64_t counts[HISTOGRAM_BUCKETS];
    Nanos longest[HISTOGRAM_BUCKETS];
} Histogram;

void histogram_add(Histogram *histogram, Nanos duration, int64_t times);
/* One of the durations, which this share of them do not exceed. 0 if there are none. */
Nanos histogram_percentile(const Histogram *histogram, double share);
