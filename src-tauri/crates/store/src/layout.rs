//! Where in a project Remit keeps its files.

pub const FOLDER: &str = ".ravenclaude";
pub const FILE: &str = "environment-context.md";
/// Agents read no further than this.
pub const LARGEST_CONTEXT_FILE: usize = 256 * 1024;
