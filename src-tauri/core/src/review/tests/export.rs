use super::*;
use crate::clients::ClientChoice;
use crate::export::Standing;

fn exported(review: &Review, version: Version) -> String {
    review.export(version, Standing::default()).unwrap().as_str().to_owned()
}

#[test]
fn the_page_stands_alone_and_says_what_a_client_must_know() {
    let (_folder, review) = opened(Some(FORMAT_1));
    let page = exported(&review, Version::Saved);
    for part in [
        "Forbidden means “must ask”",
        "2 November 2026",
        "Contributor <small>(through a group, confirmed)</small>",
        "This login has admin access in production. The agent is allowed only to read.",
        "What was not checked",
        "No, advice only",
        "Signature",
    ] {
        assert!(page.contains(part), "{part}");
    }
    for part in [
        "<script",
        "src=",
        "href=",
        "url(",
        "Draft.",
        "Sample.",
        REDACTED,
        &review.project.folder().to_string_lossy(),
    ] {
        assert!(!page.contains(part), "{part}");
    }
    let flagged =
        review.export(Version::Saved, Standing { is_enforced: true, is_sample: true }).unwrap();
    assert!(flagged.as_str().contains("A guard makes") && flagged.as_str().contains("Sample."));
    assert!(
        exported(&opened(Some(TYPED)).1, Version::Saved)
            .contains("sysadmin <small>(as recorded, not verified)")
    );
}

#[test]
fn a_draft_says_so_and_markup_stays_text() {
    let (_folder, mut review) = opened(Some(FORMAT_1));
    review.edit(in_row(RowEdit::Rename { text: "<img src=x> **b** & \"".into() })).unwrap();
    let page = exported(&review, Version::Draft);
    assert!(
        page.contains("Draft.")
            && page.contains("&lt;img src=x&gt; **b** &amp; &quot;")
            && !page.contains("<img")
    );
    assert!(!exported(&review, Version::Saved).contains("img src"));
}

#[test]
fn it_passes_the_scrubber() {
    let (run, (_folder, mut review)) = (random_run(40), opened(Some(FORMAT_1)));
    review.edit(Edit::SetOwner { text: run.clone() }).unwrap();
    let page = exported(&review, Version::Draft);
    assert!(!page.contains(&run) && page.contains("&lt;rotate-and-set-as-env-var&gt;"));
    review
        .edit(in_row(RowEdit::SetRole { text: format!("password: \"{}\"", random_run(12)) }))
        .unwrap();
    assert_eq!(
        review.export(Version::Draft, Standing::default()).unwrap_err().kind,
        ErrorKind::Secret
    );
}

#[test]
fn it_holds_no_anonymized_name_and_nothing_that_was_declined() {
    let (_folder, mut review) = opened(Some(FORMAT_1));
    review
        .compare(&Outcome {
            findings: vec![Environment::example("contoso-dev", Access::Read)],
            ..Outcome::default()
        })
        .unwrap();
    review.edit_clients(ClientEdit::Add { name: "Tailspin".into() }).unwrap();
    assert!(review.export(Version::Draft, Standing::default()).is_err(), "not decided yet");
    review
        .edit_clients(ClientEdit::Choose {
            name: "Tailspin".into(),
            choice: ClientChoice::Anonymize,
        })
        .unwrap();
    for version in [Version::Draft, Version::Saved] {
        let page = exported(&review, version).to_lowercase();
        assert!(
            page.contains("client-a/billing")
                && !page.contains("tailspin")
                && !page.contains("contoso")
        );
    }
    assert!(
        exported(&review, Version::Draft)
            .contains("not checked again for this page: tail-dev, Client-A/billing.")
    );
    let presented = json!(review.presentation(Version::Draft).unwrap()).to_string().to_lowercase();
    assert!(presented.contains("client-a/billing") && !presented.contains("tailspin"));
}

#[test]
fn a_finding_that_was_declined_is_said_and_not_mixed_in() {
    let (_folder, mut review) = drafted();
    review.save().unwrap();
    let findings = vec![Environment::example("fab-dev", Access::Admin)];
    review.compare(&Outcome { findings, ..Outcome::default() }).unwrap();
    let changes = vec![review.view().refresh.unwrap().changes[0].key];
    review.edit(Edit::Decide { changes, accept: Some(false) }).unwrap();
    review.save().unwrap();
    assert!(review.view().saved.unwrap().rows[0].evidence.is_none());
    assert!(
        exported(&review, Version::Saved)
            .contains("with admin access, which the file does not record")
    );
}

#[test]
fn a_draft_is_never_called_enforced() {
    let (_folder, review) = drafted();
    let page =
        review.export(Version::Draft, Standing { is_enforced: true, is_sample: false }).unwrap();
    assert!(page.as_str().contains("No, advice only"));
}
