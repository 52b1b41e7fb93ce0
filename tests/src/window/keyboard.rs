//! Using the window with no pointer.

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::key::Key;

use super::{Window, eventually};

const FOCUSED: &str = "const control = document.activeElement;
    const label = control.getAttribute('aria-label') ?? (control.closest('label') ?? control).innerText;
    return [label.replace(/\\s+/g, ' ').trim(), getComputedStyle(control).outlineStyle]";

impl Window {
    pub async fn press(&self, keys: &str) {
        let strokes = keys.chars().fold(KeyActions::new("keyboard".to_owned()), |all, value| {
            all.then(KeyAction::Down { value }).then(KeyAction::Up { value })
        });
        self.client.perform_actions(strokes).await.unwrap();
    }

    /// Presses Tab until the control with this name has the focus, which must be visible.
    pub async fn tab_to(&self, name: &str) {
        // There is no window manager to do this.
        self.desktop.xdotool(&["windowfocus", &self.main_window()]);
        let focused = eventually(&format!("Tab to reach “{name}”"), async || {
            let focused = self.script(FOCUSED).await;
            if focused[0] == name {
                return Some(focused);
            }
            self.press(&Key::Tab.to_string()).await;
            None
        })
        .await;
        assert_ne!(focused[1], "none", "“{name}” does not show that it has the focus");
    }

    pub async fn enter_on(&self, name: &str) {
        self.tab_to(name).await;
        self.press(&Key::Enter.to_string()).await;
    }

    pub async fn press_escape(&self) {
        self.press(&Key::Escape.to_string()).await;
    }

    /// Takes the name and folder that the system's export dialog proposes.
    pub async fn accept_export_dialog(&self) {
        let dialog = async || self.desktop.window_titled("^Export$");
        let id = eventually("the export dialog", dialog).await;
        eventually("the dialog to close", async || {
            self.desktop.xdotool(&[
                "windowfocus",
                &id,
                "sleep",
                "0.5",
                "key",
                "Return",
                "sleep",
                "1",
            ]);
            dialog().await.is_none().then_some(())
        })
        .await;
    }
}
