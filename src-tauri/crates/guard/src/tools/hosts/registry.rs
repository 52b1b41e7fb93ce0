//! Pushing an image. Signing in to a registry asks nothing, so the push is what is judged.

use remit_model::platforms::undiscovered::SERVER;
use remit_model::platforms::{aws, azure, google_cloud};
use remit_model::{ActionId, host_and_path, is_one_of};
use remit_shell::{Arguments, Syntax};

use crate::tools::az::subscriptions;
use crate::tools::target::{with_host, with_id};
use crate::tools::{Effects, ToolCall};

const SYNTAX: Syntax = Syntax {
    switches: "--push|-a|--all-tags|-q|--quiet|--disable-content-trust",
    takes_lists: false,
    long_with_one_dash: false,
};

/// No steps unless `words`, which start with docker's verb, push something.
pub(super) fn push_effects(call: &ToolCall, words: &[&str]) -> Effects {
    match words {
        ["push", ..] | ["image" | "manifest", "push", ..] => {}
        ["build" | "buildx", ..] if words.contains(&"--push") => {}
        _ => return Effects::default(),
    }
    let arguments = Arguments::parse(call.arguments(), &SYNTAX);
    let mut images = arguments.values("-t|--tag");
    images.extend(arguments.operands.iter().skip_while(|word| **word != "push").skip(1));
    let mut all = Effects::default();
    for image in images {
        let Some(server) = with_host(image) else { continue };
        let (host, path) = host_and_path(image);
        let name = host.split('.').next().unwrap_or_default();
        let (platform, target) = if host.contains(".dkr.ecr.") {
            (&aws::PLATFORM, with_id(name))
        } else if is_one_of("gcr.io|*.gcr.io|*.pkg.dev", &host) {
            (&google_cloud::PLATFORM, with_id(path.split('/').nth(1).unwrap_or_default()))
        } else if host.ends_with(".azurecr.io") {
            all.resources.push(name.to_owned());
            (&azure::PLATFORM, subscriptions::default(call))
        } else {
            (&SERVER, server)
        };
        let needs_entry = platform.name == SERVER.name && target.is_ok();
        let mut steps = Effects::on(platform, &[ActionId::DeployCode], &[target]).steps;
        steps.iter_mut().for_each(|step| step.needs_entry = needs_entry);
        all.steps.extend(steps);
    }
    all
}
