/* The Node host: Node's loop, and the globals and modules that a script finds there. */
#pragma once

#include "engine/host/environment.h"

extern const Environment node_environment;
