//! Google Cloud on a loopback port, and a config folder that points the real gcloud at it.

mod api;
mod data;
pub(crate) mod permissions;

use std::fs::File;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use api::GoogleApi;
pub use data::*;
use serde_json::json;
use tempfile::TempDir;

use super::isolation::{installed_tool, owned_env, require_isolation};
use super::secret::random_secret;
use super::server::{Backstop, Server, ephemeral_listener};
use crate::sandbox::write;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoogleRequest {
    /// Whose token it carried.
    pub caller: Option<String>,
    pub path: String,
    pub state_changing: bool,
    /// It named a project in which the API would have to be enabled.
    pub has_quota_project: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoogleFault {
    Revoked,
    NeedsReauthentication,
    TokenRejected,
    ApiOff,
    Throttled,
    /// Pushes the real projects onto a second page.
    SixHundredScripts,
}

const STORE_CREDENTIALS: &str = "import sqlite3, sys
with sqlite3.connect(sys.argv[1]) as db:
    db.execute('CREATE TABLE IF NOT EXISTS credentials (account_id TEXT PRIMARY KEY, value BLOB)')
    db.execute('REPLACE INTO credentials VALUES (?, ?)', sys.argv[2:])";

pub struct GoogleCloud {
    api: Arc<GoogleApi>,
    address: SocketAddr,
    server: Server,
    backstop: Backstop,
    scratch: TempDir,
}

impl GoogleCloud {
    /// Starts the API, with nobody signed in.
    pub fn start() -> Self {
        require_isolation();
        let api = Arc::new(GoogleApi::default());
        let (listener, address) = ephemeral_listener();
        let cloud = Self {
            server: Server::http(listener, api.router()),
            backstop: Backstop::start(),
            scratch: TempDir::new().expect("create a scratch folder"),
            api,
            address,
        };
        // gcloud's cached answer to "is this a Google VM?", dated so that it never goes stale.
        let cached = cloud.config_dir().join("gce");
        write(&cached, "False");
        let next_year = SystemTime::now() + Duration::from_secs(365 * 24 * 3600);
        File::open(cached).and_then(|file| file.set_modified(next_year)).expect("date a file");
        cloud
    }

    pub fn program() -> PathBuf {
        let program = installed_tool("gcloud/bin/gcloud");
        assert!(program.exists(), "gcloud is missing: run scripts/test --all");
        program
    }

    pub fn config_dir(&self) -> PathBuf {
        self.scratch.path().join("gcloud")
    }

    /// What gcloud must inherit, at every start, to reach this instance and nothing else.
    pub fn env(&self) -> Vec<(String, String)> {
        let api = format!("http://{}/", self.address);
        let backstop = self.backstop.address.to_string();
        let mut env = owned_env(&[
            ("CLOUDSDK_CONFIG", &self.config_dir().to_string_lossy()),
            ("CLOUDSDK_PYTHON", &python().to_string_lossy()),
            ("CLOUDSDK_AUTH_TOKEN_HOST", &format!("{api}token")),
            ("CLOUDSDK_CORE_SHOULD_PROMPT_TO_ENABLE_API", "false"),
            ("CLOUDSDK_CORE_DISABLE_FILE_LOGGING", "true"),
            ("CLOUDSDK_CORE_DISABLE_USAGE_REPORTING", "true"),
            ("CLOUDSDK_COMPONENT_MANAGER_DISABLE_UPDATE_CHECK", "true"),
            ("CLOUDSDK_SURVEY_DISABLE_PROMPTS", "true"),
            ("CLOUDSDK_CORE_CHECK_GCE_METADATA", "false"),
            ("CLOUDSDK_METRICS_ENVIRONMENT", "remit-tests"),
            ("GCE_METADATA_HOST", &backstop),
            ("GCE_METADATA_ROOT", &backstop),
            ("GCE_METADATA_IP", &backstop),
            ("HTTP_PROXY", &format!("http://{backstop}")),
            ("HTTPS_PROXY", &format!("http://{backstop}")),
            ("NO_PROXY", "127.0.0.1,localhost"),
        ]);
        for name in ["CLOUDRESOURCEMANAGER", "IAM", "IAMCREDENTIALS", "SERVICEUSAGE", "CLOUDASSET"]
        {
            env.push((format!("CLOUDSDK_API_ENDPOINT_OVERRIDES_{name}"), api.clone()));
        }
        env
    }

    /// The real gcloud, with no inherited variables.
    pub fn command(&self) -> Command {
        let mut command = Command::new(Self::program());
        command.env_clear().envs(self.env()).current_dir(self.scratch.path());
        command.env("HOME", self.scratch.path()).env("PATH", "/usr/bin:/bin");
        command
    }

    /// Stores an account, without a configuration.
    pub fn sign_in(&self, account: &str) {
        let credentials = json!({
            "type": "authorized_user",
            "client_id": "remit-tests",
            "client_secret": random_secret(24),
            "refresh_token": self.api.issue(account),
            "token_uri": format!("http://{}/token", self.address),
            "scopes": ["openid"],
            "universe_domain": "googleapis.com",
        });
        let mut store = Command::new(python());
        store.env_clear().args(["-I", "-c", STORE_CREDENTIALS]);
        store.arg(self.config_dir().join("credentials.db")).arg(account);
        assert!(store.arg(credentials.to_string()).status().expect("start Python").success());
    }

    /// Writes a configuration and makes it the active one. `more` continues its `[core]` section.
    pub fn configure(&self, name: &str, account: &str, more: &str) {
        let file = self.config_dir().join(format!("configurations/config_{name}"));
        write(&file, format!("[core]\naccount = {account}\n{more}\n"));
        write(&self.config_dir().join("active_config"), name);
    }

    /// The path of a file that holds an access token.
    pub fn token_file(&self, owner: &str) -> String {
        let file = self.scratch.path().join(format!("{owner}.token"));
        write(&file, self.api.issue(owner));
        file.display().to_string()
    }

    pub fn set_fault(&self, account: &str, fault: GoogleFault) {
        self.api.faults.lock().unwrap().insert(account.to_owned(), fault);
    }

    /// Goes offline for good.
    pub fn stop_listening(&self) {
        self.server.stop();
    }

    pub fn requests(&self) -> Vec<GoogleRequest> {
        self.api.requests.lock().unwrap().clone()
    }

    /// What tried to reach the metadata server or any other host.
    pub fn strays(&self) -> Vec<String> {
        self.backstop.requests()
    }

    /// Every token so far, none of which may show up in the product's output.
    pub fn issued_tokens(&self) -> Vec<String> {
        self.api.owners.lock().unwrap().keys().cloned().collect()
    }
}

fn python() -> PathBuf {
    installed_tool("gcloud/bin/python")
}
