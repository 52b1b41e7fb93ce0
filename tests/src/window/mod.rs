//! The real window, under Xvfb, driven over WebDriver.

mod desktop;
mod keyboard;
mod page;

use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;

use crate::{Sandbox, built};
use desktop::{Desktop, Group};

/// Long enough for the real az on a busy machine. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(50);

/// Fields drop in order: the driver, and with it the app, goes before its display.
pub struct Window {
    client: Client,
    driver: Group,
    desktop: Desktop,
    output: PathBuf,
}

/// Polls until `probe` gives something.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let poll = async {
        loop {
            match probe().await {
                Some(found) => return found,
                None => tokio::time::sleep(POLL).await,
            }
        }
    };
    in_time(what, poll).await
}

/// The driver has no time limits of its own.
async fn in_time<T>(what: &str, work: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, work)
        .await
        .unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

/// Below the range that the system hands out. Binding port 0 to find one would not do: a test
/// that forks at that moment keeps the port busy.
fn unused_port() -> u16 {
    static TAKEN: AtomicU16 = AtomicU16::new(0);
    let first = 20_000 + (std::process::id() % 100) as u16 * 100;
    let listening = std::fs::read_to_string("/proc/net/tcp").unwrap();
    std::iter::repeat_with(|| first + TAKEN.fetch_add(1, Ordering::Relaxed))
        .find(|port| !listening.contains(&format!(":{port:04X} ")))
        .unwrap()
}

impl Window {
    /// With the sandbox's project as its argument.
    pub async fn open(sandbox: &Sandbox) -> Self {
        Self::with_arguments(sandbox, &[&sandbox.project()]).await
    }

    pub async fn with_arguments(sandbox: &Sandbox, arguments: &[&Path]) -> Self {
        let desktop = Desktop::start();
        let port = unused_port();
        let output = sandbox.root().join("window-output.txt");
        let log = std::fs::File::create(&output).unwrap();
        let driver = Group::start(
            Command::new("/usr/bin/WebKitWebDriver")
                .args(["--host=127.0.0.1", &format!("--port={port}")])
                .env_clear()
                .envs([
                    ("DBUS_SESSION_BUS_ADDRESS", "disabled:"),
                    ("NO_AT_BRIDGE", "1"),
                    ("GSETTINGS_BACKEND", "memory"),
                ])
                .envs([
                    ("TAURI_WEBVIEW_AUTOMATION", "true"),
                    ("WEBKIT_DISABLE_DMABUF_RENDERER", "1"),
                    ("LANG", "C.UTF-8"),
                ])
                .envs(sandbox.env())
                .env("DISPLAY", &desktop.display)
                .stdout(log.try_clone().unwrap())
                .stderr(log),
        );
        eventually("the driver", async || TcpStream::connect(("127.0.0.1", port)).ok()).await;

        let capabilities =
            json!({"webkitgtk:browserOptions": {"binary": built("remit-app"), "args": arguments}});
        let mut session = ClientBuilder::new(HttpConnector::new());
        session.capabilities(capabilities.as_object().unwrap().clone());
        let client =
            in_time("the app to start", session.connect(&format!("http://127.0.0.1:{port}")))
                .await
                .unwrap();
        let window = Self { client, driver, desktop, output };
        window.find("//main").await;
        window.record_ipc().await;
        window
    }

    /// All that the app has printed.
    pub fn output(&self) -> String {
        std::fs::read_to_string(&self.output).unwrap()
    }

    /// `None` once it has quit.
    pub fn app_process(&self) -> Option<u32> {
        let children = Command::new("ps")
            .args(["-o", "pid=,stat=", "--ppid", &self.driver.0.id().to_string()])
            .output()
            .unwrap();
        let listing = String::from_utf8(children.stdout).unwrap();
        listing.lines().find(|line| !line.contains('Z'))?.split_whitespace().next()?.parse().ok()
    }

    pub async fn wait_until_quit(&self) {
        eventually("the app to quit", async || self.app_process().is_none().then_some(())).await;
    }

    pub fn press_close_button(&self) {
        self.desktop.ask_to_close(&self.main_window());
    }

    pub async fn resize(&self, width: u32, height: u32) {
        self.desktop.xdotool(&[
            "windowsize",
            &self.main_window(),
            &width.to_string(),
            &height.to_string(),
        ]);
        let resized = async || {
            (self.script("return [innerWidth, innerHeight]").await == json!([width, height]))
                .then_some(())
        };
        eventually("the new size", resized).await;
    }

    /// Types a path into the system's folder picker, which WebDriver cannot see.
    pub async fn answer_folder_picker(&self, folder: &Path) {
        let picker = async || self.desktop.window_titled("Choose the project");
        let id = eventually("the folder picker", picker).await;
        let path = folder.to_str().unwrap();
        // It takes no keys until it has settled, and nothing says when that is.
        eventually("the picker to accept the path", async || {
            self.desktop.xdotool(&[
                "windowfocus",
                &id,
                "sleep",
                "0.5",
                "key",
                "alt+Home",
                "sleep",
                "0.3",
                "key",
                "ctrl+l",
                "ctrl+a",
                "sleep",
                "0.3",
                "type",
                path,
            ]);
            self.desktop.xdotool(&["sleep", "0.5", "key", "Delete", "Return", "sleep", "1"]);
            picker().await.is_none().then_some(())
        })
        .await;
    }

    /// The window's real pixels. The driver's own screenshots can wait for ever.
    async fn photograph(&self, file: &Path) {
        tokio::time::sleep(Duration::from_millis(300)).await;
        self.desktop.photograph(&self.main_window(), file);
    }

    fn main_window(&self) -> String {
        self.desktop.window_titled("^Remit$").expect("the window is open")
    }
}
