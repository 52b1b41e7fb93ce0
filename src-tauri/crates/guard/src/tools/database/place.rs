//! Where a call runs, and so which variables and files it finds.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use remit_model::is_one_of;
use remit_shell::{Call, Value, Word};

use super::invocation::Invocation;
use crate::programs::has_argument;
use crate::tools::target::{COMPUTED, Target, UnknownTarget, with_host};
use crate::tools::{ToolCall, dotenv, files};

const CONTAINERS: &str = "docker*|podman*|nerdctl";
/// Their own tools judge the call that they make.
const OTHER_COMPUTERS: &str = "ssh|kubectl|oc|heroku|fly|flyctl";
const COMPOSE_FILES: [&str; 4] =
    ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];
const REWRITTEN: UnknownTarget = UnknownTarget("the same command writes a file that names it");

pub(super) struct Place<'a> {
    pub call: &'a ToolCall<'a>,
    pub invocation: &'a Invocation<'a>,
    pub is_remote: bool,
    /// The call of docker that starts it.
    container: Option<&'a Call>,
    /// So that each is read once, however many variables are looked up.
    dotenv_files: RefCell<HashMap<PathBuf, HashMap<String, String>>>,
}

impl<'a> Place<'a> {
    pub(super) fn new(call: &'a ToolCall<'a>, invocation: &'a Invocation<'a>) -> Self {
        let is_inside =
            |programs| call.shell_call().wrappers.iter().any(|it| is_one_of(programs, it));
        let container = call.earlier.iter().rfind(|it| is_program(it, CONTAINERS));
        Self {
            call,
            invocation,
            is_remote: is_inside(OTHER_COMPUTERS),
            container: container.filter(|_| is_inside(CONTAINERS)),
            dotenv_files: RefCell::default(),
        }
    }

    /// Whether it finds this computer's files and variables.
    pub(super) fn is_here(&self) -> bool {
        !self.is_remote && self.container.is_none()
    }

    /// Whether what is computed in it comes from this computer, and not from a container's own
    /// variables.
    pub(super) fn is_computed_here(&self) -> bool {
        let has_computed_word = |call: &Call| call.words.iter().any(|it| it.known().is_none());
        !self.is_remote && self.container.is_none_or(has_computed_word)
    }

    pub(super) fn has_what_it_needs(&self) -> bool {
        match self.invocation.program.get("needs") {
            _ if self.invocation.arguments.operands.iter().any(|it| it.starts_with("db:")) => true,
            Some(flags) if flags.starts_with('-') => self.invocation.arguments.has(flags),
            Some(files) => !self.is_here() || self.find(files.split('|')) != Ok(None),
            None => true,
        }
    }

