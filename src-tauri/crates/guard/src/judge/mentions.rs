use crate::protected;
use crate::tools::Tools;

/// Whether a tool or a protected file is named, for text that is not, or not yet, taken apart.
pub(crate) fn names_anything_guarded(tools: Tools, text: &str) -> bool {
    tools.count_mentions(text) > 0 || protected::is_mentioned(text)
}
