//! WebKitGTK's DMA-BUF renderer leaves the window blank with many drivers, and with no GPU.

const SWITCH: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";

/// Must be the first thing that `main` does. The user's own value stands.
#[expect(unsafe_code, reason = "WebKitGTK takes this setting only from the environment")]
pub(crate) fn avoid_blank_window() {
    if std::env::var_os(SWITCH).is_none() {
        // SAFETY: no other thread has been started, so none can be reading the environment.
        unsafe { std::env::set_var(SWITCH, "1") };
    }
}
