//! What a child printed.

use super::Failure;

/// Has no `Debug`: stdout may hold a token.
pub struct Output {
    /// `None` if a signal ended it.
    pub exit: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn succeeded(&self) -> bool {
        self.exit == Some(0)
    }

    /// Whether it was printed in a code page, and so has letters missing. Which code page cannot
    /// be known: Python uses the system's, and .NET the console's.
    pub(super) fn lost_letters(&self) -> bool {
        self.stdout.contains(char::REPLACEMENT_CHARACTER)
            || self.stderr.contains("Unable to encode the output")
    }

    /// The shape of the first lines, with every letter an `x` and every digit a `9`. It shows
    /// columns and punctuation, and no name or token.
    pub(super) fn layout(&self) -> String {
        let blank = |c: char| match c {
            _ if c.is_numeric() => '9',
            _ if c.is_ascii_punctuation() || c == ' ' => c,
            _ => 'x',
        };
        let mut layout = String::new();
        for (stream, text) in [("out", &self.stdout), ("err", &self.stderr)] {
            for line in text.lines().take(12) {
                let blanked: String = line.chars().take(160).map(blank).collect();
                layout += &format!("  {stream}| {blanked}\n");
            }
        }
        layout
    }

    /// The parser's message is dropped because it can quote the input.
    pub fn json<T: serde::de::DeserializeOwned>(&self) -> Result<T, Failure> {
        serde_json::from_str(&self.stdout).map_err(|_| Failure::Garbled)
    }
}
