/* The app's side of a Launch: the shared memory that tells a new page what to run. */
#pragma once

#include "app/page/page_process.h"
#include "app/page/protocol.h"

/* Returns the fixed part, mapped, and a descriptor of the whole for the caller to close. */
Launch *launch_new(const PageOptions *options, const RunInfo *run, int *fd, GError **error);
void launch_free(Launch *launch); /* accepts NULL */

/* As the page has it. It can write all of a Launch, so the app goes by its own copy of the rest. */
HostKind launch_host(int fd);
Nanos launch_started(const Launch *launch);
Nanos launch_now(const Launch *launch);
Verdict launch_verdict(const Launch *launch);
char *launch_wanted_root(const Launch *launch); /* or NULL */
GStrv launch_files_read(const Launch *launch);
