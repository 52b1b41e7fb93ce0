//! What may be a command in a Markdown file, with what the words around it say.

mod tone;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
pub(super) use tone::Tone;

use super::{Purpose, purpose};

#[rustfmt::skip]
const SHELLS: &[&str] = &[
    "", "sh", "bash", "zsh", "shell", "console", "shell-session", "terminal", "text", "powershell",
    "pwsh", "yaml",
];
/// Stands for a code span in a block's text.
const SPAN: char = '\u{e003}';
const LONGEST_COMMAND: usize = 400;
const MOST_IMPORTS: usize = 500;

#[derive(Default)]
pub(super) struct Prose {
    pub mentions: Vec<Mention>,
    pub imports: Vec<String>,
}

pub(super) struct Mention {
    pub text: String,
    pub line: usize,
    /// From a line such as `lint: …`.
    pub label: Option<Purpose>,
    pub tone: Tone,
    pub needs_credentials: bool,
    /// Running text mentions it without saying to run it, so a bare name is no command.
    pub is_inline: bool,
}

#[derive(Default)]
struct Reader {
    prose: Prose,
    line_starts: Vec<usize>,
    /// The block being read, and its code spans with their lines.
    block: String,
    block_lines: Vec<usize>,
    spans: Vec<(String, usize)>,
    /// The open headings, by level.
    headings: [Tone; 6],
    /// What a sentence that ends in a colon says of the list or fence after it.
    lead_in: Tone,
    lists: Vec<Tone>,
}

pub(super) fn read(text: &str) -> Prose {
    let line_starts = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1).collect();
    let mut reader = Reader { line_starts, ..Reader::default() };
    let mut events = Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
        .into_offset_iter();
    while let Some((event, range)) = events.next() {
        let line = reader.line_starts.partition_point(|&start| start <= range.start) + 1;
        if reader.block.is_empty() {
            reader.block_lines = vec![line];
        }
        match event {
            Event::Text(part) | Event::InlineHtml(part) => {
                reader.block.extend(part.chars().filter(|&c| c != SPAN && c != '\n'))
            }
            Event::Code(code) => {
                reader.block.push(SPAN);
                reader.spans.push((code.into_string(), line));
            }
            Event::SoftBreak | Event::HardBreak => {
                reader.block.push('\n');
                reader.block_lines.push(line + 1);
            }
            Event::Start(Tag::Strikethrough) => {
                events.find(|(event, _)| *event == Event::End(TagEnd::Strikethrough));
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                reader.end_block();
                let parts = events.by_ref().map_while(|(event, _)| match event {
                    Event::Text(part) => Some(part.into_string()),
                    _ => None,
                });
                let code: String = parts.collect();
                let (language, first_line) = match &kind {
                    CodeBlockKind::Fenced(info) => {
                        (info.split([' ', ',', '{']).next().unwrap_or_default(), line + 1)
                    }
                    CodeBlockKind::Indented => ("", line),
                };
                if SHELLS.contains(&language.to_lowercase().as_str()) {
                    reader.fence(&code, first_line, language == "yaml");
                }
                reader.lead_in = Tone::Advice;
            }
            Event::Start(Tag::List(_)) => {
                reader.end_block();
                let tone = reader.surrounding();
                reader.lists.push(tone);
                reader.lead_in = Tone::Advice;
            }
            Event::End(TagEnd::List(_)) => drop(reader.lists.pop()),
            Event::End(TagEnd::Heading(level)) => {
                let level = level as usize - 1;
                reader.headings[level..].fill(Tone::Advice);
                reader.headings[level] = tone::of_heading(&reader.block);
                reader.end_block();
                reader.lead_in = Tone::Advice;
            }
            Event::End(TagEnd::TableCell) => reader.block.push_str(" | "),
            Event::End(TagEnd::Item) => {
                reader.end_block();
                reader.lead_in = Tone::Advice;
            }
            Event::End(TagEnd::Paragraph | TagEnd::TableRow | TagEnd::TableHead) => {
                reader.end_block()
            }
            _ => {}
        }
    }
    reader.prose
}

impl Reader {
    fn surrounding(&self) -> Tone {
        self.headings.iter().chain(self.lists.last()).fold(self.lead_in, |all, one| all.max(*one))
    }

