/* Each request opens its file anew, so a script holds no descriptor of the process. */
#include "engine/node/files.h"

#include "engine/base/root.h"
#include "engine/node/operation.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BYTES_PER_READ = 512 * 1024, /* in Node's readFile */
    LARGEST_FILE = INT32_MAX,
};

typedef struct FileRequest FileRequest;

typedef struct {
    const char *name;
    /* Sets `value`, or returns false with errno set. */
    bool (*run)(FileRequest *request);
} Action;

struct FileRequest {
    Operation operation;
    const Action *action;
    char *path;
    bool is_relative; /* as the script named it */
    size_t offset, length;

    int error;
    bool was_refused;
    const char *reason; /* if libuv's words would mislead */
    VmValue value, outcome[4];
    GPtrArray *memory; /* what `value` points to */
};

static void *keep(FileRequest *request, void *memory) {
    g_ptr_array_add(request->memory, memory);
    return memory;
}

static VmValue keep_list(FileRequest *request, const VmValue *items, size_t count) {
    return vm_list(keep(request, g_memdup2(items, count * sizeof *items)), count);
}

/* A script from the editor or a pipe is in no file, yet articles read __filename all the time.
   The same serves one that lies outside its root. */
static const char *unsaved_text(const FileRequest *request) {
    const Run *run = host_run(request->operation.host);
    const char *path = request->path;
    bool is_unsaved = g_str_equal(path, run->options.path) &&
                      (access(path, F_OK) != 0 || !root_allows(run->folder, path, NULL));
    return is_unsaved ? run->options.text : NULL;
}

static bool get_status(FileRequest *request, struct stat *status, int flags) {
    const char *text = unsaved_text(request);
    if (!text)
        return fstatat(AT_FDCWD, request->path, status, flags) == 0;
    *status = (struct stat){.st_mode = S_IFREG | S_IRUSR, .st_size = (off_t)strlen(text)};
    return true;
}

static VmValue milliseconds(struct timespec time) {
    return vm_number((double)time.tv_sec * 1000 + nanos_to_ms(time.tv_nsec));
}

static bool describe(FileRequest *request, int flags) {
    struct stat status;
    if (!get_status(request, &status, flags))
        return false;
    VmValue fields[] = {vm_number(status.st_mode), vm_number((double)status.st_size),
                        milliseconds(status.st_atim), milliseconds(status.st_mtim),
                        milliseconds(status.st_ctim)};
    request->value = keep_list(request, fields, G_N_ELEMENTS(fields));
    return true;
}

static bool describe_file(FileRequest *request) {
    return describe(request, 0);
}

static bool describe_link(FileRequest *request) {
    return describe(request, AT_SYMLINK_NOFOLLOW);
}

static bool resolve_links(FileRequest *request) {
    char *real = unsaved_text(request) ? g_strdup(request->path) : realpath(request->path, NULL);
    request->value = vm_string(keep(request, real));
    return real != NULL;
}

