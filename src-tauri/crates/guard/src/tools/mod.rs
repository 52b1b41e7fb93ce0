//! The programs that the guard understands. To add one, describe it as a [`Tool`] in a folder here
//! and name it in [`TOOLS`]. It needs no probe.

mod aws;
mod az;
mod call;
mod cloud_tools;
pub(crate) mod database;
mod dataverse;
mod dataverse_cli;
pub(crate) mod dotenv;
mod effects;
pub(crate) mod files;
mod gcloud;
mod gh;
mod git;
mod hosts;
pub(crate) mod http;
mod iac;
mod kubernetes;
mod m365;
pub(crate) mod mcp;
mod named_hosts;
mod pac;
mod powershell;
mod remote_command;
mod repeats;
mod selected;
pub(crate) mod sql;
mod stage_names;
mod table;
mod target;
mod tool;

pub(crate) use call::ToolCall;
pub(crate) use effects::{Effects, NewDefault, Step};
pub use named_hosts::{named_contexts, named_hosts};
pub(crate) use target::{DEFAULT_CHANGED, KnownTarget, Target};
pub(crate) use tool::{Tool, Tools};

pub(crate) static TOOLS: Tools = Tools(&[
    // The clouds' own CLIs
    &pac::TOOL,
    &az::TOOL,
    &aws::TOOL,
    &gcloud::TOOL,
    &gh::TOOL,
    // Infrastructure as code
    &iac::TERRAFORM,
    &iac::TOFU,
    &iac::TERRAGRUNT,
    &iac::PULUMI,
    // The clouds' other tools
    &cloud_tools::AZD,
    &cloud_tools::FUNC,
    &cloud_tools::SWA,
    &cloud_tools::AZCOPY,
    &cloud_tools::CDK,
    &cloud_tools::SAM,
    &cloud_tools::SERVERLESS,
    &cloud_tools::SLS,
    &cloud_tools::SST,
    &cloud_tools::EB,
    &cloud_tools::AMPLIFY,
    &cloud_tools::GSUTIL,
    &cloud_tools::BQ,
    &cloud_tools::FIREBASE,
    // PowerShell's modules and Microsoft 365
    &powershell::AZ,
    &powershell::POWER_APPS,
    &powershell::CRM,
    &powershell::AWS,
    &powershell::MICROSOFT_365,
    &m365::TOOL,
    &dataverse_cli::TOOL,
    // git, servers and hosted apps
    &git::TOOL,
    &hosts::ssh::SSH,
    &hosts::ssh::SCP,
    &hosts::ssh::SFTP,
    &hosts::ssh::RSYNC,
    &hosts::remoting::TOOL,
    &hosts::docker::TOOL,
    &hosts::fleets::ANSIBLE_PLAYBOOK,
    &hosts::fleets::ANSIBLE,
    &hosts::fleets::KAMAL,
    &hosts::fleets::DEPLOYER,
    &hosts::fleets::CAPISTRANO,
    &hosts::fly::TOOL,
    &hosts::heroku::TOOL,
    &hosts::netlify::TOOL,
    &hosts::railway::TOOL,
    &hosts::vercel::TOOL,
    &hosts::wrangler::TOOL,
    // Kubernetes
    &kubernetes::kubectl::TOOL,
    &kubernetes::helm::HELM,
    &kubernetes::helm::HELMFILE,
    // Databases
    &database::CLIENTS,
    &database::MIGRATIONS,
    &database::EVERYDAY_NAMES,
    // HTTP
    &http::CURL,
    &http::WGET,
    &http::CMDLETS,
    &http::HTTPIE,
]);
