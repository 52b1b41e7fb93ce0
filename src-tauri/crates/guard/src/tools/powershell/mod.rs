//! PowerShell's modules for Azure and the Power Platform. Each is a family of cmdlets, which a table
//! judges by verb and noun.

mod az;
mod az_context;
mod crm;
mod parameters;
mod power_apps;

pub(super) use az::TOOL as AZ;
pub(super) use crm::TOOL as CRM;
pub(super) use power_apps::TOOL as POWER_APPS;
