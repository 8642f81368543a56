/* usage: drop WINDOW URI... Drops files on a window by the XDND protocol, as a file manager does.
 */
#include "common/memory.h"

#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

static Display *display;
static Window source, target;

static Atom atom(const char *name) {
    return XInternAtom(display, name, False);
}

static void send_message(const char *type, long second, long third, long fifth) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = target,
                                .message_type = atom(type),
                                .format = 32,
                                .data.l = {(long)source, second, third, 0, fifth}}};
    XSendEvent(display, target, False, NoEventMask, &event);
}

static void hand_over(const XSelectionRequestEvent *request, const char *list) {
    XChangeProperty(display, request->requestor, request->property, request->target, 8,
                    PropModeReplace, (const unsigned char *)list, (int)strlen(list));
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property,
                                   .time = request->time}};
    XSendEvent(display, request->requestor, False, NoEventMask, &reply);
}

static void drop(const char *list) {
    enum { VERSION = 5 };
    source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    send_message("XdndEnter", VERSION << 24, (long)atom("text/uri-list"), 0);
    send_message("XdndPosition", 0, 10 << 16 | 10, (long)atom("XdndActionCopy"));
    for (XEvent event; XNextEvent(display, &event) == 0;) {
        if (event.type == SelectionRequest) {
            hand_over(&event.xselectionrequest, list);
        } else if (event.type == ClientMessage &&
                   event.xclient.message_type == atom("XdndStatus")) {
            send_message("XdndDrop", 0, CurrentTime, 0);
        } else if (event.type == ClientMessage) {
            return;
        }
    }
}

int main(int argc, char **argv) {
    display = argc > 2 ? XOpenDisplay(NULL) : NULL;
    if (!display) {
        return EXIT_FAILURE;
    }
    target = strtoul(argv[1], NULL, 0);
    TextStream list;
    text_stream_open(&list);
    for (int index = 2; index < argc; index++) {
        fprintf(list.file, "%s\r\n", argv[index]);
    }
    text_stream_close(&list);
    drop(list.text);
    free(list.text);
    XCloseDisplay(display);
    return EXIT_SUCCESS;
}
