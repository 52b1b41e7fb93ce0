//! Looking things up in steps.txt.

use std::sync::LazyLock;

use remit_model::{is_one_of, table};

const STEPS: &str = include_str!("steps.txt");

fn rows(heading: &str) -> Vec<(&'static str, &'static str)> {
    let lines = table::lines(STEPS).filter(|(above, _)| *above == heading);
    lines.filter_map(|(_, line)| line.split_once(' ')).collect()
}

fn phrases(heading: &'static str) -> Vec<&'static str> {
    table::words_under(STEPS, heading).collect()
}

static COMMANDS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| rows("commands"));
static CHANGED_WORDS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| rows("changed words"));
static SHARES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| rows("shares"));
static OPTIONAL_FLAGS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| rows("optional flags"));
static TELLING_PROPERTIES: LazyLock<Vec<&str>> = LazyLock::new(|| phrases("telling properties"));
static RELEASES: LazyLock<Vec<&str>> = LazyLock::new(|| phrases("releases"));
static SIGN_INS: LazyLock<Vec<&str>> = LazyLock::new(|| phrases("sign-ins"));
static SERVICES: LazyLock<Vec<&str>> = LazyLock::new(|| phrases("services"));
static REACHES_OUT: LazyLock<Vec<&str>> = LazyLock::new(|| phrases("reaches out"));

/// The shell text that an action or a task stands for. `action` is in lower case.
pub(super) fn command_of(action: &str, input: impl Fn(&str) -> Option<String>) -> Option<String> {
    let name = action.split('@').next()?;
    // Azure's tasks may have their publisher and extension before them.
    let name = if name.contains('/') { name } else { name.rsplit('.').next()? };
    let (_, template) = COMMANDS.iter().find(|(names, _)| is_one_of(names, name))?;
    let mut pieces = template.split(['{', '}']);
    let mut command = String::new();
    while let Some(text) = pieces.next() {
        command.push_str(text);
        let Some(slot) = pieces.next() else { break };
        let (names, default) = slot.split_once('=').unwrap_or((slot, ""));
        let (flag, names) = names.split_once(' ').unwrap_or(("", names));
        let value = names.split('|').find_map(&input).unwrap_or_else(|| default.to_owned());
        if !flag.is_empty() && !value.is_empty() {
            command.extend([flag, " "]);
        }
        // Only an input that is a whole script keeps its lines.
        let is_script = template.starts_with('{');
        command.push_str(&if is_script { value } else { value.trim().replace('\n', " ") });
    }
    Some(command)
}

/// What stands for `word` outside CI: any number of words, or `None` if it stays.
pub(super) fn changed_word(program: &str, word: &str) -> Option<&'static str> {
    let rows = CHANGED_WORDS.iter().filter(|(programs, _)| is_one_of(programs, program));
    let mut changes = rows.map(|(_, rest)| rest.split_once(' ').unwrap_or((rest, "")));
    changes.find(|(words, _)| is_one_of(words, word)).map(|(_, instead)| instead)
}

/// `word` may be one of the program's flags, with or without its value.
pub(super) fn drops_flag(program: &str, word: &str, is_resolved: bool) -> bool {
    let name = word.split('=').next().unwrap_or(word);
    let is_among = |rows: &[(&str, &str)]| {
        let mut own = rows.iter().filter(|(programs, _)| is_one_of(programs, program));
        own.any(|(_, flags)| is_one_of(flags, name) || is_one_of(flags, word))
    };
    let is_telling = || TELLING_PROPERTIES.iter().any(|it| name.to_lowercase().contains(it));
    is_among(&SHARES) || (!is_resolved && is_among(&OPTIONAL_FLAGS) && !is_telling())
}

/// `text` is a script or an action's name, in lower case.
pub(super) fn releases(text: &str) -> bool {
    RELEASES.iter().any(|phrase| text.contains(phrase)) && !text.contains("--dry-run")
}

pub(super) fn signs_in(text: &str) -> bool {
    SIGN_INS.iter().any(|phrase| text.contains(phrase))
}

/// A line that ends in `&` leaves a server running.
pub(super) fn starts_a_service(text: &str) -> bool {
    SERVICES.iter().any(|phrase| text.contains(phrase))
        || text.lines().any(|line| line.trim_end().ends_with(" &"))
}

pub(super) fn reaches_out(text: &str) -> bool {
    REACHES_OUT.iter().any(|phrase| text.contains(phrase))
}
