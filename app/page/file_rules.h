/* The half of the sandbox that Landlock enforces: which files a page's process can open. */
#pragma once

#include <stdbool.h>

bool file_rules_can_hold(void);
/* As confine() describes it. Returns 0 or an errno. */
int file_rules_enforce(const char *root, const char *const *fonts);
