/* Where this copy of loopscope and its files are. */
#pragma once

/* The executable that pages are started from. */
const char *installation_program(void);
/* The lessons: under the executable's prefix, or in the checkout that it was built from. */
const char *installation_lessons(void);

/* For a program that links the app but is not loopscope, such as a test. Call it first. */
void installation_use_program(const char *path);
