//! Programs whose job is to start another, and how to find the command that each one starts.

use CommandPlace::{AfterFlags, Anywhere, Wrapped};
use remit_model::is_one_of;

use crate::{Arguments, ListedSyntax};

/// Where a launcher's command stands among its arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CommandPlace {
    /// After the flags and this many operands. The command runs as it stands, so the Bash reader
    /// takes the launcher off and notes it in [`Call::wrappers`](crate::Call::wrappers).
    Wrapped(usize),
    /// After the flags, but it is looked up or run in an environment of the launcher's own. The
    /// call stays whole, and [`launched_command`] opens it.
    AfterFlags,
    /// The place is not known.
    Anywhere,
}

/// Programs, their subcommand, the command's place, whether [`is_launcher`] says to search all
/// their arguments, and their flags that take a value.
type LauncherRow = (&'static str, &'static [&'static str], CommandPlace, bool, &'static str);

const SEARCHED: bool = true;
const NOT_SEARCHED: bool = false;

const SUDO_FLAGS: &str = "-u|--user|-g|--group|-h|--host|-p|--prompt|-C|--close-from|-D|--chdir|\
    -R|--chroot|-r|--role|-t|--type|-T|--command-timeout|-U|--other-user";
const ENV_FLAGS: &str = "-u|--unset|-C|--chdir|-S|--split-string|-P|-a|--argv0";
const XARGS_FLAGS: &str =
    "-a|--arg-file|-d|--delimiter|-E|-I|-J|-L|-n|--max-args|-P|--max-procs|-R|-S|-s|--max-chars";
const PARALLEL_FLAGS: &str =
    "-a|--arg-file|-j|--jobs|-P|-n|-N|-I|--colsep|--delay|--timeout|--retries";
const UV_FLAGS: &str = "--with|--with-requirements|--with-editable|--from|--python|-p|--group|\
    --only-group|--no-group|--extra|--no-extra|--package|--project|--directory|--env-file|--index|\
    --resolution";

const LAUNCHERS: &[LauncherRow] = &[
    ("builtin|command|nohup|noglob|nocorrect|setsid", &[], Wrapped(0), NOT_SEARCHED, ""),
    ("winpty|unbuffer|chronic|busybox", &[], Wrapped(0), NOT_SEARCHED, ""),
    ("env|cross-env", &[], Wrapped(0), NOT_SEARCHED, ENV_FLAGS),
    ("sudo|doas", &[], Wrapped(0), NOT_SEARCHED, SUDO_FLAGS),
    ("timeout|gtimeout", &[], Wrapped(1), NOT_SEARCHED, "-k|--kill-after|-s|--signal"),
    ("time|gtime", &[], Wrapped(0), NOT_SEARCHED, "-f|--format|-o|--output"),
    ("exec", &[], Wrapped(0), NOT_SEARCHED, "-a"),
    ("nice", &[], Wrapped(0), NOT_SEARCHED, "-n|--adjustment"),
    ("ionice", &[], Wrapped(0), NOT_SEARCHED, "-c|--class|-n|--classdata"),
    ("stdbuf", &[], Wrapped(0), NOT_SEARCHED, "-i|--input|-o|--output|-e|--error"),
    ("caffeinate", &[], Wrapped(0), NOT_SEARCHED, "-t|-w"),
    ("taskset|chrt", &[], Wrapped(1), NOT_SEARCHED, ""),
    ("flock", &[], Wrapped(1), NOT_SEARCHED, "-w|--timeout|-E|--conflict-exit-code"),
    ("watch", &[], Wrapped(0), NOT_SEARCHED, "-n|--interval|-q|--equexit"),
    ("xargs|gxargs", &[], Wrapped(0), NOT_SEARCHED, XARGS_FLAGS),
    ("parallel", &[], Wrapped(0), NOT_SEARCHED, PARALLEL_FLAGS),
    // Packages, coverage and variables.
    ("npx|bunx", &[], AfterFlags, SEARCHED, "-p|--package"),
    ("pnpx", &[], AfterFlags, SEARCHED, ""),
    ("corepack", &[], AfterFlags, NOT_SEARCHED, ""),
    ("dotenv", &[], AfterFlags, SEARCHED, "-e|-v|-c|-f"),
    ("dotenvx", &["run"], AfterFlags, SEARCHED, "-f|-e"),
    ("env-cmd", &[], AfterFlags, NOT_SEARCHED, "-f|-e"),
    ("c8|nyc", &[], AfterFlags, NOT_SEARCHED, "-r|--reporter"),
    ("xvfb-run", &[], AfterFlags, NOT_SEARCHED, "-s"),
    ("uv", &["run"], AfterFlags, SEARCHED, UV_FLAGS),
    ("uv", &["tool", "run"], AfterFlags, SEARCHED, UV_FLAGS),
    ("uvx", &[], AfterFlags, SEARCHED, UV_FLAGS),
    ("poetry|pipenv", &["run"], AfterFlags, SEARCHED, ""),
    ("pdm|rye|hatch", &["run"], AfterFlags, NOT_SEARCHED, ""),
    ("pipx", &["run"], AfterFlags, SEARCHED, "--spec"),
    ("coverage", &["run"], AfterFlags, NOT_SEARCHED, "--source|--rcfile|--include|--omit"),
    ("bundle", &["exec"], AfterFlags, NOT_SEARCHED, ""),
    ("dotnet", &["tool", "run"], AfterFlags, SEARCHED, ""),
    // Other computers, other shells, toolchains, logins, and the rest.
    ("docker|podman|nerdctl|kubectl|oc|ssh|wsl", &[], Anywhere, SEARCHED, ""),
    ("cmd|pwsh|powershell|fish|nu|tmux|screen", &[], Anywhere, SEARCHED, ""),
    ("start|iex|invoke-expression|invoke-command", &[], Anywhere, SEARCHED, ""),
    ("conda|micromamba|mise|asdf|direnv|devbox|nix|nix-shell|dnx", &[], Anywhere, SEARCHED, ""),
    ("op|doppler|aws-vault|granted|assume|saml2aws|chamber", &[], Anywhere, SEARCHED, ""),
    ("strace|hyperfine|entr|concurrently|at|alias", &[], Anywhere, SEARCHED, ""),
];

fn rows_of(program: &str) -> impl Iterator<Item = &'static LauncherRow> {
    LAUNCHERS.iter().filter(move |(programs, ..)| is_one_of(programs, program))
}

/// Whether any of its arguments may hold a command that this crate does not take apart.
pub fn is_launcher(program: &str) -> bool {
    rows_of(program).any(|&(_, _, _, is_searched, _)| is_searched)
}

/// For `uv run --with x pytest -q`, the flag `--with x` and the [command](Arguments::command)
/// `pytest -q`. `None` for other programs, and for launchers whose command has no fixed place.
pub fn launched_command<'a>(program: &str, arguments: &[&'a str]) -> Option<Arguments<'a>> {
    rows_of(program).find_map(|&(_, subcommand, place, _, valued_flags)| {
        let after_subcommand =
            arguments.strip_prefix(subcommand).filter(|_| place == AfterFlags)?;
        let syntax =
            ListedSyntax { valued_flags, long_with_one_dash: true, stops_at_operand: true };
        Some(Arguments::parse_listed(after_subcommand, &syntax))
    })
}

/// A wrapper's flags that take a value, and how many operands stand before its command.
pub(crate) fn wrapper_syntax(program: &str) -> Option<(&'static str, usize)> {
    rows_of(program).find_map(|&(_, _, place, _, valued_flags)| match place {
        Wrapped(operands) => Some((valued_flags, operands)),
        AfterFlags | Anywhere => None,
    })
}
