//! The branch that is checked out when a call runs, and which branches are more than work in
//! progress.

use remit_model::is_one_of;
use remit_shell::{Arguments, ListedSyntax, UNKNOWN};

use super::checkout::{Checkout, Invocation};
use crate::tools::ToolCall;
use crate::tools::target::UnknownTarget;

/// Others build on these, or a pipeline deploys them. `prod-fix` is no such branch.
const PRODUCTION: &str = "main|master|trunk|default|prod|production|prd|live|stable|release|releases|deploy|gh-pages|release/*|releases/*|prod/*|production/*|deploy/*|env/*|environments/*";
const OTHER_STAGES: &str = "dev|develop|development|staging|stage|test|testing|qa|uat|acceptance|preprod|pre-prod|pre-production|next";
const CHECKOUT: ListedSyntax = ListedSyntax {
    valued_flags: "-b|-B|-c|-C|--create|--force-create|--orphan",
    long_with_one_dash: false,
    stops_at_operand: false,
};
const NO_BRANCH: UnknownTarget = UnknownTarget("its branch is known only when it runs");

pub(super) struct Branch {
    pub name: String,
    /// Where the same command creates it from, such as `origin/main`, which it then tracks.
    pub start: Option<String>,
}

pub(crate) fn is_long_lived(branch: &str) -> bool {
    let branch = branch.to_lowercase();
    let version = branch.strip_prefix("release-").map(|it| it.trim_start_matches('v'));
    is_one_of(PRODUCTION, &branch)
        || is_one_of(OTHER_STAGES, &branch)
        || is_production_of_a_place(&branch)
        || version.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit() || c == UNKNOWN))
}

/// `production-eu` and `main-prod`, but not `prod-fix`.
fn is_production_of_a_place(branch: &str) -> bool {
    let is_place = |word: &str| {
        word.len() <= 2
            || is_one_of("*east*|*west*|*north*|*south*|*central*|europe|asia|emea|apac", word)
    };
    let mut words = branch.split(['-', '_']);
    words.clone().any(|word| is_one_of("prod|production|prd|live", word))
        && words.all(|word| is_place(word) || is_one_of(PRODUCTION, word))
}

/// For a host that deploys one branch as production. Without a name, the one that is checked out.
pub(crate) fn may_be_production(call: &ToolCall, name: Option<&str>) -> bool {
    let git = Invocation { flags: Arguments::default(), verb: "", arguments: Vec::new() };
    let checkout = Checkout::find(call, &git).ok();
    let current = || Some(at_call(call, checkout.as_ref()?).ok()?.name);
    let Some(name) = name.map(str::to_owned).or_else(current) else { return true };
    let default = checkout.as_ref().and_then(|it| it.repository.default_branch("origin"));
    name.starts_with(UNKNOWN) || is_one_of(PRODUCTION, &name) || default == Some(name)
}

/// By the last checkout before it in the same command, which is taken to work, or else by HEAD.
pub(super) fn at_call(call: &ToolCall, checkout: &Checkout) -> Result<Branch, UnknownTarget> {
    for (program, earlier) in call.earlier_calls("git|gh|glab").iter().rev() {
        if program != "git" {
            if earlier.texts().iter().take(4).any(|it| is_one_of("checkout|co|--checkout", it)) {
                return Err(NO_BRANCH);
            }
            continue;
        }
        let git = Invocation::of(earlier);
        if let Some(branch) = checked_out_by(&git, checkout)
            && git.repository(earlier)?.root() == checkout.repository.root()
        {
            return branch;
        }
    }
    checkout.repository.current_branch().map(|name| Branch { name, start: None }).ok_or(NO_BRANCH)
}

/// `None` if the call stays on its branch.
fn checked_out_by(git: &Invocation, checkout: &Checkout) -> Option<Result<Branch, UnknownTarget>> {
    let arguments = Arguments::parse_listed(&git.arguments, &CHECKOUT);
    let branch = |name: &str, start: Option<&&str>| {
        Ok(Branch { name: name.to_owned(), start: start.map(|start| (*start).to_owned()) })
    };
    let created = arguments.values(CHECKOUT.valued_flags).pop();
    Some(match (git.verb, created, &arguments.operands[..]) {
        ("checkout" | "switch", Some(name), operands) => branch(name, operands.first()),
        ("checkout" | "switch", ..) if arguments.has("-|--detach|-d") => Err(NO_BRANCH),
        ("checkout" | "switch", _, [start]) if arguments.has("-t|--track") => {
            branch(start.split_once('/')?.1, Some(start))
        }
        ("checkout", _, [_]) if !arguments.rest.is_empty() => return None,
        ("checkout", _, [name]) if is_file_and_no_branch(name, checkout) => return None,
        ("checkout" | "switch", _, [name]) if name.starts_with('@') => Err(NO_BRANCH),
        ("checkout" | "switch", _, [name]) => branch(name, None),
        ("rebase", _, [_, name]) if !arguments.has("--onto|-x|--exec|-X|-s") => branch(name, None),
        ("rebase", _, [_, _, name]) => branch(name, None),
        ("branch", _, [name]) if arguments.has("-m|-M|--move") => branch(name, None),
        ("branch", _, [_, _]) if arguments.has("-m|-M|--move") => Err(NO_BRANCH),
        _ => return None,
    })
}

fn is_file_and_no_branch(name: &str, checkout: &Checkout) -> bool {
    let repository = &checkout.repository;
    let has = |folder| repository.has_ref(&format!("refs/{folder}/{name}"));
    let looks_like_a_file =
        name.contains(['.', '*']) || name.ends_with('/') || repository.root().join(name).exists();
    looks_like_a_file && !is_long_lived(name) && !has("heads") && !has("remotes/origin")
}
