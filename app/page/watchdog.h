/* The thread of a page's process that no script can hold up. It passes on the app's messages, beats
   the engine's pulse, and ends the process at the memory limit or when --for is overrun. */
#pragma once

#include "app/page/protocol.h"

typedef struct Watchdog Watchdog;

/* It lasts as long as the process. */
Watchdog *watchdog_new(Launch *launch);
void watchdog_start(Watchdog *watchdog, Engine *engine);

/* Any thread: the page is at work. Costs a system call only if the watchdog had gone quiet. */
void watchdog_rouse(Watchdog *watchdog);
