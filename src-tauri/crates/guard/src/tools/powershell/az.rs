//! What a cmdlet of Az PowerShell would do, and in which subscription.

use remit_model::platforms::azure::PLATFORM;
use remit_model::{ActionId, is_guid, is_one_of};
use remit_shell::powershell::verb_and_noun;
use remit_shell::{Arguments, Flag, UNKNOWN};

use super::az_context;
use super::parameters::Cmdlet;
use crate::tools::az::rest;
use crate::tools::az::subscriptions::{self, TENANT};
use crate::tools::table::{ActionTable, Lookup};
use crate::tools::target::{COMPUTED, Target, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall};

pub(crate) static TOOL: Tool = Tool {
    has_cmdlet: Some(|name| {
        let noun = verb_and_noun(name).and_then(|(_, noun)| noun.strip_prefix("az"));
        noun.is_some_and(|noun| !is_one_of(OTHER_NOUNS, noun))
    }),
    default_kept_in: &[".azure/azurermcontext"],
    ..Tool::new(az_context::NAME, effects)
};

const TABLE: ActionTable = ActionTable(include_str!("az-actions.txt"));
/// After `Az`, these are other modules and programs: `Get-AzureADUser`, `start-azurite`.
const OTHER_NOUNS: &str = "|ure*|urite*|d|copy|cli|command";
const TENANT_WIDE_NOUNS: &str = "ad|adapp*|adgroup*|adorganization|adserviceprincipal*|adsp*|aduser*|managementgroup*|tenant*|subscription|subscriptionalias|billing*|reservation*|graph*";
const SUBSCRIPTION: &str = "subs.criptionid|subscriptionn.ame";
const RESOURCE_ID: &str = "resourcei.d|id|sco.pe|parentresourceid|targetresourceid";

fn effects(call: &ToolCall) -> Effects {
    let cmdlet = Cmdlet::of(call);
    if cmdlet.has("?") {
        return Effects::default();
    }
    let noun = cmdlet.noun.strip_prefix("az").unwrap_or_default();
    let is_dry_run = cmdlet.is_on("wh.atif|wi");
    let Lookup { mut actions, changes_default, .. } = TABLE.look_up(&[&cmdlet.verb, noun]);
    if changes_default {
        let is_off = |it: &&str| is_one_of("false|$false", &it.to_lowercase());
        let may_be_dry_run =
            cmdlet.has("wh.atif|wi") && !cmdlet.values("wh.atif|wi").iter().any(is_off);
        let target = chosen_subscription(call, &cmdlet).filter(|_| !may_be_dry_run);
        return Effects::switching_to(target);
    }
    if cmdlet.verb == "invoke" && is_one_of("rest|restmethod", noun) && !is_dry_run {
        return request(call, &cmdlet);
    }
    if actions.is_empty() {
        return Effects::default();
    }
    let writes = actions.iter().any(|id| PLATFORM.by_id(*id).is_none_or(|action| action.writes));
    if is_dry_run && writes {
        actions = vec![ActionId::ReadConfiguration];
    } else {
        apply_parameters(&cmdlet, noun, &mut actions);
    }
    // These are reached by a worldwide name, whatever the subscription.
    let resources = cmdlet.values("va.ultname|hsmname|storageaccountname|registryname|endpoint");
    Effects::on(&PLATFORM, &actions, &targets(call, &cmdlet, noun)).with_resources(resources)
}

/// The subscription of `Set-AzContext` or `Connect-AzAccount`, if it names one.
fn chosen_subscription(call: &ToolCall, cmdlet: &Cmdlet) -> Option<Target> {
    let mut names = cmdlet.values(SUBSCRIPTION);
    if is_one_of("set-azcontext|select-azsubscription", &call.program()) {
        names.extend(&cmdlet.unnamed);
    }
    match names[..] {
        [only] if !cmdlet.has_unknown_parameters => Some(az_context::named(call, only)),
        _ => None,
    }
}

