//! Programs that start other programs.

use remit_model::is_one_of;

/// Whatever follows a CLI's name is its command, and so is any text that they are given.
const LAUNCHERS: &str = "docker|podman|nerdctl|kubectl|oc|ssh|wsl|cmd|pwsh|powershell|fish|nu|tmux|screen|npx|bunx|pnpx|uv|uvx|poetry|pipenv|pipx|conda|micromamba|mise|asdf|direnv|devbox|nix|nix-shell|dotenv|dotenvx|op|doppler|aws-vault|granted|assume|saml2aws|chamber|dotnet|dnx|strace|hyperfine|entr|concurrently|at|alias|start|iex|invoke-expression|invoke-command";

/// Whether its arguments may hold a command that this crate does not take apart.
pub fn is_launcher(program: &str) -> bool {
    is_one_of(LAUNCHERS, program)
}
