#include "engine/tests/testing.h"
