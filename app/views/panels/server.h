/* A server, in the place where a browser has its page. */
#pragma once

#include "app/views/panels/panels.h"
#include "engine/trace/request_log.h"

#define REQUEST_BURST 10

/* The server that the pane's run has at any time, if it is worth a box. */
const Server *pane_server(const Ui *ui, int pane);
/* That box. */
void server_view(Ui *ui, Rect area, int pane);
/* What its Send would send. */
const char *scene_request(const Scene *scene);
bool scene_takes_requests(const Scene *scene, size_t pane, Nanos time);
