/* How long a viewer needs for each step's sentence, after those that they have read. */
#pragma once

#include "engine/explain/sentence.h"

typedef struct Reader Reader;

Reader *reader_new(void);
void reader_free(Reader *reader); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_free)

/* Returns the time that it takes, and remembers its wording. */
Nanos reader_read(Reader *reader, const Sentence *sentence);
