#include "tests/support/file_drop.h"

#include <X11/Xlib.h>

#include <algorithm>
#include <array>
#include <memory>

#include "tests/support/eventually.h"

namespace scree::test {

bool dropFiles(const std::string& display, unsigned long window, const std::vector<std::string>& paths) {
    const std::unique_ptr<Display, int (*)(Display*)> connection(XOpenDisplay(display.c_str()), XCloseDisplay);
    Display* x = connection.get();
    if (x == nullptr) {
        return false;
    }
    const auto atom = [&](const char* name) { return static_cast<long>(XInternAtom(x, name, False)); };
    const Window source = XCreateSimpleWindow(x, DefaultRootWindow(x), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(x, atom("XdndSelection"), source, CurrentTime);
    const auto send = [&](const char* type, const std::array<long, 4>& words) {
        XEvent event{
            .xclient = {
                .type = ClientMessage, .window = window, .message_type = static_cast<Atom>(atom(type)), .format = 32}};
        event.xclient.data.l[0] = static_cast<long>(source);
        std::ranges::copy(words, &event.xclient.data.l[1]);
        XSendEvent(x, window, False, NoEventMask, &event);
    };
    constexpr long kVersion = 5L << 24U;
    send("XdndEnter", {kVersion, atom("text/uri-list")});
    send("XdndPosition", {0, 0, CurrentTime, atom("XdndActionCopy")});
    send("XdndDrop", {0, CurrentTime});

    std::string uris;
    for (const std::string& path : paths) {
        uris += "file://";
        for (const char letter : path) {
            uris += letter == '%' ? "%25" : std::string(1, letter);
        }
        uris += "\r\n";
    }
    return eventually([&] {
        XEvent event{};
        if (XPending(x) > 0) {
            XNextEvent(x, &event);
        }
        if (const XSelectionRequestEvent& asked = event.xselectionrequest; event.type == SelectionRequest) {
            XChangeProperty(x, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                            reinterpret_cast<const unsigned char*>(uris.data()), static_cast<int>(uris.size()));
            XEvent answer{.xselection = {SelectionNotify, 0, True, x, asked.requestor, asked.selection, asked.target,
                                         asked.property, asked.time}};
            XSendEvent(x, asked.requestor, False, NoEventMask, &answer);
        }
        return event.type == ClientMessage && static_cast<long>(event.xclient.message_type) == atom("XdndFinished");
    });
}

}  // namespace scree::test
