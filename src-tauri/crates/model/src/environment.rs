use serde::Serialize;
use ts_rs::TS;

use crate::{Action, ActionId, Classification, Named, Reach, Role};

/// One environment, as one login reaches it.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Environment {
    pub key: String,
    pub cli: &'static str,
    pub id: String,
    pub url: Option<String>,
    pub name: String,
    pub login: String,
    pub identity: String,
    #[serde(flatten)]
    pub stage: Classification,
    #[serde(flatten)]
    pub reach: Reach,
    pub roles: Vec<Role>,
    /// Could be activated, and give nothing until then.
    pub eligible_roles: Vec<Role>,
    pub notes: Vec<String>,
    #[serde(skip)]
    pub earns_broad_set: bool,
    /// One of the project's git remotes names it.
    #[serde(skip)]
    pub is_own_repository: bool,
    #[serde(skip)]
    pub saved_login: Named,
    #[serde(skip)]
    pub auth: Named,
    #[serde(skip)]
    pub uncovered: Vec<ActionId>,
    #[serde(skip)]
    pub token_acquisition: Option<String>,
}

impl Environment {
    /// The roles are known not to cover this action.
    pub fn cannot(&self, action: &Action) -> bool {
        action.id.is_some_and(|id| self.uncovered.contains(&id))
    }
}

#[cfg(any(test, feature = "test-support"))]
impl Environment {
    pub fn example(name: &str, access: crate::Access) -> Self {
        use crate::{Access, Certainty, Sign};
        Self {
            key: name.into(),
            cli: "az",
            id: format!("id-{name}"),
            url: None,
            name: name.into(),
            login: "t".into(),
            identity: "ann@fabrikam.example".into(),
            stage: crate::classify(&[Sign::name(name)]),
            reach: Reach {
                access,
                certainty: (access != Access::Unknown).then_some(Certainty::Confirmed),
                ..Reach::default()
            },
            roles: Vec::new(),
            eligible_roles: Vec::new(),
            notes: Vec::new(),
            earns_broad_set: false,
            is_own_repository: false,
            saved_login: Named::new("tenant", "t"),
            auth: Named::unnamed("user account"),
            uncovered: Vec::new(),
            token_acquisition: None,
        }
    }
}
