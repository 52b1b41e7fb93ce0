//! The least that a Tauri window can be: the floor for `scripts/bench`.

fn main() {
    tauri::Builder::default()
        .run(tauri::generate_context!("examples/empty_window/tauri.conf.json"))
        .expect("the window could not be created");
}
