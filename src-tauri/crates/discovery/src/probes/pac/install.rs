//! Where pac's three installers put it, and how to start it there.

use std::path::Path;

use remit_process::Invocation;

/// The VS Code extension's copy is in one of two folders below the editor's data.
macro_rules! with_vs_code {
    ([$($other:expr),+], $(($variable:literal, $data:literal)),+) => {
        &[$($other,)+ $(
            ($variable, concat!($data, "/User/globalStorage/microsoft-isvexptools.powerplatform-vscode/pac/tools")),
            ($variable, concat!($data, "/User/globalStorage/microsoft-isvexptools.powerplatform-vscode/pac")),
        )+]
    };
}

pub(super) const FOLDERS: &[(&str, &str)] = with_vs_code!(
    [
        ("DOTNET_CLI_HOME", ".dotnet/tools"),
        ("HOME", ".dotnet/tools"),
        ("USERPROFILE", ".dotnet/tools"),
        ("LOCALAPPDATA", "Microsoft/PowerAppsCLI")
    ],
    ("APPDATA", "Code"),
    ("HOME", "Library/Application Support/Code"),
    ("XDG_CONFIG_HOME", "Code"),
    ("HOME", ".config/Code"),
    ("HOME", ".vscode-server/data"),
    ("APPDATA", "Code - Insiders"),
    ("HOME", "Library/Application Support/Code - Insiders"),
    ("HOME", ".config/Code - Insiders")
);

/// The MSI's `pac.cmd` has cmd.exe reread the arguments, and drops the exit code. The newest of
/// the versions beside it, started directly, does neither.
pub(super) fn invocation(found: &Path) -> Invocation {
    let beside = found
        .parent()
        .filter(|_| Invocation::is_launcher(found))
        .and_then(|folder| folder.read_dir().ok());
    let versions = beside.into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let numbers = name.strip_prefix("Microsoft.PowerApps.CLI.")?.split('.');
        let version: Vec<u32> = numbers.map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let program = entry.path().join("tools").join("pac.exe");
        program.is_file().then_some((version, program))
    });
    Invocation::direct(versions.max().as_ref().map_or(found, |(_, program)| program))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// https://github.com/microsoft/powerplatform-build-tools/issues/912
    #[test]
    fn the_windows_launcher_gives_way_to_the_newest_real_program() {
        let root = tempfile::tempdir().unwrap();
        let launcher = root.path().join("pac.CMD");
        assert_eq!(invocation(&launcher), Invocation::direct(&launcher));

        let tools = |version| root.path().join(format!("Microsoft.PowerApps.CLI.{version}/tools"));
        for version in ["1.43.6", "2.9.3", "2.11.2", "old"] {
            fs::create_dir_all(tools(version)).unwrap();
            fs::write(tools(version).join("pac.exe"), "").unwrap();
        }
        fs::create_dir_all(tools("2.13.1")).unwrap();
        assert_eq!(invocation(&launcher).file, tools("2.11.2").join("pac.exe"));

        let dotnet_tool = root.path().join("pac.exe");
        assert_eq!(invocation(&dotnet_tool), Invocation::direct(&dotnet_tool));
    }
}