/// Where parameters decide what a cmdlet does.
fn apply_parameters(cmdlet: &Cmdlet, noun: &str, actions: &mut Vec<ActionId>) {
    let may_be = |names, values| {
        let fits = |it: &&str| is_one_of(values, &it.to_lowercase()) || it.contains(UNKNOWN);
        cmdlet.values(names).iter().any(fits)
    };
    if actions == &[ActionId::ReadConfiguration] {
        // Without a name, it lists them without their values.
        let names_a_secret = cmdlet.has("n.ame|secretname|id|resourceid|asp.laintext")
            || cmdlet.unnamed.len() > usize::from(!cmdlet.has("va.ultname"))
            || cmdlet.has_unknown_parameters;
        if noun == "keyvaultsecret" && names_a_secret {
            *actions = vec![ActionId::ReadSecrets];
        }
        return;
    }
    if is_one_of("webapp|webappslot", noun) && cmdlet.has("appse.ttings|conn.ectionstrings") {
        actions.push(ActionId::ChangeAppSettings);
    }
    if (noun.contains("deployment") && may_be("mo.de", "complete"))
        || may_be("act.iononunmanage", "delete*")
    {
        actions.push(ActionId::Delete);
    }
    if cmdlet.verb != "new" && cmdlet.has("sqladministratorpassword|administratorloginpassword") {
        actions.push(ActionId::ManageAccess);
    }
}

fn targets(call: &ToolCall, cmdlet: &Cmdlet, noun: &str) -> Vec<Target> {
    let mut targets = named_subscriptions(call, cmdlet, noun);
    // Some cmdlets take only the names from a resource's id, and the subscription from the context.
    let has_own_scope = is_one_of("resource|tag|role*|policy*|resourcelock", noun)
        && cmdlet.values(RESOURCE_ID).iter().any(|id| id.starts_with('/'));
    if targets.is_empty() && !has_own_scope {
        targets.push(az_context::current(call));
    }
    for text in cmdlet.texts() {
        targets.extend(subscriptions::in_resource_id(call, text));
    }
    let is_above_subscriptions =
        |id: &&str| id.starts_with('/') && subscriptions::in_resource_id(call, id).is_empty();
    if is_one_of(TENANT_WIDE_NOUNS, noun)
        || cmdlet.has("managementgroup*")
        || cmdlet.values(RESOURCE_ID).iter().any(is_above_subscriptions)
    {
        targets.push(TENANT);
    }
    let objects = cmdlet.values(&format!("{RESOURCE_ID}|inp.utobject"));
    if cmdlet.has_unknown_parameters || objects.iter().any(|id| id.starts_with(UNKNOWN)) {
        targets.push(Err(COMPUTED));
    }
    targets.extend(own_context(cmdlet));
    targets
}

fn named_subscriptions(call: &ToolCall, cmdlet: &Cmdlet, noun: &str) -> Vec<Target> {
    let values = cmdlet.values(SUBSCRIPTION);
    // A Service Bus topic has subscriptions too, but not by GUID.
    let has_own_kind = is_one_of("servicebus*|eventgrid*|apimanagement*", noun);
    let names = values.iter().flat_map(|list| list.split(','));
    let names = names.filter(|name| !has_own_kind || (is_guid(name) && !noun.starts_with("api")));
    names.map(|name| az_context::named(call, name)).collect()
}

fn own_context(cmdlet: &Cmdlet) -> Option<Target> {
    let names = "defaultp.rofile|azc.ontext|azurermc.ontext|azurec.redential|conte.xt";
    cmdlet.has(names).then_some(Err(UnknownTarget("it is handed a context of its own")))
}

/// `Invoke-AzRestMethod`, as the `az rest` that does the same.
fn request(call: &ToolCall, cmdlet: &Cmdlet) -> Effects {
    let given = cmdlet.values("pat.h|u.ri").pop().or(cmdlet.unnamed.first().copied());
    let url = given.map(str::to_owned).unwrap_or_else(|| {
        let id = match named_subscriptions(call, cmdlet, "").pop() {
            Some(named) => named,
            None => az_context::current(call),
        };
        let id = id.ok().and_then(|mut it| it.ids.pop());
        let parts =
            cmdlet.values("resourcep.rovidername|resourcet.ype").join("/").replace(',', "/");
        format!("/subscriptions/{}/providers/{parts}", id.unwrap_or(UNKNOWN.into()))
    });
    let flag = |name: &str, values| Flag { name: name.to_owned(), values };
    let flags = vec![
        flag("--url", vec![&url]),
        flag("--method", cmdlet.values("m.ethod")),
        flag("--body", cmdlet.values("pay.load")),
    ];
    let unknown = usize::from(cmdlet.has_unknown_parameters);
    let mut effects = rest::effects(call, Arguments { flags, unknown, ..Arguments::default() });
    if let Some(context) = own_context(cmdlet).filter(|_| given.is_none()) {
        effects.steps.iter_mut().for_each(|step| step.target = context.clone());
    }
    effects
}
