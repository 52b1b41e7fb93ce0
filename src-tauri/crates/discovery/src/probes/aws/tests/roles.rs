use remit_model::{ActionId, Reach, plain};
use remit_process::fake::prints;

use super::*;
use crate::probes::tests::fake::summaries;

const ADMIN: &str = "admin (confirmed), can grant access, can read secrets";
const LIKELY_ADMIN: &str = "admin (inferred), can grant access, can read secrets";
const LIKELY_WRITE: &str = "write (inferred), can read secrets";
const LIKELY_READ: &str = "read (inferred)";

/// The level with its flags, and a part of the notes.
async fn check(aws: FakeAws, access: &str, note: &str) -> Grants {
    let grants = aws.open().grants().await;
    assert_eq!(level(&grants), access, "{:#?}", grants.notes);
    assert!(grants.notes.join("\n").contains(note), "expected “{note}” in {:#?}", grants.notes);
    grants
}

fn level(grants: &Grants) -> String {
    Reach { beyond: Vec::new(), ..grants.reach.clone() }.describe()
}

fn shut_out_of_iam(permission_set: &str) -> FakeAws {
    let role = format!("AWSReservedSSO_{permission_set}_0123456789abcdef");
    FakeAws::new()
        .is(&format!("arn:aws:sts::{ACCOUNT}:assumed-role/{role}/ann"))
        .fails("iam ", DENIED)
}

#[tokio::test]
async fn from_the_text() {
    let power = json!({ "Effect": "Allow", "NotAction": ["iam:*"], "Resource": "*" });
    let only_s3 = json!({ "Effect": "Deny", "NotAction": "s3:*", "Resource": "*" });
    let elsewhere = json!({ "Effect": "Deny", "Action": "*", "NotResource": "arn:aws:s3:::b" });
    let cases = [
        (allow("*"), LIKELY_ADMIN, "comes from the policies’ text"),
        (power, LIKELY_WRITE, "SCP"),
        (reads(), LIKELY_READ, ""),
        (allow(["*:list*", "*:Describ?*"]), LIKELY_READ, ""),
        (json!([]), "unknown", "Nothing that Remit checks"),
        (allow("s3:*"), "write (inferred)", "only some services: s3:PutObject"),
        (json!([reads(), allow("s3:*")]), "write (inferred)", "only some services"),
        (json!([reads(), allow("iam:*")]), "read (inferred), can grant access", ""),
        (json!([reads(), conditional(allow("*"))]), LIKELY_READ, "under a condition, so not"),
        (json!([reads(), on("arn:aws:s3:::b/*", allow("*"))]), LIKELY_READ, "some resources"),
        (json!([allow("*"), deny("IAM:*")]), LIKELY_WRITE, "own denies IAM:*."),
        (json!([allow("*"), deny("rds:*")]), LIKELY_ADMIN, "own denies rds:*."),
        (json!([allow("*"), only_s3]), "write (inferred)", "denies everything but s3:*"),
        (json!([allow("*"), elsewhere]), "unknown", "denies *"),
        (json!([allow("*"), conditional(deny("*"))]), "unknown", "Possibly denied"),
        (json!([allow("*"), on("arn:aws:iam::*:role/x", deny("*"))]), LIKELY_ADMIN, "on some"),
        (json!([allow("*"), on("arn:aws:iam::*:role/*", deny("*"))]), LIKELY_WRITE, "on some"),
        (json!([allow("*"), { "Effect": "Deny" }]), "unknown", "not understood"),
        (json!([allow("*"), { "Effect": "deny", "Action": "*" }]), "unknown", "not understood"),
    ];
    for (statements, access, note) in cases {
        check(FakeAws::holding(statements), access, note).await;
    }
}

#[tokio::test]
async fn a_boundary_caps_and_anything_unread_could_deny() {
    let admin = || FakeAws::holding(allow("*"));
    check(managed(bounded(admin()), reads()), LIKELY_READ, "boundary cap caps").await;
    check(managed(bounded(FakeAws::holding(reads())), allow("*")), LIKELY_READ, "").await;
    check(bounded(admin()).fails("get-policy ", DENIED), "unknown", "The text of cap").await;
    check(admin().fails("get-role ", DENIED), "unknown", "boundary, if any").await;
    check(admin().fails("list-attached", DENIED), "unknown", "The attached policies").await;
    let grants = check(admin().fails("get-role-policy", DENIED), "unknown", "text of own").await;
    assert_eq!(summaries(&grants), ["own (inline)"]);
}