    /// From the process's environment. rake also takes `NAME=value` among its operands.
    pub(super) fn variable(&self, name: &str) -> Result<Option<String>, UnknownTarget> {
        let assigned = |text: &str| Some(text.strip_prefix(name)?.strip_prefix('=')?.to_owned());
        let own = self.call.shell_call();
        let among_operands = self.invocation.arguments.operands.iter().find_map(|it| assigned(it));
        let before_program =
            own.assignments.iter().rfind(|it| it.0 == name).map(|it| it.1.text.clone());
        if let Some(value) = among_operands.or(before_program) {
            return Ok(Some(value).filter(|value| !value.is_empty()));
        }
        if let Some(docker) = self.container.filter(|_| !self.is_remote) {
            for (flag, value) in flags_with_values(docker).into_iter().rev() {
                let found = match flag {
                    "-e" | "--env" if value == name => self.call.of(docker).variable(name)?,
                    "-e" | "--env" => assigned(value),
                    "--env-file" => self.in_dotenv(&self.call.path(value)?, name)?,
                    _ => None,
                };
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        // sudo drops the caller's variables.
        let starts_afresh = !self.is_here() || own.wrappers.iter().any(|it| it == "sudo");
        match own.variable(name) {
            Value::Unknown | Value::Inherited if starts_afresh => Ok(None),
            _ => self.call.variable(name),
        }
    }

    pub(super) fn in_dotenv(
        &self,
        file: &Path,
        name: &str,
    ) -> Result<Option<String>, UnknownTarget> {
        let mut read = self.dotenv_files.borrow_mut();
        if !read.contains_key(file) {
            let text = if file.is_dir() { None } else { self.text(file)? };
            read.insert(file.to_owned(), dotenv::parse(&text.unwrap_or_default()));
        }
        Ok(read[file].get(name).filter(|value| !value.is_empty()).cloned())
    }

    /// The first of these in the program's folder, or else above it within the repository.
    pub(super) fn find<'n>(
        &self,
        names: impl Iterator<Item = &'n str> + Clone,
    ) -> Result<Option<PathBuf>, UnknownTarget> {
        if !self.is_here() {
            return Ok(None);
        }
        for folder in self.folder()?.ancestors() {
            let mut paths = names.clone().map(|name| folder.join(name));
            let found = paths.find(|path| path.is_file() || self.writer_of(path).is_some());
            if found.is_some()
                || [".git", remit_store::FOLDER].iter().any(|it| folder.join(it).exists())
            {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// `backend/manage.py` and `backend/bin/rails` keep their files in `backend`.
    pub(super) fn folder(&self) -> Result<PathBuf, UnknownTarget> {
        let script = self.call.shell_call().words[0].text.replace('\\', "/");
        let is_script =
            is_one_of("manage.py|artisan|*bin/rails|*bin/console|*/manage.py|*/artisan", &script);
        let beside =
            script.rsplit_once('/').filter(|_| is_script).map(|it| it.0.trim_end_matches("bin"));
        let folder = self.invocation.values("folder").pop().or(beside).unwrap_or(".");
        dunce::canonicalize(self.call.path(folder)?).map_err(|_| COMPUTED)
    }

    /// As the call will find it, after `cp .env.live .env` or `cat > fix.sql <<EOF`.
    pub(super) fn text(&self, file: &Path) -> Result<Option<String>, UnknownTarget> {
        let Some(writer) = self.writer_of(file) else { return files::text(file) };
        let old = || Ok(files::text(file)?.unwrap_or_default());
        match (writer.program().as_deref(), writer.arguments(), &writer.input) {
            (Some("cp" | "mv" | "copy-item"), [from, _], _) => {
                let from = self.call.of(writer).path(&from.text)?;
                if self.writer_of(&from).is_some() { Err(REWRITTEN) } else { files::text(&from) }
            }
            // It may add to the file, and not replace it.
            (Some("cat"), [], Some(input)) => Ok(Some(old()? + "\n" + &input.text)),
            _ => Err(REWRITTEN),
        }
    }

    /// The last earlier call that writes a file of this name, in any folder.
    fn writer_of(&self, file: &Path) -> Option<&'a Call> {
        let name = file.file_name()?.to_str()?;
        let is_file = |word: &Word| word.text.rsplit(['/', '\\']).next() == Some(name);
        self.call.earlier.iter().rfind(|call| {
            let changes_operand = is_program(call, "cp|mv|ln|tee|copy-item|set-content|out-file")
                || (is_program(call, "sed|perl") && has_argument(call, "-i*|-pi*"))
                || (is_program(call, "vercel") && has_argument(call, "pull"));
            call.outputs.iter().any(is_file)
                || (changes_operand && call.words.last().is_some_and(is_file))
        })
    }

    /// A file of SQL or the like. Only one that the shell feeds it is here for sure.
    pub(super) fn script(&self, file: &str) -> Option<String> {
        let is_input = self.invocation.input.is_some_and(|it| it.file.as_deref() == Some(file));
        self.text(&self.call.path(file).ok().filter(|_| is_input || self.is_here())?).ok()?
    }

    /// Whether the name is a container's, or on another computer only means something there.
    pub(super) fn is_service(&self, host: &str) -> bool {
        let in_compose_file = || {
            let file = self.find(COMPOSE_FILES.into_iter()).ok()??;
            let services = files::document(&file).ok()?.get("services")?.as_object()?.clone();
            Some(services.iter().any(|(name, it)| name == host || it["container_name"] == host))
        };
        !host.contains(['.', ':']) && (!self.is_here() || in_compose_file() == Some(true))
    }

    /// Where the ports lead that earlier calls open on this computer. Ports are not compared.
    pub(super) fn tunnels(&self) -> Vec<Target> {
        let mut ends = Vec::new();
        for call in self.call.earlier {
            if is_program(call, "ssh|autossh") {
                let forwards = flags_with_values(call).into_iter().filter_map(|(flag, value)| {
                    let attached = flag.strip_prefix('-')?.split_once('L')?.1;
                    (if attached.is_empty() { value } else { attached }).rsplit(':').nth(1)
                });
                ends.extend(forwards.map(|host| with_host(host).unwrap_or(Err(TUNNELLED))));
            } else if is_program(call, "cloud*sql*proxy*|alloydb-auth-proxy")
                || (is_program(call, "kubectl|oc|fly|flyctl|aws|az|gcloud|tsh|cloudflared|pscale")
                    && has_argument(
                        call,
                        "port-forward|proxy|*tunnel|*PortForwarding*|tcp|connect",
                    ))
            {
                ends.push(Err(TUNNELLED));
            }
        }
        ends
    }
}

const TUNNELLED: UnknownTarget =
    UnknownTarget("the same command opens a tunnel to another computer");

fn is_program(call: &Call, programs: &str) -> bool {
    call.program().is_some_and(|program| is_one_of(programs, &program))
}

/// Each word with the next, or the two halves of `--flag=value`.
fn flags_with_values(call: &Call) -> Vec<(&str, &str)> {
    let texts = call.arguments().iter().map(|word| word.text.as_str());
    let pairs = texts.clone().zip(texts.skip(1).chain([""]));
    pairs
        .map(|pair| pair.0.split_once('=').filter(|_| pair.0.starts_with("--")).unwrap_or(pair))
        .collect()
}
