/* A web server of the test's own, on the loopback address. It answers:

   /echo          the method, the X-Test header and the body
   /slow/MS       "slow", after that long
   /hang          nothing
   /size/BYTES    that many
   /STATUS/URL    a redirect, such as /302/http://127.0.0.1:1234/echo or /307//echo
   /file/NAME     a file of the scratch folder, or a 404 */
#pragma once

#include <glib.h>

typedef struct WebServer WebServer;

/* It lasts as long as the test program. */
WebServer *web_server_start(void);
/* "http://127.0.0.1:PORT" */
const char *web_server_origin(const WebServer *server);
/* A line of "METHOD PATH" for each connection since the last call. The caller frees it. */
char *web_server_take_log(WebServer *server);
/* How many lines that would be. */
int web_server_count(WebServer *server);
