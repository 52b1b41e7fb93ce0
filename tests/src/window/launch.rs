//! Timing a window's start from outside, by the pixels that reach the screen.

use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use super::PATIENCE;
use super::desktop::{Desktop, Group};
use crate::Sandbox;
use crate::processes::memory_of_tree;

/// A column of the screen that crosses "Choose a project folder", and that button's colour. The
/// page draws it only once the backend has answered, so it can then be used.
const COLUMN: i16 = 450;
const HEIGHT: u16 = 780;
const BUTTON_BGR: [u8; 3] = [0xd0, 0x4f, 0x3d];
const LEAST_PIXELS: usize = 16;
const TIME_TO_SETTLE: Duration = Duration::from_secs(2);

pub struct Launch {
    pub milliseconds: f64,
    /// Of the app and WebKit's processes, once settled.
    pub mib: f64,
}

/// One display for many launches.
pub struct Stopwatch(Desktop);

impl Default for Stopwatch {
    fn default() -> Self {
        Self(Desktop::start())
    }
}

impl Stopwatch {
    pub fn launch(&self, program: &Path, sandbox: &Sandbox) -> Launch {
        let (x, screen) = x11rb::connect(Some(&self.0.display)).unwrap();
        let root = x.setup().roots[screen].root;
        let wait_until_button = |is_shown: bool| {
            let started = Instant::now();
            loop {
                let column = x.get_image(ImageFormat::Z_PIXMAP, root, COLUMN, 0, 1, HEIGHT, !0);
                let pixels = column.unwrap().reply().unwrap().data;
                let found = pixels.chunks(4).filter(|pixel| pixel[..3] == BUTTON_BGR).count();
                if (found >= LEAST_PIXELS) == is_shown {
                    return;
                }
                assert!(started.elapsed() < PATIENCE, "{} did not draw", program.display());
                sleep(Duration::from_millis(4));
            }
        };
        wait_until_button(false);
        let mut command = self.0.command(program, sandbox);
        let started = Instant::now();
        let app = Group::start(command.stdout(Stdio::null()).stderr(Stdio::null()));
        wait_until_button(true);
        let milliseconds = started.elapsed().as_secs_f64() * 1000.0;
        sleep(TIME_TO_SETTLE);
        let mib = memory_of_tree(app.0.id());
        drop(app);
        // WebKit's processes end after the app, and would slow the next launch.
        sleep(Duration::from_millis(500));
        Launch { milliseconds, mib }
    }
}
