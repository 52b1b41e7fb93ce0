//! Google's APIs, whose addresses name the project: `run.googleapis.com/v2/projects/shop/services`.

use remit_model::platforms::google_cloud::PLATFORM;
use remit_model::{ActionId, host_and_path, is_one_of};

use super::request::Request;
use crate::tools::Effects;
use crate::tools::target::{COMPUTED, Target, ids_after, with_id};

/// What follows the last colon of an address.
const READING_VERBS: &str = "get*|list*|search*|test*|fetch*|batchget*|lookup|run*query|query*|*predict|*generatecontent|counttokens";
const DATA: &str = "*/documents*|datastore.*|*.firebaseio.com*|*.firebasedatabase.app*|*/insertall|*/tables/*/data|*/queries*|*:publish|*:pull|*:addversion|*/messages:send";

/// `None` if the request is for no project.
pub(super) fn effects(request: &Request) -> Option<Effects> {
    let (host, path) = host_and_path(&request.url);
    let mut projects = if host.ends_with(".googleapis.com") {
        [ids_after(path, "/projects/"), ids_after(path, "project=")].concat()
    } else if is_one_of("*.firebaseio.com|*.firebasedatabase.app", &host) {
        Vec::from_iter(host.split('.').next().map(|name| name.trim_end_matches("-default-rtdb")))
    } else {
        Vec::new()
    };
    projects.retain(|id| !matches!(*id, "" | "-"));
    let mut targets: Vec<Target> = projects.into_iter().map(with_id).collect();
    if !targets.is_empty() && path.contains("..") {
        targets.push(Err(COMPUTED));
    }
    (!targets.is_empty()).then(|| Effects::on(&PLATFORM, &[action(request)], &targets))
}

fn action(request: &Request) -> ActionId {
    let address = request.address();
    let verb = address.rsplit(['/', ':']).next().unwrap_or_default();
    let is_custom = address.ends_with(&format!(":{verb}"));
    let is_data = is_one_of(DATA, &address);
    let is_read = request.is_read() || (is_custom && is_one_of(READING_VERBS, verb));
    match request.method.as_str() {
        _ if is_custom && is_one_of("access|*decrypt|generate*token|sign*", verb) => {
            ActionId::ReadSecrets
        }
        _ if is_read && is_data => ActionId::ReadData,
        _ if is_read => ActionId::ReadConfiguration,
        "delete" => ActionId::Delete,
        _ if is_one_of("*delete*|destroy|purge", verb) => ActionId::Delete,
        _ if verb == "setiampolicy" || address.starts_with("iam.") => ActionId::ManageAccess,
        // Their bodies may hold any statement.
        _ if is_one_of("queries|jobs|executesql|commit|batchwrite", verb) => ActionId::AnyWrite,
        _ if is_one_of("start|stop|restart|reset|pause|resume", verb) => ActionId::StartStop,
        "post" | "put" | "patch" if is_data => ActionId::WriteData,
        "post" | "put" | "patch" if !is_custom => ActionId::ChangeResources,
        _ => ActionId::AnyWrite,
    }
}
