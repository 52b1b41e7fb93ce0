//! What goes wrong on real desktops.

use remit_tests::processes::{children_of, variable_of};

use super::*;

/// <https://github.com/Zackriya-Solutions/meetily/issues/435>
#[tokio::test]
async fn webkit_starts_without_its_dmabuf_renderer_unless_the_user_chose() {
    const SWITCH: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";
    for (chosen, expected) in [(None, "1"), (Some("0"), "0")] {
        let sandbox = Sandbox::new();
        sandbox.add_env(chosen.map(|value| (SWITCH, value)));
        let window = Window::with_arguments(&sandbox, &[]).await;
        window.sees("Choose a project folder").await;
        let webkit = children_of(window.app_process().unwrap());
        assert!(!webkit.is_empty());
        for process in webkit {
            assert_eq!(variable_of(process, SWITCH).as_deref(), Some(expected));
        }
    }
}

#[tokio::test]
async fn an_appimage_opens_a_relative_path_from_where_the_user_was() {
    let sandbox = Sandbox::new();
    let typed_in = sandbox.root().display().to_string();
    sandbox.add_env([("APPIMAGE", "/opt/Remit.AppImage"), ("OWD", &typed_in)]);
    let window = Window::with_arguments(&sandbox, &["fabrikam-crm".as_ref()]).await;
    window.has_title("fabrikam-crm — Remit").await;
}
