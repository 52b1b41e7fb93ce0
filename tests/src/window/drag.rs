//! A file manager's side of drag and drop, in the X protocol for it (XDND).

use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::{Window, eventually};

const VERSION: u32 = 5;
/// On the screen, as x and y in one number: well inside the page.
const POINTER: u32 = (400 << 16) | 300;

/// Files that are being held over the window.
pub struct Drag {
    x: RustConnection,
    source: u32,
    target: u32,
}

impl Window {
    pub async fn drag(&self, paths: &[&Path]) -> Drag {
        let (x, screen) = x11rb::connect(Some(&self.desktop.display)).unwrap();
        let (source, root) = (x.generate_id().unwrap(), x.setup().roots[screen].root);
        let (class, plain) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
        x.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &plain).unwrap();
        let drag = Drag { x, source, target: self.main_window().parse().unwrap() };
        drag.x.set_selection_owner(source, drag.atom("XdndSelection"), CURRENT_TIME).unwrap();
        drag.send("XdndEnter", [VERSION << 24, drag.atom("text/uri-list"), 0, 0]);

        let uris: String =
            paths.iter().map(|path| format!("file://{}\r\n", path.display())).collect();
        eventually("the window to see the drag", async || {
            drag.send("XdndPosition", [0, POINTER, CURRENT_TIME, drag.atom("XdndActionCopy")]);
            drag.answer_with(&uris.replace(' ', "%20"));
            self.text_in("Drop to open").await.contains("Drop").then_some(())
        })
        .await;
        drag
    }
}

impl Drag {
    pub fn release(&self) {
        self.send("XdndDrop", [0, CURRENT_TIME, 0, 0]);
    }

    pub fn move_away(&self) {
        self.send("XdndLeave", [0; 4]);
    }

    fn atom(&self, name: &str) -> u32 {
        self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn send(&self, message: &str, [a, b, c, d]: [u32; 4]) {
        let event =
            ClientMessageEvent::new(32, self.target, self.atom(message), [self.source, a, b, c, d]);
        self.x.send_event(false, self.target, EventMask::NO_EVENT, event).unwrap().check().unwrap();
    }

    fn answer_with(&self, uris: &str) {
        while let Some(event) = self.x.poll_for_event().unwrap() {
            let Event::SelectionRequest(asked) = event else { continue };
            let (requestor, target) = (asked.requestor, asked.target);
            let property = if asked.property == NONE { target } else { asked.property };
            self.x
                .change_property8(PropMode::REPLACE, requestor, property, target, uris.as_bytes())
                .unwrap();
            let answer = SelectionNotifyEvent {
                response_type: SELECTION_NOTIFY_EVENT,
                sequence: 0,
                time: asked.time,
                requestor,
                selection: asked.selection,
                target,
                property,
            };
            self.x.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
        }
        self.x.flush().unwrap();
    }
}
