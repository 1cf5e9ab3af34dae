/* React, Vue, Preact and jQuery, as they come from npm, print what they print in Chromium. */
#include "app/tests/program.h"
#include "app/tests/scripted.h"

#include <stdio.h>

int main(int argc, char **argv) {
    const char *folder = scratch_path("pages");
    g_autoptr(Program) assembly =
        program_run(.program = "node",
                    .args = ARGS(SOURCE_DIR "/app/tests/frameworks/assemble.mjs", folder));
    fputs(assembly->err, stderr);
    return assembly->status || scripted_run_all(folder, argc > 1 ? argv[1] : NULL);
}
