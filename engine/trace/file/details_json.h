/* What a display list says of a bitmap, a gradient or a shadow, as keys of the item's object. */
#pragma once

#include "engine/base/json_fields.h"
#include "engine/record/display_list.h"

void details_to_json(json_t *object, DisplayItemType type, const DisplayDetails *details);
/* Sets the item's `text_size` too. Returns the key of a value that is wrong, or NULL. */
const char *details_from_json(const json_t *object, DisplayItem *item, DisplayDetails *details);
