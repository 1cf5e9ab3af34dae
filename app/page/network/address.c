#include "app/page/network/address.h"

#include "engine/base/error.h"

#include <string.h>

enum { HTTP_PORT = 80, HTTPS_PORT = 443 };
static const GUriFlags FLAGS = G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED;

bool address_of_name(const char *name, Address *address, GError **error) {
    *address = (Address){0};
    g_autofree char *ascii = strlen(name) < HOST_NAME_SIZE ? g_hostname_to_ascii(name) : NULL;
    g_autofree char *host = g_ascii_strdown(ascii ? ascii : "", -1);
    const char *letters =
        g_hostname_is_ip_address(host) ? "0123456789abcdef:." : G_CSET_a_2_z G_CSET_DIGITS "-_.";
    if (*host && !host[strspn(host, letters)] &&
        g_strlcpy(address->host, host, HOST_NAME_SIZE) < HOST_NAME_SIZE)
        return true;
    error_set(error, "%s is not the name of a host.", name);
    return false;
}

static bool read_authority(GUri *uri, Address *address) {
    if (!uri || !g_uri_get_host(uri) || g_uri_get_port(uri) == 0 ||
        !address_of_name(g_uri_get_host(uri), address, NULL))
        return false;
    address->port = MAX(g_uri_get_port(uri), 0);
    return true;
}

/* From the text itself, since GLib would decode some escapes, and a URL may be signed. */
static void append_path_and_query(GString *clean, const char *url) {
    const char *at = strstr(url, "//") + 2;
    at += strcspn(at, "/?#");
    for (at += *at == '/'; *at && *at != '#'; at++)
        g_string_append_printf(clean, g_ascii_isgraph(*at) ? "%c" : "%%%02X", (unsigned char)*at);
}

static char *with_brackets(const char *host) {
    return g_strdup_printf(strchr(host, ':') ? "[%s]" : "%s", host);
}

char *address_of_url(const char *url, Address *address, GError **error) {
    g_autoptr(GUri) uri = g_uri_parse(url, FLAGS, NULL);
    const char *scheme = uri ? g_uri_get_scheme(uri) : "http";
    bool is_secure = g_str_equal(scheme, "https");
    if (!is_secure && !g_str_equal(scheme, "http")) {
        error_set(error, "%s cannot be requested: loopscope speaks only http and https.", url);
        return NULL;
    }
    if (!strstr(url, "//") || !read_authority(uri, address)) {
        error_set(error, "%s is not a valid URL.", url);
        return NULL;
    }
    if (!address->port)
        address->port = is_secure ? HTTPS_PORT : HTTP_PORT;
    g_autofree char *host = with_brackets(address->host);
    GString *clean = g_string_new(NULL);
    g_string_printf(clean, "%s://%s:%d/", scheme, host, address->port);
    append_path_and_query(clean, url);
    return g_string_free(clean, false);
}

bool address_is_loopback(const Address *address) {
    const char *host = address->host;
    return g_str_equal(host, "localhost") || g_str_equal(host, "::1") ||
           (g_hostname_is_ip_address(host) && g_str_has_prefix(host, "127."));
}

char *address_entry(const Address *address) {
    g_autofree char *host = with_brackets(address->host);
    int port = address->port;
    bool is_usual = !port || port == HTTP_PORT || port == HTTPS_PORT;
    return is_usual ? g_steal_pointer(&host) : g_strdup_printf("%s:%d", host, port);
}

static bool read_entry(const char *entry, Address *address) {
    g_autofree char *url = g_strconcat("http://", entry, NULL);
    g_autoptr(GUri) uri = g_uri_parse(url, FLAGS, NULL);
    return !strpbrk(entry, "/?#@") && read_authority(uri, address);
}

bool host_list_check(const char *list, GError **error) {
    g_auto(GStrv) entries = g_strsplit(list, ",", -1);
    Address address;
    for (char **entry = entries; *entry; entry++) {
        if (!read_entry(*entry, &address)) {
            error_set(error, "expected a host such as example.com or localhost:3000, not '%s'",
                      *entry);
            return false;
        }
    }
    return true;
}

bool host_list_has(const char *list, const Address *address) {
    if (!list || !*list)
        return list != NULL;
    g_auto(GStrv) entries = g_strsplit(list, ",", -1);
    Address listed;
    for (char **entry = entries; *entry; entry++)
        if (read_entry(*entry, &listed) && g_str_equal(listed.host, address->host) &&
            (!listed.port || !address->port || listed.port == address->port))
            return true;
    return false;
}
