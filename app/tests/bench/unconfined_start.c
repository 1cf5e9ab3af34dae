/* loopscope as it would start with no sandbox, for `./dev bench` to compare with. The linker takes
   the sandbox out. It runs one line of its own in the host that is named, and nobody's code. */
#include "app/cli/commands.h"
#include "app/page/child.h"
#include "app/page/page_main.h"

#include <stdio.h>

/* NOLINTBEGIN: the linker's names */
bool __wrap_confine(G_GNUC_UNUSED const char *root, G_GNUC_UNUSED const char *const *fonts,
                    G_GNUC_UNUSED GError **error) {
    return true;
}

const GString *__wrap_provisions_fonts(void) {
    static const GString none = {.str = ""};
    return &none;
}
/* NOLINTEND */

int main(int argc, char **argv) {
    static char line[] = "console.log('started')";
    if (argc != 2)
        return EXIT_USAGE;
    if (g_str_equal(argv[1], PAGE_ARGUMENT))
        page_main();
    stdin = fmemopen(line, sizeof line - 1, "r");
    char *words[] = {"loopscope", "run", "--host", argv[1], "-", NULL};
    g_autoptr(GError) error = NULL;
    Options options;
    int status = options_parse(&options, G_N_ELEMENTS(words) - 1, words, &error)
                     ? options.command->run(&options)
                     : command_fail(error);
    options_clear(&options);
    children_finish();
    return status;
}
