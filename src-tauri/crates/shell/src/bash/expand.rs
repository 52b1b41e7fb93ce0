//! Turns words as written into arguments, and finds the commands inside them.

use remit_model::Result;
use shuck_ast::{
    self as ast, Command, HeredocBodyPart, Redirect, RedirectKind, RedirectTarget, Span, StmtSeq,
    WordPart, WordPartNode,
};

use super::escapes::{Quoting, resolve};
use super::interpreter::Interpreter;
use super::printed::printed_by;
use crate::word::joined;
use crate::{Call, UNKNOWN, Word};

const MAX_ALTERNATIVES: usize = 64;

/// The arguments that one written word becomes.
#[derive(Default)]
struct Fields {
    done: Vec<Word>,
    open: Option<Word>,
    /// As in an assignment, nothing is split at spaces.
    is_kept_whole: bool,
}

impl Fields {
    fn push(&mut self, text: &str, quoted: bool) {
        let word = self.open.get_or_insert_default();
        word.text.push_str(text);
        word.file.take_if(|_| !text.is_empty());
        word.splits |= !quoted && text.contains(UNKNOWN);
        word.globs |= !quoted && text.contains(['*', '?', '[']);
    }

    /// Notes the file if the open word is nothing but what `calls` print, as in `"$(cat a.sh)"`.
    fn note_file(&mut self, calls: &[Call]) {
        if let ([call], Some(word)) = (calls, &mut self.open)
            && word.text.chars().eq([UNKNOWN])
            && call.program().is_some_and(|program| program == "cat")
        {
            word.file = match call.arguments() {
                [] => call.input.as_ref().and_then(|input| input.file.clone()),
                [file] => Word::contents_of(file).file,
                _ => None,
            };
        }
    }

    fn close(&mut self) {
        self.done.extend(self.open.take());
    }

    fn push_values(&mut self, values: &[Word], quoted: bool) {
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                self.close();
            }
            if quoted || self.is_kept_whole {
                self.push(&value.text, !value.splits);
                self.open.get_or_insert_default().globs |= value.globs;
                continue;
            }
            for (index, piece) in value.text.split([' ', '\t', '\n']).enumerate() {
                if index > 0 {
                    self.close();
                }
                if !piece.is_empty() {
                    self.push(piece, false);
                }
            }
        }
    }
}

