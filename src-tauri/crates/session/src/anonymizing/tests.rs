use ClientChoice::{Anonymize, Keep};
use DoubtKind::{Address, EntryName, EntryUrl, Word};
use proptest::prelude::*;
use remit_context_file::Document;
use remit_guard::{Answer, Request, Surroundings, judge};
use remit_model::{Access, Beyond, Entry};
use remit_store::{Settings, Variables};

use super::*;

const GUID: &str = "7d3c1a52-90be-4c11-a6f4-0a0b0c0d0e0f";

fn client(name: &str) -> Client {
    let (name, stand_in) = (name.to_owned(), "Client-A".to_owned());
    Client { name, choice: Some(Anonymize), stand_in, decisions: BTreeMap::new() }
}

fn read(text: &str) -> Document {
    Document::read(text.to_owned()).unwrap()
}

fn anonymized(client: &Client, text: &str) -> String {
    Anonymizer::new(std::slice::from_ref(client)).document(read(text)).unwrap().text().to_owned()
}

/// Those that are left once the sure places are replaced.
fn doubts(client: &Client, text: &str) -> Vec<Doubt> {
    let anonymizer = Anonymizer::new(std::slice::from_ref(client));
    let places = anonymizer.doubtful_places(&read(&anonymized(client, text)));
    let mut doubts: Vec<Doubt> = places.into_iter().map(|place| place.doubt).collect();
    doubts.dedup();
    doubts
}

fn deciding(mut client: Client, text: &str, choice: ClientChoice) -> Client {
    for doubt in doubts(&client, text) {
        client.decisions.insert(doubt.id(), Decision { doubt, choice });
    }
    client
}

#[test]
fn what_is_surely_the_name_is_replaced_without_a_question() {
    for (name, text, expected) in [
        ("Acme", "Ask ACME's desk (Acme).", "Ask Client-A's desk (Client-A)."),
        ("Acme", r"rg-acme-01, acme\_prod", r"rg-Client-A-01, Client-A\_prod"),
        ("Acme", "acme01 **Acme**: yes", "Client-A01 **Client-A**: yes"),
        ("Acme Ltd", "Acme Ltd owns acme-dev.", "Client-A owns Client-A-dev."),
        ("Contoso Pharma GmbH", "contoso-pharma-dev", "Client-A-dev"),
        ("Booking.com", "For Booking.com.", "For Client-A."),
        ("Blue Yonder", "For Blue\nYonder", "For Client-A"),
        ("本田", "これは本田です", "これはClient-Aです"),
        (
            "Abb",
            "7abb10c2-0abb-4c11-a6f4-0a0b0c0d0e0f ABB",
            "7abb10c2-0abb-4c11-a6f4-0a0b0c0d0e0f Client-A",
        ),
    ] {
        assert_eq!(anonymized(&client(name), text), expected);
        assert_eq!(doubts(&client(name), text), [], "{text}");
    }
}

