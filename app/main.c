#include "app/cli/generated_files.h"
#include "app/cli/help.h"
#include "app/desktop/error_dialog.h"
#include "app/page/child.h"
#include "app/page/chromium/keeper.h"
#include "app/page/page_main.h"
#include "engine/base/error.h"
#include "engine/base/language.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static void prepare_streams(void) {
    /* Were one closed, a page's shared memory would take its number and be printed into. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
    /* A closed pipe ends the program quietly, even if whatever started it ignores the signal. */
    signal(SIGPIPE, SIG_DFL);
    /* A file that outgrows its quota is then an error like any other, and its draft is removed. */
    signal(SIGXFSZ, SIG_IGN);
}

static int dispatch(const Options *options) {
    if (options->help)
        help_print(options->command);
    else if (options->version)
        puts("loopscope " LOOPSCOPE_VERSION);
    else
        return options->command->run(options);
    return EXIT_DONE;
}

static int obey_command_line(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    Options options;
    language_choose(language_of_environment());
    bool understood = options_parse(&options, argc, argv, &error);
    if (options.error_dialog)
        error_dialog_enable();
    int status = understood ? dispatch(&options) : command_fail(error);
    options_clear(&options);
    children_finish();
    return status;
}

int main(int argc, char **argv) {
    if (argc == 2 && g_str_equal(argv[1], PAGE_ARGUMENT))
        page_main();
    if (argc > 3 && g_str_equal(argv[1], KEEPER_ARGUMENT))
        keeper_main(argv[2], argv + 3);
    g_autoptr(GError) error = NULL;
    if (argc == 3 && g_str_equal(argv[1], GENERATE_ARGUMENT))
        return generated_files_write(argv[2], &error) ? EXIT_DONE : command_fail(error);

    prepare_streams();
    int status = obey_command_line(argc, argv);
    errno = EIO;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    error_set(&error, "the output is incomplete: %s", g_strerror(errno));
    return command_fail(error);
}
