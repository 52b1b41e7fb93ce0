//! The programs that the guard understands. To add one, describe it as a [`Tool`] in a folder here
//! and name it in [`TOOLS`]. It needs no probe.

mod aws;
mod az;
mod call;
mod dataverse;
mod effects;
mod gcloud;
mod gh;
mod pac;
mod table;
mod target;
mod tool;

pub(crate) use call::ToolCall;
pub(crate) use effects::{Effects, Step};
pub(crate) use target::KnownTarget;
pub(crate) use tool::{Tool, Tools};

pub(crate) static TOOLS: Tools =
    Tools(&[&pac::TOOL, &az::TOOL, &aws::TOOL, &gcloud::TOOL, &gh::TOOL]);
