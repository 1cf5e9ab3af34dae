#include "app/tests/desktop.h"

#include "app/tests/places.h"

#include <X11/XWDFile.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static Program *server;
static const volatile uint32_t *screen;
static GPid latest_app;

static void stop_server(void) {
    kill(server->pid, SIGTERM); /* so that it removes its socket */
    program_free(program_wait(server));
}

/* Xvfb keeps its screen in a file, as an XWD image. */
static void map_screen(void) {
    int fd = open(scratch_path("Xvfb_screen0"), O_RDONLY | O_CLOEXEC);
    assert_true(fd >= 0);
    const XWDFileHeader *header = mmap(NULL, lseek(fd, 0, SEEK_END), PROT_READ, MAP_SHARED, fd, 0);
    close(fd);
    assert_true(header != MAP_FAILED);
    size_t start =
        GUINT32_FROM_BE(header->header_size) + GUINT32_FROM_BE(header->ncolors) * sizeof(XWDColor);
    screen = (const uint32_t *)header + start / sizeof *screen;
}

const char *desktop_display(void) {
    static char variable[32] = "DISPLAY=:";
    if (server)
        return variable;
    server = program_start(&(ProgramSetup){
        .program = "Xvfb",
        .args = ARGS("-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir", scratch_folder(),
                     "-nolisten", "tcp", "-noreset", "-nocursor")});
    atexit(stop_server);
    program_wait_for_output(server, "\n");
    assert_true(pread(server->out_fd, variable + strlen(variable), 8, 0) > 0);
    map_screen();
    return g_strchomp(variable);
}

static int try_xdotool(const char *const *args) {
    g_autoptr(Program) run = program_run(.program = "xdotool", .args = args,
                                         .environment = ARGS(desktop_display(), "LC_ALL=C.UTF-8"));
    return run->status;
}

/* On Debian 14, xdotool holds Alt for a function key that it is given by name. */
static char *with_keycode(const char *chord) {
    static const int keycodes[] = {67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 95, 96};
    const char *plus = strrchr(chord, '+');
    const char *key = plus ? plus + 1 : chord;
    guint64 number = 0;
    if (*key != 'F' ||
        !g_ascii_string_to_unsigned(key + 1, 10, 1, G_N_ELEMENTS(keycodes), &number, NULL))
        return g_strdup(chord);
    return g_strdup_printf("%.*s%d", (int)(key - chord), chord, keycodes[number - 1]);
}

void desktop_xdotool(const char *const *args) {
    g_auto(GStrv) words = g_new0(char *, g_strv_length((char **)args) + 1);
    for (size_t i = 0; args[i]; i++)
        words[i] = g_str_equal(args[0], "key") ? with_keycode(args[i]) : g_strdup(args[i]);
    assert_int_equal(try_xdotool((const char *const *)words), 0);
}

void desktop_point_at(Region region) {
    g_autofree char *across = g_strdup_printf("%d", region_middle_x(region));
    g_autofree char *down = g_strdup_printf("%d", region_middle_y(region));
    xdotool("mousemove", across, down);
}

void desktop_click(Region region) {
    desktop_point_at(region);
    xdotool("click", "1");
}

void desktop_click_color(Region region, uint32_t color) {
    int x = 0, y = 0;
    WAIT_UNTIL(screen_find(region, color, &x, &y));
    desktop_click((Region){x, y, 8, 8});
}

void desktop_wait_for_title(const char *text) {
    g_autofree char *pattern = g_regex_escape_string(text, -1);
    WAIT_UNTIL(try_xdotool(ARGS("search", "--name", pattern)) == 0);
}

static bool is_screen_empty(void) {
    return screen_pixel(SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2) == 0;
}

static bool has_ended(const Program *program) {
    siginfo_t info = {0};
    return waitid(P_PID, program->pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid;
}

Program *desktop_start(const char *const *args, bool keeps_settings) {
    const char *display = desktop_display();
    if (!keeps_settings) {
        remove(scratch_path("config/loopscope/settings.ini"));
        remove(scratch_path("state/loopscope/recent"));
    }
    /* A test that failed has left its window open. */
    if (latest_app && waitpid(latest_app, NULL, WNOHANG) == 0)
        kill(latest_app, SIGKILL);
    xdotool("mousemove", "640", "2");
    WAIT_UNTIL(is_screen_empty());
    Program *program = program_start(
        &(ProgramSetup){.args = args, .environment = ARGS(display, places_environment())});
    latest_app = program->pid;
    WAIT_UNTIL(!is_screen_empty() || has_ended(program));
    if (has_ended(program) && program_wait(program))
        fail_msg("it ended with status %d as it opened: %s", program->status, program->err);
    /* There is no window manager to do it. */
    xdotool("search", "--onlyvisible", "--class", "loopscope", "windowfocus", "--sync");
    return program;
}

void desktop_quit(Program *program) {
    xdotool("key", "ctrl+q");
    program_wait(program);
}

uint32_t screen_pixel(int x, int y) {
    return screen[y * SCREEN_WIDTH + x] & 0xFFFFFF;
}

int screen_count(Region region, uint32_t color) {
    int count = 0;
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            count += screen_pixel(x, y) == color;
    return count;
}

guint screen_hash(Region region) {
    guint hash = 0;
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            hash = hash * 31 + screen_pixel(x, y);
    return hash;
}

bool screen_find(Region region, uint32_t color, int *x, int *y) {
    for (*y = region.y; *y < region.y + region.height; ++*y)
        for (*x = region.x; *x < region.x + region.width; ++*x)
            if (screen_pixel(*x, *y) == color)
                return true;
    return false;
}
