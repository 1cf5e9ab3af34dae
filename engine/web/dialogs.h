/* alert, confirm and prompt, which block the page until the user answers. */
#pragma once

#include "engine/host/host.h"

typedef struct Dialogs Dialogs;

Dialogs *dialogs_new(Host *host);
void dialogs_define_natives(Dialogs *dialogs);
void dialogs_free(Dialogs *dialogs);
/* From any thread. NULL is Cancel. */
void dialogs_answer(Dialogs *dialogs, const char *answer);
