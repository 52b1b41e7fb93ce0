//! The context that a call reaches: by its flags, by a switch earlier in the same command, or by
//! the kubeconfig.

use std::path::PathBuf;

use remit_model::platforms::undiscovered::{KUBERNETES, parse_host};
use remit_model::platforms::{aws, google_cloud};
use remit_model::{ActionId, is_one_of};
use remit_shell::{Arguments, Syntax, UNKNOWN};

use super::kubeconfig::Kubeconfig;
use crate::tools::effects::Owner;
use crate::tools::target::{self, COMPUTED, NO_DEFAULT, UnknownTarget};
use crate::tools::{self, Effects, ToolCall};

pub(crate) const LOCAL_CONTEXTS: &str =
    "kind-*|k3d-*|minikube|docker-desktop|docker-for-desktop|rancher-desktop|orbstack|colima*";
/// Where those may listen, other than on loopback.
const LOCAL_SERVERS: &str = "*.docker.internal|*.orb.local|192.168.*|172.*";
/// Their switches are followed.
const SWITCHERS: &str = "kubectl|oc|kubectx|aws|az|gcloud|kind|k3d|minikube";
const SWITCH_SYNTAX: Syntax = Syntax {
    switches: "--admin|-a|--overwrite-existing|--internal-ip|--dns-endpoint|--quiet|-q|--dry-run",
    takes_lists: false,
    long_with_one_dash: false,
};
const CHANGED: UnknownTarget = UnknownTarget("the same command changes the default");

/// What a call's flags say.
pub(super) struct Choice<'a> {
    pub kubeconfig: Option<&'a str>,
    pub context: Option<&'a str>,
    pub cluster: Option<&'a str>,
    pub server: Option<&'a str>,
}

#[derive(Clone)]
struct Context {
    name: String,
    /// The kubeconfig's name for it, which for EKS and GKE holds the account or project.
    cluster: String,
}

pub(super) fn effects(call: &ToolCall, choice: &Choice, actions: &[ActionId]) -> Effects {
    let reached = || {
        if let Some(server) = choice.server {
            return Ok(Effects::on(&KUBERNETES, actions, target::with_host(server).as_slice()));
        }
        let paths = Kubeconfig::paths(call, choice.kubeconfig);
        let config = paths.clone().and_then(|paths| Kubeconfig::read(&paths));
        let (contexts, config) = match choice.cluster.or(choice.context) {
            // The name alone will do for an entry.
            Some(name) => {
                let config = config.unwrap_or_default();
                (vec![Context::named(name, &config)], config)
            }
            None => {
                let config = config?;
                (current(call, &paths?, &config)?, config)
            }
        };
        let each = contexts.iter().map(|context| context.effects(actions, &config));
        Ok(each.fold(Effects::default(), Effects::and))
    };
    reached().unwrap_or_else(|cause| Effects::on(&KUBERNETES, actions, &[Err(cause)]))
}

impl Context {
    fn named(name: &str, config: &Kubeconfig) -> Self {
        Self { name: name.to_owned(), cluster: config.cluster_of(name).unwrap_or(name).to_owned() }
    }

    fn effects(&self, actions: &[ActionId], config: &Kubeconfig) -> Effects {
        let mut target = target::with_id(&self.name);
        // `az aks get-credentials --admin` adds a second context for the same cluster.
        if let Ok(known) = &mut target
            && self.name.strip_suffix("-admin") == Some(&self.cluster)
        {
            known.ids.push(self.cluster.to_lowercase());
        }
        let mut effects = Effects::on(&KUBERNETES, actions, std::slice::from_ref(&target));
        let owner = match Vec::from_iter(self.cluster.split([':', '_']))[..] {
            ["arn", _, "eks", _, account, ..] => Some((&aws::PLATFORM, account)),
            ["gke" | "connectgateway", project, _, ..] => Some((&google_cloud::PLATFORM, project)),
            _ => None,
        };
        if let Some((platform, id)) = owner {
            effects.owners.push(Owner { of: target, platform, target: target::with_id(id) });
            return effects;
        }
        let host = config.server_of(&self.cluster).and_then(parse_host);
        let is_loopback = host.as_ref().is_some_and(|host| target::with_host(host).is_none());
        let is_nearby = is_loopback || host.is_none_or(|host| is_one_of(LOCAL_SERVERS, &host));
        match is_nearby && is_one_of(LOCAL_CONTEXTS, &self.name) {
            true => Effects::default(),
            // It may be a tunnel, if an entry says so.
            false if is_loopback => effects.only_if_listed(),
            false => effects,
        }
    }
}