#[tokio::test]
async fn a_user_holds_policies_directly_inline_and_through_groups() {
    let arn = "arn:aws:iam::123456789012:user/eng/ann";
    let limited = conditional(on("arn:aws:s3:::b/*", allow("s3:*")));
    let aws = managed(FakeAws::new(), allow("*"))
        .is(arn)
        .prints("get-user --user-name ann ", json!({ "User": { "Arn": arn } }))
        .prints("list-groups-for-user", json!({ "Groups": [{ "GroupName": "admins" }] }))
        .prints("list-attached-group-policies", attached("AdministratorAccess"))
        .prints("list-group-policies", json!({ "PolicyNames": ["bucket"] }))
        .prints("get-group-policy", json!({ "PolicyDocument": { "Statement": limited } }));
    let expected = [
        "AdministratorAccess (through group admins)",
        "bucket (inline, through group admins, on some resources, conditional)",
    ];
    assert_eq!(summaries(&check(aws, LIKELY_ADMIN, "").await), expected);
}

#[tokio::test]
async fn from_the_simulator() {
    let unread = || FakeAws::new().fails("-policies ", DENIED);
    check(unread().simulates(|_| decides(true)), ADMIN, "").await;
    let power = unread().simulates(|action| decides(!action.starts_with("iam:")));
    check(power, "write (confirmed), can read secrets", "").await;
    check(unread().simulates(|action| decides(is_read(action))), LIKELY_READ, "").await;
    check(unread().simulates(|_| decides(false)), "unknown", "Nothing that Remit checks").await;
    let lacking =
        |_: &str| with(decides(true), json!({ "MissingContextValues": ["aws:SourceIp"] }));
    check(unread().simulates(lacking), LIKELY_ADMIN, "A condition may yet deny").await;
    let denying = |_: &str| json!({ "EvalDecision": "explicitDeny" });
    check(unread().simulates(denying), "unknown", "explicit Deny").await;
}

/// https://github.com/aws/aws-toolkit-vscode/pull/3106
#[tokio::test]
async fn a_denial_by_an_scp_alone_is_a_doubt() {
    let under_scp = |permits: fn(&str) -> bool| {
        FakeAws::holding(allow("*")).simulates(move |action| {
            let detail = json!({ "AllowedByOrganizations": permits(action) });
            with(decides(permits(action)), json!({ "OrganizationsDecisionDetail": detail }))
        })
    };
    check(under_scp(is_read), "unknown", "(SCP) denies").await;
    check(under_scp(|action| !action.starts_with("iam:")), LIKELY_WRITE, "(SCP) denies").await;
    check(under_scp(|action| !action.starts_with("rds:")), ADMIN, "(SCP) denies").await;
}

/// https://github.com/aws/aws-cli/issues/10525
#[tokio::test]
async fn a_condition_that_the_simulator_keeps_quiet_about_is_a_doubt() {
    let guarded = || FakeAws::holding(json!([allow("*"), conditional(deny("*"))]));
    check(guarded().simulates(|_| decides(true)), LIKELY_ADMIN, "under a condition").await;
    check(guarded().simulates(|action| decides(is_read(action))), "unknown", "Possibly").await;
    let regional = FakeAws::holding(conditional(allow("*"))).simulates(|_| decides(true));
    check(regional, LIKELY_WRITE, "not counted: iam:").await;
}

/// https://github.com/aws-containers/amazon-ecs-exec-checker/pull/10
#[tokio::test]
async fn the_simulator_gets_only_an_arn_that_iam_or_the_profile_gave() {
    let asked = async |aws: FakeAws| {
        let opened = aws.open();
        opened.grants().await;
        opened.calls_with(SIMULATOR).concat()
    };
    let call = asked(FakeAws::new()).await;
    assert!(call.contains(ROLE_ARN) && call.contains("ContextKeyValues=eu-west-1"), "{call}");
    let hidden = || FakeAws::new().fails("get-role ", DENIED);
    assert_eq!(asked(hidden()).await, "");
    let config = format!("[profile work]\nrole_arn = {ROLE_ARN}");
    assert!(asked(hidden().file(".aws/config", &config)).await.contains(ROLE_ARN));
    assert_eq!(asked(hidden().file(".aws/config", &format!("{config}-other"))).await, "");
}