#[test]
fn a_doubtful_place_changes_only_when_the_user_says_so() {
    for (name, text, kind, asked, replaced) in [
        ("Acme", "Use acmeprod.", Word, "acmeprod", "Use Client-A-prod."),
        ("Acme", "AcmeProd", Word, "AcmeProd", "Client-A-Prod"),
        ("Shell", "In Cloud Shell", Word, "Cloud Shell", "In Cloud Client-A"),
        ("BMW", "stbmwprod01", Word, "stbmwprod01", "st-Client-A-prod01"),
        ("Intel", "Use IntelliJ", Word, "IntelliJ", "Use Client-A-liJ"),
        ("Shell", "Open a shell first", Word, "shell", "Open a Client-A first"),
        ("Contoso Pharma GmbH", "contoso-dev", Word, "contoso", "Client-A-dev"),
        (
            "Acme",
            "(https://acme.example/a).",
            Address,
            "https://acme.example/a",
            "(https://Client-A.example/a).",
        ),
        ("Acme", "[wiki](docs/acme)", Address, "docs/acme", "[wiki](docs/Client-A)"),
        (
            "Acme",
            "Mail ops@acme.example.",
            Address,
            "ops@acme.example",
            "Mail ops@Client-A.example.",
        ),
        ("Acme", r"In C:\Work\Acme", Address, r"C:\Work\Acme", r"In C:\Work\Client-A"),
        ("Acme", "Run deploy-acme.sh", Address, "deploy-acme.sh", "Run deploy-Client-A.sh"),
        ("Acme", "Profile `acme-admin`", Address, "acme-admin", "Profile `Client-A-admin`"),
        ("Acme", "```\nmake Acme\n```\n", Address, "Acme", "```\nmake Client-A\n```\n"),
        ("Acme", "Run az -g rg-acme", Address, "rg-acme", "Run az -g rg-Client-A"),
        ("Acme", "Set $ACME_URL", Address, "$ACME_URL", "Set $Client-A_URL"),
    ] {
        assert_eq!(anonymized(&client(name), text), text);
        assert_eq!(doubts(&client(name), text), [Doubt::new(kind, asked)]);
        assert_eq!(anonymized(&deciding(client(name), text, Keep), text), text);
        assert_eq!(anonymized(&deciding(client(name), text, Anonymize), text), replaced);
    }
}

#[test]
fn replacing_a_word_does_not_reach_the_same_word_in_code() {
    let acme = deciding(client("Acme"), "acmeprod", Anonymize);
    assert_eq!(
        anonymized(&acme, "AcmePROD acmeprod `acmeprod`"),
        "Client-A-PROD Client-A-prod `acmeprod`"
    );
}

#[test]
fn every_field_is_reached_but_not_the_code_in_it() {
    let text = format!(
        "## Active environments\n\n- **acme/billing** (`{GUID}`) — Acme's own\n  - Platform: Acme Cloud\n  \
         - Role: Acme Admin (see `acme-roles`)\n  - Auth mechanism: service principal `acme-deploy`\n  \
         - Pre-authorized: run `acme-sync`, tell Acme\n\n## Default-assumption summary\n\n\
         | Env | Default action posture |\n|---|---|\n| acme/billing | Careful. |\n"
    );
    let expected = text.replace("Acme", "Client-A").replace("acme/", "Client-A/");
    assert_eq!(
        anonymized(&client("Acme"), &text),
        expected.replace("acme-deploy", "Client-A-deploy")
    );
    assert_eq!(
        doubts(&client("Acme"), &text),
        ["acme-roles", "acme-sync"].map(|it| Doubt::new(Address, it))
    );

    let mut entry = Entry { platform: Some("Acme Cloud".into()), ..Entry::named("dev") };
    let limit = "in resource group acme-app".to_owned();
    entry.reach.beyond.push(Beyond { access: Access::Write, can_read_secrets: false, limit });
    let entry = Anonymizer::new(&[client("Acme")]).entry(&entry);
    assert!(!format!("{entry:?}").to_lowercase().contains("acme"), "{entry:?}");
}

/// An entry for each way in which the guard finds one.
const KNOWN_TO_THE_GUARD: &str = "## Active environments

- **acme-dev**
  - Platform: Azure
  - Pre-authorized: read configuration, deploy code, delete
- **acme-prod**
  - Forbidden: any write
- **Acme QA** (the old one)
  - Platform: Azure
  - Pre-authorized: same as acme-dev
- **Acme Lab** (acme-lab-1)
  - Platform: Google Cloud
  - Stage: DEV
  - Pre-authorized: read configuration, delete
- **Acme Billing** (111111111111)
  - Platform: AWS
  - Login: profile acme-billing
  - Stage: DEV
  - Pre-authorized: read configuration, delete
