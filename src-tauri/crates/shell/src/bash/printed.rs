//! What `$(…)` gives, for the few commands with which scripts find their folder, their programs and
//! their variables.

use remit_model::is_one_of;

use crate::{Call, Computer, UNKNOWN, Word};

const PATH_PROGRAMS: &str = "cd|dirname|realpath|readlink|pwd";

/// `calls` are those that `text` makes, inner ones first.
pub(super) fn printed_by(text: &str, calls: &[Call], computer: &dyn Computer) -> Option<Word> {
    let (first, last) = (calls.first()?, calls.last()?);
    let is_any = |programs, call: &Call| call.program().is_some_and(|it| is_one_of(programs, &it));
    if is_any("git", first) && operands(first) == ["rev-parse"] && text.contains("--show-toplevel")
    {
        let is_all = calls.len() == 1 || text.contains("||");
        return computer.repository_root(first).filter(|_| is_all).map(Word::new);
    }
    if text.contains("||") || text.contains(';') {
        return None;
    }
    if let ([_], [program]) = (calls, &operands(first)[..])
        && is_any("which|command", first)
        && first.script.is_some()
    {
        // Whether it is installed, and where, is not known.
        return Some(Word::new(format!("{UNKNOWN}/{program}")));
    }
    if calls.iter().all(|call| is_any(PATH_PROGRAMS, call)) {
        return path(last, computer).map(Word::new);
    }
    variables(calls, computer).map(Word::new)
}

fn operands(call: &Call) -> Vec<&str> {
    let texts = call.arguments().iter().map(|word| word.text.as_str());
    texts.filter(|text| !text.starts_with('-')).collect()
}

fn path(call: &Call, computer: &dyn Computer) -> Option<String> {
    match (&*call.program()?, &operands(call)[..]) {
        ("pwd", []) => computer.real_path(call, "."),
        ("realpath" | "readlink", [path]) => computer.real_path(call, path),
        ("dirname", [path]) if !path.contains(UNKNOWN) => {
            let folder = path.trim_end_matches('/').rsplit_once('/').map_or(".", |it| it.0);
            Some(folder.to_owned()).filter(|folder| !folder.is_empty())
        }
        _ => None,
    }
}

/// As in `export $(grep -v '^#' .env | xargs)`.
fn variables(calls: &[Call], computer: &dyn Computer) -> Option<String> {
    let mut files = Vec::new();
    for call in calls {
        let leaves_out = call.arguments().iter().any(|word| is_one_of("-v*|-Ev", &word.text));
        match (&*call.program()?, &operands(call)[..]) {
            ("cat", named) => files.extend(named.iter().copied()),
            ("grep" | "egrep", [pattern, named @ ..])
                if leaves_out && pattern.contains(['#', '$']) =>
            {
                files.extend(named.iter().copied());
            }
            ("xargs", []) => {}
            _ => return None,
        }
    }
    let [file] = files[..] else { return None };
    let variables = file.contains("env").then(|| computer.variables_in(&calls[0], file))??;
    let assignment = |(name, value): (String, String)| {
        let value = if value.contains(char::is_whitespace) { UNKNOWN.into() } else { value };
        format!("{name}={value} ")
    };
    Some(variables.into_iter().map(assignment).collect())
}
