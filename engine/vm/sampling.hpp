// What a thread knows about the sample that it is asked for.
#pragma once

#include "engine/base/nanos.h"

#include <array>
#include <atomic>
#include <map>

// SpiderMonkey answers an interrupt at a loop's head or a function's start. We answer it around
// calls too, so that a call's time is found on the line that made it.
enum class Occasion { Interrupt, CallBegins, CallEnds };

struct SampledPlace {
    unsigned line, column;
    bool isRough;
    size_t samples = 0; // how many more at the same position it holds for
};

struct Sampling {
    std::atomic<int32_t> beatsWaiting{0}; // js/slow_calls.js reads it too
    std::atomic<bool> isUrgent{false};
    // Of the sample that is being taken. An urgent one has broken into whatever made it late.
    bool isLate = false, wasUrgent = false;
    Occasion occasion = Occasion::Interrupt;
    Nanos sampledAt = 0; // on the CPU clock

    const void *domContext = nullptr;
    bool followsDomCall = false;

    unsigned openCollections = 0; // a major one holds minor ones
    Nanos collectingSince = 0, collected = 0;

    // By file, line and column, and the second by the instruction's offset too.
    std::map<std::array<uint32_t, 3>, SampledPlace> places;
    std::map<std::array<uint32_t, 4>, SampledPlace> instructions;
};
