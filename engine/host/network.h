/* What a page and the app say to each other about the network, as GVariants. The app follows no
   redirect: the page asks again, so each host on the way is held to the list. */
#pragma once

/* The method; the URL, or for DOOR_LOOKUP a host's name; lines of "name: value"; whether to undo
   compression; and the body. */
#define NETWORK_REQUEST "(sssbay)"
#define NETWORK_REQUEST_PARTS "(&s&s&sb@ay)"

/* The status, its text, the header lines and the body, which for DOOR_LOOKUP is lines of addresses.
   If nothing came the status is 0, the text is Node's code for the cause, and the lines are a
   sentence. A request that the app will not send gets a DOOR_FAILURE instead. */
#define NETWORK_REPLY "(qssay)"
#define NETWORK_REPLY_PARTS "(q&s&s@ay)"
