//! The modules for SharePoint, Microsoft Graph, Exchange and Teams. A tenant's sites share one host,
//! so no entry can vouch for a write, and each counts as one of unknown kind.

use remit_model::ActionId::{AnyWrite, Delete, ReadConfiguration, ReadSecrets};
use remit_model::is_one_of;
use remit_model::platforms::undiscovered::SERVER;
use remit_shell::powershell::verb_and_noun;

use super::parameters::Cmdlet;
use crate::tools::effects::NewDefault;
use crate::tools::{Effects, Tool, ToolCall, dataverse, target};

pub(crate) static TOOL: Tool = Tool {
    has_cmdlet: Some(|name| {
        verb_and_noun(name).is_some_and(|(_, noun)| {
            (is_one_of(SHAREPOINT, noun) || is_one_of(TENANT_WIDE, noun))
                && !is_one_of(OTHER_NOUNS, noun)
        })
    }),
    ..Tool::new("Microsoft 365 PowerShell", effects)
};

const SHAREPOINT: &str = "pnp*|sposervice|sposite*|spouser*|spotenant*|spohub*|spodeleted*|spoexternaluser|spotheme|spoorg*|spolist*|spoapp*|spohomesite";
const TENANT_WIDE: &str = "mg*|mailbox*|casmailbox|exomailbox*|mailuser|mailcontact|*distributiongroup*|unifiedgroup*|transportrule|\
    transportconfig|inboxrule|recipientpermission|calendarprocessing|organizationconfig|accepteddomain|*boundconnector|\
    hostedcontentfilter*|antiphish*|safelinks*|retentioncompliance*|compliancesearch*|rolegroup*|managementrole*|\
    team|teamchannel*|teamuser|teamarchivedstate|teamsapp*|csteams*|csonline*|csuser*|csphonenumber*|cscallqueue|csautoattendant*|cstenant*";
/// Windows has `Disable-PnpDevice`.
const OTHER_NOUNS: &str = "pnp|pnpdevice*|pnpm*|pnputil|mg|mgmt*|mgr*";
const LOCAL_NOUNS: &str = "pnpbatch|pnpconnection|pnpcontext|pnptracelog|mgcontext|mgprofile|mggraphoption|mgrequestcontext|mggraphcommand|mggraphpermission";

fn effects(call: &ToolCall) -> Effects {
    let cmdlet = Cmdlet::of(call);
    let (verb, noun) = (&*cmdlet.verb, &*cmdlet.noun);
    let has_site = is_one_of(SHAREPOINT, noun);
    if verb == "connect" && has_site {
        let url = cmdlet.values("u.rl").pop().or(cmdlet.unnamed.first().copied());
        // An earlier connection may live on in a variable.
        let new_default = url
            .and_then(target::with_host)
            .map(|target| NewDefault { target, replaces_others: false });
        return Effects { new_default, ..Effects::local(true) };
    }
    let is_local =
        is_one_of("connect|disconnect", verb) || (verb != "invoke" && is_one_of(LOCAL_NOUNS, noun));
    if is_local || cmdlet.has("?") {
        return Effects::default();
    }
    let is_get_request =
        is_one_of("mggraphrequest|mgrestmethod|pnpsprestmethod|pnpgraphmethod", noun)
            && !cmdlet.has_unknown_parameters
            && cmdlet.unnamed.iter().all(|it| it.contains('/') || it.eq_ignore_ascii_case("get"))
            && cmdlet.values("m.ethod").iter().all(|it| it.eq_ignore_ascii_case("get"));
    let action = match verb {
        "get" if noun.ends_with("accesstoken") => ReadSecrets,
        "get" | "find" | "test" | "export" | "read" | "resolve" => ReadConfiguration,
        _ if is_get_request || noun == "pnpsearchquery" || cmdlet.is_on("wh.atif|wi") => {
            ReadConfiguration
        }
        "remove" | "clear" => Delete,
        _ => AnyWrite,
    };
    let actions = if action == Delete { vec![Delete, AnyWrite] } else { vec![action] };
    let site = call.chosen_default.clone().filter(|_| has_site && action != ReadConfiguration);
    Effects::on(&SERVER, &actions, &[site.unwrap_or(dataverse::TENANT)])
}
