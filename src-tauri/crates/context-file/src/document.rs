//! A file's text together with what it says, changed line by line so that the rest stays.

use std::collections::HashSet;
use std::ops::Range;

use remit_model::{Engagement, Error, Result};

use super::layout::Layout;
use super::legible::legible;
use super::patch::{self, Lines};
use super::read::{Parsed, parse_and};
use super::typed_list::Standing;
use super::{Field, summary};

/// The field that a piece of the text belongs to, so that a finding can lead back to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FieldLocation {
    /// An index into the engagement's entries.
    pub entry: Option<usize>,
    pub field: Field,
}

/// Has no `Debug`: a typed file may hold a secret.
pub struct Document {
    text: String,
    parsed: Parsed,
    pub(super) layout: Layout,
    /// Byte ranges in `text`, without the line endings.
    pub(super) lines: Vec<Range<usize>>,
}

impl Document {
    pub fn read(text: String) -> Result<Self> {
        let lines = line_ranges(&text);
        let seen: Vec<_> = lines.iter().map(|line| legible(&text[line.clone()])).collect();
        let slices: Vec<&str> = seen.iter().map(AsRef::as_ref).collect();
        let (parsed, layout) = parse_and(&text, |blocks, used| Layout::of(blocks, used, &slices))?;
        Ok(Self { text, parsed, layout, lines })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn parsed(&self) -> &Parsed {
        &self.parsed
    }

    pub fn engagement(&self) -> &Engagement {
        &self.parsed.engagement
    }

    /// This text, changed only where it must to say `target`. `origins[n]` is the entry here
    /// that `target`'s n-th stems from. Those keep their order, and new entries come last.
    pub fn revised(&self, target: &Engagement, origins: &[Option<usize>]) -> Result<Self> {
        let mut revised = self.patched(target, origins)?;
        // One change can alter what another line means: a `same as DEV`, or a stage that came
        // from a name. Reading the result shows which, and a further round writes them out.
        const FURTHER_ROUNDS: usize = 3;
        let in_place: Vec<Option<usize>> = (0..target.entries.len()).map(Some).collect();
        let mut keeps_notes = true;
        for _ in 0..FURTHER_ROUNDS {
            if revised.says(target) || revised.engagement().entries.len() != in_place.len() {
                break;
            }
            revised.mark_awoken(self, origins);
            revised = revised.patched(target, &in_place)?;
            // A note that has come to read as a part of a field would be corrected away.
            let mut lines = revised.lines.iter().map(|line| &revised.text[line.clone()]);
            keeps_notes = self.notes(origins).all(|note| lines.any(|line| line == note));
        }
        if !keeps_notes || !revised.says(target) {
            return Err(self.refusal(target, origins).hint("Make it with “Edit as text”."));
        }
        Ok(revised)
    }

    /// What the text at this byte offset belongs to. `None` for notes and other sections.
    pub fn field_at(&self, offset: usize) -> Option<FieldLocation> {
        let line = self.line_at(offset) - 1;
        let layout = &self.layout;
        if let Some(spot) = layout.metadata.iter().find(|spot| spot.lines.contains(&line)) {
            return Some(FieldLocation { entry: None, field: spot.field });
        }
        let index = layout.entries.partition_point(|entry| entry.lines.end <= line);
        let entry = layout.entries.get(index)?;
        let spot = entry.fields.iter().find(|spot| spot.lines.contains(&line));
        let field = spot.map(|spot| spot.field).or(entry
            .head
            .lines
            .contains(&line)
            .then_some(Field::Name))?;
        Some(FieldLocation { entry: Some(index), field })
    }

    /// The numbers of the lines that only repeat a name: the title and the summary's rows.
    pub fn derived_lines(&self) -> Vec<usize> {
        let rows = summary::typed_rows(&self.layout.summary, &self.engagement().entries);
        let rows = rows.iter().filter(|row| row.is_in_remits_words()).map(|row| row.item);
        let own_title = super::write::title(self.engagement());
        let title = self.layout.title.iter().filter(|title| title.markdown == own_title);
        title.chain(rows).map(|item| item.line).collect()
    }

    /// The byte ranges, in order, of the words that give the file its shape: section headings,
    /// labels, Remit's own sentences and the format comment.
    pub fn structure(&self) -> Vec<Range<usize>> {
        super::structure::of(&self.text, &self.lines, &self.layout)
    }

    /// Counted from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset).max(1)
    }

