// drop WINDOW URI-LIST plays the source's part in the XDND protocol.
#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Atom atom(Display *d, const char *name) { return XInternAtom(d, name, False); }

static void tell(Display *d, Window from, Window to, const char *what, long a, long b, long c) {
	XEvent e = {.xclient = {.type = ClientMessage, .window = to, .message_type = atom(d, what), .format = 32}};
	long data[5] = {from, a, b, 0, c};
	memcpy(e.xclient.data.l, data, sizeof data);
	XSendEvent(d, to, False, NoEventMask, &e);
}

int main(int argc, char **argv) {
	Display *d = XOpenDisplay(NULL);
	if (!d || argc != 3) return 2;
	alarm(30);
	Window target = strtoul(argv[1], NULL, 10);
	Window source = XCreateSimpleWindow(d, DefaultRootWindow(d), 0, 0, 1, 1, 0, 0, 0);
	XSetSelectionOwner(d, atom(d, "XdndSelection"), source, CurrentTime);
	tell(d, source, target, "XdndEnter", 5 << 24, atom(d, "text/uri-list"), 0);
	tell(d, source, target, "XdndPosition", 0, 10 << 16 | 10, atom(d, "XdndActionCopy"));
	tell(d, source, target, "XdndDrop", 0, CurrentTime, 0);
	for (;;) {
		XEvent e;
		XNextEvent(d, &e);
		if (e.type == ClientMessage && e.xclient.message_type == atom(d, "XdndFinished")) return 0;
		if (e.type != SelectionRequest) continue;
		XSelectionRequestEvent *r = &e.xselectionrequest;
		XChangeProperty(d, r->requestor, r->property, r->target, 8, PropModeReplace, (unsigned char *)argv[2], strlen(argv[2]));
		XEvent reply = {.xselection = {.type = SelectionNotify, .requestor = r->requestor, .selection = r->selection,
		                               .target = r->target, .property = r->property, .time = r->time}};
		XSendEvent(d, r->requestor, False, NoEventMask, &reply);
	}
}
