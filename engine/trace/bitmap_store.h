/* How a trace and its file fill and read the store behind bitmaps.h. */
#pragma once

#include "engine/trace/bitmaps.h"

typedef struct BitmapStore BitmapStore;

BitmapStore *bitmap_store_new(void);
void bitmap_store_free(BitmapStore *store);

/* Takes a checked RECORD_BITMAP. False if it does not fit its series, or its size is impossible. */
bool bitmap_store_add(BitmapStore *store, const Record *record, const void *data);
/* Drops pictures until they cost at most `bytes`: first those that were replaced longest ago. */
void bitmap_store_trim(BitmapStore *store, size_t bytes);
size_t bitmap_store_bytes(const BitmapStore *store);

/* Writes the records that would fill another store with what is held. */
void bitmap_store_replay(const BitmapStore *store, RecordSink sink);
void bitmap_store_set_dropped(BitmapStore *store, DroppedBitmaps dropped);
