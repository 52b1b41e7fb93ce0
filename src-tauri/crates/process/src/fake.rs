//! CLIs for tests, whose outputs are data.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use remit_model::lock;
use remit_store::Variables;
use tokio_util::sync::CancellationToken;

use super::{Consent, Failure, Launch, Machine, Output, Program, Runner, Shape};

type Response = Arc<dyn Fn() -> Output + Send + Sync>;

/// Responds by a part of the command line, and keeps every line that it was asked.
#[derive(Clone, Default)]
pub struct FakeCli {
    rules: Vec<(String, Response)>,
    calls: Arc<Mutex<Vec<String>>>,
}

impl FakeCli {
    /// A final `$` in `part` stands for the end of the line. A later rule beats an earlier one.
    pub fn on(mut self, part: &str, response: impl Fn() -> Output + Send + Sync + 'static) -> Self {
        self.rules.push((part.to_owned(), Arc::new(response)));
        self
    }

    pub fn calls_with(&self, part: &str) -> Vec<String> {
        lock(&self.calls).iter().filter(|call| has(call, part)).cloned().collect()
    }

    /// With consent for the program and these extras.
    pub fn runner(
        &self,
        program: &'static Program,
        extras: &[&str],
        variables: Variables,
    ) -> Runner {
        let consent = Consent::given_for(extras.iter().copied().chain([program.name]));
        let fake = self.clone();
        let launcher = launcher(move |command| fake.respond(command));
        let runner = Runner::new(&consent, program, &Machine::default(), launcher, |_| ());
        runner.unwrap().seeing(variables)
    }

    fn respond(&self, command: &str) -> Output {
        lock(&self.calls).push(command.to_owned());
        let rule = self.rules.iter().rfind(|(part, _)| has(command, part));
        rule.unwrap_or_else(|| panic!("no response to {command}")).1()
    }
}

fn has(command: &str, part: &str) -> bool {
    part.strip_suffix('$').map_or_else(|| command.contains(part), |end| command.ends_with(end))
}

struct FunctionLauncher<F>(F);

#[async_trait]
impl<F: Fn(&str) -> Output + Send + Sync> Launch for FunctionLauncher<F> {
    async fn launch(
        &self,
        _: &Shape,
        args: &[String],
        _: &CancellationToken,
    ) -> Result<Output, Failure> {
        Ok(self.0(&args.join(" ")))
    }
}

/// A CLI that is a function from the command line to its output.
pub fn launcher(respond: impl Fn(&str) -> Output + Send + Sync) -> impl Launch {
    FunctionLauncher(respond)
}

pub fn prints(stdout: impl ToString) -> Output {
    Output { exit: Some(0), stdout: stdout.to_string(), stderr: String::new() }
}

pub fn fails(exit: i32, stderr: &str) -> Output {
    Output { exit: Some(exit), stdout: String::new(), stderr: stderr.to_owned() }
}
