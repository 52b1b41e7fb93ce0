//! The programs that the guard understands.

mod aws;
mod az;
mod gcloud;
mod gh;
mod pac;

use crate::Tool;

pub(crate) static TOOLS: &[&Tool] = &[&pac::TOOL, &az::TOOL, &aws::TOOL, &gcloud::TOOL, &gh::TOOL];
