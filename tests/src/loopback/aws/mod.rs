//! An AWS account for the real aws: moto, behind the front in `server.py`, which lists the profiles.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde::Deserialize;
use tempfile::TempDir;

use super::isolation::{installed_tool, require_isolation};
use crate::sandbox::{Sandbox, quoted, write};

pub struct AwsCloud {
    server: Child,
    started: Started,
    /// Apart from the sandbox's home, in which no secret may turn up.
    folder: TempDir,
}

#[derive(Deserialize)]
struct Started {
    port: u16,
    secrets: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct AwsRequest {
    /// The user or role that signed it, or `sso`.
    pub caller: String,
    /// As in `iam:GetRole`, or the path of an SSO request.
    pub action: String,
}

impl AwsRequest {
    /// Anything but a read, or a step of signing in.
    pub fn is_state_changing(&self) -> bool {
        let reads = ["iam:Get", "iam:List", "iam:Simulate", "account:Get", "sts:GetCallerIdentity"];
        let sign_ins = ["sts:AssumeRole", "/federation/credentials", "/token"];
        !reads.iter().chain(&sign_ins).any(|start| self.action.starts_with(start))
    }
}

impl AwsCloud {
    pub fn start() -> Self {
        require_isolation();
        let folder = TempDir::new().expect("create a scratch folder");
        let log = folder.path().join("server.log");
        let mut server = Command::new(installed_tool("moto/bin/python"))
            .arg("-B")
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/loopback/aws/server.py"))
            .args([folder.path(), &folder.path().join("requests")])
            .env_clear()
            .env("HOME", folder.path())
            .env("MOTO_IAM_LOAD_MANAGED_POLICIES", "true")
            .env("AWS_EC2_METADATA_DISABLED", "true")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(fs::File::create(&log).expect("create a log"))
            .spawn()
            .expect("start moto: run scripts/test --all");
        let mut line = String::new();
        BufReader::new(server.stdout.take().expect("a pipe")).read_line(&mut line).expect("read");
        let started = serde_json::from_str(&line)
            .unwrap_or_else(|_| panic!("{}", fs::read_to_string(log).unwrap_or_default()));
        Self { server, started, folder }
    }

    /// Debian 12's aws predates `AWS_ENDPOINT_URL`, and the flag does not cover AssumeRole or SSO.
    /// So only profiles with keys of their own may be used here.
    pub fn sandbox_with_distribution_aws(&self) -> Sandbox {
        let sandbox = self.sandbox();
        let program = quoted(installed_tool("aws-distro/bin/aws").display());
        let wrapper = format!("exec {program} \"$@\" --endpoint-url {}", self.url());
        sandbox.install(&sandbox.bin().join("aws"), &wrapper);
        sandbox
    }

    /// A computer that has the current aws and every profile.
    pub fn sandbox(&self) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.link("aws", installed_tool("aws-current/bin/aws"));
        let own = |file: &str| self.folder.path().join(".aws").join(file);
        fs::create_dir(sandbox.home().join(".aws")).expect("create a folder");
        fs::copy(own("config"), sandbox.home().join(".aws/config")).expect("copy the config");
        std::os::unix::fs::symlink(own("sso"), sandbox.home().join(".aws/sso")).expect("link");
        sandbox.add_env([
            ("AWS_SHARED_CREDENTIALS_FILE", own("credentials").display().to_string()),
            ("AWS_ENDPOINT_URL", self.url()),
            ("AWS_EC2_METADATA_DISABLED", "true".to_owned()),
            ("AWS_CLI_SESSION_ID_DISABLED", "true".to_owned()),
        ]);
        sandbox
    }

    fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.started.port)
    }

    pub fn issued_secrets(&self) -> &[String] {
        &self.started.secrets
    }

    pub fn refuse_the_simulator(&self) {
        write(&self.folder.path().join("no-simulator"), "");
    }

    /// Those since the last call.
    pub fn take_requests(&self) -> Vec<AwsRequest> {
        let log = self.folder.path().join("requests");
        let text = fs::read_to_string(&log).unwrap_or_default();
        write(&log, "");
        let pairs = text.lines().filter_map(|line| line.split_once(' '));
        pairs
            .map(|(caller, action)| AwsRequest { caller: caller.into(), action: action.into() })
            .collect()
    }

    pub fn stop_listening(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

impl Drop for AwsCloud {
    fn drop(&mut self) {
        self.stop_listening();
    }
}
