//! Parts SQL text into statements, and those into words and signs.

use remit_model::is_one_of;
use remit_shell::UNKNOWN;

/// Names are in lower case and keep their dots. A quoted one starts with `"`, so that it is no
/// keyword. A string is `'` alone, and comments are gone. A client's own command, such as `\dt` or
/// `:r a.sql`, is a statement that ends with its line.
///
/// With `is_mysql`, a backslash escapes a quote and `#` starts a comment.
pub(super) fn statements(text: &str, is_mysql: bool) -> Vec<Vec<String>> {
    let text = text.trim_start_matches('\u{feff}').to_lowercase();
    let (mut all, mut tokens) = (Vec::new(), Vec::<String>::new());
    let mut rest = text.as_str();
    let mut starts_line = true;
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let is_client_command =
            |tokens: &[String]| tokens.first().is_some_and(|it| it.starts_with(['\\', ':']));
        let mut ends_statement = false;
        rest = match first {
            ';' | '\n' => {
                let is_go = tokens.last().is_some_and(|last| last == "go");
                let is_rows = first == ';' && is_copy_from_input(&tokens);
                ends_statement = first == ';' || is_go || is_client_command(&tokens);
                if is_rows { past(after, "\n\\.") } else { after }
            }
            _ if first.is_whitespace() => after,
            '-' if after.starts_with('-') => &rest[rest.find('\n').unwrap_or(rest.len())..],
            '#' if is_mysql => &rest[rest.find('\n').unwrap_or(rest.len())..],
            '\'' | '"' if tokens.first().is_some_and(|it| is_one_of("\\echo|\\qecho", it)) => after,
            // MySQL runs what stands in `/*!50001 … */`.
            '/' if after.starts_with("*!") => after[2..].trim_start_matches(char::is_numeric),
            '/' if after.starts_with('*') => past(&after[1..], "*/"),
            '*' if after.starts_with('/') => &after[1..],
            '\'' => {
                tokens.push("'".to_owned());
                past_quote(after, '\'', is_mysql)
            }
            '$' if dollar_tag(rest).is_some() => {
                let tag = dollar_tag(rest).unwrap_or(rest);
                tokens.push("'".to_owned());
                past(&rest[tag.len()..], tag)
            }
            '\\' | ':'
                if first == '\\' || starts_line && after.starts_with(char::is_alphabetic) =>
            {
                all.push(std::mem::take(&mut tokens));
                let end = after.find(|c: char| !c.is_alphabetic() && c != '!');
                let (command, rest) = rest.split_at(1 + end.unwrap_or(after.len()));
                tokens.push(command.to_owned());
                // MySQL's `\G` stands for a semicolon.
                ends_statement = command == "\\g";
                rest
            }
            _ if is_in_name(first) || "\"`[".contains(first) => {
                let (name, rest) = name(rest, is_mysql);
                tokens.push(name);
                rest
            }
            _ => {
                tokens.push(first.to_string());
                after
            }
        };
        starts_line = first == '\n' || (starts_line && first.is_whitespace());
        if ends_statement {
            all.push(std::mem::take(&mut tokens));
        }
    }
    all.push(tokens);
    all.retain(|tokens| !tokens.is_empty());
    all
}

/// In a dump, the rows follow up to a line `\.`.
fn is_copy_from_input(tokens: &[String]) -> bool {
    tokens.first().is_some_and(|it| it == "copy") && tokens.last().is_some_and(|it| it == "stdin")
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_.@".contains(c) || c == UNKNOWN
}

/// `[dbo]."Order"` gives `"dbo.order`.
fn name(mut rest: &str, is_mysql: bool) -> (String, &str) {
    let mut name = String::from(if rest.starts_with(is_in_name) { "" } else { "\"" });
    loop {
        let after = match rest.chars().next() {
            Some('[') => past(rest, "]"),
            Some(quote @ ('"' | '`')) => past_quote(&rest[1..], quote, is_mysql),
            _ => rest.trim_start_matches(|c| is_in_name(c) || c == '$'),
        };
        name.push_str(rest[..rest.len() - after.len()].trim_matches(['"', '`', '[', ']']));
        let goes_on = after.len() < rest.len() && (name.ends_with('.') || after.starts_with('.'));
        rest = after;
        if !goes_on {
            return (name, rest);
        }
    }
}

/// `$$` or `$body$`, which PostgreSQL takes for a quote.
fn dollar_tag(text: &str) -> Option<&str> {
    let end = 1 + text[1..].find(|c: char| !c.is_alphabetic() && c != '_')?;
    text[end..].starts_with('$').then(|| &text[..=end])
}

fn past<'a>(text: &'a str, end: &str) -> &'a str {
    text.split_once(end).map_or("", |it| it.1)
}

fn past_quote(text: &str, quote: char, has_escapes: bool) -> &str {
    let mut chars = text.chars();
    while let Some(c) = chars.next().filter(|c| *c != quote) {
        if c == '\\' && has_escapes {
            chars.next();
        }
    }
    chars.as_str()
}
