//! `remit-app [DIR]`: the window. All behaviour is in `remit-core`.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod logging;
mod state;
mod updates;

use remit_core::process::Machine;
use tauri::{App, Manager, RunEvent, Url, WebviewWindowBuilder, WindowEvent};

use commands::{discover, export, file, review, window};
use state::AppState;

fn main() {
    let app = tauri::Builder::default()
        .manage(AppState::default())
        .invoke_handler(tauri::generate_handler![
            window::launch,
            window::choose_folder,
            window::quit,
            discover::offers,
            discover::start_discovery,
            discover::pick_logins,
            discover::read_roles,
            discover::check_again,
            discover::cancel_discovery,
            discover::diagnostics,
            review::adopt_findings,
            review::edit,
            review::undo,
            review::mark_not_secret,
            review::edit_clients,
            review::save,
            review::discard,
            review::whole_view,
            review::legend,
            export::export_review,
            file::draft_text,
            file::check_text,
            file::retype,
            file::open_in_editor,
            file::take_back,
            file::end_handover,
            file::look_again,
            file::outside_change,
            file::resolve,
            file::follow_link,
        ])
        .setup(set_up)
        .on_window_event(|window, event| {
            if let WindowEvent::CloseRequested { api, .. } = event
                && window.state::<AppState>().asks_before_closing()
            {
                api.prevent_close();
            }
        })
        .build(tauri::generate_context!())
        .expect("the window could not be created");

    app.run(|app, event| {
        if let RunEvent::Exit = event {
            tauri::async_runtime::block_on(app.state::<AppState>().shut_down());
            tracing::info!("quit");
        }
    });
}

fn set_up(app: &mut App) -> Result<(), Box<dyn std::error::Error>> {
    if let Err(error) = logging::start(app) {
        eprintln!("Remit is running without a log: {error}");
    }
    let handle = app.handle().clone();
    tauri::async_runtime::spawn(async move {
        if let Ok(stop) = Machine::stop_requested() {
            stop.await;
            handle.exit(0);
        }
    });
    WebviewWindowBuilder::from_config(app, &app.config().app.windows[0])?
        .on_navigation(is_own_page)
        .build()?;
    Ok(())
}

/// A CSP does not stop the page from navigating away, which would be a way onto the network.
fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || (cfg!(windows) && url.host_str() == Some("tauri.localhost"))
}