impl Interpreter<'_> {
    pub(super) fn words<'w>(
        &mut self,
        words: impl IntoIterator<Item = &'w ast::Word>,
    ) -> Result<Vec<Word>> {
        let (mut all, mut fields) = (Vec::new(), Fields::default());
        let mut words = words.into_iter().peekable();
        while let Some(word) = words.next() {
            self.parts(&word.parts, false, &mut fields)?;
            // The parser cuts some words in two, such as `]a`.
            if words.peek().is_none_or(|next| next.span.start != word.span.end) {
                fields.close();
            }
            for field in fields.done.drain(..) {
                if word.has_active_brace_expansion() {
                    all.extend(alternatives(field));
                } else {
                    all.push(field);
                }
            }
        }
        Ok(all)
    }

    /// A word that is never split, such as an assignment's value.
    pub(super) fn value(&mut self, word: &ast::Word) -> Result<Word> {
        let mut fields = Fields { is_kept_whole: true, ..Fields::default() };
        self.parts(&word.parts, false, &mut fields)?;
        fields.close();
        Ok(Word::new(joined(&fields.done)))
    }

    fn parts(&mut self, parts: &[WordPartNode], quoted: bool, fields: &mut Fields) -> Result<()> {
        let source = self.source.clone();
        for part in parts {
            match &part.kind {
                WordPart::Literal(literal) => {
                    let mut text = literal.as_str(&source, part.span);
                    if !quoted && fields.open.is_none() && (text == "~" || text.starts_with("~/")) {
                        fields.push_values(&self.lookup("HOME", false)?, true);
                        text = &text[1..];
                    }
                    let quoting = if quoted { Quoting::Double } else { Quoting::None };
                    fields.push(&resolve(text, quoting), quoted);
                }
                WordPart::SingleQuoted { value, dollar } => {
                    let quoting = if *dollar { Quoting::Double } else { Quoting::Single };
                    fields.push(&resolve(value.slice(&source), quoting), true);
                }
                WordPart::DoubleQuoted { parts, .. } => {
                    if !matches!(parts.first().map(|it| &it.kind), Some(WordPart::Variable(_))) {
                        fields.push("", true);
                    }
                    self.parts(parts, true, fields)?;
                }
                WordPart::Variable(name) => {
                    let name = name.as_str();
                    fields.push_values(&self.lookup(name, matches!(name, "@" | "*"))?, quoted);
                }
                WordPart::Parameter(parameter) => {
                    fields.push_values(&self.parameter(parameter)?, quoted);
                }
                WordPart::CommandSubstitution { body, .. } => {
                    let first = self.calls.len();
                    self.substitution(body, part.span)?;
                    let (text, calls) = (part.span.slice(&source), &self.calls[first..]);
                    let printed = here_document_of(body, calls)
                        .or_else(|| printed_by(text, calls, self.computer?));
                    fields.push_values(&[printed.unwrap_or_else(Word::unknown)], quoted);
                    fields.note_file(calls);
                }
                WordPart::ProcessSubstitution { body, .. } => {
                    let first = self.calls.len();
                    self.substitution(body, part.span)?;
                    fields.push_values(&[Word::unknown()], true);
                    fields.note_file(&self.calls[first..]);
                }
                // What `getopts` has taken.
                _ if self.decides()
                    && part.span.slice(&source).replace([' ', '$'], "") == "((OPTIND-1))" =>
                {
                    let next = joined(&self.lookup("OPTIND", false)?).parse::<usize>();
                    let taken = next.map(|next| Word::new(next.saturating_sub(1).to_string()));
                    fields.push_values(&[taken.unwrap_or_else(|_| Word::unknown())], true);
                }
                other => {
                    self.substitutions_at(part.span)?;
                    let number = matches!(other, WordPart::ArithmeticExpansion { .. });
                    fields.push_values(&[Word::unknown()], quoted || number);
                }
            }
        }
        Ok(())
    }

    fn substitution(&mut self, body: &StmtSeq, span: Span) -> Result<()> {
        let source = self.source.clone();
        let written = source.get(span.start.offset()..span.end.offset()).unwrap_or_default();
        let between = |open, close| written.strip_prefix(open)?.strip_suffix(close);
        let inner = ["$(", "<(", ">("].iter().find_map(|open| between(*open, ')'));
        let inner = inner
            .map(str::to_owned)
            .or_else(|| Some(resolve(between("`", '`')?, Quoting::Document)));
        let outer = self.channels.open();
        // Read again, since the parser gives an empty body for one with a syntax error.
        self.subshell(|this| match inner {
            Some(inner) => this.script(&inner),
            None if body.is_empty() => this.script(&UNKNOWN.to_string()),
            None => this.sequence(body),
        })?;
        self.channels.close(outer);
        Ok(())
    }

    /// Finds commands inside arithmetic, tests and patterns, whose own value does not matter.
    pub(super) fn substitutions_at(&mut self, span: Span) -> Result<()> {
        let source = self.source.clone();
        self.substitutions_in(source.get(span.start.offset()..span.end.offset()).unwrap_or(&source))
    }

    pub(super) fn substitutions_in(&mut self, text: &str) -> Result<()> {
        let text = text.replace("$((", "((").replace("<(", "$(").replace("${", "{");
        if !text.contains("$(") && !text.contains('`') {
            return Ok(());
        }
        // In a here-document, only substitutions are syntax, so the rest need not be understood.
        self.script(&format!("<<{UNKNOWN}END\n{text}\n{UNKNOWN}END\n"))
    }

    /// Returns the files that are written, and notes what is fed to standard input.
    pub(super) fn redirections(&mut self, redirects: &[Redirect]) -> Result<Vec<Word>> {
        let mut outputs = Vec::new();
        for redirect in redirects {
            let word = match &redirect.target {
                RedirectTarget::Heredoc(heredoc) => {
                    self.input = Some(self.here_document(&heredoc.body)?);
                    continue;
                }
                RedirectTarget::Word(word) => word,
            };
            let targets = self.words([word])?;
            match redirect.kind {
                RedirectKind::HereString => self.input = Some(Word::new(joined(&targets))),
                RedirectKind::Input if targets.len() == 1 => {
                    self.input = Some(Word::contents_of(&targets[0]));
                }
                RedirectKind::Input | RedirectKind::DupInput => self.input = Some(Word::unknown()),
                RedirectKind::DupOutput
                    if joined(&targets).chars().all(|c| c.is_ascii_digit() || c == '-') => {}
                _ => outputs.extend(targets),
            }
        }
        Ok(outputs)
    }

    fn here_document(&mut self, body: &ast::HeredocBody) -> Result<Word> {
        let (source, mut text) = (self.source.clone(), String::new());
        let is_literal = body.mode == ast::HeredocBodyMode::Literal;
        let quoting = if is_literal { Quoting::Single } else { Quoting::Document };
        for part in &body.parts {
            match &part.kind {
                HeredocBodyPart::Literal(literal) => {
                    text += &resolve(literal.as_str(&source, part.span), quoting);
                }
                HeredocBodyPart::Variable(name) => {
                    text += &joined(&self.lookup(name.as_str(), false)?);
                }
                HeredocBodyPart::Parameter(it) => text += &joined(&self.parameter(it)?),
                HeredocBodyPart::CommandSubstitution { body, .. } => {
                    self.substitution(body, part.span)?;
                    text.push(UNKNOWN);
                }
                HeredocBodyPart::ArithmeticExpansion { expression, .. } => {
                    self.substitutions_in(expression.slice(&source))?;
                    text.push(UNKNOWN);
                }
            }
        }
        self.spend(text.len())?;
        Ok(Word::new(text))
    }
}

/// `a{b,c}` is `ab` and `ac`. A range, or a very long list, is unknown.
fn alternatives(word: Word) -> Vec<Word> {
    let (mut done, mut open) = (Vec::new(), vec![word.text.clone()]);
    for _ in 0..2 * MAX_ALTERNATIVES {
        let Some(text) = open.pop() else { return done };
        let braces = text.find('}').and_then(|end| Some((text[..end].rfind('{')?, end)));
        let Some((start, end)) = braces else {
            done.push(Word { text, ..word.clone() });
            continue;
        };
        let list = &text[start + 1..end];
        let list = if list.contains(',') { list } else { &UNKNOWN.to_string() };
        if text.len() > 4096 {
            break;
        }
        open.extend(
            list.rsplit(',').map(|it| format!("{}{it}{}", &text[..start], &text[end + 1..])),
        );
    }
    vec![Word::several()]
}

/// What `$(cat <<EOF … EOF)` gives. What any other substitution prints is unknown.
fn here_document_of(body: &StmtSeq, calls: &[Call]) -> Option<Word> {
    let ([statement], [call]) = (&Vec::from_iter(body.iter())[..], calls) else { return None };
    let is_cat_alone = matches!(statement.command, Command::Simple(_))
        && statement.redirects.len() == 1
        && call.words == [Word::new("cat")]
        && call.outputs.is_empty();
    let text = call.input.as_ref().filter(|_| is_cat_alone)?.known()?;
    Some(Word::new(text.trim_end_matches('\n')))
}
