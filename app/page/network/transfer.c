#include "app/page/network/transfer.h"

#include "engine/base/words.h"

#include <curl/curl.h>
#include <dlfcn.h>
#include <errno.h>
#include <netdb.h>
#include <signal.h>
#include <string.h>

enum { CHECK_PERIOD_MS = 20 };

/* clang-format off */
#define CURL_FUNCTIONS(X) \
    X(global_init) X(easy_init) X(easy_setopt) X(easy_getinfo) X(easy_strerror) X(easy_cleanup) \
    X(slist_append) X(slist_free_all) X(multi_init) X(multi_add_handle) X(multi_perform) \
    X(multi_poll) X(multi_info_read) X(multi_remove_handle) X(multi_cleanup)
/* clang-format on */

static struct {
#define DECLARE(name) __typeof__(curl_##name) *(name);
    CURL_FUNCTIONS(DECLARE)
} curl;

/* Each transfer reads, so that the end of the program can wait for all by writing. */
static GRWLock in_use;
static atomic_bool is_finishing;

typedef struct {
    GString *reason, *headers, *body;
    size_t room;
    bool is_too_large;
    char error[CURL_ERROR_SIZE];
} Download;

static void *open_library(G_GNUC_UNUSED void *unused) {
    void *library = dlopen("libcurl.so.4", RTLD_LAZY);
    bool is_whole = library != NULL;
#define FIND(name) is_whole = is_whole && (curl.name = dlsym(library, "curl_" #name));
    CURL_FUNCTIONS(FIND)
    return is_whole && curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK ? library : NULL;
}

static bool take_room(Download *download, size_t size) {
    download->is_too_large |= size > download->room;
    download->room -= MIN(size, download->room);
    return !download->is_too_large;
}

static size_t on_body(char *bytes, G_GNUC_UNUSED size_t one, size_t size, void *context) {
    Download *download = context;
    if (!take_room(download, size))
        return 0;
    g_string_append_len(download->body, bytes, (gssize)size);
    return size;
}

/* A status line starts the headers afresh, since a proxy's or a 100's may have come first. */
static size_t on_header(char *bytes, G_GNUC_UNUSED size_t one, size_t size, void *context) {
    Download *download = context;
    g_autofree char *line = g_strchomp(g_strndup(bytes, size));
    if (g_str_has_prefix(line, "HTTP/")) {
        g_auto(GStrv) words = g_strsplit(line, " ", 3);
        g_string_assign(download->reason, g_strv_length(words) == 3 ? words[2] : "");
        g_string_truncate(download->headers, 0);
    } else if (strchr(line, ':')) {
        g_string_append_printf(download->headers, download->headers->len ? "\n%s" : "%s", line);
    }
    return take_room(download, size) ? size : 0;
}

/* To libcurl "name:" takes away a header of its own, and "name;" is one with no value. */
static struct curl_slist *list_headers(const NetRequest *request) {
    struct curl_slist *list = NULL;
    for (guint i = 0; i < request->headers->len; i++) {
        g_autofree char *line = g_strchomp(g_strdup(request->headers->pdata[i]));
        char *colon = strchr(line, ':');
        *colon = colon[1] ? ':' : ';';
        list = curl.slist_append(list, line);
    }
    static const char *const unwanted[] = {"Accept:", "Content-Type:", "Expect:"};
    for (size_t i = 0; i < G_N_ELEMENTS(unwanted); i++)
        list = curl.slist_append(list, unwanted[i]);
    return list;
}

static void describe_request(CURL *easy, const NetRequest *request) {
    size_t size = 0;
    const char *body = g_bytes_get_data(request->body, &size);
    curl.easy_setopt(easy, CURLOPT_URL, request->url);
    curl.easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl.easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
    if (g_str_equal(request->method, "HEAD")) {
        curl.easy_setopt(easy, CURLOPT_NOBODY, 1L);
    } else if (size || g_str_equal(request->method, "POST") ||
               g_str_equal(request->method, "PUT")) {
        curl.easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)size);
        curl.easy_setopt(easy, CURLOPT_POSTFIELDS, size ? body : "");
    }
    if (request->decodes)
        curl.easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
    if (address_is_loopback(&request->address))
        curl.easy_setopt(easy, CURLOPT_PROXY, "");
    /* OpenSSL's own variable, which libcurl's built-in path would override. */
    const char *authorities = g_getenv("SSL_CERT_FILE");
    if (authorities && *authorities)
        curl.easy_setopt(easy, CURLOPT_CAINFO, authorities);
}

static CURLcode drive(CURL *easy, const atomic_bool *is_unwanted) {
    CURLM *multi = curl.multi_init();
    curl.multi_add_handle(multi, easy);
    for (int running = 1; !*is_unwanted && !is_finishing &&
                          curl.multi_perform(multi, &running) == CURLM_OK && running;)
        curl.multi_poll(multi, NULL, 0, CHECK_PERIOD_MS, NULL);
    int more = 0;
    const CURLMsg *message = curl.multi_info_read(multi, &more);
    CURLcode result = message ? message->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl.multi_remove_handle(multi, easy);
    curl.multi_cleanup(multi);
    return result;
}

