/* Inside a page's process. */
#pragma once

#include <glib.h>

/* Runs the page that the descriptors of protocol.h describe, and ends the process. */
G_GNUC_NORETURN void page_main(void);
