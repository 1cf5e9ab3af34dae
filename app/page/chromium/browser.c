#include "app/page/chromium/browser.h"

#include "app/page/chromium/keeper.h"
#include "app/page/installation.h"
#include "engine/base/error.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOG_READ = 16384, SEND_PATIENCE_SECONDS = 30 };

/* For the services that no flag turns off. It never resolves, and browsers refuse port 1. */
#define NOWHERE "nowhere.invalid"

static const char *const flags[] = {
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--no-first-run",
    "--no-default-browser-check",
    "--password-store=basic",
    "--disable-extensions",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-hang-monitor",
    /* The page is to be measured as the one in front, whatever covers it. */
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    /* Only the page uses the network. */
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-field-trial-config",
    "--disable-sync",
    "--no-pings",
    ("--component-updater=url-source=http://" NOWHERE ":1"),
    ("--gaia-url=http://" NOWHERE ":1"),
    ("--disable-features=AutofillServerCommunication,MediaRouter,NetworkTimeServiceQuerying,"
     "OptimizationHints,Translate"),
    NULL,
};

char *browser_find(GError **error) {
    static const char *const names[] = {"chromium", "chromium-browser", "google-chrome",
                                        "google-chrome-stable"};
    const char *chosen = g_getenv("CHROMIUM");
    if (chosen && *chosen) {
        char *path = g_find_program_in_path(chosen);
        if (!path)
            error_set(error,
                      "CHROMIUM names %s, which is no program. Correct it, or unset it and "
                      "install Chromium (sudo apt install chromium).",
                      chosen);
        return path;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        char *path = g_find_program_in_path(names[i]);
        if (path)
            return path;
    }
    error_set(error, "--host chromium needs Chromium or Chrome, and neither is on PATH. Install "
                     "one (sudo apt install chromium), or set CHROMIUM to its program.");
    return NULL;
}

/* Unlike a check of each request, these hold for WebSockets too. They know no ports. */
static char *resolver_rules(const char *allowed_hosts) {
    if (allowed_hosts && !*allowed_hosts)
        return g_strdup("--host-resolver-rules=MAP " NOWHERE " ~NOTFOUND");
    GString *rules = g_string_new("--host-resolver-rules=MAP * ~NOTFOUND");
    g_auto(GStrv) entries = g_strsplit(allowed_hosts ? allowed_hosts : "", ",", -1);
    for (char **entry = entries; *entry; entry++) {
        const char *host = *entry + (**entry == '[');
        g_string_append_printf(rules, ", EXCLUDE %.*s",
                               (int)strcspn(host, host == *entry ? ":" : "]"), host);
    }
    return g_string_free(rules, FALSE);
}

static GStrv command_for(const Browser *browser, const BrowserOptions *options) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *profile = g_strconcat("--user-data-dir=", browser->folder, "/profile", NULL);
    g_autofree char *rules = resolver_rules(options->allowed_hosts);
    g_strv_builder_add_many(words, installation_program(), KEEPER_ARGUMENT, browser->folder,
                            browser->program, profile, rules, NULL);
    g_strv_builder_addv(words, (const char **)flags);
    if (!options->is_shown)
        g_strv_builder_add_many(words, "--headless", "--mute-audio", NULL);
    else if (!g_getenv("DISPLAY"))
        g_strv_builder_add(words, "--ozone-platform=wayland");
    if (!options->allowed_hosts || *options->allowed_hosts)
        g_strv_builder_add(words, "--no-proxy-server");
    /* Chromium refuses to start its sandbox as root. */
    if (geteuid() == 0)
        g_strv_builder_add(words, "--no-sandbox");
    return g_strv_builder_end(words);
}

/* Its temporary files and crash reports would otherwise lie outside the profile. */
static GStrv environment_for(const Browser *browser) {
    GStrv environment = g_environ_setenv(g_get_environ(), "TMPDIR", browser->folder, TRUE);
    return g_environ_setenv(environment, "CHROME_CONFIG_HOME", browser->folder, TRUE);
}

static bool spawn(Browser *browser, const BrowserOptions *options, GError **error) {
    int ends[2];
    browser->log = memfd_create("browser-log", MFD_CLOEXEC);
    if (browser->log < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        error_set(error, "%s", g_strerror(errno));
        return false;
    }
    browser->socket = ends[0];
    setsockopt(ends[0], SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_sec = SEND_PATIENCE_SECONDS},
               sizeof(struct timeval));
    g_auto(GStrv) command = command_for(browser, options);
    g_auto(GStrv) environment = environment_for(browser);
    bool has_started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)command, (const char *const *)environment,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_CLOEXEC_PIPES, NULL, NULL,
        -1, -1, browser->log, (int[]){ends[1], ends[1]}, (int[]){BROWSER_FD_IN, BROWSER_FD_OUT}, 2,
        &browser->keeper, &browser->lifeline, NULL, NULL, error);
    close(ends[1]);
    return has_started;
}

Browser *browser_start(const BrowserOptions *options, GError **error) {
    if (options->is_shown && !g_getenv("DISPLAY") && !g_getenv("WAYLAND_DISPLAY")) {
        error_set(error, "there is no display to show Chromium on. run, measure and record need "
                         "none.");
        return NULL;
    }
    char *program = browser_find(error);
    if (!program)
        return NULL;
    Browser *browser = g_new(Browser, 1);
    *browser = (Browser){program, g_dir_make_tmp("loopscope-XXXXXX", error), .socket = -1,
                         .lifeline = -1, .log = -1};
    if (browser->folder && spawn(browser, options, error))
        return browser;
    g_prefix_error(error, "%s cannot be started: ", program);
    browser_free(browser);
    return NULL;
}

char *browser_complaint(const Browser *browser) {
    char log[LOG_READ + 1] = "";
    off_t size = lseek(browser->log, 0, SEEK_END);
    if (pread(browser->log, log, LOG_READ, MAX(size - LOG_READ, 0)) <= 0)
        return g_strdup("");
    const char *line = strstr(g_strchomp(log), ":FATAL:");
    if (!line)
        line = strrchr(log, '\n') ? strrchr(log, '\n') + 1 : log;
    g_autofree char *text = g_utf8_make_valid(line, (gssize)strcspn(line, "\n"));
    /* Its own lines begin with a process, a time and a place in its source. */
    const char *words = strchr("[:", *text) ? strstr(text, "] ") : NULL;
    return g_strdup(words ? words + 2 : text);
}

void browser_free(Browser *browser) {
    if (!browser)
        return;
    close(browser->lifeline);
    if (browser->keeper)
        TEMP_FAILURE_RETRY(waitpid(browser->keeper, NULL, 0));
    if (browser->folder)
        folder_remove(browser->folder);
    close(browser->socket);
    close(browser->log);
    g_free(browser->folder);
    g_free(browser->program);
    g_free(browser);
}