    fn end_block(&mut self) {
        let (block, spans) = (std::mem::take(&mut self.block), std::mem::take(&mut self.spans));
        if block.is_empty() {
            return;
        }
        self.lead_in = Tone::Advice;
        let around = self.surrounding();
        let imports = block.split_whitespace().filter_map(|word| word.strip_prefix('@'));
        let imports = imports
            .map(|path| path.trim_end_matches(['.', ',', ';', ':', ')', '!', '?']).to_owned());
        self.prose
            .imports
            .extend(imports.take(MOST_IMPORTS.saturating_sub(self.prose.imports.len())));

        let mut spans = spans.into_iter();
        let mut start = 0;
        for (line, &number) in block.split('\n').zip(&self.block_lines.clone()) {
            let labelled = labelled(line);
            if let Some((label, text)) = labelled.filter(|(_, text)| !text.contains(SPAN)) {
                self.add(text, number, Some(label), around, false, false);
            }
            for (index, (at, _)) in line.match_indices(SPAN).enumerate() {
                let Some((code, number)) = spans.next() else { break };
                if labelled.is_none()
                    && !code.contains(": ")
                    && !super::advice::may_be_a_command(&code)
                {
                    continue;
                }
                let (before, after) =
                    (&block[..start + at], &block[start + at + SPAN.len_utf8()..]);
                let (tone, needs_credentials) = tone::around(before, after, around);
                let label = labelled
                    .filter(|(_, text)| index == 0 && text.starts_with(SPAN))
                    .map(|it| it.0);
                let (label, code) = self::labelled(&code)
                    .map_or((label, code.as_str()), |(label, rest)| (Some(label), rest));
                self.add(
                    code,
                    number,
                    label,
                    tone,
                    needs_credentials,
                    label.is_none() && !tone::is_order(before),
                );
            }
            start += line.len() + 1;
        }
        self.lead_in = tone::of_lead_in(&block);
    }

    fn fence(&mut self, code: &str, first_line: usize, only_labelled: bool) {
        let around = self.surrounding();
        let has_prompts = code.lines().any(|line| line.starts_with("$ "));
        let (mut comment, mut follows_comment, mut folder) = (String::new(), false, None::<String>);
        let mut lines = code.lines().map(str::trim).enumerate();
        while let Some((index, line)) = lines.next() {
            if line.is_empty() || line.starts_with('#') {
                if line.is_empty() || !follows_comment || comment.len() > LONGEST_COMMAND {
                    comment.clear();
                }
                comment.extend([line.trim_start_matches('#'), " "]);
                follows_comment = true;
                continue;
            }
            follows_comment = false;
            let mut whole = line.to_owned();
            while whole.ends_with('\\')
                && let Some((_, more)) = lines.next()
            {
                whole.pop();
                whole.push_str(more);
            }
            if has_prompts && !whole.starts_with("$ ") {
                continue;
            }
            let (text, remark) = whole
                .trim_start_matches("$ ")
                .split_once(" #")
                .unwrap_or((whole.trim_start_matches("$ "), ""));
            let (label, text) =
                labelled(text).map_or((None, text.trim()), |(label, rest)| (Some(label), rest));
            // The lines after it run there too.
            if let Some(to) = text.strip_prefix("cd ").filter(|to| !to.contains([' ', ';'])) {
                folder = (!to.starts_with("..") && to != "-").then(|| to.to_owned());
            } else if label.is_some() || !only_labelled {
                let tone = around.max(tone::of_comment(&comment)).max(tone::of_comment(remark));
                let text =
                    folder.as_ref().map_or(text.to_owned(), |to| format!("cd {to} && {text}"));
                let needs =
                    tone::speaks_of_credentials(&comment) || tone::speaks_of_credentials(remark);
                self.add(&text, first_line + index, label, tone, needs, false);
            }
        }
    }

    fn add(
        &mut self,
        text: &str,
        line: usize,
        label: Option<Purpose>,
        tone: Tone,
        needs_credentials: bool,
        is_inline: bool,
    ) {
        let text = text.trim().trim_start_matches("$ ");
        if !text.is_empty() && text.len() <= LONGEST_COMMAND {
            let text = text.to_owned();
            self.prose.mentions.push(Mention {
                text,
                line,
                label,
                tone,
                needs_credentials,
                is_inline,
            });
        }
    }
}

/// `lint: ruff check .`, but not the script name `lint:fix`.
fn labelled(line: &str) -> Option<(Purpose, &str)> {
    let (label, rest) = line.split_once(": ").or_else(|| line.split_once(":\t"))?;
    (label.len() < 24).then(|| Some((purpose::of_label(label)?, rest.trim())))?
}