- **Acme Sales** (7d3c1a52-90be-4c11-a6f4-0a0b0c0d0e0f)
  - Platform: Power Platform
  - URL: https://acmesales.crm4.dynamics.com
  - Stage: DEV
  - Pre-authorized: read configuration, delete
";

#[test]
fn the_guard_answers_the_same_before_and_after() {
    let answers = |text: &str| {
        let project =
            remit_test_support::folder_with(&[(".ravenclaude/environment-context.md", text)]);
        let no_variables = Variables::Given(Default::default());
        let surroundings =
            Surroundings::in_project(project.path(), no_variables, Settings::default());
        let commands = [
            "az group delete -n a --subscription acme-dev",
            "az group delete -n a --subscription acme-prod",
            "az group delete -n a --subscription 'Acme QA'",
            "gcloud compute instances delete a --project acme-lab-1",
            "aws ec2 terminate-instances --profile acme-billing",
            "pac solution delete -sn a --environment https://acmesales.crm4.dynamics.com",
        ];
        commands.map(|command| {
            let judged = judge(&Request::typed(command), &surroundings);
            (judged.answer, judged.reason.replace("Acme", "Client-A"))
        })
    };
    let before = answers(KNOWN_TO_THE_GUARD);
    assert!(
        before.iter().filter(|(answer, _)| *answer == Answer::Silent).count() >= 4,
        "{before:?}"
    );

    let after = anonymized(&client("Acme"), KNOWN_TO_THE_GUARD);
    assert_eq!(answers(&after), before);
    assert_eq!(after.matches("**Client-A ").count(), 3);
    let url = Doubt::new(EntryUrl, "https://acmesales.crm4.dynamics.com");
    let names = ["acme-dev", "acme-prod", "Acme QA"].map(|name| Doubt::new(EntryName, name));
    assert_eq!(doubts(&client("Acme"), KNOWN_TO_THE_GUARD), [&names[..], &[url]].concat());

    let replacing = deciding(client("Acme"), KNOWN_TO_THE_GUARD, Anonymize);
    let without_url = after.replace("  - URL: https://acmesales.crm4.dynamics.com\n", "");
    assert_eq!(anonymized(&replacing, KNOWN_TO_THE_GUARD), without_url);
}

#[test]
fn a_restriction_outside_the_list_still_holds_its_renamed_entry() {
    let entries = format!(
        "## Active environments\n\n- **acme-lab** (`{GUID}`)\n  - Platform: Azure\n  - Stage: DEV\n  \
         - Pre-authorized: deploy code, delete\n"
    );
    let allowed = |text: &str| {
        let entry = read(text).engagement().entries[0].clone();
        Vec::from_iter(entry.allowed().map(|action| action.label.clone()))
    };
    for rest in [
        "\n## Rules for acme-lab\n\nNever delete.\n",
        "\n## Rules for `acme-lab`\n\nNever delete.\n",
        "\n## Notes\n\nNever delete anything in `acme-lab`.\n",
        "  - Note: never delete `acme-vault`\n",
        "\n## Notes\n\n| Env | Forbidden |\n|---|---|\n| `acme-lab` | delete |\n",
    ] {
        let text = format!("{entries}{rest}");
        assert!(!allowed(&text).contains(&"delete".to_owned()), "{rest}");
        for choice in [Keep, Anonymize] {
            let acme = deciding(client("Acme"), &text, choice);
            let after = anonymized(&acme, &text);
            assert_eq!(allowed(&after), allowed(&text), "{after}");
            assert_eq!(anonymized(&acme, &after), after);
        }
    }
}

