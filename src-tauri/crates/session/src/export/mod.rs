//! The role map as one printable page, for a client to sign off. No I/O.

mod status;

use itertools::Itertools;
use jiff::civil::Date;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use remit_model::{Access, Stage};
pub use status::{ConnectedAgent, ProjectStatus};
use strum::IntoEnumIterator;

use crate::draft::{Area, Draft, DraftEntry, has_no_probe, labels, without_addresses};
use crate::map;
use crate::map::{HeldRole, Mark, RemarkKind};

const STYLE: &str = include_str!("page.css");
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// The draft's names are already anonymized.
pub(crate) fn page(draft: &Draft, is_saved: bool, status: ProjectStatus, today: Date) -> String {
    // Dev first, and production last but for the unclassified.
    let rows = draft.entries.iter().sorted_by_key(|it| it.entry.stage).collect_vec();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "AI agent access review: " (name(draft)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                main {
                    (heading(draft, is_saved, status, today))
                    (role_map(&rows))
                    (legend())
                    h2 { "Each environment" }
                    @for row in &rows { (environment(row)) }
                    (not_checked(&draft.entries))
                    (sign_off())
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn name(draft: &Draft) -> &str {
    draft.name.as_deref().unwrap_or("Unnamed engagement")
}

fn heading(draft: &Draft, is_saved: bool, status: ProjectStatus, today: Date) -> Markup {
    // The guard reads the saved file, so no agent is connected to a draft.
    let status =
        ProjectStatus { agents: if is_saved { status.agents } else { Vec::new() }, ..status };
    let reviewed = draft.last_reviewed.map_or("Never".to_owned(), remit_model::in_words);
    html! {
        @if status.is_sample { p.flag { "Sample. Every name and role on this page is made up." } }
        @if !is_saved { p.flag { "Draft. These rules are not saved yet, so no agent reads them." } }
        p.kicker { "AI agent access review" }
        h1 { (name(draft)) }
        dl.facts {
            div { dt { "Last reviewed" } dd { (reviewed) @if draft.engagement().is_stale(today) { " (due for review)" } } }
            @if let Some(owner) = &draft.owner { div { dt { "Owner" } dd { (owner) } } }
            div { dt { "Exported" } dd { (remit_model::in_words(today)) } }
            div { dt { "Connected agents" } dd { (status.connected()) } }
        }
        p { (status.sentences().join(" ")) }
    }
}

fn role_map(rows: &[&DraftEntry]) -> Markup {
    // The Other column is for actions in a person's own words, and is left out if there are none.
    let has_own_words = rows.iter().any(|it| !Area::Other.actions(&it.entry).is_empty());
    let is_shown = |area: &Area| has_own_words || *area != Area::Other;
    let columns = 2 + Area::iter().filter(is_shown).count();
    html! {
        h2 { "What the agent may do without asking" }
        table.map {
            thead { tr {
                th scope="col" { "Environment" }
                th scope="col" { "The login’s role" }
                @for area in Area::iter().filter(is_shown) { th.area scope="col" { (<&str>::from(area)) } }
            } }
            @for row in rows {
                @let roles = map::held_roles(row);
                tbody {
                    tr {
                        th scope="row" { (stage(row.entry.stage)) " " b { (row.entry.name) } }
                        td {
                            @match &roles[..] {
                                [] => "Unknown",
                                [only] => (only.name),
                                [first, rest @ ..] => { (first.name) small { " +" (rest.len()) } },
                            }
                            // A role that does not count towards the level says why: "on resource group app".
                            @if let Some(limits) = roles.first().filter(|it| !it.counts).and_then(|it| it.remarks.as_ref()) {
                                " " small { "(" (limits) ")" }
                            }
                        }
                        @for cell in map::cells(row).iter().filter(|it| is_shown(&it.area)) {
                            td.area { (mark(cell.mark, cell.is_unproven)) @if cell.is_partly_never { (partly_never()) } }
                        }
                    }
                    @for remark in map::remarks(row) {
                        // maud gives the row each class whose condition holds.
                        tr.note.warning[remark.kind == RemarkKind::Warning].callout[remark.kind == RemarkKind::Callout] {
                            td colspan=(columns) { (remark.text) }
                        }
                    }
                }
            }
        }
    }
}

fn stage(stage: Stage) -> Markup {
    html! { span class={ "stage " (stage.label().to_lowercase()) } { (stage.label()) } }
}

fn mark(mark: Mark, is_unproven: bool) -> Markup {
    html! { span class={ "mark " (mark) @if is_unproven { " unproven" } } { (mark.word()) } }
}

fn partly_never() -> Markup {
    html! { span.partly-never { (map::legend().partly_never.0) } }
}

fn legend() -> Markup {
    let legend = map::legend();
    html! {
        section.legend aria-label="Legend" {
            dl {
                @for (kind, _, meaning) in legend.marks { dt { (mark(kind, false)) } dd { (meaning) } }
                dt { (partly_never()) } dd { (legend.partly_never.1) }
                dt { (mark(Mark::Ask, true)) } dd { (legend.unproven) }
            }
            dl { @for (_, title, meaning) in legend.areas { dt { b { (title) } } dd { (meaning) } } }
        }
    }
}

fn environment(row: &DraftEntry) -> Markup {
    let entry = &row.entry;
    let (allowed, never) = (labels(&entry.goes_ahead_with(), "; "), labels(entry.refusals(), "; "));
    let must_ask = labels(entry.restrictions_that_ask().filter(|it| !entry.refuses(it)), "; ");
    let advice = entry.advice().join("; ");
    let roles = map::held_roles(row);
    let address = entry.id.as_deref().or(entry.url.as_deref());
    let place: Vec<&str> = entry.platform.as_deref().into_iter().chain(address).collect();
    html! {
        section.environment {
            h3 { (stage(entry.stage)) " " (entry.name) " " small { (place.join(" · ")) } }
            dl {
                @if let Some(auth) = &entry.auth { dt { "Signs in as" } dd { (auth.to_string()) } }
                dt { "Roles" }
                dd { @if roles.is_empty() { "Unknown" } @for role in &roles { div { (held_role(role)) } } }
                dt { "Access" } dd { (map::reach(row).clauses().join("; ")) }
                dt { "Go ahead" } dd { @if allowed.is_empty() { "Nothing" } (allowed) }
                @if !never.is_empty() { dt { "Never" } dd { b { (never) } } }
                dt { "Ask" }
                dd { @if must_ask.is_empty() { "Everything else" } @else { (must_ask) "; and everything else" } }
                @if !advice.is_empty() { dt { "Advice, not enforced" } dd { (advice) } }
            }
        }
    }
}

/// `Owner (through a group, confirmed)`. A saved role's remarks may hold the certainty already.
fn held_role(role: &HeldRole) -> Markup {
    let certainty = role.certainty.map_or(map::legend().unverified, |certainty| certainty.word());
    let remarks = role.remarks.iter().flat_map(|remarks| remarks.split(", "));
    let remarks: Vec<&str> =
        remarks.filter(|&remark| remark != certainty).chain([certainty]).collect();
    html! { (role.name) " " small { "(" (remarks.join(", ")) ")" } }
}

fn not_checked(rows: &[DraftEntry]) -> Markup {
    let (without_probe, others): (Vec<_>, Vec<_>) =
        rows.iter().partition(|it| has_no_probe(it.platform()));
    let unknown = others.iter().filter(|it| it.entry.reach.access == Access::Unknown);
    let as_recorded =
        others.iter().filter(|it| !it.was_discovered()).map(|it| &it.entry.name).collect_vec();
    let line = |text: String| html! { li { (without_addresses(&text)) } };
    html! {
        section {
            h2 { "What was not checked" }
            ul {
                @for row in unknown {
                    @let rest = if map::reach(row).beyond.is_empty() { "" } else { ", beyond what is listed above" };
                    li { (row.entry.name) ": what the login can do there is unknown" (rest) "." }
                }
                @if !as_recorded.is_empty() {
                    (line(format!("These are shown as the file records them, and were not checked again for this page: {}.", as_recorded.iter().join(", "))))
                }
                @if !without_probe.is_empty() {
                    (line(format!("Remit reads no roles on a database, a server or a cluster, so it has not checked what a login can do in: {}.", without_probe.iter().map(|it| &it.entry.name).join(", "))))
                }
                @for DraftEntry { entry, check_stage, evidence, .. } in rows {
                    @if *check_stage { (line(format!("{}: its stage has not been confirmed.", entry.name))) }
                    @for note in evidence.iter().flat_map(|found| &found.notes) { (line(format!("{}: {note}", entry.name))) }
                }
                li { "Logins and environments that are not listed here. The agent is not authorized in any of them." }
                li { "Access is what the readable roles prove for a whole environment, followed by what they give beyond that. A resource’s own rules, such as a key vault’s access policies, were not read and may give more." }
                li { "A confirmed role is one that the platform reported. An inferred one rests on a name or an incomplete reading, and a possible one may not reach this login." }
            }
        }
    }
}

fn sign_off() -> Markup {
    html! {
        section.sign-off {
            h2 { "Sign-off" }
            p { "We agree that an AI coding agent may act within the rules above." }
            div.parties {
                @for party in ["For the client", "For the delivery team"] {
                    div { h3 { (party) } @for line in ["Name", "Date", "Signature"] { p.line { (line) } } }
                }
            }
        }
    }
}