static bool read_part(FileRequest *request) {
    const char *text = unsaved_text(request);
    if (text) {
        size_t start = MIN(request->offset, strlen(text));
        request->value = vm_bytes(text + start, MIN(request->length, strlen(text) - start));
        return true;
    }
    int fd = open(request->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return false;
    void *bytes = keep(request, g_malloc(request->length + 1));
    ssize_t size = pread(fd, bytes, request->length, (off_t)request->offset);
    int error = errno;
    close(fd);
    errno = error;
    request->value = vm_bytes(bytes, (size_t)MAX(size, 0));
    return size >= 0;
}

/* After opening it, Node asks its size, reads it and closes it, each in a turn of its own. */
static bool read_whole(FileRequest *request) {
    struct stat status;
    if (!get_status(request, &status, 0))
        return false;
    if (status.st_size > LARGEST_FILE) {
        errno = EFBIG;
        return false;
    }
    request->length = (size_t)status.st_size;
    request->operation.extra_trips = 3 + (unsigned)(status.st_size / (BYTES_PER_READ + 1));
    return read_part(request);
}

static bool list_folder(FileRequest *request) {
    uv_fs_t scan;
    int count = uv_fs_scandir(NULL, &scan, request->path, 0, NULL);
    VmValue *entries = keep(request, g_new(VmValue, MAX(count, 0)));
    uv_dirent_t entry;
    for (int i = 0; i < count && uv_fs_scandir_next(&scan, &entry) == 0; i++) {
        int type = entry.type == UV_DIRENT_DIR    ? S_IFDIR
                   : entry.type == UV_DIRENT_LINK ? S_IFLNK
                                                  : S_IFREG;
        VmValue fields[] = {vm_string(keep(request, g_strdup(entry.name))), vm_number(type)};
        entries[i] = keep_list(request, fields, G_N_ELEMENTS(fields));
    }
    uv_fs_req_cleanup(&scan);
    request->value = vm_list(entries, (size_t)MAX(count, 0));
    errno = -count;
    return count >= 0;
}

static bool succeed(G_GNUC_UNUSED FileRequest *request) {
    return true;
}

static bool refuse_write(FileRequest *request) {
    request->reason = "a page in loopscope writes no files";
    errno = EROFS;
    return false;
}

static bool refuse_descriptor(G_GNUC_UNUSED FileRequest *request) {
    errno = EBADF;
    return false;
}

static const Action ACTIONS[] = {
    {"not open", refuse_descriptor}, {"readFile", read_whole},    {"read", read_part},
    {"open", describe_file},         {"access", describe_file},   {"stat", describe_file},
    {"lstat", describe_link},        {"readdir", list_folder},    {"close", succeed},
    {"write", refuse_write},         {"realpath", resolve_links},
};

static void perform(Operation *operation) {
    FileRequest *request = (FileRequest *)operation;
    request->was_refused = *request->path && request->action->run != refuse_write &&
                           !unsaved_text(request) &&
                           !root_allows(host_run(operation->host)->folder, request->path, NULL);
    if (!request->was_refused &&
        (request->action->run == read_whole || request->action->run == read_part))
        host_note_read(operation->host, request->path);
    if (request->was_refused) {
        request->error = EACCES;
        request->reason = root_holds_home(host_run(operation->host)->folder)
                              ? "a page reads only files inside its own folder, and no hidden ones"
                              : "a page reads only files inside its own folder";
    } else if (!request->action->run(request)) {
        request->error = errno;
    }
}

/* These two warn, since a script often catches the error, or asks only whether the file exists. */
static void explain_refusal(Host *host, const FileRequest *request) {
    const char *root = host_run(host)->folder;
    if (!g_file_test(request->path, G_FILE_TEST_EXISTS))
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *wider = request->is_relative ? root_widened(root, request->path) : NULL;
    g_autofree char *option = wider ? root_option(wider) : NULL;
    if (wider)
        host_warn(host,
                  "%s is outside the script's folder. A wider one would also be its working "
                  "directory, so name the file from __dirname, and run with %s",
                  request->path, option);
    else if (!host_may_read(host, request->path, &error))
        host_warn(host, "%s", error->message);
}

static void explain_absence(Host *host, const FileRequest *request) {
    const char *root = host_run(host)->folder;
    if (!path_is_within(request->path, root))
        return;
    g_autofree char *started_in = g_get_current_dir();
    g_autofree char *name = path_from(root, request->path);
    g_autofree char *there = g_build_filename(started_in, name, NULL);
    if (!g_file_test(there, G_FILE_TEST_EXISTS) || !root_allows(started_in, there, NULL))
        return;
    g_autofree char *option = root_option(started_in);
    host_want_root(host, started_in);
    host_warn(host,
              "%s is not in the script's working directory, %s, but in the folder where loopscope "
              "was started. To work there, run with %s",
              name, root, option);
}

static VmValue result(Operation *operation) {
    FileRequest *request = (FileRequest *)operation;
    if (request->was_refused)
        explain_refusal(operation->host, request);
    else if (request->error == ENOENT)
        explain_absence(operation->host, request);
    int code = -request->error;
    request->outcome[0] = vm_number(code);
    request->outcome[1] = vm_string(code ? uv_err_name(code) : NULL);
    request->outcome[2] = vm_string(code && !request->reason ? uv_strerror(code) : request->reason);
    request->outcome[3] = request->value;
    return vm_list(request->outcome, G_N_ELEMENTS(request->outcome));
}

static void clear(Operation *operation) {
    FileRequest *request = (FileRequest *)operation;
    g_free(request->path);
    g_ptr_array_unref(request->memory);
}

static void file(VmCall *call, void *host) {
    static const OperationType type = {perform, result, clear, .computes = false};
    const Action *action = ACTIONS;
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        if (g_str_equal(ACTIONS[i].name, vm_arg_string(call, 0, NULL)))
            action = &ACTIONS[i];
    const char *path = vm_arg_string(call, 1, NULL);
    FileRequest *request = g_new(FileRequest, 1);
    *request = (FileRequest){
        .operation = {&type, .name = action->name},
        .action = action,
        .path = *path ? g_canonicalize_filename(path, host_run(host)->folder) : g_strdup(""),
        .is_relative = !g_path_is_absolute(path),
        .offset = (size_t)vm_arg_number(call, 2),
        .length = (size_t)vm_arg_number(call, 3),
        .memory = g_ptr_array_new_with_free_func(g_free),
    };
    operation_start(&request->operation, host, call, 4);
}

static void folder(VmCall *call, void *host) {
    vm_return(call, vm_string(host_run(host)->folder));
}

void node_define_file_natives(Host *host) {
    static const VmFunction natives[] = {{"nodeFile", file}, {"nodeFolder", folder}};
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), host);
}
