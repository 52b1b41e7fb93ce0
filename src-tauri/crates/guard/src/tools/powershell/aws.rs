//! AWS Tools for PowerShell, which share their profiles with aws.

use remit_model::platforms::aws::{PLATFORM, is_account};
use remit_model::{ActionId, is_one_of};
use remit_shell::powershell::verb_and_noun;

use super::parameters::Cmdlet;
use crate::tools::aws::profile;
use crate::tools::table::{ActionTable, Lookup};
use crate::tools::target::{self, COMPUTED, Target, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall};

pub(crate) static TOOL: Tool = Tool {
    has_cmdlet: Some(|name| verb_and_noun(name).is_some_and(|(_, noun)| is_own(noun))),
    ..Tool::new(NAME, effects)
};

const NAME: &str = "AWS PowerShell";
const TABLE: ActionTable = ActionTable(include_str!("aws-actions.txt"));
/// The services' prefixes that start no ordinary noun.
const PREFIXES: &str =
    "ec2|iam|cfn|ecs|ecr|eks|ssm|sqs|sns|ddb|kms|r53|elb|cwl|evb|sfn|cgip|ag2|waf2|ses2|kinf|asa2";
/// The other services' nouns. `RDS` also starts `RDSessionHost`, and `SEC` starts `Secret`.
const NOUNS: &str = "awscredential|awscredentials|awsdefault*|s3object*|s3bucket*|s3acl|s3*configuration|s3publicaccessblock|s3presignedurl|\
    lmfunction*|lmalias*|lmlayer*|lmversion*|lmpermission|lmeventsource*|secsecret*|secbatchsecretvalue|secresourcepolicy|\
    rdsdb*|rdsglobalcluster|rdsdstatement|stscalleridentity|stsrole*|sts*token|cfdistribution*|cfinvalidation*|\
    asautoscalinggroup|asdesiredcapacity|asinstancerefresh|cwalarm*|cwmetric*|cwdashboard*|cwerule*|cwetarget*|\
    ebenvironment*|ebapp*|agrestapi*|agdeployment*|agstage*|cddeployment*|cppipeline*|cbbuild*|eccachecluster|ecreplicationgroup|\
    kinstream*|kinrecord|athquery*|gluejob*|gluecrawler*|gluetable*|gluedatabase*|sesemail|acmcertificate*|efsfilesystem*|\
    orgaccount*|orgpolicy*|orgorganization*";

fn is_own(noun: &str) -> bool {
    // `update-ecs` is somebody's script.
    let has_prefix = |prefix| noun.strip_prefix(prefix).is_some_and(|rest| rest.len() > 2);
    PREFIXES.split('|').any(has_prefix) || is_one_of(NOUNS, noun)
}

fn effects(call: &ToolCall) -> Effects {
    let cmdlet = Cmdlet::of(call);
    let Lookup { mut actions, changes_default, .. } = TABLE.look_up(&[&cmdlet.verb, &cmdlet.noun]);
    if changes_default {
        let is_chosen = cmdlet.verb == "set" && !cmdlet.has("storea.s|sc.ope");
        let target = given_account(call, &cmdlet).filter(|_| is_chosen);
        return Effects::switching_to(target);
    }
    let is_emulated =
        cmdlet.values("endpointu.rl").iter().any(|it| target::with_host(it).is_none());
    if is_emulated || cmdlet.has("?") || cmdlet.noun.starts_with("aws") {
        return Effects::default();
    }
    if cmdlet.is_on("wh.atif|wi") {
        actions = vec![ActionId::ReadConfiguration];
    } else if cmdlet.noun.starts_with("ssmparameter") && cmdlet.has("withd.ecryption") {
        actions = vec![ActionId::ReadSecrets];
    } else if cmdlet.noun == "s3object" && cmdlet.has("localf*") {
        actions = vec![ActionId::ReadData];
    } else if cmdlet.has("cannedacl*|publicread*") {
        actions.push(ActionId::ManageAccess);
    }
    let own = given_account(call, &cmdlet).or_else(|| call.chosen_default.clone());
    let mut targets = vec![own.unwrap_or_else(|| {
        call.ensure_default_unchanged(NAME)?;
        profile::account(call, None)
    })];
    let addresses = cmdlet.texts().into_iter().filter(|it| is_one_of("arn:aws*|https://sqs.*", it));
    let accounts = addresses.flat_map(|it| it.split([':', '/'])).filter(|it| is_account(it));
    targets.extend(accounts.map(target::with_id));
    let buckets = cmdlet.values("bucket|*bucketname|destinationbucket");
    Effects {
        is_confined: true,
        ..Effects::on(&PLATFORM, &actions, &targets).with_resources(buckets)
    }
}

/// `None` if the cmdlet leaves it to the default.
fn given_account(call: &ToolCall, cmdlet: &Cmdlet) -> Option<Target> {
    if cmdlet.has_unknown_parameters {
        return Some(Err(COMPUTED));
    }
    let is_switch = cmdlet.noun.starts_with("aws");
    if cmdlet.has("accessk.ey|ak|cred.ential|profilel.ocation|awsprofileslocation")
        || (is_switch && cmdlet.has("rolea.rn"))
    {
        return Some(Err(UnknownTarget("it is handed credentials of its own")));
    }
    let name = cmdlet.values("profilen.ame|awsprofilename|storedcredentials").pop();
    let name = name.or(cmdlet.unnamed.first().copied().filter(|_| is_switch));
    name.map(|name| profile::account(call, Some(name)))
}
