use tauri::{App, Manager};
use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

const DAYS_KEPT: usize = 7;

/// A file a day in the system's folder for logs.
pub(crate) fn start(app: &App) -> Result<(), Box<dyn std::error::Error>> {
    let folder = app.path().app_log_dir()?;
    std::fs::create_dir_all(&folder)?;
    let file = RollingFileAppender::builder()
        .rotation(Rotation::DAILY)
        .filename_prefix("remit")
        .filename_suffix("log")
        .max_log_files(DAYS_KEPT)
        .build(folder)?;
    // Only Remit's own events: a library's could quote a message from the window.
    let own = Targets::new().with_target("remit_", LevelFilter::INFO);
    let lines = tracing_subscriber::fmt::layer().with_writer(file).with_ansi(false);
    tracing_subscriber::registry().with(lines).with(own).try_init()?;
    tracing::info!(version = env!("CARGO_PKG_VERSION"), "started");
    Ok(())
}
