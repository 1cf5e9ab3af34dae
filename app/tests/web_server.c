#include "app/tests/web_server.h"

#include "app/tests/program.h"

#include <arpa/inet.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct WebServer {
    int fd;
    char *origin;
    GMutex lock;
    GString *log;
    atomic_int count;
};

typedef struct {
    WebServer *server;
    int fd;
} Connection;

static void respond(int fd, int status, const char *header, const char *body, size_t size) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "HTTP/1.1 %d Fine\r\n%sContent-Length: %zu\r\n\r\n", status, header,
                    size);
    g_string_append_len(text, body, (gssize)size);
    send(fd, text->str, text->len, MSG_NOSIGNAL);
}

static void route(int fd, const char *method, const char *path, const char *echo) {
    const char *rest = strchr(path + 1, '/') ? strchr(path + 1, '/') + 1 : "";
    g_autofree char *text = NULL;
    size_t size = strtoul(rest, NULL, 10);
    if (g_str_has_prefix(path, "/echo")) {
        text = g_strconcat(method, " ", echo, NULL);
        respond(fd, 200, "X-Served: a\r\nx-served: b\r\n", text, strlen(text));
    } else if (g_str_has_prefix(path, "/slow/")) {
        g_usleep(size * 1000);
        respond(fd, 200, "", "slow", 4);
    } else if (g_str_equal(path, "/hang")) {
        recv(fd, &size, 1, 0);
    } else if (g_str_has_prefix(path, "/size/")) {
        respond(fd, 200, "", text = g_strnfill(size, 'x'), size);
    } else if (g_str_has_prefix(path, "/file/")) {
        g_autofree char *file = g_build_filename(scratch_folder(), rest, NULL);
        bool exists = g_file_get_contents(file, &text, &size, NULL);
        respond(fd, exists ? 200 : 404, "", exists ? text : "", exists ? size : 0);
    } else {
        text = g_strdup_printf("Location: %s\r\n", *rest ? rest : path);
        respond(fd, (int)strtol(path + 1, NULL, 10), text, "", 0);
    }
}

static void *serve(void *context) {
    g_autofree Connection *connection = context;
    WebServer *server = connection->server;
    FILE *stream = fdopen(connection->fd, "r");
    char method[32] = "", path[1024] = "/", line[1024], test[256] = "-", body[1024] = "";
    size_t size = 0;
    if (fgets(line, sizeof line, stream))
        sscanf(line, "%31s %1023s", method, path);
    while (fgets(line, sizeof line, stream) && *line != '\r') {
        g_autofree char *lower = g_ascii_strdown(line, -1);
        sscanf(lower, "x-test: %255s", test);
        if (g_str_has_prefix(lower, "content-length:"))
            size = strtoul(strchr(lower, ':') + 1, NULL, 10);
    }
    size = fread(body, 1, MIN(size, sizeof body - 1), stream);
    g_mutex_lock(&server->lock);
    g_string_append_printf(server->log, "%s %s\n", method, path);
    server->count++;
    g_mutex_unlock(&server->lock);
    g_autofree char *echo = g_strconcat(test, size ? " " : "", body, NULL);
    route(connection->fd, method, path, echo);
    fclose(stream);
    return NULL;
}

static void *accept_all(void *context) {
    WebServer *server = context;
    for (int fd; (fd = accept4(server->fd, NULL, NULL, SOCK_CLOEXEC)) >= 0;) {
        Connection *connection = g_memdup2(&(Connection){server, fd}, sizeof(Connection));
        g_thread_unref(g_thread_new("connection", serve, connection));
    }
    return NULL;
}

WebServer *web_server_start(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    WebServer *server = g_new0(WebServer, 1);
    scratch_folder(); /* made here, before any thread asks for it */
    server->fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(server->fd, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(server->fd, SOMAXCONN), 0);
    getsockname(server->fd, (struct sockaddr *)&address, &size);
    server->origin = g_strdup_printf("http://127.0.0.1:%d", ntohs(address.sin_port));
    server->log = g_string_new(NULL);
    g_thread_unref(g_thread_new("server", accept_all, server));
    return server;
}

const char *web_server_origin(const WebServer *server) {
    return server->origin;
}

char *web_server_take_log(WebServer *server) {
    g_mutex_lock(&server->lock);
    char *log = g_strdup(server->log->str);
    g_string_truncate(server->log, 0);
    server->count = 0;
    g_mutex_unlock(&server->lock);
    return log;
}

int web_server_count(WebServer *server) {
    return server->count;
}
