/* The programs in `shaders`. Those that only some pages need are linked when first used. */
#pragma once

#include "app/gfx/quads.h"

#include <epoxy/gl.h>

typedef struct Programs Programs;

Programs *programs_new(GError **error);
void programs_free(Programs *programs);

/* The program that writes a quad's colour and nothing else. */
void programs_use_fill(Programs *programs);
/* The program for this look, with its settings. False if the driver rejects it. */
bool programs_use(Programs *programs, const Look *look);
