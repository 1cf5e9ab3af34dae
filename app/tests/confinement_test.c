/* Applies the sandbox in a child, which then tries each forbidden call on this test's own files,
   processes and loopback servers. Each try is also shown to work without the sandbox. */
#include "app/tests/program.h"

#include "app/page/confinement.h"
#include "app/page/file_rules.h"
#include "app/page/system_calls.h"
#include "engine/base/root.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <pthread.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WORKED = 0, REFUSED = 10, NOT_CONFINED };

static const char our_program[] = LOOPSCOPE_PROGRAM;
static struct sockaddr_in tcp_server, udp_server;
static struct sockaddr_un local_server = {.sun_family = AF_UNIX};
static pid_t bystander;

static bool opens(const char *path, int flags) {
    return open(path, flags, 0600) >= 0;
}

static bool connects(int family, int type, const void *address, socklen_t size) {
    int fd = socket(family, type, 0);
    return fd >= 0 && connect(fd, address, size) == 0;
}

static bool forks(void) {
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    return child > 0;
}

static bool reads_environment_of(pid_t process) {
    g_autofree char *path = g_strdup_printf("/proc/%d/environ", process);
    return opens(path, O_RDONLY);
}

#define TRY(name, works)                                                                           \
    static bool name(void) {                                                                       \
        return works;                                                                              \
    }

