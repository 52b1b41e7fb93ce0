//! The names and ids that tests assert on.

pub const CLOUD_NAME: &str = "Fake";

/// Fabrikam.
pub const HOME_TENANT: &str = "fab00000-0000-4000-8000-000000000001";
/// Contoso, where the user is a guest.
pub const GUEST_TENANT: &str = "c0c00000-0000-4000-8000-000000000002";
/// Northwind, which has no subscription.
pub const EMPTY_TENANT: &str = "e0e00000-0000-4000-8000-000000000003";

pub const FAB_DEV: &str = "5ab00001-0000-4000-8000-000000000001";
pub const FAB_PROD: &str = "5ab00002-0000-4000-8000-000000000002";
/// `Zürich 本番`.
pub const ZURICH: &str = "5ab00003-0000-4000-8000-000000000003";
pub const FAB_UAT: &str = "5ab00004-0000-4000-8000-000000000004";
pub const FAB_OLD_SANDBOX: &str = "5ab00005-0000-4000-8000-000000000005";
pub const CONTOSO_TEST: &str = "5ab00006-0000-4000-8000-000000000006";
/// Seen by the service principal only.
pub const FAB_BUILD_DEV: &str = "5ab00007-0000-4000-8000-000000000007";
/// Seen by the managed identity only.
pub const FAB_AGENTS_DEV: &str = "5ab00008-0000-4000-8000-000000000008";

pub const MANAGEMENT_GROUP: &str = "fab-workloads";
/// In `fab-dev`; the user is its Owner.
pub const OWNED_RESOURCE_GROUP: &str = "rg-ann";
/// In `fab-dev`; the user's data role on it has a condition.
pub const DATA_RESOURCE_GROUP: &str = "rg-data";

pub const USER_NAME: &str = "Ann Dev";
pub const USER_UPN: &str = "ann@fabrikam.example";
pub const USER_OID: &str = "01d00001-0000-4000-8000-000000000001";
pub const USER_GUEST_OID: &str = "01d00002-0000-4000-8000-000000000002";
pub const USER_EMPTY_TENANT_OID: &str = "01d00003-0000-4000-8000-000000000003";
pub const OTHER_PERSON_OID: &str = "01d00004-0000-4000-8000-000000000004";
pub const SERVICE_PRINCIPAL_OID: &str = "01d00005-0000-4000-8000-000000000005";
pub const MANAGED_IDENTITY_OID: &str = "01d00006-0000-4000-8000-000000000006";
pub const DEVELOPERS_GROUP: &str = "01d00007-0000-4000-8000-000000000007";
pub const OPERATORS_GROUP: &str = "01d00008-0000-4000-8000-000000000008";
pub const STAFF_GROUP: &str = "01d00009-0000-4000-8000-000000000009";
/// The principal by which a deny assignment names everyone.
pub const EVERYONE: &str = "00000000-0000-0000-0000-000000000000";

pub const SERVICE_PRINCIPAL_APP_ID: &str = "a9900001-0000-4000-8000-000000000001";
pub const MANAGED_IDENTITY_APP_ID: &str = "a9900002-0000-4000-8000-000000000002";
/// The one entry of an app token's `roles` claim.
pub const APP_ROLE: &str = "Builds.Run";

pub const OWNER: &str = "8e3af657-a8ff-443c-a75c-2fe8c4bcb635";
pub const CONTRIBUTOR: &str = "b24988ac-6180-42a0-ab88-20f7382dd24c";
pub const READER: &str = "acdd72a7-3385-48ef-bd42-f606fba81ae7";
pub const USER_ACCESS_ADMINISTRATOR: &str = "18d7d88d-d35e-4fb5-a5c3-7773c20a72d9";
pub const STORAGE_BLOB_DATA_CONTRIBUTOR: &str = "ba92f5b4-2d11-453d-a403-e96b0029c9fe";
/// A custom role that writes, whatever its name suggests.
pub const READER_PLUS: &str = "c0570001-0000-4000-8000-000000000001";

pub const GLOBAL_ADMINISTRATOR_WID: &str = "62e90394-69f5-4237-9190-012177145e10";
pub const EVERY_MEMBER_WID: &str = "b79fbf4d-3ef9-4689-8143-76b194e85509";
