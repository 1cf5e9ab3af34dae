#include "app/tests/program.h"

#include "app/page/confinement.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120, MOMENT_MICROSECONDS = 3000 };

void wait_a_moment(gint64 start, const char *condition) {
    if (g_get_monotonic_time() - start > (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC)
        fail_msg("gave up waiting for %s", condition);
    g_usleep(MOMENT_MICROSECONDS);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *file,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place) {
    return remove(path);
}

static void remove_scratch_folder(void) {
    nftw(scratch_folder(), remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void) {
    static char *folder;
    if (!folder) {
        folder = g_dir_make_tmp("loopscope-test-XXXXXX", NULL);
        assert_non_null(folder);
        atexit(remove_scratch_folder);
    }
    return folder;
}

const char *scratch_path(const char *name) {
    g_autofree char *path = g_build_filename(scratch_folder(), name, NULL);
    return g_intern_string(path);
}

const char *scratch_write_bytes(const char *name, const char *bytes, size_t size) {
    const char *path = scratch_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0755), 0);
    assert_true(g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                         0644, NULL));
    return path;
}

const char *scratch_write(const char *name, const char *text) {
    return scratch_write_bytes(name, text, strlen(text));
}

static GStrv make_environment(const char *const *changes) {
    GStrv environment = g_get_environ();
    environment = g_environ_unsetenv(environment, "DISPLAY");
    environment = g_environ_unsetenv(environment, "WAYLAND_DISPLAY");
    environment = g_environ_unsetenv(environment, "SDL_VIDEODRIVER");
    environment = g_environ_setenv(environment, "XDG_CONFIG_HOME", scratch_path("config"), TRUE);
    environment = g_environ_setenv(environment, "XDG_STATE_HOME", scratch_path("state"), TRUE);
    environment = g_environ_setenv(environment, "XDG_DATA_HOME", scratch_path("data"), TRUE);
    environment = g_environ_setenv(environment, "LANGUAGE", "en", TRUE);
    for (; changes && *changes; changes++) {
        g_auto(GStrv) pair = g_strsplit(*changes, "=", 2);
        environment = pair[1] ? g_environ_setenv(environment, pair[0], pair[1], TRUE)
                              : g_environ_unsetenv(environment, pair[0]);
    }
    return environment;
}

static int file_of(const char *text) {
    int fd = memfd_create("test", MFD_CLOEXEC);
    assert_int_equal(pwrite(fd, text, strlen(text), 0), strlen(text));
    return fd;
}

static char *text_of(int fd) {
    struct stat file;
    assert_int_equal(fstat(fd, &file), 0);
    char *text = g_malloc0(file.st_size + 1);
    assert_int_equal(pread(fd, text, file.st_size, 0), file.st_size);
    return text;
}

static void die_with_the_test(G_GNUC_UNUSED void *unused) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_DFL); /* a shell ignores it in background jobs */
}

Program *program_start(const ProgramSetup *setup) {
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_add(argv, (char *)(setup->program ? setup->program : LOOPSCOPE_PROGRAM));
    for (const char *const *arg = setup->args; arg && *arg; arg++)
        g_ptr_array_add(argv, (char *)*arg);
    g_ptr_array_add(argv, NULL);
    g_auto(GStrv) environment = make_environment(setup->environment);

    Program *program = g_new0(Program, 1);
    program->out_fd = file_of("");
    program->err_fd = file_of("");
    int input = file_of(setup->input ? setup->input : "");
    g_autoptr(GError) error = NULL;
    g_spawn_async_with_fds(setup->folder ? setup->folder : scratch_folder(), (char **)argv->pdata,
                           environment, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH,
                           die_with_the_test, NULL, &program->pid, input, program->out_fd,
                           program->err_fd, &error);
    close(input);
    if (error)
        fail_msg("%s", error->message);
    return program;
}

/* On a kernel that lacks part of the sandbox, every run says so. */
static char *without_shortfall(char *err) {
    if (!confinement_shortfall())
        return err;
    g_autofree char *line = g_strconcat("loopscope: ", confinement_shortfall(), "\n", NULL);
    GString *rest = g_string_new(err);
    g_string_replace(rest, line, "", 0);
    g_free(err);
    return g_string_free(rest, FALSE);
}

Program *program_wait(Program *program) {
    int status = 0;
    struct rusage usage;
    WAIT_UNTIL(wait4(program->pid, &status, WNOHANG, &usage) == program->pid);
    program->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    program->peak_kb = usage.ru_maxrss;
    program->out = text_of(program->out_fd);
    program->err = without_shortfall(text_of(program->err_fd));
    return program;
}

static bool has_printed(int fd, const char *text) {
    g_autofree char *out = text_of(fd);
    return strstr(out, text) != NULL;
}

void program_wait_for_output(Program *program, const char *text) {
    WAIT_UNTIL(has_printed(program->out_fd, text));
}

void program_wait_for_error(Program *program, const char *text) {
    WAIT_UNTIL(has_printed(program->err_fd, text));
}

void program_free(Program *program) {
    if (!program)
        return;
    if (!program->out && program->pid > 0) {
        kill(program->pid, SIGKILL);
        waitpid(program->pid, NULL, 0);
    }
    close(program->out_fd);
    close(program->err_fd);
    g_free(program->out);
    g_free(program->err);
    g_free(program);
}

void assert_status_at(const Program *program, int expected, const char *file, int line) {
    if (program->status == expected)
        return;
    print_error("exit status %d, not %d\nstdout: %.400s\nstderr: %.500s\n", program->status,
                expected, program->out, program->err);
    _fail(file, line);
}

pid_t child_of(pid_t parent) {
    g_autofree char *pattern = g_strdup_printf("\\) . %d ", parent);
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; (name = g_dir_read_name(processes));) {
        g_autofree char *path = g_build_filename("/proc", name, "stat", NULL);
        g_autofree char *stat = NULL;
        if (g_ascii_isdigit(*name) && g_file_get_contents(path, &stat, NULL, NULL) &&
            g_regex_match_simple(pattern, stat, 0, 0))
            return (pid_t)strtol(name, NULL, 10);
    }
    return 0;
}