    /// Whether removing this entry takes anything with it that Remit does not model.
    pub fn has_notes_under(&self, entry: usize) -> bool {
        let Some(entry) = self.layout.entries.get(entry) else { return false };
        let modelled: HashSet<usize> = entry.modelled_lines().collect();
        let staying: HashSet<usize> = entry.paragraphs.iter().cloned().flatten().collect();
        let is_note = |line: usize| {
            let text = self.text[self.lines[line].clone()].trim();
            text.contains("<!--") || !(text.is_empty() || modelled.contains(&line))
        };
        entry.lines.clone().filter(|line| !staying.contains(line)).any(is_note)
    }

    /// The one that most lines have.
    pub fn line_ending(&self) -> &'static str {
        let count = |ending: &str| {
            let ends = self.lines.windows(2).map(|pair| &self.text[pair[0].end..pair[1].start]);
            ends.filter(|end| *end == ending).count()
        };
        ["\r", "\r\n", "\n"].into_iter().max_by_key(|ending| count(ending)).unwrap_or("\n")
    }

    /// The lines, in order, that no edit may touch while the entries in `origins` stay.
    fn notes(&self, origins: &[Option<usize>]) -> impl Iterator<Item = &str> {
        let (layout, staying) =
            (&self.layout, HashSet::<&usize>::from_iter(origins.iter().flatten()));
        let items = layout.metadata.iter().map(|spot| &spot.item).chain(&layout.title);
        let mut own: HashSet<usize> =
            items.chain(&layout.summary).flat_map(|item| item.lines.clone()).collect();
        for (index, entry) in layout.entries.iter().enumerate() {
            own.extend(entry.modelled_lines());
            own.extend(entry.lines.clone().filter(|_| !staying.contains(&index)));
        }
        let notes = self.lines.iter().enumerate().filter(move |(index, _)| !own.contains(index));
        notes.map(|(_, line)| &self.text[line.clone()]).filter(|line| !line.trim().is_empty())
    }

    /// Finds each `same as` that authorized nothing in `original`, and now would.
    fn mark_awoken(&mut self, original: &Self, origins: &[Option<usize>]) {
        for (entry, origin) in self.layout.entries.iter_mut().zip(origins) {
            let Some(was) = origin.and_then(|at| original.layout.entries.get(at)) else { continue };
            let unclear =
                was.pre_authorized.items.iter().filter(|it| it.standing == Standing::Unclear);
            let unclear: HashSet<&str> = unclear.map(|item| item.text.as_str()).collect();
            for item in &mut entry.pre_authorized.items {
                if item.standing == Standing::Clear && unclear.contains(item.text.as_str()) {
                    item.standing = Standing::Awoken;
                }
            }
        }
    }

    fn refusal(&self, target: &Engagement, origins: &[Option<usize>]) -> Error {
        let conditional = target.entries.iter().zip(origins).find_map(|(is, &origin)| {
            let (was, list) = (
                self.engagement().entries.get(origin?)?,
                &self.layout.entries[origin?].pre_authorized,
            );
            let grows = is.pre_authorized.iter().any(|it| !was.pre_authorized.contains(it));
            Some((list.line, list.condition.as_ref().filter(|_| grows)?))
        });
        Error::bad_input(match conditional {
            Some((line, condition)) => format!(
                "Remit cannot make this change: the condition {condition} on line {line} would apply to the new action too."
            ),
            None => {
                "Remit cannot make this change without altering what the rest of the file means."
                    .to_owned()
            }
        })
    }

    fn patched(&self, target: &Engagement, origins: &[Option<usize>]) -> Result<Self> {
        let mut lines = Lines::new(&self.text, &self.lines, self.line_ending());
        patch::apply(&mut lines, &self.layout, self.engagement(), target, origins);
        Self::read(lines.finish())
    }

    fn says(&self, target: &Engagement) -> bool {
        let own = self.engagement();
        (&own.name, own.last_reviewed, &own.owner, own.entries.len())
            == (&target.name, target.last_reviewed, &target.owner, target.entries.len())
            && own
                .entries
                .iter()
                .zip(&target.entries)
                .all(|(own, target)| patch::says_the_same(own, target))
    }
}

fn line_ranges(text: &str) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let end = memchr::memchr2(b'\r', b'\n', &text.as_bytes()[start..])
            .map_or(text.len(), |at| start + at);
        lines.push(start..end);
        start = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
    }
    lines
}
