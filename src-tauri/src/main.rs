//! `remit-app [DIR]`: the window. All behaviour is in the crates.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod events;
mod geometry;
mod lock;
mod logging;
mod menu;
mod preferences;
#[cfg(target_os = "linux")]
mod renderer;
mod state;
mod updates;

use commands::{capabilities, discover, export, file, folder, guard, locate, review, window};
use events::Event;
use remit_guard::HookProgram;
use remit_process::Machine;
use remit_store::Settings;
use state::AppState;
use tauri::{
    App, DragDropEvent, Manager, RunEvent, Url, WebviewWindowBuilder, Window, WindowEvent,
};

const WINDOW: &str = "main";

fn main() {
    #[cfg(target_os = "linux")]
    renderer::avoid_blank_window();
    let app = tauri::Builder::default()
        .manage(AppState::new(Settings::of_user()))
        .manage(capabilities::LatestScan::default())
        .invoke_handler(tauri::generate_handler![
            window::launch,
            window::enable_actions,
            window::set_text_size,
            window::quit,
            folder::choose_folder,
            folder::open_recent,
            folder::open_dropped,
            folder::open_sample,
            folder::close_folder,
            folder::set_presenting,
            folder::recent_folders,
            folder::forget_recent,
            locate::located_clis,
            locate::locate_cli,
            locate::forget_cli,
            discover::offers,
            discover::start_discovery,
            discover::pick_logins,
            discover::read_roles,
            discover::check_again,
            discover::leave_out_logins,
            discover::cancel_discovery,
            discover::diagnostics,
            review::review_findings,
            review::edit,
            review::end_typing,
            review::undo,
            review::mark_not_secret,
            review::allow_redaction,
            review::edit_clients,
            review::save,
            review::discard,
            review::whole_view,
            review::legend,
            export::export_review,
            export::open_export,
            export::presentation,
            capabilities::scan_project,
            capabilities::edit_own_commands,
            capabilities::language_server_plans,
            capabilities::probe_language_servers,
            capabilities::cancel_probe,
            capabilities::capability_report,
            capabilities::export_capabilities,
            guard::enforcement,
            guard::preview_enforcement,
            guard::set_enforcement,
            guard::try_command,
            file::draft_text,
            file::check_text,
            file::retype,
            file::open_in_editor,
            file::take_back,
            file::end_handover,
            file::look_again,
            file::look_at_disk,
            file::outside_change,
            file::resolve,
            file::follow_link,
        ])
        .setup(set_up)
        .on_window_event(window_event)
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
    let config = geometry::restore(app, app.config().app.windows[0].clone());
    let window = WebviewWindowBuilder::from_config(app, &config)?
        .prevent_overflow()
        .browser_accelerator_keys(false)
        .on_navigation(is_own_page)
        .build()?;
    // The rest is done while the webview's processes start.
    if let Err(error) = logging::start(app) {
        eprintln!("Remit is running without a log: {error}");
    }
    geometry::keeping_size(&window, || menu::install(app.handle()))?;
    let handle = app.handle().clone();
    tauri::async_runtime::spawn(async move {
        if let Ok(stop) = Machine::stop_requested() {
            stop.await;
            handle.exit(0);
        }
    });
    tauri::async_runtime::spawn_blocking(|| {
        remit_store::remove_leftovers();
        if let Err(error) = HookProgram::find().and_then(|program| program.update_copy()) {
            tracing::warn!(kind = ?error.kind, "the guard's copy was not updated");
        }
    });
    Ok(())
}

fn window_event(window: &Window, event: &WindowEvent) {
    let state = window.state::<AppState>();
    match event {
        WindowEvent::CloseRequested { api, .. } if state.asks_before_closing() => {
            api.prevent_close()
        }
        WindowEvent::Resized(_) => geometry::resized(window.app_handle()),
        // Dragged text and web addresses arrive here too.
        WindowEvent::DragDrop(DragDropEvent::Enter { paths, .. }) => {
            state.tell(&Event::Drag { is_over: paths.iter().any(|path| path.is_absolute()) });
        }
        WindowEvent::DragDrop(DragDropEvent::Leave) => {
            state.tell(&Event::Drag { is_over: false });
        }
        WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) => {
            state.tell(&Event::Drag { is_over: false });
            if paths.iter().any(|path| path.is_absolute()) {
                state.offer_dropped(paths);
            }
        }
        _ => {}
    }
}

/// A CSP does not stop the page from navigating away, which would be a way onto the network.
fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || (cfg!(windows) && url.host_str() == Some("tauri.localhost"))
}
