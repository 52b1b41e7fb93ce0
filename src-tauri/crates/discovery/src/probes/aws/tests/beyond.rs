use super::*;
use crate::probes::tests::fake::summaries;

/// As the simulator would answer for a login that can only read what it is asked about.
async fn reach_of(aws: FakeAws) -> String {
    aws.simulates(|action| decides(is_read(action))).open().grants().await.reach.describe()
}

#[tokio::test]
async fn a_reader_that_can_change_anything_is_not_read_confirmed() {
    let bucket = "arn:aws:s3:::b/*";
    let cases = [
        (allow("lambda:DeleteFunction"), "write, in Lambda"),
        (allow("route53:*"), "write, in Route 53"),
        (allow(["s3:Delete*", "EKS:*Cluster"]), "write, in EKS and S3"),
        (allow(["sns:Publish", "ecr:PutImage", "glue:Start*"]), "write, in 3 services"),
        (allow("*:Delete*"), "write, in other services"),
        (on(bucket, allow("s3:PutObject")), "write, in S3 on some resources"),
        (on("arn:aws:ec2:*:*:instance/i-1", allow("ssm:Send*")), "write, in SSM on some resources"),
        (conditional(allow("ec2:Terminate*")), "write, in EC2 if its condition is met"),
        (on("arn:aws:iam::*:role/app-*", allow("iam:*")), "admin, in IAM on some resources"),
        (allow(["lambda:InvokeFunction", "ssm:sendcommand"]), "possibly more, in Lambda and SSM"),
        (allow(["lambda:InvokeFunction", "lambda:DeleteAlias"]), "write, in Lambda"),
        (allow("redshift:Get*"), "possibly more, in redshift"),
        (allow("sts:AssumeRole"), "possibly more, through roles that it can assume"),
        (on("arn:aws:sns:*:*:news", allow("*")), "write, on some resources"),
    ];
    for (statement, more) in cases {
        let reach = reach_of(FakeAws::holding(json!([reads(), statement]))).await;
        assert_eq!(reach, format!("read (inferred); {more}"));
    }
}

#[tokio::test]
async fn a_reader_stays_one_where_the_rest_is_reads_or_is_ruled_out() {
    let more_reads = allow(["dynamodb:Scan", "logs:StartQuery", "ecr:BatchGet*", "apigateway:GET"]);
    for rest in [json!([more_reads]), json!([allow("route53:*"), deny("route53:*")])] {
        let statements = [vec![reads()], rest.as_array().unwrap().clone()].concat();
        assert_eq!(reach_of(FakeAws::holding(json!(statements))).await, "read (confirmed)");
    }
    let capped = managed(bounded(FakeAws::holding(allow("*"))), reads());
    assert_eq!(reach_of(capped).await, "read (confirmed)");

    // AWS's own policy names a few reads by other verbs. A namesake gets no such trust.
    let odd = json!([reads(), allow("cloudformation:EstimateTemplateCost"), allow("iot:TestAuth")]);
    let own = managed(FakeAws::new(), odd).prints("list-attached", attached("ReadOnlyAccess"));
    assert_eq!(reach_of(own).await, "read (confirmed)");
    let arn = format!("arn:aws:iam::{ACCOUNT}:policy/ReadOnlyAccess");
    let namesake = managed(FakeAws::new(), json!([reads(), allow("iot:DeleteThing")])).prints(
        "list-attached",
        json!({ "AttachedPolicies": [{ "PolicyName": "ReadOnlyAccess", "PolicyArn": arn }] }),
    );
    assert_eq!(reach_of(namesake).await, "read (inferred); write, in IOT");
}

#[tokio::test]
async fn what_a_boundary_or_a_deny_leaves_open_is_shown() {
    let cap = json!([reads(), allow("lambda:DeleteFunction")]);
    let capped = managed(bounded(FakeAws::holding(allow("*"))), cap);
    assert_eq!(reach_of(capped).await, "read (inferred); write, in Lambda");

    let elsewhere =
        json!({ "Effect": "Deny", "Action": "s3:*Object", "NotResource": "arn:aws:s3:::b/*" });
    let spared = FakeAws::holding(json!([reads(), allow("s3:PutObject"), elsewhere]));
    assert_eq!(reach_of(spared).await, "read (inferred); write, in S3 on some resources");
}

#[tokio::test]
async fn a_deny_of_the_usual_verbs_leaves_the_others() {
    let usual = deny(["*:Create*", "*:Update*", "*:Delete*", "*:Put*"]);
    let aws = FakeAws::holding(json!([reads(), allow("route53:*"), usual]));
    assert_eq!(reach_of(aws).await, "read (inferred); write, in Route 53");
}

#[tokio::test]
async fn a_writer_that_is_given_roles_to_assume_may_be_more() {
    let assumes = on("arn:aws:iam::*:role/admin", allow("sts:AssumeRole"));
    let aws = FakeAws::holding(json!([allow("s3:PutObject"), assumes]));
    assert_eq!(
        aws.open().grants().await.reach.describe(),
        "write (inferred); possibly more, through roles that it can assume"
    );
}

#[tokio::test]
async fn a_policy_that_was_not_read_may_hold_anything() {
    for unread in ["list-attached", "get-role-policy"] {
        assert_eq!(
            reach_of(FakeAws::holding(reads()).fails(unread, DENIED)).await,
            "read (inferred); possibly more, through policies that could not be read"
        );
    }
}

#[tokio::test]
async fn some_secrets_are_secrets() {
    let secret =
        on("arn:aws:secretsmanager:*:*:secret:app", allow("secretsmanager:GetSecretValue"));
    let reach = reach_of(FakeAws::holding(json!([reads(), secret]))).await;
    assert_eq!(reach, "read (confirmed); read, on some resources; can read secrets there");
}

#[tokio::test]
async fn the_policy_that_gives_the_level_comes_first() {
    let aws = managed(FakeAws::holding(allow("*")), reads());
    let grants = aws.prints("list-attached", attached("ReadOnlyAccess")).open().grants().await;
    assert_eq!(summaries(&grants), ["own (inline)", "ReadOnlyAccess"]);
}
