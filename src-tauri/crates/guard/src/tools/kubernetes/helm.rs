//! What a command of helm or helmfile would do.

use remit_model::ActionId::{DeployCode, ReadConfiguration};
use remit_model::platforms::undiscovered::{KUBERNETES, SERVER};
use remit_shell::{Arguments, Syntax};

use super::context::{self, Choice};
use crate::tools::table::ActionTable;
use crate::tools::target::{self, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall};

pub(crate) static HELM: Tool = Tool {
    counts_with: "install|upgrade|uninstall|delete|rollback",
    target_variables: &["HELM_KUBECONTEXT", "HELM_KUBEAPISERVER"],
    never_allowed: "--kubeconfig|--kube-token|--kube-as-user|--kube-apiserver|--post-renderer|diff",
    can_be_allowed: true,
    ..Tool::new("helm", helm)
};
pub(crate) static HELMFILE: Tool =
    Tool { counts_with: "apply|sync|destroy|delete", ..Tool::new("helmfile", helmfile) };

const TABLE: ActionTable = ActionTable(include_str!("helm-actions.txt"));
const SYNTAX: Syntax = Syntax {
    switches: "--debug|--dry-run|--install|-i|--wait*|--atomic|--force*|--create-namespace|--*-values|--no-*|--skip-*|--all*|-A|-a|--devel|--cleanup-on-fail|--keep-history|--*insecure*|--rollback-on-failure|--dependency-update|-q|--quiet|--help|-h",
    takes_lists: false,
    long_with_one_dash: false,
};

fn helm(call: &ToolCall) -> Effects {
    let arguments = Arguments::parse(call.arguments(), &SYNTAX);
    // The plugin helm-secrets decrypts values, and hands the rest on.
    let operands = arguments.operands.strip_prefix(&["secrets"]).unwrap_or(&arguments.operands);
    let mut actions = TABLE.look_up_start(operands).actions;
    if operands.is_empty() || arguments.wants_help || actions.is_empty() {
        return Effects::default();
    }
    if let ["push", .., registry] = operands {
        let effects = Effects::on(&SERVER, &[DeployCode], target::with_host(registry).as_slice());
        return Effects { may_do_more: true, ..effects };
    }
    let value = |flags| arguments.values(flags).pop();
    let is_dry_run = matches!(value("--dry-run"), None | Some("client" | "server" | "true"));
    // A chart may hold anything, role bindings too, and a plugin is a program.
    // A release's values and manifest may hold secrets.
    let may_do_more = actions != [ReadConfiguration]
        || operands.len() < arguments.operands.len()
        || matches!(operands, ["get" | "status", ..]);
    if arguments.has("--dry-run") && is_dry_run {
        actions = vec![ReadConfiguration];
    }
    let setting = |flag, variable| match value(flag) {
        Some(given) => Ok(Some(given.to_owned())),
        None => call.rare_variable(variable),
    };
    let (context, server) = (
        setting("--kube-context", "HELM_KUBECONTEXT"),
        setting("--kube-apiserver", "HELM_KUBEAPISERVER"),
    );
    let (Ok(context), Ok(server), 0) = (context, server, arguments.unknown) else {
        return Effects::on(&KUBERNETES, &actions, &[Err(target::COMPUTED)]);
    };
    let choice = Choice {
        kubeconfig: value("--kubeconfig"),
        context: context.as_deref(),
        cluster: None,
        server: server.as_deref(),
    };
    Effects { may_do_more, ..context::effects(call, &choice, &actions) }
}

/// Its file is a template, in which each release may name a context of its own.
fn helmfile(call: &ToolCall) -> Effects {
    let arguments = Arguments::parse(call.arguments(), &SYNTAX);
    if arguments.operands.is_empty() || arguments.wants_help {
        return Effects::default();
    }
    let actions = TABLE.look_up_start(&arguments.operands).actions;
    match arguments.values("--kube-context").pop() {
        context @ Some(_) => {
            let choice = Choice { kubeconfig: None, context, cluster: None, server: None };
            context::effects(call, &choice, &actions)
        }
        None => {
            let cause = UnknownTarget("its own file may name any context");
            Effects::on(&KUBERNETES, &actions, &[Err(cause)])
        }
    }
}
