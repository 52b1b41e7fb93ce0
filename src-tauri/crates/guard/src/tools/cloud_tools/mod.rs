//! The clouds' other tools, which deploy an app or move data. Each names its target in flags or in
//! a project file, and otherwise uses the default of its cloud's CLI.
//!
//! Most of them run the project's code or hooks, so none is ever allowed.

mod azcopy;
mod azd;
mod bq;
mod cdk;
mod command;
mod firebase;
mod function_apps;
mod gsutil;
mod sam;
mod serverless;
mod small_aws_tools;

pub(super) use azcopy::AZCOPY;
pub(super) use azd::AZD;
pub(super) use bq::BQ;
pub(super) use cdk::CDK;
pub(super) use firebase::FIREBASE;
pub(super) use function_apps::{FUNC, SWA};
pub(super) use gsutil::GSUTIL;
pub(super) use sam::SAM;
pub(super) use serverless::{SERVERLESS, SLS};
pub(super) use small_aws_tools::{AMPLIFY, EB, SST};
