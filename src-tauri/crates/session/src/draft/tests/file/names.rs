//! An environment whose name starts like a label is an environment all the same.

use remit_model::{Engagement, Entry};

use super::*;

fn names_and_roles(body: &str) -> Vec<(String, Option<String>)> {
    let entries = parse(&format!("## Active environments\n{body}")).unwrap().engagement.entries;
    entries.into_iter().map(|entry| (entry.name, entry.role)).collect()
}

#[test]
fn its_role_is_its_own_and_not_that_of_the_one_above() {
    for (head, name) in [
        ("**Auth - Prod** (`x`)", "Auth - Prod"),
        ("**Auth - OAuth** (`x`)", "Auth - OAuth"),
        ("🔴 **Auth - Prod** (`x`)", "🔴 Auth - Prod"),
        ("**Role — Test**", "Role — Test"),
        ("**Auth** (`x`) — sign-in for all apps", "Auth"),
        ("**Stage:**", "Stage"),
        ("**Platform** (`x`):", "Platform"),
        ("Stage:", "Stage"),
    ] {
        let own = format!("- {head}\n  - Role: Owner\n");
        let entry = (name.to_owned(), Some("Owner".to_owned()));
        assert_eq!(names_and_roles(&own), std::slice::from_ref(&entry), "{head}");
        let second = names_and_roles(&format!("- **A**\n  - Stage: DEV\n{own}"));
        assert_eq!(second, [("A".to_owned(), None), entry], "{head}");
    }
}

#[test]
fn a_field_with_fields_under_it_stays_a_field() {
    for body in [
        "### A\n- **Role** - Owner\n  - Access: admin",
        "### A\n- **Access:**\n  - Role: Owner",
        "- **A**\n- **Role - Owner**\n- Access: admin",
        "- **A**\n  - **Role** (direct) - Owner\n    - Access: admin",
    ] {
        assert_eq!(names_and_roles(body), [("A".to_owned(), Some("Owner".to_owned()))], "{body}");
    }
}

#[test]
fn whatever_follows_the_label_it_reads_back() {
    let labels = Field::OF_ENTRY.iter().chain(&Field::OF_ENGAGEMENT).map(|field| field.label());
    for label in
        labels.chain(["Auth", "Forbidden", "Pre-authorized", "🔑 Role", "Self-serve checks"])
    {
        for rest in ["", " - Prod", "—x", " -", ":", ": x", " (x", " (x)", " (x) - y", " 2"] {
            for id in [None, Some("x"), Some("x): y"), Some("x) - y")] {
                let named = Entry::named(format!("{label}{rest}"));
                let entry = Entry { id: id.map(Into::into), ..named };
                let entries = vec![entry.clone(), entry];
                let engagement = Engagement { entries, ..Engagement::default() };
                let text = write(&engagement);
                assert!(parse(&text).unwrap().engagement == engagement, "{text}");
            }
        }
    }
}

#[test]
fn it_is_added_to_a_file_of_any_style_and_written_plainly_in_remits() {
    let name = "Auth - Prod";
    let new = || Edit::AddEnvironment { name: name.into(), id: String::new(), platform: None };
    assert!(edited(FORMAT_1, new()).contains("\n- **Auth - Prod**\n"));
    let renamed = edited(FORMAT_1, row(2, EntryEdit::Rename { text: name.into() }));
    assert!(renamed.contains("\n- **Auth - Prod** ("));
    for head in ["### A\n", "**A**\n", "- **A**\n", "- A\n  ", "### Azure\n- **A**\n  "] {
        let text = format!("## Active environments\n{head}- Role: x\n");
        assert_eq!(parse(&edited(&text, new())).unwrap().engagement.entries[1].name, name);
        let renamed = edited(&text, row(1, EntryEdit::Rename { text: name.into() }));
        assert_eq!(parse(&renamed).unwrap().engagement.entries[0].name, name);
    }
}

#[test]
fn an_edit_leaves_the_rest_of_an_odd_heading_as_typed() {
    let file = |name: &str| format!("## Active environments\n### {name}\n- Role: x\n");
    for name in ["**Auth - Prod**", "Stage: PROD"] {
        let set_role = row(1, EntryEdit::SetRole { text: "y".into() });
        check(&file(name), set_role, &[("Role: x", "Role: y")]);
    }
    let set_id = row(1, EntryEdit::SetId { text: "abc".into() });
    check(&file(r"Prod\:"), set_id, &[(r"Prod\:", r"Prod\: (`abc`)")]);
}
