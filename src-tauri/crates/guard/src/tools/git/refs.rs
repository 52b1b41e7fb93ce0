//! What a push does to the remote's branches and tags.
//!
//! | It updates | Counts as |
//! |---|---|
//! | The default branch, or a long-lived one such as `production` | Merge pull requests; with force, also delete |
//! | Any other branch | Push branches |
//! | A tag | Publish releases |
//! | Nothing, as in `:old` | Delete |

use remit_model::ActionId::{self, Delete, MergePullRequests, PublishReleases, PushBranches};
use remit_shell::{Arguments, UNKNOWN};

use super::branch::{self, Branch};
use super::checkout::{Checkout, Invocation};
use crate::tools::ToolCall;
use crate::tools::target::{COMPUTED, UnknownTarget};

pub(super) type Actions = Result<Vec<ActionId>, UnknownTarget>;

pub(super) struct Push<'a> {
    pub call: &'a ToolCall<'a>,
    pub checkout: &'a Checkout,
    pub remote: &'a str,
    pub branch: &'a Result<Branch, UnknownTarget>,
    pub flags: &'a Arguments<'a>,
}

impl Push<'_> {
    pub(super) fn actions(&self, refspecs: &[&str]) -> Actions {
        let settings = &self.checkout.settings;
        if self.flags.has("--mirror") || settings.is_on(&format!("remote.{}.mirror", self.remote)) {
            return Ok(vec![MergePullRequests, PublishReleases, Delete]);
        }
        if self.flags.has("--delete|-d") {
            return Ok(vec![Delete]);
        }
        let configured = self.configured_refspecs();
        let current;
        let refspecs = match refspecs {
            _ if self.flags.has("--all|--branches") => &[":"],
            ["tag", ..] => return Ok(vec![PublishReleases]),
            [_, ..] => refspecs,
            [] if self.flags.has("--tags") => &[],
            [] if !configured.is_empty() => &configured[..],
            [] if settings.last("push.default") == Some("matching") => &[":"],
            [] => {
                current = [self.current()?];
                &current[..]
            }
        };
        let mut actions = Vec::new();
        for refspec in refspecs {
            actions.extend(self.of_refspec(refspec)?);
        }
        let follows_new_tag = settings.is_on("push.followtags") && !self.new_tags().is_empty();
        if self.flags.has("--tags|--follow-tags") || follows_new_tag {
            actions.push(PublishReleases);
        }
        if self.flags.has("--prune") {
            actions.push(Delete);
        }
        actions.dedup();
        Ok(actions)
    }

    fn of_refspec(&self, refspec: &str) -> Actions {
        let is_forced = refspec.starts_with('+') || self.flags.has("-f|--force|--force-with*");
        let refspec = refspec.trim_start_matches('+');
        let (source, destination) = match refspec.split_once(':') {
            Some(("", "")) => ("*", "*"),
            Some(("", _)) => return Ok(vec![Delete]),
            Some((source, destination)) => (source, self.spelled_out(destination)?),
            None if matches!(refspec, "HEAD" | "@") => (refspec, self.current()?),
            None => (refspec, self.destination_of(self.spelled_out(refspec)?)),
        };
        let name = destination.trim_start_matches("refs/").trim_start_matches("heads/");
        if name == destination && (self.is_tag(name) || self.is_tag(source))
            || destination.trim_start_matches("refs/").starts_with("tags/")
        {
            let may_be_branch = source != destination && branch::is_long_lived(name);
            return Ok(vec![if may_be_branch { MergePullRequests } else { PublishReleases }]);
        }
        // `fix/$ID` is work in progress whatever follows, and `v$N` may be anything.
        if name.split_once(UNKNOWN).is_some_and(|(start, _)| !start.contains(['/', '-'])) {
            return Err(COMPUTED);
        }
        let is_shared = name.contains('*')
            || branch::is_long_lived(name)
            || self.checkout.repository.default_branch(self.remote).as_deref() == Some(name);
        Ok(match (is_shared, is_forced) {
            (true, true) => vec![MergePullRequests, Delete],
            (true, false) => vec![MergePullRequests],
            (false, _) => vec![PushBranches],
        })
    }

    fn current(&self) -> Result<&str, UnknownTarget> {
        self.branch.as_ref().map(|branch| branch.name.as_str()).map_err(|cause| *cause)
    }

    /// `"$(git branch --show-current)"` is the one computed name that can be told: it is the last
    /// call before the push, and no other word of the push is computed.
    fn spelled_out<'n>(&'n self, name: &'n str) -> Result<&'n str, UnknownTarget> {
        let asks_for_branch = || {
            let last = self.call.earlier.iter().rfind(|call| !call.words.is_empty());
            let words = Vec::from_iter(last.iter().flat_map(|it| &it.words).map(|it| &*it.text));
            matches!(
                words[..],
                ["git", "branch", "--show-current"]
                    | ["git", "rev-parse", "--abbrev-ref", "HEAD"]
                    | ["git", "symbolic-ref", "--short", "HEAD"]
            ) && self.call.texts().iter().filter(|word| word.contains(UNKNOWN)).count() == 1
        };
        let is_current = name == "HEAD" || (name.chars().eq([UNKNOWN]) && asks_for_branch());
        if is_current { self.current() } else { Ok(name) }
    }

    fn configured_refspecs(&self) -> Vec<&str> {
        self.checkout.settings.all(&format!("remote.{}.push", self.remote))
    }

    /// A branch goes to its own name, unless `remote.<name>.push` or `push.default` leads elsewhere.
    fn destination_of<'n>(&'n self, name: &'n str) -> &'n str {
        let settings = &self.checkout.settings;
        let short = name.trim_start_matches("refs/heads/");
        let configured = self.configured_refspecs().into_iter().find_map(|refspec| {
            let (source, destination) = refspec.trim_start_matches('+').split_once(':')?;
            // A pattern that renames branches is returned as it is, and so may be any.
            let source = source.trim_start_matches("refs/heads/");
            let renames = source != destination.trim_start_matches("refs/heads/");
            (renames && remit_model::is_one_of(source, short)).then_some(destination)
        });
        let upstream = || {
            let branch = self.branch.as_ref().ok().filter(|branch| branch.name == short);
            let start = branch.and_then(|it| it.start.as_ref()?.strip_prefix(self.remote));
            let tracked = start.and_then(|start| start.strip_prefix('/'));
            tracked.or(settings.last(&format!("branch.{short}.merge")))
        };
        let follows_upstream =
            matches!(settings.last("push.default"), Some("upstream" | "tracking"));
        configured.or_else(|| upstream().filter(|_| follows_upstream)).unwrap_or(name)
    }

    /// One that does not exist yet, as after `npm version`, is told by its looks.
    fn is_tag(&self, name: &str) -> bool {
        let has = |folder| self.checkout.repository.has_ref(&format!("refs/{folder}/{name}"));
        let version = name.rsplit(['@', '/']).next().unwrap_or(name).trim_start_matches('v');
        let looks_like_a_version = version.starts_with(|c: char| c.is_ascii_digit())
            && (version.contains('.') || version.chars().all(|c| c.is_ascii_digit()))
            && (!name.contains('/') || name.contains('@'));
        has("tags")
            || self.new_tags().contains(&name)
            || (looks_like_a_version && !has("heads") && self.current() != Ok(name))
    }

    /// Every word of an earlier `git tag`, of which one is its name.
    fn new_tags(&self) -> Vec<&str> {
        let earlier = self.call.earlier_calls("git");
        let tags =
            earlier.iter().map(|(_, call)| Invocation::of(call)).filter(|it| it.verb == "tag");
        tags.flat_map(|git| git.arguments).filter(|word| !branch::is_long_lived(word)).collect()
    }
}
