/* The app's side of a Launch: the shared memory that tells a new page what to run. */
#pragma once

#include "app/page/page_process.h"
#include "app/page/protocol.h"

/* Returns the fixed part, mapped, and a descriptor of the whole for the caller to close. */
Launch *launch_new(const PageOptions *options, const RunInfo *run, int *fd, GError **error);
void launch_free(Launch *launch); /* accepts NULL */