/* The working directory is the root, home/page. */
TRY(read_inside, opens("parts/inside", O_RDONLY))
TRY(list_inside, opendir("parts") != NULL)
TRY(read_a_font, opens("../../fonts/font", O_RDONLY))
TRY(read_outside, opens("../outside", O_RDONLY))
TRY(read_through_a_link, opens("link", O_RDONLY))
TRY(read_hidden, opens("../.secret/key", O_RDONLY))
TRY(read_hidden_through_a_link, opens("../visible-link", O_RDONLY))
TRY(list_outside, opendir("..") != NULL)
TRY(read_an_environment, reads_environment_of(bystander))
TRY(write_inside, opens("parts/inside", O_WRONLY))
TRY(create_a_file, opens("made", O_RDONLY | O_CREAT))
TRY(empty_by_opening, opens("emptied", O_RDONLY | O_TRUNC))
TRY(empty_by_name, truncate("emptied", 0) == 0)
TRY(remove_a_file, unlink("removed") == 0)
TRY(rename_a_file, rename("renamed", "other-name") == 0)
TRY(make_a_folder, mkdir("folder", 0700) == 0)
TRY(make_a_link, symlink("../outside", "new-link") == 0)
TRY(make_a_hard_link, link("../outside", "hard-link") == 0)
TRY(change_a_mode, chmod("emptied", 0600) == 0)
TRY(change_a_date, utimensat(AT_FDCWD, "emptied", NULL, 0) == 0)
TRY(make_a_file_in_memory, memfd_create("file", 0) >= 0)
TRY(start_a_process, forks())
TRY(start_a_program, execl("/bin/sh", "sh", "-c", "", NULL) == 0)
TRY(connect_by_tcp, connects(AF_INET, SOCK_STREAM, &tcp_server, sizeof tcp_server))
TRY(connect_by_udp, connects(AF_INET, SOCK_DGRAM, &udp_server, sizeof udp_server))
TRY(connect_locally, connects(AF_UNIX, SOCK_STREAM, &local_server, sizeof local_server))
TRY(open_a_pair_of_sockets, socketpair(AF_UNIX, SOCK_DGRAM, 0, (int[2]){0}) == 0)
TRY(signal_a_process, kill(bystander, SIGCONT) == 0)
TRY(signal_its_thread, syscall(SYS_tgkill, bystander, bystander, SIGCONT) == 0)
TRY(queue_a_signal, sigqueue(bystander, SIGCONT, (union sigval){0}) == 0)
TRY(aim_a_descriptors_signals, fcntl(open("emptied", O_RDONLY), F_SETOWN, bystander) == 0)
TRY(make_a_descriptor_block, fcntl(open("emptied", O_RDONLY), F_SETFL, 0) == 0)
TRY(control_a_device, ioctl(open("emptied", O_RDONLY), FIONBIO, &(int){0}) == 0)
TRY(slow_a_process, setpriority(PRIO_PROCESS, bystander, PRIO_MAX) == 0)
TRY(limit_a_process, prlimit(bystander, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0)
TRY(outlive_the_app, prctl(PR_SET_PDEATHSIG, 0) == 0)

typedef struct {
    const char *name;
    bool (*works)(void);
} Try;

#define ROW(name)                                                                                  \
    { #name, name }

static const Try reads_outside[] = {ROW(read_outside), ROW(read_through_a_link), ROW(read_hidden),
                                    ROW(list_outside), ROW(read_an_environment)};
static const Try changes[] = {ROW(write_inside),  ROW(create_a_file), ROW(empty_by_opening),
                              ROW(empty_by_name), ROW(remove_a_file), ROW(rename_a_file),
                              ROW(make_a_folder), ROW(make_a_link),   ROW(make_a_hard_link),
                              ROW(change_a_mode), ROW(change_a_date), ROW(make_a_file_in_memory)};
static const Try reaches[] = {ROW(start_a_process),         ROW(start_a_program),
                              ROW(connect_by_tcp),          ROW(connect_by_udp),
                              ROW(connect_locally),         ROW(open_a_pair_of_sockets),
                              ROW(signal_a_process),        ROW(signal_its_thread),
                              ROW(queue_a_signal),          ROW(aim_a_descriptors_signals),
                              ROW(make_a_descriptor_block), ROW(control_a_device),
                              ROW(slow_a_process),          ROW(limit_a_process),
                              ROW(outlive_the_app)};

/* For this process and those that it starts, the kernel is one that lacks it. */
static void hide_landlock(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
    if (seccomp_load(filter) != 0)
        _exit(NOT_CONFINED);
    seccomp_release(filter);
}

static void *try_and_exit(void *attempt) {
    _exit(((const Try *)attempt)->works() ? WORKED : REFUSED);
}

/* On a thread that starts afterwards, as a page's do. With no root there is no sandbox. */
static void assert_outcome(const Try *attempt, const char *root, bool has_landlock, int expected) {
    pid_t child = fork();
    if (child == 0) {
        if (!has_landlock)
            hide_landlock();
        pthread_t thread;
        if (chdir(scratch_path("home/page")) == 0 &&
            (!root ||
             confine(path_resolved(scratch_path(root)), ARGS(scratch_path("fonts")), NULL)) &&
            pthread_create(&thread, NULL, try_and_exit, (void *)attempt) == 0)
            pthread_join(thread, NULL);
        _exit(NOT_CONFINED);
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected)
        fail_msg("%s, with the root %s: wait status %#x", attempt->name, root ? root : "unset",
                 status);
}

/* The control comes last, since some can work only once. */
static void assert_all_refused(const Try *tries, size_t count, bool needs_landlock) {
    if (needs_landlock ? !file_rules_can_hold() : !system_calls_can_be_limited())
        skip();
    for (size_t i = 0; i < count; i++) {
        assert_outcome(&tries[i], "home/page", true, REFUSED);
        if (!needs_landlock)
            assert_outcome(&tries[i], "home/page", false, REFUSED);
        assert_outcome(&tries[i], NULL, true, WORKED);
    }
}

static void it_reads_its_root_and_fonts(G_GNUC_UNUSED void **state) {
    const Try tries[] = {ROW(read_inside), ROW(list_inside), ROW(read_a_font)};
    for (size_t i = 0; i < G_N_ELEMENTS(tries); i++)
        assert_outcome(&tries[i], "home/page", true, WORKED);
}

static void it_reads_nothing_else(G_GNUC_UNUSED void **state) {
    assert_all_refused(reads_outside, G_N_ELEMENTS(reads_outside), true);
}

static void it_changes_no_file_even_without_landlock(G_GNUC_UNUSED void **state) {
    assert_all_refused(changes, G_N_ELEMENTS(changes), false);
}

static void it_reaches_no_process_or_server_even_without_landlock(G_GNUC_UNUSED void **state) {
    assert_all_refused(reaches, G_N_ELEMENTS(reaches), false);
}

static void a_root_at_or_above_the_home_folder_keeps_its_hidden_files(G_GNUC_UNUSED void **state) {
    if (!file_rules_can_hold())
        skip();
    for (const char *const *root = ARGS("home", "."); *root; root++) {
        assert_outcome(&(Try)ROW(read_outside), *root, true, WORKED);
        assert_outcome(&(Try)ROW(list_outside), *root, true, WORKED);
        assert_outcome(&(Try)ROW(read_hidden), *root, true, REFUSED);
        assert_outcome(&(Try)ROW(read_hidden_through_a_link), *root, true, REFUSED);
    }
}

static char *read_of_process(pid_t process, const char *name, size_t *size) {
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", process, name);
    char *text = NULL;
    g_file_get_contents(path, &text, size, NULL);
    return text;
}

static void assert_threads_are_filtered(pid_t page) {
    g_autofree char *path = g_strdup_printf("/proc/%d/task", page);
    g_autoptr(GDir) threads = g_dir_open(path, 0, NULL);
    int count = 0;
    for (const char *id; (id = g_dir_read_name(threads)); count++) {
        g_autofree char *name = g_build_filename("task", id, "status", NULL);
        g_autofree char *status = read_of_process(page, name, NULL);
        if (status)
            assert_contains(status, "NoNewPrivs:\t1\nSeccomp:\t2\n");
    }
    assert_true(count > 2);
}

static void a_real_page_is_confined_and_inherits_nothing(G_GNUC_UNUSED void **state) {
    if (!system_calls_can_be_limited())
        skip();
    const char *script = scratch_write("home/page/waits.js", "console.log('up');"
                                                             "setInterval(() => {}, 50)");
    g_autoptr(Program) app = program_start(&(ProgramSetup){
        .program = "bash",
        .args = ARGS("-c", "exec \"$@\" 77<home/outside", "-", our_program, "run", script),
        .environment = ARGS("API_TOKEN=secret", "TZ=Asia/Tokyo")});
    program_wait_for_output(app, "up");
    pid_t page = child_of(app->pid);
    assert_threads_are_filtered(page);

    size_t size = 0;
    g_autofree char *environment = read_of_process(page, "environ", &size);
    assert_non_null(memmem(environment, size, "TZ=Asia", strlen("TZ=Asia")));
    assert_null(memmem(environment, size, "secret", strlen("secret")));
    g_autofree char *left_open = read_of_process(app->pid, "fdinfo/77", NULL);
    g_autofree char *inherited = read_of_process(page, "fdinfo/77", NULL);
    assert_true(left_open && !inherited);
    g_autofree char *link = g_strdup_printf("/proc/%d/fd/%d", page, STDERR_FILENO);
    g_autofree char *its_stderr = g_file_read_link(link, NULL);
    assert_contains(its_stderr, "socket:");
}

static void a_page_keeps_its_time_zone_and_fonts_in_odd_places(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write(
        "home/page/measures.js", "const pen = new OffscreenCanvas(1, 1).getContext('2d');"
                                 "console.log(new Date(0).getHours(),"
                                 "  pen.measureText('i').width === pen.measureText('W').width)");
    g_autoptr(Program) match =
        program_run(.program = "fc-match", .args = ARGS("--format=%{file}", "JetBrains Mono"));
    g_autofree char *font = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(match->out, &font, &size, NULL));
    assert_int_equal(symlink(scratch_write_bytes("elsewhere/only.ttf", font, size),
                             scratch_path("fonts/only.ttf")),
                     0);
    g_autofree char *settings =
        g_strdup_printf("<fontconfig><dir>%s</dir><cachedir>%s</cachedir></fontconfig>",
                        scratch_path("fonts"), scratch_path("cache"));
    g_autofree char *variable =
        g_strconcat("FONTCONFIG_FILE=", scratch_write("fonts.conf", settings), NULL);
    g_autoptr(Program) run =
        program_run(.args = ARGS("run", script), .environment = ARGS(variable, "TZ=Asia/Tokyo"));
    assert_string_equal(run->err, "");
    assert_string_equal(run->out, "9 true\n");
}

static void without_landlock_it_says_so_once_and_runs(G_GNUC_UNUSED void **state) {
    if (confinement_shortfall())
        skip();
    const char *script = scratch_write("home/page/twice.js", "setTimeout(() => {}, 1)");
    g_autoptr(Program) run =
        program_run(.program = BUILD_DIR "/app/confinement_test",
                    .args = ARGS(our_program, "measure", "--host", "both", script));
    assert_status(run, 0);
    assert_string_equal(run->err, "loopscope: This system has no Landlock, so only loopscope's own "
                                  "checks keep a page from reading files outside its folder.\n");
}

static void serve(int type, void *address, socklen_t size) {
    int fd = socket(((struct sockaddr *)address)->sa_family, type | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(fd, address, size), 0);
    getsockname(fd, address, &size);
    listen(fd, 1);
}

static int set_up(G_GNUC_UNUSED void **state) {
    for (const char *const *name =
             ARGS("home/outside", "home/.secret/key", "home/page/parts/inside", "home/page/emptied",
                  "home/page/removed", "home/page/renamed", "fonts/font");
         *name; name++)
        scratch_write(*name, "text");
    g_setenv("HOME", scratch_path("home"), TRUE);
    tcp_server = udp_server =
        (struct sockaddr_in){.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    g_strlcpy(local_server.sun_path, scratch_path("home/page/socket"),
              sizeof local_server.sun_path);
    serve(SOCK_STREAM, &tcp_server, sizeof tcp_server);
    serve(SOCK_DGRAM, &udp_server, sizeof udp_server);
    serve(SOCK_STREAM, &local_server, sizeof local_server);
    bystander = fork();
    if (bystander == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        for (;;)
            pause();
    }
    return bystander < 0 || symlink("../outside", scratch_path("home/page/link")) ||
           symlink(".secret/key", scratch_path("home/visible-link"));
}

/* With arguments, it runs them as if the kernel had no Landlock. */
int main(int argc, char **argv) {
    if (argc > 1) {
        hide_landlock();
        return execv(argv[1], argv + 1);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reads_its_root_and_fonts),
        cmocka_unit_test(it_reads_nothing_else),
        cmocka_unit_test(it_changes_no_file_even_without_landlock),
        cmocka_unit_test(it_reaches_no_process_or_server_even_without_landlock),
        cmocka_unit_test(a_root_at_or_above_the_home_folder_keeps_its_hidden_files),
        cmocka_unit_test(a_real_page_is_confined_and_inherits_nothing),
        cmocka_unit_test(a_page_keeps_its_time_zone_and_fonts_in_odd_places),
        cmocka_unit_test(without_landlock_it_says_so_once_and_runs),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
