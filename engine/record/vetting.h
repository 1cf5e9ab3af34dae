/* What the app demands of a record that comes from a page's process, which may write anything. */
#pragma once

#include "engine/record/record.h"

/* Both are the app's own copies, and a NUL follows the data. Brings numbers within their limits and
   mends text that is not UTF-8, as loading a saved trace does. False if no page would write it. */
bool record_vet(Record *record, void *data);
