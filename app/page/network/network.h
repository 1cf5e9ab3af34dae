/* A program's way to the network: the hosts that it may reach, and the answers that its runs share.
   Any thread may call. */
#pragma once

#include "app/page/errand.h"
#include "app/page/network/address.h"

typedef struct Network Network;

/* `allowed` is a list as in address.h. Unless it `keeps_answers`, it is for one run. */
Network *network_new(const char *allowed, bool keeps_answers);
/* With the same permissions, and no answers. */
Network *network_afresh(Network *network);
Network *network_ref(Network *network);
void network_unref(Network *network); /* accepts NULL */

/* The first that was refused and that the user has not decided on, as a list would name it, or
   NULL. The caller frees it. */
char *network_undecided_host(Network *network);
void network_decide(Network *network, const char *host, bool allows);

enum { SENDS_NOTHING = -1 };

/* One run's use of it. Unless `sends_until` is 0, the run sends nothing after that time on its
   clock: it waits for another run to ask the same. */
NetworkVisit *network_visit_new(Network *network, Nanos sends_until);
void network_visit_free(NetworkVisit *visit);

/* For DOOR_HTTP and DOOR_LOOKUP. The second follows if the first gives nothing. */
ErrandFunction network_answer_at_once, network_answer;
