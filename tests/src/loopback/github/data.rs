//! The hosts, their repositories and the user's place in each.

use serde_json::{Value, json};

pub const GITHUB_COM: &str = "github.com";
pub const ENTERPRISE_HOST: &str = "ghe.contoso.example";

pub const LOGIN: &str = "ann-dev";
pub const ENTERPRISE_LOGIN: &str = "ann-contoso";
pub const STALE_LOGIN: &str = "ann-old";

/// Admin; private; has the environments `staging` and `production`.
pub const ADMIN_REPO: &str = "fabrikam/crm";
pub const PUBLIC_ADMIN_REPO: &str = "fabrikam/docs";
pub const MAINTAIN_REPO: &str = "northwind/site";
pub const WRITE_REPO: &str = "northwind/api";
pub const TRIAGE_REPO: &str = "northwind/tickets";
pub const READ_REPO: &str = "northwind/handbook";
pub const OWN_REPO: &str = "ann-dev/notes";
/// Public, and not in the user's list.
pub const UNLISTED_REPO: &str = "octo/library";
/// Write, on the enterprise host.
pub const ENTERPRISE_REPO: &str = "contoso/billing";

/// The organisation for which [`super::TokenKind::Saml`] is not authorised.
pub const SAML_ORGANIZATION: &str = "northwind";

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Access {
    None,
    Read,
    Triage,
    Write,
    Maintain,
    Admin,
}

pub(super) struct Repo {
    pub full_name: &'static str,
    pub access: Access,
    pub private: bool,
    pub listed: bool,
    pub environments: &'static [&'static str],
}

const fn private(full_name: &'static str, access: Access) -> Repo {
    Repo { full_name, access, private: true, listed: true, environments: &[] }
}

const fn public(full_name: &'static str, access: Access) -> Repo {
    Repo { private: false, ..private(full_name, access) }
}

pub(super) struct Host {
    pub name: &'static str,
    pub api_url: &'static str,
    pub login: &'static str,
    /// Organisation and role. The API calls an owner `admin`.
    pub memberships: &'static [(&'static str, &'static str)],
    /// By full name, which is the API's default order.
    pub repos: &'static [Repo],
}

pub(super) const HOSTS: &[Host] = &[
    Host {
        name: GITHUB_COM,
        api_url: "https://api.github.com",
        login: LOGIN,
        memberships: &[("fabrikam", "admin"), ("northwind", "member")],
        repos: &[
            private(OWN_REPO, Access::Admin),
            Repo { environments: &["staging", "production"], ..private(ADMIN_REPO, Access::Admin) },
            public(PUBLIC_ADMIN_REPO, Access::Admin),
            private(WRITE_REPO, Access::Write),
            private(READ_REPO, Access::Read),
            private(MAINTAIN_REPO, Access::Maintain),
            private(TRIAGE_REPO, Access::Triage),
            Repo { listed: false, ..public(UNLISTED_REPO, Access::Read) },
        ],
    },
    Host {
        name: ENTERPRISE_HOST,
        api_url: "https://ghe.contoso.example/api/v3",
        login: ENTERPRISE_LOGIN,
        memberships: &[("contoso", "member")],
        repos: &[private(ENTERPRISE_REPO, Access::Write)],
    },
];

pub(super) fn host(name: &str) -> Option<&'static Host> {
    HOSTS.iter().find(|host| host.name == name)
}

impl Repo {
    pub fn owner(&self) -> &'static str {
        self.owner_and_name().0
    }

    fn owner_and_name(&self) -> (&'static str, &'static str) {
        self.full_name.split_once('/').expect("owner/name")
    }

    pub fn to_json(&self, host: &Host, access: Access) -> Value {
        let (owner, name) = self.owner_and_name();
        json!({
            "name": name,
            "full_name": self.full_name,
            "private": self.private,
            "owner": {
                "login": owner,
                "type": if owner == host.login { "User" } else { "Organization" },
            },
            "html_url": format!("https://{}/{}", host.name, self.full_name),
            "description": null,
            "archived": false,
            "visibility": if self.private { "private" } else { "public" },
            "default_branch": "main",
            "permissions": {
                "admin": access >= Access::Admin,
                "maintain": access >= Access::Maintain,
                "push": access >= Access::Write,
                "triage": access >= Access::Triage,
                "pull": access >= Access::Read,
            },
        })
    }
}