#[test]
fn a_page_leaves_out_a_kept_address_and_holds_back_an_undecided_word() {
    let text = "Intel, IntelliJ, https://wiki.intel.example, `intellij.xml`";
    let hidden = "Client-A, IntelliJ, https://wiki.[hidden].example, `[hidden].xml`";
    let shown = |client: &Client| {
        let mut page = PageAnonymizer::new(std::slice::from_ref(client));
        (page.markdown(text), Vec::from_iter(page.doubts.into_iter().map(|(_, doubt)| doubt)))
    };
    let in_address = Doubt::new(DoubtKind::HiddenWord, "intellij");
    let both = vec![Doubt::new(Word, "IntelliJ"), in_address.clone()];
    assert_eq!(shown(&client("Intel")), (hidden.to_owned(), both));

    let mut intel = deciding(client("Intel"), text, Keep);
    assert_eq!(shown(&intel), (hidden.to_owned(), vec![in_address.clone()]));
    intel.decisions.insert(in_address.id(), Decision { doubt: in_address, choice: Keep });
    assert_eq!(shown(&intel), (hidden.replace("[hidden].xml", "intellij.xml"), Vec::new()));
}

#[test]
fn a_stand_in_is_told_from_other_words() {
    let text = "Client-A-prod, Client-BProd Client-ID Client-Side client-c Client- Client-D";
    assert_eq!(Vec::from_iter(stand_ins_in(text)), ["Client-A", "Client-B", "Client-D"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..remit_test_support::seeded() })]

    #[test]
    fn each_mention_in_a_note_is_replaced_or_asked_about(
        note in r"(acme|Acme|ACME|prod|ä|[ /.`_@(),\\-]|\n){1,12}",
    ) {
        let (acme, text) = (client("Acme"), format!("Note: {note}"));
        let once = anonymized(&acme, &text);
        let anonymizer = Anonymizer::new(std::slice::from_ref(&acme));
        let asked = anonymizer.doubtful_places(&read(&once)).len();
        prop_assert_eq!(once.to_lowercase().matches("acme").count(), asked, "{}", once);
        prop_assert_eq!(anonymized(&acme, &once), once);
    }
}

