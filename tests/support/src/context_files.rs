//! Context files that several crates test with.

/// A file as format 1 was released. It must open whole for good, so it is never regenerated.
pub const FORMAT_1: &str =
    include_str!("../../../src-tauri/crates/context-file/fixtures/format-1.md");
pub const TYPED: &str = include_str!("../../../src-tauri/crates/context-file/fixtures/typed.md");

/// [`TYPED`] as other people would type and save it.
pub fn ways_of_typing() -> Vec<String> {
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "  \n"),
        ("+ ", "- "),
        ("+ ", "* "),
        ("    ", "  "),
        ("    ", "\t"),
        ("\n\n", "\n"),
        ("**:", ":**"),
        (":**", "**:"),
        ("**", ""),
        ("**", "__"),
        ("\n- ", "\n    - "),
        ("; ", ", "),
        ("Auth mechanism", "Auth\u{a0}mechanism"),
        ("+ **DEV** (suedhafen-dev)", "### DEV (`suedhafen-dev`)"),
        ("+ **DEV** (", "**DEV** ("),
        ("Düsseldorf**", "Düsseldorf:**"),
        ("## Active Environments", "Active environments\n---"),
        ("Preauthorised", "Pre-authorised action categories"),
        ("9 June 2026", "2026-06-09"),
        ("9 June 2026", "June 9, 2026"),
        ("9 June 2026", "2026/06/09"),
        ("9 June 2026", "9th Jun 2026"),
    ];
    let retyped = |(from, to): (&str, &str)| {
        let mut text = TYPED.replace(from, to);
        if to == "\n    - " {
            text = text.replace("\n  - dash", "\n      - dash");
        }
        assert_ne!(text, TYPED);
        text.trim_end().to_owned()
    };
    changes.map(retyped).into()
}
