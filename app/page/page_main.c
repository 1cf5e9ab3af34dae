#include "app/page/page_main.h"

#include "app/page/confinement.h"
#include "app/page/protocol.h"
#include "app/page/watchdog.h"
#include "app/terminal/exit_status.h"
#include "engine/host/door.h"
#include "engine/node/net/traffic.h"
#include "engine/record/ring.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* The inspector gets about three times a busy page's share of a core that they both want. */
enum { NICENESS_BESIDE_A_WINDOW = 5 };

typedef struct {
    Launch *launch;
    Ring *ring;
    Watchdog *watchdog;
} Page;

static Page this_page;

static void want_root(const char *root) {
    static atomic_flag has_spoken = ATOMIC_FLAG_INIT;
    Launch *launch = this_page.launch;
    if (atomic_flag_test_and_set(&has_spoken))
        return;
    g_strlcpy(launch->wanted_root, root, sizeof launch->wanted_root);
    launch->has_wanted_root = true;
}

static void note_file(const char *path) {
    static GMutex lock;
    char *list = this_page.launch->files_read;
    g_autofree char *entry = g_strconcat("\n", path, "\n", NULL);
    g_mutex_lock(&lock);
    if (!strstr(list, entry))
        g_strlcat(list, entry, sizeof this_page.launch->files_read);
    g_mutex_unlock(&lock);
}

static void write_record(void *context, const Record *record, const void *data) {
    Page *page = context;
    if (record->type == RECORD_START)
        page->launch->started = record->epoch;
    watchdog_rouse(page->watchdog);
    ring_write(page->ring, record, data);
}

static Launch *map_launch(void) {
    struct stat file;
    if (fstat(PAGE_FD_LAUNCH, &file) != 0)
        return NULL;
    void *launch = mmap(NULL, file.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, PAGE_FD_LAUNCH, 0);
    return launch == MAP_FAILED ? NULL : launch;
}

static const char *string_after(const char *string) {
    return string + strlen(string) + 1;
}

static const char *launch_root(Launch *launch) {
    return string_after(string_after(launch_path(launch)));
}

static bool confine_page(Launch *launch, GError **error) {
    g_autoptr(GPtrArray) fonts = g_ptr_array_new_null_terminated(1, free, TRUE);
    char *path = NULL;
    for (size_t size = 0; getdelim(&path, &size, '\0', stdin) > 0; size = 0)
        g_ptr_array_add(fonts, g_steal_pointer(&path));
    free(path);
    return confine(launch_root(launch), (const char *const *)fonts->pdata, error);
}

static Engine *create_engine(Page *page) {
    Launch *launch = page->launch;
    const char *path = launch_path(launch);
    const char *text = string_after(path);
    static EngineOptions options;
    options = (EngineOptions){
        .run = launch->run,
        .path = path,
        .text = text,
        .folder = launch_root(launch),
        .query = string_after(launch_root(launch)),
        .wants_folder = want_root,
        .reads_file = note_file,
        .sink = {write_record, page},
        .door = door_new(PAGE_FD_DOOR),
        .inputs = launch->inputs,
        .input_count = launch->input_count,
        .answers = launch_answers(launch),
        .answer_count = launch->answer_count,
        .run_for = launch->run_for,
        .width = launch->width,
        .height = launch->height,
        .is_unsaved = launch->is_unsaved,
        .interactive = launch->interactive,
        .every_line = launch->every_line,
    };
    return engine_new(&options);
}

void page_main(void) {
    /* If the app died before this line, the watchdog finds the control socket closed. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "loopscope-page");
    /* Ctrl+C reaches the whole process group, and the app decides what it means. */
    signal(SIGINT, SIG_IGN);
    /* The app stops listening to a stderr that runs on and on. */
    signal(SIGPIPE, SIG_IGN);
    /* Whatever started the app may have left some open. */
    closefrom(PAGE_FD_END);

    Page *page = &this_page;
    page->launch = map_launch();
    page->ring = ring_attach(PAGE_FD_RING, PAGE_FD_DOORBELL, NULL);
    if (!page->launch || !page->ring) {
        fputs("loopscope: " PAGE_ARGUMENT " is for loopscope's own use\n", stderr);
        _exit(EXIT_USAGE);
    }
    page->watchdog = watchdog_new(page->launch);
    GError *error = NULL;
    if (!confine_page(page->launch, &error)) {
        fprintf(stderr, "loopscope: %s\n", error->message);
        _exit(EXIT_PAGE_STOPPED);
    }
    traffic_use(PAGE_FD_TRAFFIC);
    Engine *engine = create_engine(page);
    watchdog_start(page->watchdog, engine);
    /* On Linux this is for one thread and those that it starts, so the watchdog keeps its rank. */
    if (page->launch->interactive || page->launch->run.vsync != VSYNC_GRID)
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS_BESIDE_A_WINDOW);
    /* Freeing a large heap takes half a second; the kernel is faster. */
    _exit(engine_run(engine));
}
