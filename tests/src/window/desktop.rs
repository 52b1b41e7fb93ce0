//! A private X display, and what has to be done to a window from outside the page.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, ImageFormat};

use crate::Sandbox;

/// A process group that ends when this is dropped.
pub(super) struct Group(pub Child);

impl Group {
    pub(super) fn start(command: &mut Command) -> Self {
        let child = command.process_group(0).stdin(Stdio::null()).spawn();
        Self(
            child.unwrap_or_else(|error| panic!("{command:?}: {error}. scripts/test installs it.")),
        )
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::TERM);
        let _ = self.0.wait();
    }
}

pub(super) struct Desktop {
    pub display: String,
    manager: Option<Group>,
    _server: Group,
}

impl Desktop {
    pub(super) fn start() -> Self {
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-dpi",
            "96",
            "-screen",
            "0",
            "2400x1800x24",
        ]);
        let mut server = Group::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { display: format!(":{}", number.trim()), manager: None, _server: server }
    }

    /// As the desktop would start it: in the home folder, with nothing of this process's environment.
    pub(super) fn command(&self, program: &Path, sandbox: &Sandbox) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs([
            ("DBUS_SESSION_BUS_ADDRESS", "disabled:"),
            ("NO_AT_BRIDGE", "1"),
            ("GSETTINGS_BACKEND", "memory"),
            ("LANG", "C.UTF-8"),
        ]);
        command.envs(sandbox.env()).env("DISPLAY", &self.display).current_dir(sandbox.home());
        command
    }

    /// Only a window manager can maximize.
    pub(super) async fn start_manager(&mut self, sandbox: &Sandbox) {
        let mut command = self.command(Path::new("/usr/bin/openbox"), sandbox);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        self.manager = Some(Group::start(&mut command));
        let is_up = async || self.xdotool(&["get_num_desktops"]).trim().parse::<u32>().ok();
        super::eventually("the window manager", is_up).await;
    }

    pub(super) fn toggle_maximized(&self, window: &str) {
        const TOGGLE: u32 = 2;
        let (x, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &[u8]| x.intern_atom(false, name).unwrap().reply().unwrap().atom;
        let [wide, tall] = [b"_NET_WM_STATE_MAXIMIZED_HORZ", b"_NET_WM_STATE_MAXIMIZED_VERT"];
        let data = [TOGGLE, atom(wide), atom(tall), 0, 0];
        let event =
            ClientMessageEvent::new(32, window.parse().unwrap(), atom(b"_NET_WM_STATE"), data);
        let root = x.setup().roots[screen].root;
        x.send_event(false, root, EventMask::SUBSTRUCTURE_REDIRECT, event)
            .unwrap()
            .check()
            .unwrap();
    }

    pub(super) fn xdotool(&self, args: &[&str]) -> String {
        let output =
            Command::new("xdotool").args(args).env("DISPLAY", &self.display).output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    pub(super) fn window_titled(&self, pattern: &str) -> Option<String> {
        self.xdotool(&["search", "--onlyvisible", "--name", pattern])
            .lines()
            .next()
            .map(str::to_owned)
    }

    pub(super) fn size_of(&self, window: &str) -> (u32, u32) {
        let (x, _) = x11rb::connect(Some(&self.display)).unwrap();
        let size = x.get_geometry(window.parse().unwrap()).unwrap().reply().unwrap();
        (size.width.into(), size.height.into())
    }

    pub(super) fn photograph(&self, window: &str, file: &Path) {
        let (x, _) = x11rb::connect(Some(&self.display)).unwrap();
        let window = window.parse().unwrap();
        let size = x.get_geometry(window).unwrap().reply().unwrap();
        let image = x
            .get_image(ImageFormat::Z_PIXMAP, window, 0, 0, size.width, size.height, u32::MAX)
            .unwrap()
            .reply()
            .unwrap();
        let rgb: Vec<u8> = image.data.chunks(4).flat_map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect();
        let mut png =
            png::Encoder::new(File::create(file).unwrap(), size.width.into(), size.height.into());
        png.set_color(png::ColorType::Rgb);
        png.set_compression(png::Compression::Fast);
        png.write_header().unwrap().write_image_data(&rgb).unwrap();
    }

    /// What a window manager sends when the close button is pressed.
    pub(super) fn ask_to_close(&self, window: &str) {
        let (x, _) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &[u8]| x.intern_atom(false, name).unwrap().reply().unwrap().atom;
        let window = window.parse().unwrap();
        let event = ClientMessageEvent::new(
            32,
            window,
            atom(b"WM_PROTOCOLS"),
            [atom(b"WM_DELETE_WINDOW"), 0, 0, 0, 0],
        );
        x.send_event(false, window, EventMask::NO_EVENT, event).unwrap().check().unwrap();
    }
}
