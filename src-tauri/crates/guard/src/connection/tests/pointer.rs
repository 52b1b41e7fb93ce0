use super::*;
use crate::connection::pointer;

#[test]
fn the_pointer_goes_where_it_is_missed_and_leaves_every_byte() {
    for text in [
        None,
        Some(""),
        Some("\n"),
        Some("# A"),
        Some("# A\n"),
        Some("\u{feff}# A\r\n\r\n"),
        Some("a\r\nb"),
        Some("a\r\nb\n"),
    ] {
        let scratch = Scratch::new();
        text.inspect(|text| scratch.put("project/AGENTS.md", text));
        text.inspect(|text| scratch.put("project/GEMINI.md", text));
        let before = scratch.everything();
        let preview = pointer::preview_add(&scratch.project).unwrap();
        let files: Vec<_> = preview.iter().map(|change| change.file.as_str()).collect();
        assert_eq!(files, ["AGENTS.md", "GEMINI.md"][..1 + usize::from(text.is_some())]);
        assert!(!pointer::is_present(&scratch.project));

        pointer::add(&scratch.project).unwrap();
        assert!(pointer::is_present(&scratch.project));
        assert!(
            scratch.text("project/AGENTS.md").contains("\n@.ravenclaude/environment-context.md")
        );
        assert_eq!(pointer::preview_add(&scratch.project).unwrap(), []);
        pointer::remove(&scratch.project).unwrap();
        assert_eq!(scratch.everything(), before, "{text:?}");
    }
}

#[test]
fn a_file_that_reads_agents_md_gets_no_second_pointer() {
    let scratch = Scratch::new();
    scratch.put("project/AGENTS.md", "# A\n");
    scratch.put("project/CLAUDE.md", "See @AGENTS.md\n");
    #[cfg(unix)]
    std::os::unix::fs::symlink("AGENTS.md", scratch.root.join("project/GEMINI.md")).unwrap();
    assert_eq!(pointer::preview_add(&scratch.project).unwrap().len(), 1);
}

#[test]
fn removing_keeps_what_was_written_after_it() {
    let scratch = Scratch::new();
    scratch.put("project/AGENTS.md", "# A\n");
    pointer::add(&scratch.project).unwrap();
    scratch.put("project/AGENTS.md", scratch.text("project/AGENTS.md") + "\n# B\n");
    pointer::remove(&scratch.project).unwrap();
    assert_eq!(scratch.text("project/AGENTS.md"), "# A\n\n# B\n");
}
