/* The browser: a window with a document, input and dialogs. */
#pragma once

#include "engine/host/environment.h"

extern const Environment browser_environment;
