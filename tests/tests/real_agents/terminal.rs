//! An agent at a terminal, which a tmux server of its own provides.

use std::thread::sleep;
use std::time::{Duration, Instant};

use remit_tests::loopback::model::Model;

use crate::computer::Computer;

const DEADLINE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(200);

pub struct Terminal<'a>(&'a Computer);

impl<'a> Terminal<'a> {
    pub fn start(computer: &'a Computer, model: &Model, args: &[&str]) -> Self {
        let words = computer.launch_words(model);
        // Wide, so that no sentence is wrapped.
        let mut session = vec!["new-session", "-d", "-x", "400", "-y", "100"];
        session.extend(words.iter().map(String::as_str).chain(args.iter().copied()));
        let terminal = Self(computer);
        terminal.tmux(&session);
        terminal
    }

    pub fn screen(&self) -> String {
        self.tmux(&["capture-pane", "-p"])
    }

    /// The screen, once it shows `words`.
    #[track_caller]
    pub fn wait_for(&self, words: &str) -> String {
        self.wait_until(|screen| screen.contains(words), || ())
    }

    /// Presses `key` until `words` are gone, because a dialog ignores keys when it has just opened.
    #[track_caller]
    pub fn answer(&self, words: &str, key: &str) {
        self.wait_for(words);
        let press = || {
            self.tmux(&["send-keys", key]);
            sleep(Duration::from_secs(1));
        };
        self.wait_until(|screen| !screen.contains(words), press);
    }

    /// With pauses, because an agent takes fast typing for a paste, in which Enter sends nothing.
    pub fn enter(&self, line: &str) {
        for key in [line, "Enter"] {
            self.tmux(&["send-keys", key]);
            sleep(Duration::from_secs(1));
        }
    }

    #[track_caller]
    pub fn wait_until(&self, is_ready: impl Fn(&str) -> bool, meanwhile: impl Fn()) -> String {
        let started = Instant::now();
        loop {
            let screen = self.screen();
            if is_ready(&screen) {
                return screen;
            }
            assert!(started.elapsed() < DEADLINE, "the screen stayed at:\n{}", screen.trim_end());
            meanwhile();
            sleep(POLL);
        }
    }

    fn tmux(&self, args: &[&str]) -> String {
        let mut command = self.0.command("tmux");
        command.args(["-f", "/dev/null", "-S"]).arg(self.0.sandbox.root().join("tmux"));
        let output = command.args(args).output().expect("start tmux");
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}
