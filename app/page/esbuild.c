#include "app/page/esbuild.h"

#include "engine/base/error.h"
#include "engine/base/source_kind.h"

#include <errno.h>
#include <jansson.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGEST_OUTPUT = 128 << 20, LONGEST_LOG = 4096, REMEMBERED_BYTES = 64 << 20, POLL_MS = 50 };
#define PATIENCE (60 * SECOND)
#define LARGEST_HEAP ((rlim_t)2 << 30)

static GMutex lock;
static GHashTable *answers; /* by question */
static size_t remembered_bytes;

GBytes *esbuild_recall(Errand *errand, G_GNUC_UNUSED GError **error) {
    g_mutex_lock(&lock);
    GBytes *answer = answers ? g_hash_table_lookup(answers, errand->question) : NULL;
    if (answer)
        g_bytes_ref(answer);
    g_mutex_unlock(&lock);
    return answer;
}

static void remember(GBytes *question, GBytes *answer) {
    g_mutex_lock(&lock);
    if (!answers)
        answers = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                        (GDestroyNotify)g_bytes_unref);
    if (remembered_bytes > REMEMBERED_BYTES) {
        g_hash_table_remove_all(answers);
        remembered_bytes = 0;
    }
    remembered_bytes += g_bytes_get_size(question) + g_bytes_get_size(answer);
    g_hash_table_replace(answers, g_bytes_ref(question), g_bytes_ref(answer));
    g_mutex_unlock(&lock);
}

bool esbuild_is_installed(GError **error) {
    g_autofree char *path = g_find_program_in_path("esbuild");
    if (!path)
        error_set(error, "TypeScript and JSX need the esbuild program, which is not on PATH. "
                         "Install it (sudo apt install esbuild).");
    return path != NULL;
}

/* Of a tsconfig.json, only what bears on one file's code. None of these names a file to read. */
static char *tsconfig_argument(const json_t *options) {
    static const char *const names[] = {
        "jsx",
        "jsxFactory",
        "jsxFragmentFactory",
        "jsxImportSource",
        "useDefineForClassFields",
        "experimentalDecorators",
        "preserveValueImports",
        "verbatimModuleSyntax",
    };
    json_t *kept = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (json_object_get(options, names[i]))
            json_object_set(kept, names[i], json_object_get(options, names[i]));
    json_auto_t *config = json_pack("{so}", "compilerOptions", kept);
    g_autofree char *text = json_dumps(config, JSON_COMPACT);
    return g_strconcat("--tsconfig-raw=", text, NULL);
}

static GStrv command_for(const SourceKind *language, bool to_commonjs, const json_t *options) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *loader = g_strconcat("--loader=", language->loader, NULL);
    g_autofree char *tsconfig = tsconfig_argument(options);
    /* The oldest SpiderMonkey that loopscope runs on has all of ES2022. */
    g_strv_builder_add_many(words, "esbuild", loader, tsconfig, "--target=es2022", "--charset=utf8",
                            "--sourcemap=inline", "--sources-content=false", "--color=false",
                            "--log-level=error", "--log-limit=1", NULL);
    /* For Node, esbuild lists the exports where an import finds them. */
    if (to_commonjs)
        g_strv_builder_add_many(words, "--format=cjs", "--platform=node", NULL);
    return g_strv_builder_end(words);
}

