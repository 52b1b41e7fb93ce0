//! What Linux says about a running process.

use std::fs;
use std::process::Command;

pub fn is_running(pid: u32) -> bool {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    stat.rsplit_once(") ").is_some_and(|(_, state)| !state.starts_with(['Z', 'X']))
}

/// Those that are still running.
pub fn children_of(pid: u32) -> Vec<u32> {
    let listing = Command::new("pgrep").args(["-P", &pid.to_string()]).output().expect("pgrep");
    let listing = String::from_utf8_lossy(&listing.stdout);
    listing.lines().filter_map(|id| id.parse().ok()).filter(|&id| is_running(id)).collect()
}

/// As it was when the process started.
pub fn variable_of(pid: u32, name: &str) -> Option<String> {
    let all = fs::read(format!("/proc/{pid}/environ")).ok()?;
    let value = |entry: &str| Some(entry.strip_prefix(name)?.strip_prefix('=')?.to_owned());
    String::from_utf8_lossy(&all).split('\0').find_map(value)
}

/// The proportional set size of a process and all below it, in MiB.
pub fn memory_of_tree(pid: u32) -> f64 {
    let totals = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).expect("a live process");
    let kib = totals.lines().find_map(|line| line.strip_prefix("Pss:")?.strip_suffix("kB"));
    let own = kib.expect("a Pss line").trim().parse::<f64>().expect("a number") / 1024.0;
    own + children_of(pid).into_iter().map(memory_of_tree).sum::<f64>()
}
