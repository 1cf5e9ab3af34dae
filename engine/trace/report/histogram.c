#include "engine/trace/report/histogram.h"

#include <glib.h>
#include <math.h>

#define BUCKET_RATIO 1.02

void histogram_add(Histogram *histogram, Nanos duration, int64_t times) {
    double bucket = log1p((double)duration / MICROSECOND) / log(BUCKET_RATIO);
    size_t place = (size_t)MIN(bucket, HISTOGRAM_BUCKETS - 1);
    histogram->counts[place] += times;
    histogram->longest[place] = MAX(histogram->longest[place], duration);
}

Nanos histogram_percentile(const Histogram *histogram, double share) {
    int64_t total = 0;
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++)
        total += histogram->counts[i];
    double left = ceil((double)total * share);
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++)
        if ((left -= (double)histogram->counts[i]) <= 0)
            return histogram->longest[i];
    return 0;
}
