//! The protocol's framing: headers, an empty line and a JSON object.

use remit_process::Pipes;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

const LARGEST_HEADER: usize = 1024;
const LARGEST_MESSAGE: usize = 16 * 1024 * 1024;
const CHUNK: usize = 64 * 1024;

/// Why nothing more can be asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(super) enum ConnectionFailure {
    #[error("the server stopped")]
    Closed,
    #[error("the server sent something that is not the Language Server Protocol")]
    Garbled,
    #[error("the server sent a message larger than the limit of 16 MiB")]
    TooLarge,
}

pub(super) struct Connection {
    pipes: Pipes,
    unsent: Vec<u8>,
    unread: Vec<u8>,
}

impl Connection {
    pub(super) fn new(pipes: Pipes) -> Self {
        Self { pipes, unsent: Vec::new(), unread: Vec::new() }
    }

    /// It goes out during [`Self::receive`], so a server that does not read cannot block Remit.
    pub(super) fn send(&mut self, message: &Value) {
        let body = message.to_string();
        self.unsent.extend(format!("Content-Length: {}\r\n\r\n{body}", body.len()).bytes());
    }

    /// Loses nothing if it is dropped halfway.
    pub(super) async fn receive(&mut self) -> Result<Value, ConnectionFailure> {
        loop {
            if let Some((message, length)) = first_message(&self.unread)? {
                self.unread.drain(..length);
                return Ok(message);
            }
            self.unread.reserve(CHUNK);
            tokio::select! {
                biased;
                written = self.pipes.input.write(&self.unsent), if !self.unsent.is_empty() => {
                    // After a failure, what the server has already said is still worth reading.
                    let gone = written.ok().filter(|&bytes| bytes > 0).unwrap_or(self.unsent.len());
                    self.unsent.drain(..gone);
                }
                read = self.pipes.output.read_buf(&mut self.unread) => {
                    read.ok().filter(|&bytes| bytes > 0).ok_or(ConnectionFailure::Closed)?;
                }
            }
        }
    }
}

/// The message and how many bytes it took, or `None` if it is not whole yet.
fn first_message(bytes: &[u8]) -> Result<Option<(Value, usize)>, ConnectionFailure> {
    let (mut start, mut length) = (0, None);
    for line in bytes[..bytes.len().min(LARGEST_HEADER)].split_inclusive(|&byte| byte == b'\n') {
        let Some(text) = line.strip_suffix(b"\n") else { break };
        start += line.len();
        let text = String::from_utf8_lossy(text);
        match text.trim().split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("content-length") => {
                length = value.trim().parse::<usize>().ok();
            }
            Some(_) => {}
            None if text.trim().is_empty() => {
                let length = length.ok_or(ConnectionFailure::Garbled)?;
                if length > LARGEST_MESSAGE {
                    return Err(ConnectionFailure::TooLarge);
                }
                let Some(body) = bytes.get(start..start + length) else { return Ok(None) };
                let message = serde_json::from_slice(body).ok().filter(Value::is_object);
                return Ok(Some((message.ok_or(ConnectionFailure::Garbled)?, start + length)));
            }
            None => return Err(ConnectionFailure::Garbled),
        }
    }
    if bytes.len() < LARGEST_HEADER { Ok(None) } else { Err(ConnectionFailure::Garbled) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn reads_a_frame_or_says_what_is_wrong() {
        let deep = format!("Content-Length: 5000\r\n\r\n{}", "[".repeat(5000));
        let endless = "x".repeat(LARGEST_HEADER);
        let cases = [
            ("Content-Length: 2\r\n\r\n{}Content-", Ok(Some(23))),
            ("content-length:2\nContent-Type: a/b\n\n{}", Ok(Some(38))),
            ("Content-Length: 10\r\n\r\n{\"ü\":\"é\"}", Err(ConnectionFailure::Garbled)),
            ("Content-Length: 11\r\n\r\n{\"ü\":\"é\"}", Ok(Some(33))),
            ("Content-Length: 9\r\n\r\n{}", Ok(None)),
            ("Content-Le", Ok(None)),
            ("Welcome to the shell\n", Err(ConnectionFailure::Garbled)),
            ("Content-Type: a/b\r\n\r\n{}", Err(ConnectionFailure::Garbled)),
            ("Content-Length: -1\r\n\r\n", Err(ConnectionFailure::Garbled)),
            ("Content-Length: 2\r\n\r\n[]", Err(ConnectionFailure::Garbled)),
            ("Content-Length: 4000000000\r\n\r\n", Err(ConnectionFailure::TooLarge)),
            (&deep, Err(ConnectionFailure::Garbled)),
            (&endless, Err(ConnectionFailure::Garbled)),
        ];
        for (text, expected) in cases {
            let taken = first_message(text.as_bytes()).map(|whole| whole.map(|(_, length)| length));
            assert_eq!(taken, expected, "{text:.60}");
        }
    }

    proptest! {
        #![proptest_config(remit_test_support::seeded())]

        #[test]
        fn any_part_of_a_frame_waits_for_the_rest(text in ".{0,40}", cut in any::<prop::sample::Index>()) {
            let message = serde_json::json!({ "text": text });
            let frame = format!("Content-Length: {}\r\n\r\n{message}", message.to_string().len());
            let frame = frame.as_bytes();
            prop_assert_eq!(first_message(&frame[..cut.index(frame.len())]), Ok(None));
            prop_assert_eq!(first_message(frame), Ok(Some((message, frame.len()))));
        }
    }
}
