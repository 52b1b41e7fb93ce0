//! What a sign-in printed: the link and code for the user, and why it failed.
//!
//! The sentences around them change with the version and the language, so only their form is read.

use std::sync::LazyLock;

use regex::Regex;
use remit_model::{ansi, plain};
use remit_scrub::Scrubber;

use crate::{Failure, Link, Output};

/// One of these tells a sign-in page from a link to help or to an update.
const SIGN_IN_PAGES: &[&str] = &["/device", "/authorize?", "/auth?", "microsoft.com/link"];
const LONGEST_ERROR: usize = 300;

/// Whatever might let somebody finish the sign-in: a link's query, and any long run.
static PRIVATE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\?\S+=\S+|[A-Za-z0-9_+=]{24,}").expect("valid pattern"));

/// What the user needs to finish a sign-in. Has no `Debug`, so that it cannot reach a log.
#[derive(Clone, PartialEq, Eq)]
pub struct Prompt {
    pub link: Link,
    /// To type into that page. A sign-in that comes back to this computer has none.
    pub code: Option<String>,
}

/// Keeps the first link and the first code, in whichever order they come.
#[derive(Default)]
pub(super) struct PromptReader {
    link: Option<Link>,
    code: Option<String>,
}

impl PromptReader {
    /// The prompt, if this line added to it.
    pub(super) fn read(&mut self, line: &str) -> Option<Prompt> {
        let line = readable(line);
        let words = || line.split_whitespace().map(|it| it.trim_matches(['(', ')', '.', ',']));
        let is_page = |word: &&str| SIGN_IN_PAGES.iter().any(|page| word.contains(page));
        let link = words().filter(is_page).find_map(Link::checked);
        let code = words().find(|word| is_code(word, link.is_some())).map(str::to_owned);
        let is_news =
            (self.link.is_none() && link.is_some()) || (self.code.is_none() && code.is_some());
        self.link = self.link.take().or(link);
        self.code = self.code.take().or(code);
        let link = self.link.clone().filter(|_| is_news)?;
        Some(Prompt { link, code: self.code.clone() })
    }
}

/// Without colours.
fn readable(line: &str) -> String {
    let mut text = line.to_owned();
    for (at, _) in line.rmatch_indices('\u{1b}') {
        text.replace_range(at..at + ansi::code_length(&line[at..]).unwrap_or(1), "");
    }
    plain(&text)
}

/// `WDJB-MJHT` at GitHub and AWS. Microsoft's `C7KQ2LM9X` could be a word in capitals, so it counts
/// only in the link's own sentence.
fn is_code(word: &str, is_beside_link: bool) -> bool {
    let is_part = |part: &str| part.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit());
    match word.split_once('-') {
        Some((left, right)) => [left, right].iter().all(|part| part.len() == 4 && is_part(part)),
        None => is_beside_link && (8..=10).contains(&word.len()) && is_part(word),
    }
}

/// A failure carries the CLI's line about it, with no code, link or token.
pub(super) fn outcome(output: &Output, scrubber: &Scrubber) -> Result<(), Failure> {
    let lines = || output.stderr.lines().chain(output.stdout.lines()).map(str::trim);
    // pac can exit with 0 after an error.
    if output.succeeded() && !lines().any(|line| line.starts_with("Error:")) {
        return Ok(());
    }
    let is_marked = |line: &&str| ["ERROR", "Error:"].iter().any(|mark| line.contains(mark));
    let last = || output.stderr.lines().rfind(|line| !line.trim().is_empty());
    let line = lines().find(is_marked).or_else(last).unwrap_or_default();
    let mut said = scrubber.mask(&readable(line));

    let mut prompt = PromptReader::default();
    lines().for_each(|line| drop(prompt.read(line)));
    if let Some(code) = prompt.code {
        said = said.replace(&code, "…");
    }
    Err(Failure::Other(PRIVATE.replace_all(&said, "…").chars().take(LONGEST_ERROR).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fake::{fails, prints};

    fn prompt_in(printed: &str) -> Option<(String, Option<String>)> {
        let mut reader = PromptReader::default();
        let last = printed.split('\n').filter_map(|line| reader.read(line)).last();
        last.map(|prompt| (prompt.link.as_str().to_owned(), prompt.code))
    }

    #[test]
    fn finds_the_link_and_the_code_in_each_vendors_layout() {
        let microsoft = "https://login.microsoft.com/device";
        let github = "https://github.com/login/device";
        let portal = "https://fab.awsapps.com/start/#/device";
        let aws = "https://oidc.eu-west-1.amazonaws.com/authorize?response_type=code&state=1";
        let google = "https://accounts.google.com/o/oauth2/auth?response_type=code&state=1";
        let cases = [
            (
                "Help: https://aka.ms/PowerPlatformCLI 20260101\r\nOpen the page {} and enter the code C7KQ2LM9X to authenticate.\r\n",
                microsoft,
                Some("C7KQ2LM9X"),
            ),
            (
                "\x1b[93mWARNING: Ouvrez la page {} et entrez le code C7KQ2LM9X.\x1b[0m",
                microsoft,
                Some("C7KQ2LM9X"),
            ),
            (
                "\n! First copy your one-time code: 1A2B-3C4D\nOpen this URL: {}\n",
                github,
                Some("1A2B-3C4D"),
            ),
            (
                "! One-time code (1A2B-3C4D) copied to clipboard\nOpen this URL: {}\n",
                github,
                Some("1A2B-3C4D"),
            ),
            (
                "Visit:\n\n{}\n\nThen enter the code:\n\nWDJB-MJHT\n\nOr:\n{}?user_code=WDJB-MJHT\n",
                portal,
                Some("WDJB-MJHT"),
            ),
            ("Please visit the following URL:\n\n{}\n", aws, None),
            ("Your browser has been opened to visit:\n\n    {}\n", google, None),
        ];
        for (layout, link, code) in cases {
            let wanted = Some((link.to_owned(), code.map(str::to_owned)));
            assert_eq!(prompt_in(&layout.replace("{}", link)), wanted, "{layout}");
        }
    }

    #[test]
    fn takes_no_other_link_for_the_sign_in_page() {
        for printed in [
            "A web browser has been opened at https://login.example/common/oauth2/v2.0/authorize. Please continue.",
            "failed: Post \"https://github.com/login/device/code\": no route to host",
            "Open http://login.example/device and enter the code C7KQ2LM9X",
            "A new release is at https://github.com/cli/cli/releases",
        ] {
            assert_eq!(prompt_in(printed), None, "{printed}");
        }
    }

    #[test]
    fn a_failure_keeps_its_reason_and_loses_the_code_the_query_and_long_runs() {
        let run = "aB3".repeat(12);
        let printed = format!(
            "Open https://login.example/device and enter C7KQ2LM9X\n\
             ERROR: AADSTS70020: C7KQ2LM9X ({run}) has expired at https://login.example/auth?state=1\nTrace"
        );
        let failure = outcome(&fails(1, &printed), &Scrubber::default()).unwrap_err();
        let said = failure.detail().unwrap();
        assert!(said.starts_with("ERROR: AADSTS70020: … (") && !said.contains(&run), "{said}");
        assert!(said.ends_with(") has expired at https://login.example/auth…"), "{said}");
    }

    #[test]
    fn an_error_counts_even_with_exit_code_0() {
        let outcome = |printed| outcome(&prints(printed), &Scrubber::default());
        assert_eq!(outcome("Profile created"), Ok(()));
        assert_eq!(outcome("Error: Declined\r\n"), Err(Failure::Other("Error: Declined".into())));
    }
}
