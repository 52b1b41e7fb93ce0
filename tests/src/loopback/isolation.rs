//! Keeps the real CLIs away from the network and from the developer's own logins.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};
use std::time::Duration;

use tokio::process::Command;

const DEADLINE: Duration = Duration::from_secs(120);

/// Panics unless `lo` is the only interface of this network namespace.
pub fn require_isolation() {
    // Unlike /sys/class/net, this follows the namespace without a new mount.
    let table = fs::read_to_string("/proc/thread-self/net/dev").expect("list network interfaces");
    let interfaces: Vec<&str> =
        table.lines().filter_map(|line| Some(line.split_once(':')?.0.trim())).collect();
    assert_eq!(
        interfaces,
        ["lo"],
        "the real CLIs need a network namespace with only loopback: run scripts/test --all"
    );
}

/// A path under the folder that `scripts/lib/real-clis.sh` fills.
pub fn installed_tool(relative: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("workspace root");
    root.join("target/tools").join(relative)
}

pub(super) fn owned_env(variables: &[(&str, &str)]) -> Vec<(String, String)> {
    variables.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect()
}

/// Runs a CLI with no inherited variables.
pub(super) async fn run_isolated(
    program: &Path,
    args: &[&str],
    home: &Path,
    env: Vec<(String, String)>,
) -> Output {
    let output = Command::new(program)
        .args(args)
        .env_clear()
        .envs(env)
        .env("HOME", home)
        .env("PATH", "/usr/bin:/bin")
        .current_dir(home)
        .stdin(Stdio::null())
        .kill_on_drop(true)
        .output();
    tokio::time::timeout(DEADLINE, output)
        .await
        .unwrap_or_else(|_| panic!("{} did not finish", program.display()))
        .unwrap_or_else(|error| panic!("{} did not start: {error}", program.display()))
}
