//! One subscription for each common set-up, all reached by the service principal. They are listed
//! only after [`super::Azure::add_common_set_ups`].

use super::directory::{Listing, Subscription, standalone};
use super::grants::{Grant, Scope, grant};
use super::ids::*;
use super::roles::{BUILT_IN, RoleDefinition};

const CONDITIONED_OWNER: &str = "5ab00100-0000-4000-8000-000000000100";
const CONDITIONED_OWNER_AND_READER: &str = "5ab00101-0000-4000-8000-000000000101";
const READER_AND_APP_OWNER: &str = "5ab00102-0000-4000-8000-000000000102";
const APP_CONTRIBUTOR: &str = "5ab00103-0000-4000-8000-000000000103";
const VAULTS: &str = "5ab00104-0000-4000-8000-000000000104";
const CLUSTERS: &str = "5ab00105-0000-4000-8000-000000000105";
const BACKUPS: &str = "5ab00106-0000-4000-8000-000000000106";
const CDN: &str = "5ab00107-0000-4000-8000-000000000107";
const REFUSED: &str = "5ab00108-0000-4000-8000-000000000108";
const DELEGATED: &str = "5ab00109-0000-4000-8000-000000000109";
const VISUAL_STUDIO: &str = "5ab00110-0000-4000-8000-000000000110";
const UNDER_PROD: &str = "5ab00111-0000-4000-8000-000000000111";

const KEY_VAULT_ADMINISTRATOR: &str = "00482a5a-887f-4fb3-b363-3b7fe8e74483";
const CLUSTER_ADMIN: &str = "b1ff04bb-8a4e-4dc4-8eb5-8693973ce19b";
const BACKUP_READER: &str = "a795c7a0-d4a2-40c1-ae25-d81f01202912";
const CDN_PROFILE_READER: &str = "8f96442b-4075-438f-813d-ad51ab4019af";
const SITE_DEPLOYER: &str = "c0570002-0000-4000-8000-000000000002";

/// As the portal writes "allow all roles except privileged administrator roles".
const NO_PRIVILEGED_ROLES: &str = "(
 (
  !(ActionMatches{'Microsoft.Authorization/roleAssignments/write'})
 )
 OR
 (
  @Request[Microsoft.Authorization/roleAssignments:RoleDefinitionId] ForAnyOfAllValues:GuidNotEquals {8e3af657-a8ff-443c-a75c-2fe8c4bcb635, 18d7d88d-d35e-4fb5-a5c3-7773c20a72d9}
 )
)
AND
(
 (
  !(ActionMatches{'Microsoft.Authorization/roleAssignments/delete'})
 )
 OR
 (
  @Resource[Microsoft.Authorization/roleAssignments:RoleDefinitionId] ForAnyOfAllValues:GuidNotEquals {8e3af657-a8ff-443c-a75c-2fe8c4bcb635, 18d7d88d-d35e-4fb5-a5c3-7773c20a72d9}
 )
)";

const fn own(id: &'static str, name: &'static str) -> Subscription {
    standalone(id, name, HOME_TENANT)
}

pub const SUBSCRIPTIONS: &[Subscription] = &[
    own(CONDITIONED_OWNER, "conditioned-owner"),
    own(CONDITIONED_OWNER_AND_READER, "conditioned-owner-and-reader"),
    own(READER_AND_APP_OWNER, "reader-and-app-owner"),
    own(APP_CONTRIBUTOR, "app-contributor"),
    own(VAULTS, "vaults"),
    own(CLUSTERS, "clusters"),
    own(BACKUPS, "backups"),
    own(CDN, "cdn"),
    Subscription { listing: Listing::Refused, ..own(REFUSED, "refused") },
    Subscription { listing: Listing::Empty, ..own(DELEGATED, "delegated") },
    Subscription { quota_id: "MSDN_2014-09-01", ..own(VISUAL_STUDIO, "Monthly credit") },
    Subscription { management_group: Some("corp-prod"), ..own(UNDER_PROD, "Payments") },
];

const fn on_whole(number: u32, role: &'static str, subscription: &'static str) -> Grant {
    grant(number, SERVICE_PRINCIPAL_OID, role, Scope::Subscription(subscription))
}

#[rustfmt::skip]
pub const ASSIGNMENTS: &[Grant] = &[
    Grant { condition: Some(NO_PRIVILEGED_ROLES), ..on_whole(101, OWNER, CONDITIONED_OWNER) },
    on_whole(102, READER, CONDITIONED_OWNER_AND_READER),
    Grant { condition: Some(NO_PRIVILEGED_ROLES), ..on_whole(103, OWNER, CONDITIONED_OWNER_AND_READER) },
    on_whole(104, READER, READER_AND_APP_OWNER),
    grant(105, SERVICE_PRINCIPAL_OID, OWNER, Scope::ResourceGroup(READER_AND_APP_OWNER, "app")),
    grant(106, SERVICE_PRINCIPAL_OID, CONTRIBUTOR, Scope::ResourceGroup(APP_CONTRIBUTOR, "app")),
    on_whole(107, KEY_VAULT_ADMINISTRATOR, VAULTS),
    on_whole(108, CLUSTER_ADMIN, CLUSTERS),
    on_whole(109, BACKUP_READER, BACKUPS),
    on_whole(110, CDN_PROFILE_READER, CDN),
    on_whole(111, SITE_DEPLOYER, REFUSED),
    on_whole(112, CONTRIBUTOR, DELEGATED),
    on_whole(113, OWNER, VISUAL_STUDIO),
    grant(114, SERVICE_PRINCIPAL_OID, OWNER, Scope::ManagementGroup("corp-prod")),
];

const LISTS_ROLES: &str = "Microsoft.Authorization/*/read";

/// Each with only those of its actions that tell its kind.
pub const ROLES: &[RoleDefinition] = &[
    RoleDefinition {
        id: KEY_VAULT_ADMINISTRATOR,
        name: "Key Vault Administrator",
        actions: &[LISTS_ROLES, "Microsoft.Support/*", "Microsoft.KeyVault/vaults/*/read"],
        data_actions: &["Microsoft.KeyVault/vaults/*"],
        ..BUILT_IN
    },
    RoleDefinition {
        id: CLUSTER_ADMIN,
        name: "Azure Kubernetes Service RBAC Cluster Admin",
        actions: &[LISTS_ROLES],
        data_actions: &["Microsoft.ContainerService/managedClusters/*"],
        ..BUILT_IN
    },
    RoleDefinition {
        id: BACKUP_READER,
        name: "Backup Reader",
        actions: &[LISTS_ROLES, "Microsoft.RecoveryServices/Vaults/monitoringConfigurations/*"],
        ..BUILT_IN
    },
    RoleDefinition {
        id: CDN_PROFILE_READER,
        name: "CDN Profile Reader",
        actions: &[LISTS_ROLES, "Microsoft.Cdn/operationresults/*", "Microsoft.Support/*"],
        ..BUILT_IN
    },
    RoleDefinition {
        id: SITE_DEPLOYER,
        name: "Site Deployer",
        custom_in: Some(REFUSED),
        actions: &["Microsoft.Web/sites/*"],
        ..BUILT_IN
    },
];
