/* https://x.org/releases/current/doc/xorg-docs/icccm/icccm.html#Requesting_a_Selection
   A transfer has a connection of its own, since SDL takes every event of the one that it opened. */
#include "app/desktop/x11.h"

#include "engine/base/error.h"
#include "engine/base/language.h"
#include "engine/base/nanos.h"

#include <SDL_syswm.h>
#include <X11/XKBlib.h>
#include <poll.h>

/* The window stands still for as long as a transfer takes. */
#define PATIENCE (5 * SECOND)
enum { NAP_MILLISECONDS = 2 };

typedef struct {
    Display *display;
    Window window;
    Atom property;
    size_t limit;
    Nanos deadline;
    GString *text;
} Transfer;

bool x11_is_in_use(void) {
    return g_strcmp0(SDL_GetCurrentVideoDriver(), "x11") == 0;
}

static const XEvent *event_of_type(const SDL_Event *event, int type) {
    const SDL_SysWMmsg *message = event->type == SDL_SYSWMEVENT ? event->syswm.msg : NULL;
    return message && message->subsystem == SDL_SYSWM_X11 && message->msg.x11.event.type == type
               ? &message->msg.x11.event
               : NULL;
}

static char character_of(Display *display, unsigned keycode, unsigned state) {
    KeySym symbol = NoSymbol;
    XkbLookupKeySym(display, (KeyCode)keycode, state, NULL, &symbol);
    return (char)(symbol > ' ' && symbol <= '~' ? symbol : 0);
}

LayoutKey x11_pressed_key(const SDL_Event *event) {
    const XEvent *found = event_of_type(event, KeyPress);
    if (!found)
        return (LayoutKey){0};
    const XKeyEvent *press = &found->xkey;
    unsigned layout = XkbBuildCoreState(0, XkbGroupForCoreState(press->state));
    LayoutKey key = {true, character_of(press->display, press->keycode, layout),
                     character_of(press->display, press->keycode, press->state & ~ControlMask), 0};
    for (unsigned keycode = XkbMinLegalKeyCode; keycode <= XkbMaxLegalKeyCode; keycode++)
        key.latin_letters += g_ascii_islower(character_of(press->display, keycode, layout));
    return key;
}

bool x11_is_text_drop(const SDL_Event *event) {
    const XEvent *arrival = event_of_type(event, SelectionNotify);
    if (!arrival)
        return false;
    const XSelectionEvent *drop = &arrival->xselection;
    return drop->selection == XInternAtom(drop->display, "XdndSelection", False) &&
           drop->target != XInternAtom(drop->display, "text/uri-list", False) &&
           drop->property != None;
}

static bool wait_for(const Transfer *transfer, int type, XEvent *event) {
    while (monotonic_time() < transfer->deadline) {
        if (XCheckTypedEvent(transfer->display, type, event))
            return true;
        SDL_PumpEvents(); /* which answers, if it was this window that copied the text */
        poll(&(struct pollfd){ConnectionNumber(transfer->display), POLLIN, 0}, 1, NAP_MILLISECONDS);
    }
    return false;
}

/* Deletes the property, which asks for the next piece. Returns its type, or None if it is gone. */
static Atom take_piece(Transfer *transfer, unsigned long *size) {
    Atom type = None;
    int bits = 0;
    unsigned char *bytes = NULL;
    XGetWindowProperty(transfer->display, transfer->window, transfer->property, 0, G_MAXINT / 4,
                       True, AnyPropertyType, &type, &bits, size, &(unsigned long){0}, &bytes);
    if (bits == 8)
        g_string_append_len(transfer->text, (char *)bytes,
                            (gssize)MIN(*size, transfer->limit + 1 - transfer->text->len));
    XFree(bytes);
    return type;
}

/* Pieces past the limit are taken too, since the sender serves no one else until it is done. */
static bool take_all_pieces(Transfer *transfer) {
    unsigned long size = 0;
    XSelectInput(transfer->display, transfer->window, PropertyChangeMask);
    if (take_piece(transfer, &size) != XInternAtom(transfer->display, "INCR", False))
        return true;
    for (XEvent change; wait_for(transfer, PropertyNotify, &change);)
        if (take_piece(transfer, &size) != None && size == 0)
            return true;
    return transfer->text->len > transfer->limit;
}

static Transfer transfer_begin(Display *beside, size_t limit) {
    return (Transfer){.display = XOpenDisplay(DisplayString(beside)),
                      .limit = limit,
                      .deadline = monotonic_time() + PATIENCE,
                      .text = g_string_new(NULL)};
}

static GString *transfer_end(Transfer *transfer, bool is_whole, GError **error) {
    if (!transfer->display)
        error_set(error, _("the display takes no further connection"));
    else if (!is_whole)
        error_set(error, _("the program that has it did not send it all within %d s"),
                  (int)(PATIENCE / SECOND));
    if (transfer->display)
        XCloseDisplay(transfer->display);
    if (is_whole)
        return transfer->text;
    g_string_free(transfer->text, TRUE);
    return NULL;
}

GString *x11_receive_drop(const SDL_Event *event, size_t limit, GError **error) {
    const XSelectionEvent *drop = &event->syswm.msg->msg.x11.event.xselection;
    Transfer transfer = transfer_begin(drop->display, limit);
    transfer.window = drop->requestor;
    transfer.property = drop->property;
    return transfer_end(&transfer, transfer.display && take_all_pieces(&transfer), error);
}

static bool fetch_clipboard(Transfer *transfer) {
    Display *display = transfer->display;
    Atom clipboard = XInternAtom(display, "CLIPBOARD", False);
    transfer->window =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    transfer->property = clipboard;
    XConvertSelection(display, clipboard, XInternAtom(display, "UTF8_STRING", False),
                      transfer->property, transfer->window, CurrentTime);
    XEvent answer;
    return wait_for(transfer, SelectionNotify, &answer) && take_all_pieces(transfer);
}

GString *x11_receive_clipboard(SDL_Window *window, size_t limit, GError **error) {
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    SDL_GetWindowWMInfo(window, &info);
    Transfer transfer = transfer_begin(info.info.x11.display, limit);
    return transfer_end(&transfer, transfer.display && fetch_clipboard(&transfer), error);
}
