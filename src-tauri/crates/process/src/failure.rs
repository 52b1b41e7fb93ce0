/// Why a call gave no result. It reads as the end of a sentence: "… could not be read: {failure}".
///
/// A CLI's words in here have passed [`Runner::quote`](super::Runner::quote), and never come from
/// the stdout of a command that prints a token.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("the program is not installed")]
    NotInstalled,
    #[error("it is installed only inside the project folder, and Remit starts nothing from there")]
    InsideProject,
    #[error("nobody is signed in")]
    SignedOut,
    #[error("the sign-in is no longer accepted")]
    Expired(String),
    #[error("the service could not be reached")]
    Offline(String),
    #[error("the request was refused")]
    Refused(String),
    #[error("it was not found")]
    NotFound(String),
    #[error("the service is limiting requests")]
    Throttled(String),
    #[error("there was no answer within {0} seconds")]
    TimedOut(u64),
    #[error("the answer was larger than {0} MiB")]
    TooLarge(usize),
    #[error("the list goes on past the limit of {0} pages")]
    TooManyPages(usize),
    #[error("the answer was not understood")]
    Garbled,
    #[error("the active profile was switched during the check")]
    Switched,
    /// The login is in `cloud`. `switch` is the command by which the user can go there.
    #[error("the program is set to another cloud than this login’s")]
    OtherCloud { cloud: String, switch: Option<String> },
    /// Nothing is wrong, but only reading roles can prove this login.
    #[error("no live call could be made")]
    Untried,
    #[error("the check was cancelled")]
    Cancelled,
    #[error("you have not agreed to it")]
    NoConsent,
    #[error("the command is not on Remit's list of read-only commands")]
    NotAllowed,
    #[error("the {0} is not safe to put on a command line")]
    UnsafeValue(&'static str),
    #[error("the program reported an error")]
    Other(String),
}

impl Failure {
    /// The CLI's own words, if it had any.
    pub fn detail(&self) -> Option<&str> {
        match self {
            Self::Expired(said)
            | Self::Offline(said)
            | Self::Refused(said)
            | Self::NotFound(said)
            | Self::Throttled(said)
            | Self::Other(said) => Some(said.as_str()).filter(|said| !said.is_empty()),
            _ => None,
        }
    }

    /// The service answered, and said no to this one request. Others may still work.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::NotFound(_))
    }

    /// A sentence for a part of a result that is missing.
    pub fn note(&self, what: &str) -> String {
        format!("{what} could not be read: {self}.")
    }

    /// The same, followed by the CLI's own words.
    pub fn note_with_detail(&self, what: &str) -> String {
        match self.detail() {
            Some(said) => format!("{} {said}", self.note(what)),
            None => self.note(what),
        }
    }
}