/// Every context that may be current. A switch that may not run, or not work, leaves the one before.
fn current(
    call: &ToolCall,
    paths: &[PathBuf],
    config: &Kubeconfig,
) -> Result<Vec<Context>, UnknownTarget> {
    call.ensure_default_unchanged("kubectl")?;
    let mut contexts =
        Vec::from_iter(config.current_context().map(|it| Context::named(it, config)));
    for (program, earlier) in call.earlier_calls(SWITCHERS) {
        let arguments = Arguments::parse(earlier.arguments(), &SWITCH_SYNTAX);
        let Some(next) = switched_to(&program, &earlier, &arguments, config) else { continue };
        let next = next?;
        let file = arguments.values("--kubeconfig|--file|-f").pop();
        if Kubeconfig::paths(&earlier, file)? != paths {
            continue;
        }
        let may_be_missing = is_one_of("kubectl|oc|kubectx", &program)
            && config.cluster_of(&next.name).is_none()
            && !contexts.iter().any(|context| context.name == next.name);
        if !may_be_missing && call.surely_follows(&earlier) {
            contexts.clear();
        }
        contexts.push(next);
    }
    if contexts.is_empty() { Err(NO_DEFAULT) } else { Ok(contexts) }
}

/// `None` if the call is no switch.
fn switched_to(
    program: &str,
    call: &ToolCall,
    arguments: &Arguments,
    config: &Kubeconfig,
) -> Option<Result<Context, UnknownTarget>> {
    let value = |flags| arguments.values(flags).pop();
    let named = |name: &str| match name {
        _ if name == "-" || name.contains([UNKNOWN, '=']) => Err(CHANGED),
        _ => Ok(Context::named(name, config)),
    };
    // The account or project, as the cloud's own tool reads it from the call.
    let owner = |tool: &tools::Tool| {
        let target = (tool.effects)(call).steps.pop().ok_or(CHANGED)?.target?;
        target.ids.into_iter().next().ok_or(CHANGED)
    };
    // The region may come from the cloud's settings, so a context is looked for without it.
    let in_cloud = |pattern: String, alias: Option<&str>| {
        let mut known = config.contexts().filter(|(_, cluster)| is_one_of(&pattern, cluster));
        let (name, cluster) = known.next().unwrap_or((&pattern, &pattern));
        Context { name: alias.unwrap_or(name).to_owned(), cluster: cluster.to_owned() }
    };
    if arguments.wants_help || arguments.has("--dry-run") {
        return None;
    }
    Some(match (program, &arguments.operands[..]) {
        ("kubectl" | "oc", ["config", "use-context" | "use", name] | ["ctx", name])
        | ("kubectx", [name]) => named(name),
        ("aws", ["eks", "update-kubeconfig"]) => owner(&tools::aws::TOOL).and_then(|account| {
            let cluster = value("--name").ok_or(COMPUTED)?;
            Ok(in_cloud(format!("arn:aws:eks:*:{account}:cluster/{cluster}"), value("--alias")))
        }),
        ("gcloud", [.., "container", _, "get-credentials", cluster]) => {
            owner(&tools::gcloud::TOOL).map(|id| in_cloud(format!("gke_{id}_*_{cluster}"), None))
        }
        ("gcloud", [.., "get-credentials", _]) => Err(CHANGED),
        ("az", ["aks", "get-credentials"]) => {
            value("--context").or(value("-n|--name")).map_or(Err(CHANGED), named)
        }
        ("kind", ["create" | "export", "cluster" | "kubeconfig"])
        | ("k3d", ["cluster", "create", ..])
        | ("minikube", ["start" | "update-context"]) => {
            Ok(Context { name: "kind-".to_owned(), cluster: String::new() })
        }
        _ => return None,
    })
}
