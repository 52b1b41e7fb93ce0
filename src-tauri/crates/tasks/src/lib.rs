//! What `npm test`, `make lint` or `tox -e py` would run. Runs nothing and does no I/O.
//!
//! A [`Runner`] reads its file into a [`TaskList`], in which every runner's [`Task`] has the same
//! shape: shell text, and the other tasks that it needs. The caller hands that text to a shell
//! reader, and lends the files through [`ProjectFiles`].
//!
//! No condition is decided, so a task holds the commands of every branch. A value that only running
//! would tell becomes a shell variable that is never set. For one call, whose arguments and variables
//! are known, [`Runner::plan`] fills those in and decides what it can.
//!
//! ```
//! use std::sync::Arc;
//!
//! use remit_tasks::{ProjectFiles, Runner};
//!
//! struct OneFile(&'static str);
//!
//! impl ProjectFiles for OneFile {
//!     fn text(&self, _: &str) -> Option<Arc<str>> { Some(self.0.into()) }
//!     fn document(&self, _: &str) -> Option<Arc<serde_json::Value>> { None }
//!     fn path_beside(&self, _: &str, _: &str) -> Option<String> { None }
//! }
//!
//! let justfile = OneFile("tool := 'cargo'\nlint *flags: build\n  @{{tool}} clippy{{flags}}");
//! let list = Runner::Just.read(&justfile, "justfile").unwrap();
//! let lint = &list.tasks["lint"];
//! assert_eq!(lint.needs, ["build"]);
//! assert_eq!(lint.scripts_with(&["--fix"]), ["cargo clippy --fix"]);
//! ```

mod command_line;
mod files;
mod run;
mod runners;
mod shell_text;
mod task;

pub use command_line::{
    CONCURRENTLY_FLAGS, ManagerCall, RunnerCall, parse_flags, parse_leading_flags,
};
pub use files::{ProjectFiles, entries, strings};
pub use run::{Plan, Run, TaskScript};
pub use runners::Runner;
pub use shell_text::{quoted, quoted_arguments};
pub use task::{Caveat, Task, TaskList};
