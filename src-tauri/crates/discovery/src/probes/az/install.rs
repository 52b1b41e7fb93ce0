//! Where az's installers put it, and how to start it there.

use std::path::Path;

use remit_process::Invocation;

pub(super) const FOLDERS: &[(&str, &str)] = &[
    ("ProgramFiles", r"Microsoft SDKs\Azure\CLI2\wbin"),
    ("ProgramFiles(x86)", r"Microsoft SDKs\Azure\CLI2\wbin"),
];

/// The installer's `az.cmd` has cmd.exe reread the arguments and prints in the ANSI code page,
/// which drops letters from names. Its Python, started directly, does neither.
pub(super) fn invocation(found: &Path) -> Invocation {
    match found.ancestors().nth(2).map(|root| root.join("python.exe")) {
        Some(python) if Invocation::is_launcher(found) && python.is_file() => {
            Invocation { file: python, leading_args: &["-X", "utf8", "-IBm", "azure.cli"] }
        }
        _ => Invocation::direct(found),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// <https://github.com/Azure/azure-cli/issues/28497>
    #[test]
    fn the_windows_launcher_gives_way_to_its_python() {
        let root = tempfile::tempdir().unwrap();
        let (launcher, python) =
            (root.path().join("wbin").join("az.CMD"), root.path().join("python.exe"));
        assert_eq!(invocation(&launcher), Invocation::direct(&launcher));
        std::fs::write(&python, "").unwrap();
        assert_eq!(invocation(&launcher).file, python);
    }
}
