//! Starting a CLI with the arguments that the runner has checked.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use async_trait::async_trait;
use remit_store::PrivateFolder;
use tokio_util::sync::CancellationToken;

use super::child::ChildSpec;
use super::{Failure, Machine, Output, Program, Shape, dotnet};

const DEADLINE: Duration = Duration::from_secs(60);
const OUTPUT_CAP_MIB: usize = 64;
/// Python otherwise writes to a pipe in the system's code page, and drops what that lacks.
pub const PRINT_UTF_8: (&str, &str) = ("PYTHONIOENCODING", "utf-8");

/// Turns checked arguments into output: by starting the CLI or, in tests, from a fake.
#[async_trait]
pub trait Launch: Send + Sync {
    async fn ensure_installed(&self) -> Result<(), Failure> {
        Ok(())
    }

    async fn launch(
        &self,
        shape: &Shape,
        args: &[String],
        cancel: &CancellationToken,
    ) -> Result<Output, Failure>;
}

impl Machine {
    pub fn launcher(&self, program: &'static Program, project: &Path) -> impl Launch + use<> {
        CliLauncher { machine: self.clone(), program, project: project.to_owned() }
    }
}

struct CliLauncher {
    machine: Machine,
    program: &'static Program,
    project: PathBuf,
}

#[async_trait]
impl Launch for CliLauncher {
    async fn ensure_installed(&self) -> Result<(), Failure> {
        let Self { machine, program, project } = self;
        if machine.locate(program, project).await == Err(Failure::NotInstalled) {
            machine.login_shell.report_missing(program.name, &machine.supervisor).await;
        }
        machine.locate(program, project).await.map(drop)
    }

    async fn launch(
        &self,
        shape: &Shape,
        args: &[String],
        cancel: &CancellationToken,
    ) -> Result<Output, Failure> {
        if let Some(simulation) = &self.machine.simulation {
            let response = simulation.respond(self.program, shape, args);
            return cancel.run_until_cancelled(response).await.ok_or(Failure::Cancelled);
        }
        let search = self.machine.search_path().await;
        let found = self.machine.locate(self.program, &self.project).await?;
        let invocation = (self.program.invocation)(&found);
        if !args.iter().all(|arg| invocation.can_take(arg)) {
            return Err(Failure::UnsafeValue("name"));
        }
        let leading = invocation.leading_args.iter().map(|&arg| arg.to_owned());

        let mut env = vec![("PATH", Some(search.for_child(&self.project)))];
        env.extend(self.program.remove_env.iter().map(|&name| (name, None)));
        let set = [PRINT_UTF_8].iter().chain(self.program.set_env).chain(shape.env);
        env.extend(set.map(|&(name, value)| (name, Some(OsString::from(value)))));

        // Removed when this call returns.
        let file = shape.file.map(PrivateFolder::with_query).transpose();
        let file = file.map_err(|error| Failure::Other(error.message))?;
        let with_path = |arg: &String| match &file {
            Some((_, path)) if arg == "{file}" => path.to_string_lossy().into_owned(),
            _ => arg.clone(),
        };
        let spec = ChildSpec {
            file: invocation.file,
            args: leading.chain(args.iter().map(with_path)).collect(),
            env,
            deadline: DEADLINE,
            output_cap_mib: OUTPUT_CAP_MIB,
        };
        let run = |spec| self.machine.supervisor.run(spec, cancel.child_token());
        let mut output = run(spec.clone()).await?;
        if dotnet::is_missing(&output) {
            for root in dotnet::roots(&search, &self.project) {
                let mut spec = spec.clone();
                spec.env.extend(dotnet::variables_for(root));
                output = run(spec).await?;
                if !dotnet::is_missing(&output) {
                    break;
                }
            }
        }
        Ok(output)
    }
}