/// Each row is a client and a note that must stay as it is, with the places that are asked about.
fn assert_stays_and_asks(cases: &[(&str, &str, &[&str])]) {
    let mut wrong = Vec::new();
    for (name, text, expected) in cases {
        let after = anonymized(&client(name), text);
        let asked = Vec::from_iter(doubts(&client(name), text).into_iter().map(|it| it.text));
        if after != *text || asked != *expected {
            wrong.push(format!("{name}: {text} became {after}, asking about {asked:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn another_word_or_a_product_is_never_changed_unasked() {
    assert_stays_and_asks(&[
        ("Shell", "Use PowerShell and ShellCheck.", &["PowerShell", "ShellCheck"]),
        ("Shell", "It runs in Azure Cloud Shell.", &["Cloud Shell"]),
        ("Shell", "Shell scripts are linted.", &["Shell scripts"]),
        ("Target", "Done. Target the test ring (target group 2).", &["Target the", "target group"]),
        ("BP", "Build k7Qx9bp3Zw is good.", &["k7Qx9bp3Zw"]),
    ]);
    assert_eq!(anonymized(&client("Shell"), "We work for Shell."), "We work for Client-A.");
}

#[test]
fn a_command_link_or_path_without_backticks_is_never_changed_unasked() {
    assert_stays_and_asks(&[
        ("Acme", "First run ssh acme-bastion", &["acme-bastion"]),
        ("Acme", "Run kubectl config use-context acme-prod first", &["acme-prod"]),
        ("Acme", "See https://wiki.example/Runbook_(Acme)", &["Acme"]),
        ("Acme", "See https://wiki.example/?tags=ops,acme-prod", &["acme-prod"]),
        ("Acme", r"In C:\Work\Old Acme files\plan.xlsx", &["Acme"]),
    ]);
    let text = "We use git for Acme. Ask gh, then acme-ops.";
    assert_eq!(
        anonymized(&client("Acme"), text),
        "We use git for Client-A. Ask gh, then Client-A-ops."
    );
}

#[test]
fn a_name_in_a_resource_name_is_never_missed() {
    assert_stays_and_asks(&[
        ("Müller & Söhne", "Logs go to stmuellerprod01", &["stmuellerprod01"]),
        ("Blue Yonder", "Logs go to kvyonderdev", &["kvyonderdev"]),
        ("BP Europa SE", "Logs go to rg-bp-prod, at 9600 bps", &["bp"]),
        ("EDF", "Logs go to edfdb01, since 7edf10c", &["edfdb01"]),
    ]);
    assert_eq!(anonymized(&client("ABB"), "In abb2024"), "In Client-A2024");
}

#[test]
fn the_ends_of_two_words_are_no_name() {
    assert_stays_and_asks(&[
        ("AT&T", "Note that the job runs at ten.", &[]),
        ("E.ON", "Delete only the one.", &[]),
        ("BlueYonder", "Ask the Blue Yonders", &["Blue Yonders"]),
    ]);
}

#[test]
fn an_address_with_two_names_loses_both_when_each_is_replaced() {
    let text = "See https://fabrikam.example/wingtip-prod";
    let mut clients =
        [client("Fabrikam"), Client { stand_in: "Client-B".into(), ..client("Wingtip") }];
    for index in 0..clients.len() {
        let anonymizer = Anonymizer::new(&clients);
        let shown = anonymizer.document(read(text)).unwrap();
        let doubt = anonymizer.doubtful_places(&shown).remove(0).doubt;
        clients[index].decisions.insert(doubt.id(), Decision { doubt, choice: Anonymize });
    }
    let saved = Anonymizer::new(&clients).document(read(text)).unwrap();
    assert_eq!(saved.text(), "See https://Client-A.example/Client-B-prod");
}

#[test]
fn a_rule_that_names_one_environment_holds_the_same_ones_afterwards() {
    let meaning = |text: &str| {
        let of = |entry: &Entry| {
            let allowed = Vec::from_iter(entry.allowed().map(|action| action.id));
            (entry.stage, entry.reach.access, allowed, entry.restrictions().unclear().count())
        };
        Vec::from_iter(read(text).engagement().entries.iter().map(of))
    };
    let mut wrong = Vec::new();
    for (name, first, second) in [
        ("Acme", "acme-lab", "acme-hub"),
        ("Acme", "acmelab", "acmehub"),
        ("Acme", "Acme", "Acme Hub"),
        ("Shell", "shell", "shell-hub"),
        ("Blue Yonder", "blue-lab", "Blue Yonder Hub"),
        ("Live Nation", "live-nation-lab", "nation-hub"),
        ("Test Yantra", "Test Yantra Lab", "Yantra Hub"),
    ] {
        let entry = |name: &str, id: &str| {
            format!(
                "- **{name}** (`{id}`)\n  - Platform: Azure\n  - Stage: DEV\n  \
                 - Role: Contributor\n  - Pre-authorized: deploy code, delete\n"
            )
        };
        let entries = entry(first, GUID) + &entry(second, &GUID.replace('7', "8"));
        for rule in [
            format!("## Rules for {first}\n\nNever delete."),
            format!("## Rules for `{first}`\n\nNever delete."),
            format!("## Notes\n\nNever delete anything in {first}."),
            format!("## Notes\n\nNever delete anything in `{first}`."),
            format!("## Notes\n\nNever delete anything, except in `{first}`."),
            format!("## Notes\n\nDo not touch {first}/{second}."),
            format!("## Notes\n\nNever delete {name} data."),
            format!("## Notes\n\n| Env | Forbidden |\n|---|---|\n| `{first}` | delete |"),
        ] {
            let text = format!("## Active environments\n\n{entries}\n{rule}\n");
            for choice in [Keep, Anonymize] {
                let after = anonymized(&deciding(client(name), &text, choice), &text);
                if meaning(&after) != meaning(&text) {
                    let (was, is) = (meaning(&text), meaning(&after));
                    wrong.push(format!("{name} {choice:?} {rule:?}\n  {was:?}\n  {is:?}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
