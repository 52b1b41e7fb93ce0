//! Where a remote leads: to a repository, or to a host that deploys what it is sent.

use remit_model::platforms::github::{self, repository_id};
use remit_model::platforms::undiscovered::SERVER;
use remit_model::{ActionId, Platform, is_one_of};
use remit_store::cli_config::git::GitSettings;
use remit_store::git::Remote;

use super::branch::Branch;
use super::checkout::Checkout;
use super::refs::Actions;
use crate::tools::Effects;
use crate::tools::effects::Owner;
use crate::tools::target::{self, KnownTarget, NO_DEFAULT, Target, UnknownTarget};

/// For the words of a question about a repository at GitLab, Azure DevOps and the like.
static OTHER_HOST: Platform = Platform { name: "git", cli: None, ..github::PLATFORM };
/// The path is the app's name.
const APP_HOSTS: &str = "git.heroku.com|heroku.com|*.scalingo.com|*.aptible.com|git.gigalixir.com";
/// The first part of the host is.
const APP_SERVICE: &str = "*.scm.azurewebsites.*|*.scm.*.azurewebsites.*";
const OTHER_DEPLOYING_HOSTS: &str = "git.wpengine.com|*.drush.in|*.platform.sh|*.upsun.com|*.clever-cloud.com|*.acquia.com|*.frbit.com";
const FORGES: &str = "*github*|*gitlab*|*bitbucket*|*dev.azure.com|*.visualstudio.com|*gitea*|*forgejo*|codeberg.org|git-codecommit.*|source.developers.google.com";
/// On a host that is no known forge, a remote of such a name deploys.
const DEPLOYING_NAMES: &str = "dokku*|deploy*|prod*|live|staging|stage|server|web|vps|piku";

/// The one that a push goes to if it names none.
pub(super) fn default<'a>(settings: &'a GitSettings, branch: &'a Branch) -> &'a str {
    let of_branch = |key| settings.last(&format!("branch.{}.{key}", branch.name));
    let names = Vec::from_iter(settings.by_subsection("remote", "url").map(|(name, _)| name));
    let start = branch.start.as_ref().and_then(|start| Some(start.split_once('/')?.0));
    (of_branch("pushremote").or(settings.last("remote.pushdefault")))
        .or(start.filter(|start| names.contains(start)))
        .or(of_branch("remote"))
        .unwrap_or(if let [only] = names[..] { only } else { "origin" })
}

/// `remote` is a name or a URL. One name may have several URLs.
pub(super) fn effects(
    checkout: &Checkout,
    remote: &str,
    actions: &Actions,
) -> Result<Effects, UnknownTarget> {
    let settings = &checkout.settings;
    let of_remote = |key| settings.all(&format!("remote.{remote}.{key}"));
    let (push_urls, urls) = (of_remote("pushurl"), of_remote("url"));
    let is_configured = !push_urls.is_empty() || !urls.is_empty();
    if !is_configured && !remote.contains([':', '/', '\\', '.']) {
        return Err(NO_DEFAULT);
    }
    let written = [push_urls.clone(), urls, vec![remote]].into_iter().find(|it| !it.is_empty());
    let mut effects = Effects::default();
    for url in written.unwrap_or_default() {
        let url = settings.rewrite_url(url, push_urls.is_empty());
        let Some(address) = Remote::parse(&url, checkout.home.as_deref()) else { continue };
        effects = effects.and(match deployed_to(remote, &url, &address) {
            Some(app) => Effects::on(&SERVER, &[ActionId::DeployCode], &[app]),
            None => in_repository(&address, actions, is_configured),
        });
    }
    Ok(effects)
}

fn deployed_to(name: &str, url: &str, Remote { host, path }: &Remote) -> Option<Target> {
    let app = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let ids = if is_one_of(APP_HOSTS, host) {
        vec![app]
    } else if is_one_of(APP_SERVICE, host) {
        vec![host.split('.').next()?.to_owned(), host.replace(".scm.", ".")]
    } else if is_one_of("dokku@*|ssh://dokku@*", url)
        || is_one_of(OTHER_DEPLOYING_HOSTS, host)
        || (is_one_of(DEPLOYING_NAMES, name) && !is_one_of(FORGES, host))
    {
        let alias = Remote::parse(url, None)?.host;
        vec![host.clone(), alias, app]
    } else {
        return None;
    };
    Some(Ok(KnownTarget { ids, ..KnownTarget::default() }))
}

fn in_repository(address: &Remote, actions: &Actions, is_configured: bool) -> Effects {
    if target::with_host(&address.host).is_none() {
        return Effects::default();
    }
    // Over SSH, Azure DevOps puts `v3/` before the organization.
    let url = format!("https://{}/{}", address.host, address.path.trim_start_matches("v3/"));
    let id = repository_id(&url, "").unwrap_or(format!("{}/{}", address.host, address.path));
    let name = id.strip_prefix("github.com/").map(str::to_owned);
    let is_on_github = name.is_some();
    let names = Vec::from_iter(name.or_else(|| Some(id.clone())));
    let target = Ok(KnownTarget { ids: vec![id], names, ..KnownTarget::default() });
    let actions = match actions {
        Ok(actions) => actions,
        Err(cause) => return Effects::unknown(&github::PLATFORM, *cause),
    };
    if is_on_github {
        return Effects::on(&github::PLATFORM, actions, &[target]);
    }
    // Nothing discovers these, so the daily push to the project's own remote needs no entry. An
    // entry on the platform GitHub may name one, as it does for GitHub Enterprise.
    let mut effects = Effects::on(&OTHER_HOST, actions, std::slice::from_ref(&target));
    for step in &mut effects.steps {
        step.needs_entry = is_configured && step.action == ActionId::PushBranches;
    }
    effects.owners.push(Owner { of: target.clone(), platform: &github::PLATFORM, target });
    effects
}
