//! The tables that `env fetch` prints. Columns come in any order, may touch, and shift left where
//! a cell is empty.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use remit_model::{is_guid, plain};
use remit_process::Output;

use super::abilities::{Depth, Privilege};
use super::{calls, text};

const GUID_LENGTH: usize = 36;
const DIRECT_COLUMN: &str = "direct.roleid";

static GUID: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}").expect("valid pattern")
});

pub(super) struct RoleRow {
    pub id: String,
    pub name: String,
    /// Set only by the query that asks for both routes at once.
    pub is_direct: bool,
}

pub(super) struct PrivilegeRow {
    /// Those of the role, its root and its template, in any order.
    pub ids: Vec<String>,
    pub privilege: Privilege,
}

/// Rows before an error or a cut still stand.
pub(super) fn roles(output: &Output, user: &str) -> Option<Vec<RoleRow>> {
    let lines: Vec<&str> = text::lines(&output.stdout).collect();
    let is_header = |line: &str| is_header_with(line, "name");
    let Some(header) = lines.iter().position(|line| is_header(line)) else {
        return is_empty(output, user).then(Vec::new);
    };
    let mut rows: Vec<RoleRow> = Vec::new();
    let mut is_whole = true;
    let mut seen = HashSet::new();
    for line in lines[header + 1..].iter().filter(|line| !line.is_empty() && !is_header(line)) {
        match role(line.trim(), lines[header]) {
            Some(row) if seen.insert(row.id.clone()) => rows.push(row),
            Some(_) => {}
            None => is_whole = false,
        }
    }
    (!rows.is_empty() || (is_whole && !calls::reports_error(output))).then_some(rows)
}

/// All of them or nothing: a row that is lost could be the one that changes things.
pub(super) fn privileges(output: &Output, user: &str) -> Option<Vec<PrivilegeRow>> {
    if calls::reports_error(output) {
        return None;
    }
    let is_header = |line: &&str| is_header_with(line, "privilegedepthmask");
    let mut table = text::lines(&output.stdout).skip_while(|line| !is_header(line)).peekable();
    if table.peek().is_none() {
        return is_empty(output, user).then(Vec::new);
    }
    table.filter(|line| !line.is_empty() && !is_header(line)).map(privilege).collect()
}

/// The words for "no rows" are not known. It connected, and showed no error and no id.
fn is_empty(output: &Output, user: &str) -> bool {
    let words = || output.stdout.split_whitespace();
    words().any(|word| text::is_user(word, user))
        && !calls::reports_error(output)
        && output.stderr.trim().is_empty()
        && !words().any(|word| leading_guid(word).is_some() && !text::is_user(word, user))
}

/// Columns are headed by logical names, which are never translated.
fn is_header_with(line: &str, column: &str) -> bool {
    line.contains("roleid")
        && line.contains(column)
        && line.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || " _.".contains(c))
}

/// The header says at which end the id is, so one inside a role's name is never taken for it.
fn role(line: &str, header: &str) -> Option<RoleRow> {
    if text::is_error(line) && leading_guid(line).is_none() {
        return None;
    }
    let others = header.replace(DIRECT_COLUMN, "");
    let (id, rest) = if others.trim().starts_with("roleid") {
        (leading_guid(line)?, &line[GUID_LENGTH..])
    } else if others.trim().ends_with("roleid") {
        let (rest, id) = line.split_at_checked(line.len().checked_sub(GUID_LENGTH)?)?;
        (leading_guid(id)?, rest)
    } else {
        return None;
    };
    let is_direct = header.contains(DIRECT_COLUMN) && rest.contains(id);
    let name = if is_direct { plain(&rest.replacen(id, "", 1)) } else { plain(rest) };
    (!name.is_empty()).then(|| RoleRow { id: id.to_ascii_lowercase(), name, is_direct })
}

/// Each cell is known by its form, as in `<id> 8 <id> prvCreateEntity`.
fn privilege(line: &str) -> Option<PrivilegeRow> {
    let ids: Vec<String> = GUID.find_iter(line).map(|id| id.as_str().to_lowercase()).collect();
    let rest = GUID.replace_all(line, " ");
    let (mask, name): (String, String) = rest.chars().partition(char::is_ascii_digit);
    let name = match name.trim() {
        "" => None,
        name if name.starts_with("prv") && !name.contains(' ') => Some(name.to_owned()),
        _ => return None,
    };
    let depth = Depth::from_mask(mask.parse().ok()?)?;
    (!ids.is_empty()).then_some(PrivilegeRow { ids, privilege: Privilege { name, depth } })
}

fn leading_guid(text: &str) -> Option<&str> {
    text.get(..GUID_LENGTH).filter(|start| is_guid(start))
}