#[tokio::test]
async fn last_from_a_well_known_permission_sets_name() {
    let cases = [
        ("AWSAdministratorAccess", LIKELY_ADMIN),
        ("PowerUserAccess", LIKELY_WRITE),
        ("ViewOnlyAccess", LIKELY_READ),
        ("Power_User", "unknown"),
        ("NotAdministratorAccess", "unknown"),
    ];
    for (name, access) in cases {
        let grants = check(shut_out_of_iam(name), access, "refused").await;
        assert_eq!(summaries(&grants), [format!("{name} (inferred)")]);
    }
    let misnamed =
        shut_out_of_iam("AdministratorAccess").prints("list-attached", attached("Billing"));
    check(misnamed, "unknown", "").await;
    let nothing = json!({ "AttachedPolicies": [], "PolicyNames": [] });
    check(shut_out_of_iam("AdministratorAccess").prints("-policies ", nothing), "unknown", "")
        .await;
    let offline = shut_out_of_iam("AdministratorAccess").fails("iam ", "Could not connect to");
    check(offline, "unknown", "could not be reached").await;
}

#[tokio::test]
async fn root_federated_users_and_other_partitions() {
    let root = FakeAws::new().is("arn:aws-us-gov:iam::123456789012:root");
    assert_eq!(summaries(&check(root, LIKELY_ADMIN, "aws-us-gov partition").await), ["root user"]);
    check(FakeAws::new().is("arn:aws:sts::123456789012:federated-user/a"), "unknown", "federated")
        .await;
}

#[tokio::test(start_paused = true)]
async fn a_throttled_cut_off_or_partial_answer_proves_nothing() {
    let admin = || FakeAws::holding(allow("*"));
    let throttled = admin().fails("list-attached", "An error occurred (Throttling): slow down");
    check(throttled, "unknown", "limiting requests").await;
    check(admin().on("list-attached", || prints("{\"AttachedPol")), "unknown", "not understood")
        .await;
    let paged = json!({ "AttachedPolicies": [], "IsTruncated": true });
    check(admin().prints("list-attached", paged), "unknown", "not understood").await;
    let one = with(decides(true), json!({ "EvalActionName": "iam:PutRolePolicy" }));
    let partial =
        FakeAws::holding(reads()).prints(SIMULATOR, json!({ "EvaluationResults": [one] }));
    check(partial, LIKELY_READ, "not understood").await;
    let endless = json!({ "PolicyNames": vec!["own"; 51] });
    check(admin().prints("list-role-policies", endless), "unknown", "limit of 50").await;
}

#[tokio::test]
async fn an_odd_policy_name_is_shown_but_reaches_no_command_line() {
    for name in ["a\"b", "a&b", "a|b", "a\nb", "-x", "file://x", "本番"] {
        let names = json!({ "PolicyNames": [name] });
        let opened = FakeAws::holding(allow("*")).prints("list-role-policies", names).open();
        let grants = opened.grants().await;
        assert_eq!(
            (level(&grants), summaries(&grants)),
            ("unknown".into(), vec![plain(name) + " (inline)"])
        );
        assert_eq!(opened.calls_with("get-role-policy"), [""; 0]);
    }
}

#[tokio::test]
async fn what_is_denied_or_never_allowed_is_uncovered() {
    let no_data = FakeAws::holding(json!([allow("*"), deny(["s3:*", "dynamodb:*"])]));
    assert_eq!(no_data.open().grants().await.uncovered, [ActionId::ReadData, ActionId::WriteData]);

    let only_s3 = FakeAws::holding(json!([reads(), allow("s3:*")])).open().grants().await;
    assert_eq!(only_s3.reach.describe(), "write (inferred)");
    assert_eq!(
        only_s3.uncovered,
        [
            ActionId::DeployCode,
            ActionId::ChangeAppSettings,
            ActionId::StartStop,
            ActionId::ChangeResources
        ]
    );
}

#[test]
fn the_simulator_is_asked_about_exactly_the_actions_that_are_judged() {
    let words = commands::SIMULATE.template.split(' ').skip_while(|it| *it != "--action-names");
    assert!(words.skip(1).take_while(|it| !it.starts_with('-')).eq(abilities::probed_actions()));
}