static void prepare_child(G_GNUC_UNUSED void *context) {
    /* Ctrl+C is for the app. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_OUTPUT, LARGEST_OUTPUT});
    setrlimit(RLIMIT_DATA, &(struct rlimit){LARGEST_HEAP, LARGEST_HEAP});
}

/* Keeps the start of what comes through `fd`. False if it is given up before the end. */
static bool read_log(const Errand *errand, int fd, GString *log) {
    Nanos deadline = monotonic_time() + PATIENCE;
    while (!errand->is_unwanted && monotonic_time() < deadline) {
        if (poll(&(struct pollfd){fd, POLLIN, 0}, 1, POLL_MS) <= 0)
            continue;
        char bytes[LONGEST_LOG];
        ssize_t size = read(fd, bytes, sizeof bytes);
        if (size <= 0)
            return true;
        if (log->len < LONGEST_LOG)
            g_string_append_len(log, bytes, size);
    }
    return false;
}

static json_t *code_in(int output, GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(output, false, error);
    if (!file)
        return NULL;
    const char *code = g_mapped_file_get_contents(file);
    json_t *answer = json_pack("{ss%}", "code", code ? code : "", g_mapped_file_get_length(file));
    if (!answer)
        error_set(error, "esbuild wrote something that is not text.");
    return answer;
}

static json_t *mistake_in(const GString *log, GError **error) {
    g_autofree char *text = g_utf8_make_valid(log->str, (gssize)log->len);
    g_autoptr(GRegex) pattern = g_regex_new("\\[ERROR\\] (.+)\\s+<stdin>:(\\d{1,9}):", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match)) {
        text[strcspn(text, "\n")] = '\0';
        error_set(error, "esbuild failed: %s", *text ? text : "it gave no reason.");
        return NULL;
    }
    g_autofree char *mistake = g_match_info_fetch(match, 1);
    g_autofree char *line = g_match_info_fetch(match, 2);
    return json_pack("{ss si}", "mistake", mistake, "line", (int)strtol(line, NULL, 10));
}

static json_t *run_esbuild(const Errand *errand, GStrv command, int input, int output,
                           GError **error) {
    GPid pid = 0;
    int log_fd = -1;
    if (!g_spawn_async_with_pipes_and_fds(NULL, (const char *const *)command, NULL,
                                          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                          prepare_child, NULL, input, output, -1, NULL, NULL, 0,
                                          &pid, NULL, NULL, &log_fd, error))
        return NULL;
    g_autoptr(GString) log = g_string_new(NULL);
    bool has_ended = read_log(errand, log_fd, log);
    close(log_fd);
    if (!has_ended)
        kill(-pid, SIGKILL);
    int status = -1;
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    if (has_ended)
        return status == 0 ? code_in(output, error) : mistake_in(log, error);
    error_set(error, "esbuild did not finish within a minute.");
    return NULL;
}

static json_t *translate(const Errand *errand, GStrv command, const char *text, GError **error) {
    int input = memfd_create("esbuild-input", MFD_CLOEXEC);
    int output = memfd_create("esbuild-output", MFD_CLOEXEC);
    json_t *answer = NULL;
    if (output >= 0 && pwrite(input, text, strlen(text), 0) == (ssize_t)strlen(text))
        answer = run_esbuild(errand, command, input, output, error);
    else
        error_set(error, "esbuild could not be started: %s", g_strerror(errno));
    close(input);
    close(output);
    return answer;
}

/* esbuild would fold in the map that the text's last such comment names, and lead to other lines.
 */
static char *without_own_map(const char *text) {
    return g_strconcat(text, strstr(text, "sourceMappingURL=") ? "\n//# sourceMappingURL=-" : "",
                       NULL);
}

GBytes *esbuild_translate(Errand *errand, GError **error) {
    json_auto_t *question = json_loads(g_bytes_get_data(errand->question, NULL), 0, NULL);
    const char *extension = json_string_value(json_object_get(question, "extension"));
    const char *text = json_string_value(json_object_get(question, "text"));
    const SourceKind *language = extension ? source_kind_of(extension) : NULL;
    if (!text || !language || !language->loader) {
        error_set(error, "This is not text that esbuild can translate.");
        return NULL;
    }
    if (errand->is_unwanted || !esbuild_is_installed(error))
        return NULL;
    g_auto(GStrv) command =
        command_for(language, json_is_true(json_object_get(question, "toCommonJs")),
                    json_object_get(question, "compilerOptions"));
    g_autofree char *input = without_own_map(text);
    json_auto_t *answer = translate(errand, command, input, error);
    if (!answer)
        return NULL;
    char *json = json_dumps(answer, JSON_COMPACT);
    GBytes *bytes = g_bytes_new_with_free_func(json, strlen(json), free, json);
    remember(errand->question, bytes);
    return bytes;
}
