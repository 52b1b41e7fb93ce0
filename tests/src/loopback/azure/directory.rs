//! Tenants, subscriptions and the principals in them.

use super::ids::*;

pub struct Tenant {
    pub id: &'static str,
    pub name: &'static str,
    pub domain: &'static str,
    pub user_oid: &'static str,
}

#[rustfmt::skip]
pub const TENANTS: &[Tenant] = &[
    Tenant { id: HOME_TENANT, name: "Fabrikam", domain: "fabrikam.example", user_oid: USER_OID },
    Tenant { id: GUEST_TENANT, name: "Contoso", domain: "contoso.example", user_oid: USER_GUEST_OID },
    Tenant { id: EMPTY_TENANT, name: "Northwind", domain: "northwind.example", user_oid: USER_EMPTY_TENANT_OID },
];

/// Finds a tenant by any name that a login URL may give it.
pub fn tenant(name: &str) -> Option<&'static Tenant> {
    let name = match name {
        "organizations" | "common" => HOME_TENANT,
        other => other,
    };
    TENANTS.iter().find(|tenant| tenant.id == name || tenant.domain == name)
}

pub struct Subscription {
    pub id: &'static str,
    pub name: &'static str,
    pub tenant: &'static str,
    pub state: &'static str,
    pub environment_tag: Option<&'static str>,
    pub management_group: Option<&'static str>,
    pub quota_id: &'static str,
    pub listing: Listing,
}

/// What a request for its role assignments gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    Whole,
    /// As under Azure Lighthouse.
    Empty,
    /// As for a role without `Microsoft.Authorization/*/read`.
    Refused,
}

const fn workload(id: &'static str, name: &'static str) -> Subscription {
    Subscription {
        id,
        name,
        tenant: HOME_TENANT,
        state: "Enabled",
        environment_tag: None,
        management_group: Some(MANAGEMENT_GROUP),
        quota_id: "EnterpriseAgreement_2014-09-01",
        listing: Listing::Whole,
    }
}

pub const fn standalone(
    id: &'static str,
    name: &'static str,
    tenant: &'static str,
) -> Subscription {
    Subscription { tenant, management_group: None, ..workload(id, name) }
}

pub const SUBSCRIPTIONS: &[Subscription] = &[
    workload(FAB_DEV, "fab-dev"),
    workload(FAB_PROD, "fab-prod"),
    Subscription { environment_tag: Some("production"), ..workload(ZURICH, "Zürich 本番") },
    workload(FAB_UAT, "fab-uat"),
    Subscription { state: "Disabled", ..workload(FAB_OLD_SANDBOX, "fab-old-sandbox") },
    standalone(CONTOSO_TEST, "contoso-test", GUEST_TENANT),
    standalone(FAB_BUILD_DEV, "fab-build-dev", HOME_TENANT),
    standalone(FAB_AGENTS_DEV, "fab-agents-dev", HOME_TENANT),
];

#[derive(Clone, Copy)]
pub enum PrincipalKind {
    User { upn: &'static str },
    Group,
    App { app_id: &'static str },
}

pub struct Principal {
    pub id: &'static str,
    pub tenant: &'static str,
    pub name: &'static str,
    pub kind: PrincipalKind,
}

#[rustfmt::skip]
pub const PRINCIPALS: &[Principal] = &[
    Principal { id: USER_OID, tenant: HOME_TENANT, name: USER_NAME, kind: PrincipalKind::User { upn: USER_UPN } },
    Principal { id: USER_GUEST_OID, tenant: GUEST_TENANT, name: USER_NAME, kind: PrincipalKind::User { upn: "ann_fabrikam.example#EXT#@contoso.example" } },
    Principal { id: USER_EMPTY_TENANT_OID, tenant: EMPTY_TENANT, name: USER_NAME, kind: PrincipalKind::User { upn: "ann_fabrikam.example#EXT#@northwind.example" } },
    Principal { id: OTHER_PERSON_OID, tenant: HOME_TENANT, name: "Bob Admin", kind: PrincipalKind::User { upn: "bob@fabrikam.example" } },
    Principal { id: DEVELOPERS_GROUP, tenant: HOME_TENANT, name: "Developers", kind: PrincipalKind::Group },
    Principal { id: OPERATORS_GROUP, tenant: HOME_TENANT, name: "Operators", kind: PrincipalKind::Group },
    Principal { id: STAFF_GROUP, tenant: HOME_TENANT, name: "Staff", kind: PrincipalKind::Group },
    Principal { id: SERVICE_PRINCIPAL_OID, tenant: HOME_TENANT, name: "fab-build", kind: PrincipalKind::App { app_id: SERVICE_PRINCIPAL_APP_ID } },
    Principal { id: MANAGED_IDENTITY_OID, tenant: HOME_TENANT, name: "fab-agent", kind: PrincipalKind::App { app_id: MANAGED_IDENTITY_APP_ID } },
];

pub fn principal_type(id: &str) -> &'static str {
    let principal = PRINCIPALS.iter().find(|principal| principal.id == id);
    match principal.expect("a known principal").kind {
        PrincipalKind::User { .. } => "User",
        PrincipalKind::Group => "Group",
        PrincipalKind::App { .. } => "ServicePrincipal",
    }
}

/// Whether `holder` is `oid` itself or one of its groups.
pub fn includes(holder: &str, oid: &str) -> bool {
    holder == oid
        || (oid == USER_OID && [DEVELOPERS_GROUP, OPERATORS_GROUP, STAFF_GROUP].contains(&holder))
}
