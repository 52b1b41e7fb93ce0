//! PowerShell's modules for Azure, AWS, Microsoft 365 and the Power Platform. Each is a family of
//! cmdlets, which are judged by verb and noun.

mod aws;
mod az;
mod az_context;
mod crm;
mod microsoft_365;
mod parameters;
mod power_apps;

pub(super) use aws::TOOL as AWS;
pub(super) use az::TOOL as AZ;
pub(super) use crm::TOOL as CRM;
pub(super) use microsoft_365::TOOL as MICROSOFT_365;
pub(super) use power_apps::TOOL as POWER_APPS;
