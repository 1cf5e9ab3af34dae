#include "app/page/chromium/tab.h"

#include "app/page/network/address.h"

#include <string.h>

enum { HTTP_OK = 200, HTTP_NOT_FOUND = 404 };

json_t *requests_interception(const Tab *tab) {
    bool has_list = tab->allowed_hosts && *tab->allowed_hosts;
    bool has_login = tab->options->target->login != NULL;
    /* A script's text is taken on its way in, which costs the page's own thread nothing. That of a
       worker counts as "Other". */
    return json_pack("{sb s[{ss} {ss ss} {ss ss}]}", "handleAuthRequests", has_login, "patterns",
                     "urlPattern", has_list || has_login ? "*" : SITE_ORIGIN "/*", "resourceType",
                     "Script", "requestStage", "Response", "resourceType", "Other", "requestStage",
                     "Response");
}

static const char *url_of(const json_t *params) {
    return text_in(json_object_get(params, "request"), "url");
}

static json_t *id_of(const json_t *params) {
    return json_pack("{ss}", "requestId", text_in(params, "requestId"));
}

static const char *header_of(const json_t *params, const char *name) {
    size_t i = 0;
    const json_t *header = NULL;
    json_array_foreach(json_object_get(params, "responseHeaders"), i, header) {
        if (g_ascii_strcasecmp(text_in(header, "name"), name) == 0)
            return text_in(header, "value");
    }
    return NULL;
}

static void on_script(void *context, const json_t *result, const json_t *params) {
    Tab *tab = context;
    g_autoptr(GString) text = bytes_in(result, "body");
    if (result)
        sources_add(tab, url_of(params), text, NULL, header_of(params, "SourceMap"));
    devtools_send(tab->devtools, NULL, "Fetch.continueRequest", id_of(params));
}

static bool is_script(const json_t *params) {
    const char *media_type = header_of(params, "Content-Type");
    return number_in(params, "responseStatusCode") == HTTP_OK &&
           (g_str_equal(text_in(params, "resourceType"), "Script") ||
            (media_type && strstr(media_type, "javascript")));
}

static void serve(Tab *tab, const json_t *params) {
    g_autoptr(GError) error = NULL;
    const char *media_type = "text/plain";
    g_autoptr(GString) body =
        site_answer(tab, url_of(params), text_in(params, "resourceType"), &media_type, &error);
    if (error)
        messages_warn(tab, "%s", error->message);
    g_autofree char *encoded = body ? g_base64_encode((guchar *)body->str, body->len) : NULL;
    devtools_send(tab->devtools, NULL, "Fetch.fulfillRequest",
                  json_pack("{ss si s[{ss ss}] ss}", "requestId", text_in(params, "requestId"),
                            "responseCode", body ? HTTP_OK : HTTP_NOT_FOUND, "responseHeaders",
                            "name", "Content-Type", "value", media_type, "body",
                            encoded ? encoded : ""));
}

bool requests_allow(const Tab *tab, const char *url) {
    Address address;
    g_autofree char *clean = address_of_url(url, &address, NULL);
    if (!clean)
        return !g_str_has_prefix(url, "http") || g_strcmp0(tab->allowed_hosts, "") == 0;
    return host_list_has(tab->allowed_hosts, &address) || g_str_has_prefix(url, SITE_ORIGIN "/");
}

void requests_on_paused(Tab *tab, G_GNUC_UNUSED const char *session, const json_t *params) {
    const char *url = url_of(params);
    if (is_script(params))
        devtools_ask(tab->devtools, NULL, "Fetch.getResponseBody", id_of(params), on_script,
                     json_deep_copy(params));
    else if (!tab->options->target->url && g_str_has_prefix(url, SITE_ORIGIN "/"))
        serve(tab, params);
    else if (requests_allow(tab, url))
        devtools_send(tab->devtools, NULL, "Fetch.continueRequest", id_of(params));
    else
        devtools_send(tab->devtools, NULL, "Fetch.failRequest",
                      json_pack("{ss ss}", "requestId", text_in(params, "requestId"), "errorReason",
                                "BlockedByClient"));
}

static json_t *unescaped(const char *start, const char *end) {
    g_autofree char *text = g_uri_unescape_segment(start, end, NULL);
    return text ? json_text(text) : json_stringn(start, (size_t)(end - start));
}

/* Only the site itself gets the login. A request that is asked twice has had a wrong one. */
void requests_on_challenge(Tab *tab, G_GNUC_UNUSED const char *session, const json_t *params) {
    const Target *target = tab->options->target;
    const char *id = text_in(params, "requestId");
    json_t *answer = NULL;
    if (target->login && site_has_origin_of(target, url_of(params)) &&
        g_str_equal(text_in(json_object_get(params, "authChallenge"), "source"), "Server") &&
        g_strcmp0(id, tab->challenged) != 0) {
        const char *colon = strchrnul(target->login, ':'), *password = colon + (*colon == ':');
        answer = json_pack("{ss so so}", "response", "ProvideCredentials", "username",
                           unescaped(target->login, colon), "password",
                           unescaped(password, strchr(password, '\0')));
    }
    g_free(tab->challenged);
    tab->challenged = g_strdup(id);
    devtools_send(tab->devtools, NULL, "Fetch.continueWithAuth",
                  json_pack("{ss so}", "requestId", id, "authChallengeResponse",
                            answer ? answer : json_pack("{ss}", "response", "CancelAuth")));
}

void requests_on_sent(Tab *tab, G_GNUC_UNUSED const char *session, const json_t *params) {
    bool is_document = g_str_equal(text_in(params, "type"), "Document");
    /* The end of a worker's script, or of another process's frame, is not told to this session. */
    if (*text_in(params, "loaderId") && g_str_equal(text_in(params, "frameId"), tab->frame))
        json_object_set_new(tab->downloading, text_in(params, "requestId"),
                            json_string(is_document ? url_of(params) : ""));
}

static void on_document(void *tab, const json_t *result, const json_t *url) {
    g_autoptr(GString) text = bytes_in(result, "body");
    if (result)
        sources_add(tab, json_string_value(url), text, NULL, NULL);
}

/* A document is not held up as a script is, since it is parsed while it streams. */
void requests_on_over(Tab *tab, const char *session, const json_t *params) {
    const char *url = text_in(tab->downloading, text_in(params, "requestId"));
    if (*url && !g_str_has_prefix(url, SITE_ORIGIN "/"))
        devtools_ask(tab->devtools, session, "Network.getResponseBody", id_of(params), on_document,
                     json_string(url));
    json_object_del(tab->downloading, text_in(params, "requestId"));
    tab->rest.active_at = monotonic_time();
}
