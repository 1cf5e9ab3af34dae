/* https://freedesktop.org/wiki/Specifications/XDND/ */
#include "app/tests/dragging.h"

#include "app/tests/desktop.h"

#include <X11/Xlib.h>
#include <string.h>

enum { XDND_VERSION = 5, PIECE_BYTES = 1 << 16 };

typedef struct {
    Display *display;
    Window source, target;
} Drag;

static long atom(const Drag *drag, const char *name) {
    return (long)XInternAtom(drag->display, name, False);
}

static void send_message(const Drag *drag, const char *type, long flags, long value) {
    XClientMessageEvent message = {
        .type = ClientMessage,
        .window = drag->target,
        .message_type = atom(drag, type),
        .format = 32,
        .data.l = {(long)drag->source, flags, value, 0, atom(drag, "XdndActionCopy")}};
    XSendEvent(drag->display, drag->target, False, 0, &(XEvent){.xclient = message});
}

static XEvent next_event(const Drag *drag, int type) {
    XEvent event;
    WAIT_UNTIL(XCheckTypedEvent(drag->display, type, &event));
    return event;
}

static void send_bytes(const Drag *drag, const XSelectionRequestEvent *asked, const char *bytes,
                       size_t size) {
    XChangeProperty(drag->display, asked->requestor, asked->property, asked->target, 8,
                    PropModeReplace, (const unsigned char *)bytes, (int)size);
}

/* Each once the last has been deleted, and an empty one at the end. */
static void send_pieces(const Drag *drag, const XSelectionRequestEvent *asked, const char *text) {
    for (size_t size = PIECE_BYTES; size > 0; text += size) {
        XPropertyEvent change;
        do
            change = next_event(drag, PropertyNotify).xproperty;
        while (change.atom != asked->property || change.state != PropertyDelete);
        size = MIN(strlen(text), PIECE_BYTES);
        send_bytes(drag, asked, text, size);
    }
}

static void hand_over(const Drag *drag, const char *text) {
    XSelectionRequestEvent asked = next_event(drag, SelectionRequest).xselectionrequest;
    long size = (long)strlen(text);
    XSelectInput(drag->display, asked.requestor, PropertyChangeMask);
    if (size > PIECE_BYTES)
        XChangeProperty(drag->display, asked.requestor, asked.property, atom(drag, "INCR"), 32,
                        PropModeReplace, (unsigned char *)&size, 1);
    else
        send_bytes(drag, &asked, text, size);
    XSelectionEvent answer = {.type = SelectionNotify,
                              .requestor = asked.requestor,
                              .selection = asked.selection,
                              .target = asked.target,
                              .property = asked.property};
    XSendEvent(drag->display, asked.requestor, False, 0, &(XEvent){.xselection = answer});
    if (size > PIECE_BYTES)
        send_pieces(drag, &asked, text);
}

static void drop(const char *type, const char *text) {
    Drag drag = {.display = XOpenDisplay(strchr(desktop_display(), ':'))};
    assert_non_null(drag.display);
    XGetInputFocus(drag.display, &drag.target, &(int){0});
    drag.source =
        XCreateSimpleWindow(drag.display, DefaultRootWindow(drag.display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(drag.display, atom(&drag, "XdndSelection"), drag.source, CurrentTime);

    send_message(&drag, "XdndEnter", XDND_VERSION << 24, atom(&drag, type));
    send_message(&drag, "XdndPosition", 0, SCREEN_WIDTH / 2 << 16 | SCREEN_HEIGHT / 2);
    next_event(&drag, ClientMessage); /* XdndStatus */
    send_message(&drag, "XdndDrop", 0, CurrentTime);
    hand_over(&drag, text);
    next_event(&drag, ClientMessage); /* XdndFinished */
    XCloseDisplay(drag.display);
}

void desktop_drop(const char *const *paths) {
    g_autoptr(GString) uris = g_string_new(NULL);
    for (; *paths; paths++) {
        g_autofree char *uri = g_filename_to_uri(*paths, NULL, NULL);
        g_string_append_printf(uris, "%s\r\n", uri);
    }
    drop("text/uri-list", uris->str);
}

void desktop_drop_text(const char *text) {
    drop("text/plain", text);
}