static const char *code_of(CURLcode result) {
    if (result == CURLE_GOT_NOTHING || result == CURLE_PARTIAL_FILE || result == CURLE_RECV_ERROR ||
        result == CURLE_SEND_ERROR)
        return "ECONNRESET";
    return result == CURLE_COULDNT_CONNECT ? "EHOSTUNREACH" : "EPROTO";
}

static GBytes *describe_failure(CURL *easy, CURLcode result, const Download *download,
                                const Address *address, TransferLimits limits) {
    const char *host = address->host;
    long cause = 0;
    curl.easy_getinfo(easy, CURLINFO_OS_ERRNO, &cause);
    if (download->is_too_large)
        return net_reply_failure("EMSGSIZE", "The answer from %s is over the limit of %zu MB.",
                                 host, limits.megabytes);
    if (result == CURLE_OPERATION_TIMEDOUT)
        return net_reply_failure("ETIMEDOUT", "The answer from %s took over the limit of %s.", host,
                                 duration_words(limits.time).text);
    if (result == CURLE_COULDNT_RESOLVE_HOST)
        return net_reply_failure("ENOTFOUND", "No address was found for %s.", host);
    bool was_refused = result == CURLE_COULDNT_CONNECT && cause == ECONNREFUSED;
    /* For any other host it may have been a proxy, and libcurl's words say which. */
    if (was_refused && address_is_loopback(address))
        return net_reply_failure("ECONNREFUSED", "%s refused the connection to port %d.", host,
                                 address->port);
    return net_reply_failure(was_refused ? "ECONNREFUSED" : code_of(result),
                             "The request to %s failed: %s.", host,
                             *download->error ? download->error : curl.easy_strerror(result));
}

/* Each has a connection of its own: libcurl sends a request again if a kept one turns out dead. */
static GBytes *speak_http(const NetRequest *request, TransferLimits limits,
                          const atomic_bool *is_unwanted) {
    g_autoptr(GString) reason = g_string_new(NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    Download download = {reason, lines, body, .room = limits.megabytes << 20};
    struct curl_slist *headers = list_headers(request);
    CURL *easy = curl.easy_init();
    describe_request(easy, request);
    curl.easy_setopt(easy, CURLOPT_HTTPHEADER, headers);
    curl.easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl.easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L); /* or it would wait for a slow name server */
    curl.easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)(limits.time / MILLISECOND));
    curl.easy_setopt(easy, CURLOPT_ERRORBUFFER, download.error);
    curl.easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_header);
    curl.easy_setopt(easy, CURLOPT_HEADERDATA, &download);
    curl.easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_body);
    curl.easy_setopt(easy, CURLOPT_WRITEDATA, &download);

    CURLcode result = drive(easy, is_unwanted);
    long status = 0;
    curl.easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    GBytes *reply = result == CURLE_OK && status
                        ? net_reply_new((int)status, reason->str, lines->str, body)
                        : describe_failure(easy, result, &download, &request->address, limits);
    curl.easy_cleanup(easy);
    curl.slist_free_all(headers);
    return reply;
}

/* As Node does it. libcurl cannot look a name up without connecting. */
static GBytes *look_up(const char *host) {
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (failure)
        return net_reply_failure(failure == EAI_AGAIN ? "EAI_AGAIN" : "ENOTFOUND",
                                 "No address was found for %s.", host);
    g_autoptr(GString) lines = g_string_new(NULL);
    char text[NI_MAXHOST];
    for (const struct addrinfo *one = found; one; one = one->ai_next)
        if (!getnameinfo(one->ai_addr, one->ai_addrlen, text, sizeof text, NULL, 0, NI_NUMERICHOST))
            g_string_append_printf(lines, lines->len ? "\n%s" : "%s", text);
    freeaddrinfo(found);
    return net_reply_new(200, "", "", lines);
}

/* A closed connection must be an error, where a closed stdout ends the program. */
static void ignore_broken_pipes(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

GBytes *transfer_perform(const NetRequest *request, TransferLimits limits,
                         const atomic_bool *is_unwanted, Nanos *took) {
    static GOnce library = G_ONCE_INIT;
    Nanos began = monotonic_time();
    GBytes *reply = NULL;
    if (request->kind == DOOR_LOOKUP) {
        reply = *is_unwanted ? net_reply_failure("ECANCELED", "It was given up.")
                             : look_up(request->address.host);
    } else {
        ignore_broken_pipes();
        g_rw_lock_reader_lock(&in_use);
        bool has_library = !*is_unwanted && g_once(&library, open_library, NULL);
        began = monotonic_time();
        reply = has_library ? speak_http(request, limits, is_unwanted)
                            : net_reply_failure("ENOSYS", "The network needs libcurl, which is "
                                                          "missing. Install the package libcurl4.");
        g_rw_lock_reader_unlock(&in_use);
    }
    *took = monotonic_time() - began;
    return reply;
}

void transfers_finish(void) {
    is_finishing = true;
    g_rw_lock_writer_lock(&in_use);
    g_rw_lock_writer_unlock(&in_use);
    is_finishing = false;
}
