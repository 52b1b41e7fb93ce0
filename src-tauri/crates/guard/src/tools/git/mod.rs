//! Where a `git push` goes, and what it does there. All else that git does is local or a free read.

pub(super) mod branch;
mod checkout;
mod refs;
mod remote;

use checkout::{Checkout, Invocation};
use remit_model::platforms::github::PLATFORM;
use remit_model::{ActionId, is_one_of};
use remit_shell::{Arguments, ListedSyntax, UNKNOWN};

use super::target::{COMPUTED, UnknownTarget};
use super::{Effects, Tool, ToolCall};

pub(super) static TOOL: Tool = Tool {
    default_kept_in: &[".git/config", ".git/head", ".gitconfig"],
    follows_git_remotes: true,
    counts_with: "push",
    can_be_allowed: true,
    ..Tool::new("git", effects)
};

/// An alias cannot take one of git's own names, so for the common ones no file is read.
const NO_ALIASES: &str = "add|am|apply|bisect|blame|branch|cat-file|checkout|cherry-pick|clean|clone|commit|config|describe|diff|fetch|grep|init|log|ls-*|merge|merge-base|mv|pull|rebase|reflog|remote|reset|restore|rev-list|rev-parse|revert|rm|show|stash|status|submodule|switch|tag|worktree";
const PUSH: ListedSyntax = ListedSyntax {
    valued_flags: "--repo|--receive-pack|--exec|-o|--push-option|--recurse-submodules|-P|--prefix",
    long_with_one_dash: false,
    stops_at_operand: false,
};
/// A push with any other flag is never allowed: it may overwrite, skip a check or run a program.
const PLAIN_FLAGS: &str = "-u|--set-upstream|-q|--quiet|-v|--verbose|--porcelain|--progress";

fn effects(call: &ToolCall) -> Effects {
    let git = Invocation::of(call);
    let pushed = match (git.verb, &git.arguments[..]) {
        _ if git.flags.has("--help|-h|--version") => return Effects::default(),
        ("push", arguments) => push(call, &git, arguments),
        ("subtree", arguments) => push_subtree(call, &git, arguments),
        ("config", arguments) => {
            let moves_pushes = |key: &&str| is_one_of("push.*|branch.*|url.*|alias.*", key);
            return Effects::local(arguments.iter().any(moves_pushes));
        }
        // In a loop, it also comes before the pushes that stand above it.
        ("checkout" | "switch", _) => return Effects::local(call.repeats()),
        (verb, _) if verb.is_empty() || is_one_of(NO_ALIASES, verb) => return Effects::default(),
        _ => alias(call, &git),
    };
    pushed.unwrap_or_else(|cause| Effects::unknown(&PLATFORM, cause))
}

fn alias(call: &ToolCall, git: &Invocation) -> Result<Effects, UnknownTarget> {
    let Ok(checkout) = Checkout::find(call, git) else { return Ok(Effects::default()) };
    let text = checkout.settings.last(&format!("alias.{}", git.verb.to_lowercase()));
    let words = Vec::from_iter(text.unwrap_or_default().split_whitespace());
    match &words[..] {
        ["push", given @ ..] => {
            let effects = push(call, git, &[given, &git.arguments].concat())?;
            Ok(Effects { may_do_more: true, ..effects })
        }
        _ if words.iter().any(|word| word.trim_end_matches([';', '"', '\'']) == "push") => {
            let only_stashes = words.contains(&"stash");
            Ok(if only_stashes { Effects::default() } else { Effects::of_alias(&PLATFORM) })
        }
        _ => Ok(Effects::default()),
    }
}

/// `git subtree push --prefix dist origin gh-pages` pushes part of HEAD to that branch.
fn push_subtree(
    call: &ToolCall,
    git: &Invocation,
    arguments: &[&str],
) -> Result<Effects, UnknownTarget> {
    let ["push", remote, branch] = Arguments::parse_listed(arguments, &PUSH).command()[..] else {
        return Ok(Effects::default());
    };
    let effects = push(call, git, &[remote, &format!("HEAD:{branch}")])?;
    Ok(Effects { may_do_more: true, ..effects })
}

fn push(call: &ToolCall, git: &Invocation, arguments: &[&str]) -> Result<Effects, UnknownTarget> {
    let mut arguments = Arguments::parse_listed(arguments, &PUSH);
    for flag in ["--delete", "--mirror", "--tags", "--all", "--prune", "--follow-tags"] {
        arguments.spell_out(flag, 4);
    }
    let is_dry_run = arguments.has("--dry-run|-n") && !arguments.has("--no-dry-run");
    if is_dry_run || arguments.has("--help|-h") {
        return Ok(Effects::default());
    }
    call.ensure_default_unchanged("git")?;
    let checkout = Checkout::find(call, git)?;
    let branch = branch::at_call(call, &checkout);
    let operands = arguments.command();
    let remote = match operands.first().copied().or(arguments.values("--repo").pop()) {
        Some(remote) if remote.contains(UNKNOWN) => return Err(COMPUTED),
        Some(remote) => remote,
        None => remote::default(&checkout.settings, branch.as_ref().map_err(|cause| *cause)?),
    };
    let push = refs::Push { call, checkout: &checkout, remote, branch: &branch, flags: &arguments };
    let actions = push.actions(operands.get(1..).unwrap_or_default());
    let mut effects = remote::effects(&checkout, remote, &actions)?;
    effects.may_do_more = !git.flags.flags.is_empty()
        || !arguments.flags.iter().all(|flag| is_one_of(PLAIN_FLAGS, &flag.name))
        || actions != Ok(vec![ActionId::PushBranches])
        || operands.iter().any(|refspec| refspec.starts_with('+'))
        || checkout.may_push_more(remote);
    Ok(effects)
}
