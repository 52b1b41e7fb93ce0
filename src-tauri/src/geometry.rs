//! The window's size from one run to the next.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use remit_model::lock;
use remit_session::settings::WindowSize;
use tauri::async_runtime::JoinHandle;
use tauri::utils::config::WindowConfig;
use tauri::{App, AppHandle, LogicalSize, Manager, Result, WebviewWindow};

use crate::state::AppState;

const WINDOW_LABEL: &str = "main";
/// A window reports its new size before it says that it is maximized.
const TIME_TO_SETTLE: Duration = Duration::from_millis(400);

struct Geometry {
    size: WindowSize,
    /// Remembers the size once resizing has stopped.
    settling: Option<JoinHandle<()>>,
}

/// The window as it was left, within the screen that there is now.
pub(crate) fn restore(app: &App, mut config: WindowConfig) -> WindowConfig {
    if let Some(size) = app.state::<AppState>().preferences.get().window {
        config.width = f64::from(size.width).max(config.min_width.unwrap_or_default());
        config.height = f64::from(size.height).max(config.min_height.unwrap_or_default());
        config.maximized = size.maximized;
    }
    // Wayland names no primary screen.
    let primary = app.primary_monitor().ok().flatten();
    if let Some(screen) = primary.or_else(|| app.available_monitors().ok()?.pop()) {
        let room: LogicalSize<f64> = screen.work_area().size.to_logical(screen.scale_factor());
        (config.width, config.height) =
            (config.width.min(room.width), config.height.min(room.height));
    }
    let (width, height) = (config.width as u32, config.height as u32);
    let size = WindowSize { width, height, maximized: config.maximized };
    app.manage(Mutex::new(Geometry { size, settling: None }));
    config
}

/// Windows takes a menu bar out of the page's height, which would then be less at every start.
pub(crate) fn keeping_size(
    window: &WebviewWindow,
    add_menus: impl FnOnce() -> Result<()>,
) -> Result<()> {
    if !cfg!(windows) || window.is_maximized()? {
        return add_menus();
    }
    let size = window.inner_size()?;
    add_menus().and_then(|()| window.set_size(size))
}

pub(crate) fn resized(app: &AppHandle) {
    let handle = app.clone();
    let settling = tauri::async_runtime::spawn(async move {
        tokio::time::sleep(TIME_TO_SETTLE).await;
        remember(&handle);
    });
    if let Some(earlier) = geometry(app).settling.replace(settling) {
        earlier.abort();
    }
}

pub(crate) fn remember(app: &AppHandle) {
    let before = geometry(app).size;
    let Some(now) = measure(app, before).filter(|now| *now != before) else { return };
    geometry(app).size = now;
    app.state::<AppState>().preferences.change(|settings| settings.window = Some(now));
}

fn measure(app: &AppHandle, before: WindowSize) -> Option<WindowSize> {
    let window = app.get_webview_window(WINDOW_LABEL)?;
    if window.is_minimized().ok()? || window.is_fullscreen().ok()? {
        return None;
    }
    if window.is_maximized().ok()? {
        return Some(WindowSize { maximized: true, ..before });
    }
    let size = window.inner_size().ok()?.to_logical(window.scale_factor().ok()?);
    Some(WindowSize { width: size.width, height: size.height, maximized: false })
}

fn geometry(app: &AppHandle) -> MutexGuard<'_, Geometry> {
    lock(app.state::<Mutex<Geometry>>().inner())
}
