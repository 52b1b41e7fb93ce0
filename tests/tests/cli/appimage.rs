//! Remit in the environment that an AppImage's launcher leaves.

use std::fs;

use remit_tests::Sandbox;
use remit_tests::sandbox::write;

use crate::children::surroundings;
use crate::search::{found, plant, with_login_shell};

/// Each variable as the launcher leaves it and as a child must get it. `@` is the image's folder.
const VARIABLES: &[(&str, &str, Option<&str>)] = &[
    ("APPDIR", "@", None),
    ("APPIMAGE", "/opt/Remit.AppImage", None),
    ("ARGV0", "Remit.AppImage", None),
    ("PYTHONHOME", "@/usr/", None),
    ("PYTHONPATH", "@/usr/share/pyshared/:", None),
    ("PERLLIB", "@/usr/share/perl5/:@/usr/lib/perl5/:/opt/perl", Some("/opt/perl")),
    ("LD_LIBRARY_PATH", "@/usr/lib/:@-other/lib:", Some("@-other/lib")),
    (
        "XDG_DATA_DIRS",
        "@/usr/share:/usr/local/share:/usr/share",
        Some("/usr/local/share:/usr/share"),
    ),
    ("GIO_EXTRA_MODULES", "@/usr/lib/gio/modules", None),
    ("GDK_PIXBUF_MODULE_FILE", "@//usr/lib/loaders.cache", None),
    ("GTK_DATA_PREFIX", "@", None),
    ("GDK_BACKEND", "x11", None),
    ("GTK_THEME", "Breeze", Some("Breeze")),
    ("NO_PROXY", "::1,localhost", Some("::1,localhost")),
];

/// Returns the image's folder.
fn launch_from_image(sandbox: &Sandbox) -> String {
    let image = sandbox.root().join(".mount_Remit").display().to_string();
    sandbox.add_env(VARIABLES.iter().map(|(name, value, _)| (*name, value.replace('@', &image))));
    sandbox.add_env([("PATH", format!("{image}/usr/bin/:{}", sandbox.bin().display()))]);
    image
}

/// <https://github.com/block/berd/issues/336>
#[test]
fn a_cli_gets_the_users_own_values_and_none_of_the_images() {
    let sandbox = Sandbox::new();
    let image = launch_from_image(&sandbox);
    let (env, _) = surroundings(&sandbox, "az");
    for (name, _, expected) in VARIABLES {
        assert_eq!(env.get(*name).cloned(), expected.map(|it| it.replace('@', &image)), "{name}");
    }
    assert!(!env["PATH"].contains(&image), "{}", env["PATH"]);
}

#[test]
fn neither_the_login_shell_nor_the_search_sees_the_image() {
    let sandbox = with_login_shell("/bin/cat /proc/$$/environ > ~/env", "");
    let image = launch_from_image(&sandbox);
    plant(&sandbox, format!("{image}/usr/bin").as_ref(), "image");
    assert_eq!(found(&sandbox), "shell");
    let env = fs::read_to_string(sandbox.home().join("env")).unwrap();
    assert!(!env.contains(&format!("{image}/")), "{env}");
}

#[test]
fn an_unpacked_image_counts_and_another_programs_appdir_does_not() {
    let sandbox = Sandbox::new();
    let image = launch_from_image(&sandbox);
    sandbox.remove_env("APPIMAGE");
    assert!(surroundings(&sandbox, "az").0.contains_key("PYTHONHOME"));
    write(format!("{image}/AppRun").as_ref(), "");
    assert!(!surroundings(&sandbox, "az").0.contains_key("PYTHONHOME"));
}
