/* What every event loop here has: jobs, the microtask queue and a way to sleep. */
#pragma once

#include "engine/trace/record.h"

typedef struct Loop Loop;
