//! Role definitions, with the action lists that Azure publishes for the built-in ones.

use serde_json::{Value, json};

use super::ids::*;
use super::set_ups;

pub struct RoleDefinition {
    pub id: &'static str,
    pub name: &'static str,
    pub description: &'static str,
    /// The one subscription in which a custom role exists.
    pub custom_in: Option<&'static str>,
    pub actions: &'static [&'static str],
    pub not_actions: &'static [&'static str],
    pub data_actions: &'static [&'static str],
}

pub const BUILT_IN: RoleDefinition = RoleDefinition {
    id: "",
    name: "",
    description: "",
    custom_in: None,
    actions: &[],
    not_actions: &[],
    data_actions: &[],
};

pub const ROLES: &[RoleDefinition] = &[
    RoleDefinition {
        id: OWNER,
        name: "Owner",
        description: "Manages all resources and assigns roles.",
        actions: &["*"],
        ..BUILT_IN
    },
    RoleDefinition {
        id: CONTRIBUTOR,
        name: "Contributor",
        description: "Manages all resources but cannot assign roles.",
        actions: &["*"],
        not_actions: &[
            "Microsoft.Authorization/*/Delete",
            "Microsoft.Authorization/*/Write",
            "Microsoft.Authorization/elevateAccess/Action",
            "Microsoft.Blueprint/blueprintAssignments/write",
            "Microsoft.Blueprint/blueprintAssignments/delete",
            "Microsoft.Compute/galleries/share/action",
            "Microsoft.Purview/consents/write",
            "Microsoft.Purview/consents/delete",
            "Microsoft.Resources/deploymentStacks/manageDenySetting/action",
            "Microsoft.Subscription/cancel/action",
            "Microsoft.Subscription/enable/action",
        ],
        ..BUILT_IN
    },
    RoleDefinition {
        id: READER,
        name: "Reader",
        description: "Views all resources.",
        actions: &["*/read"],
        ..BUILT_IN
    },
    RoleDefinition {
        id: USER_ACCESS_ADMINISTRATOR,
        name: "User Access Administrator",
        description: "Manages access to resources.",
        actions: &["*/read", "Microsoft.Authorization/*", "Microsoft.Support/*"],
        ..BUILT_IN
    },
    RoleDefinition {
        id: STORAGE_BLOB_DATA_CONTRIBUTOR,
        name: "Storage Blob Data Contributor",
        description: "Reads, writes and deletes blob containers and their data.",
        actions: &[
            "Microsoft.Storage/storageAccounts/blobServices/containers/delete",
            "Microsoft.Storage/storageAccounts/blobServices/containers/read",
            "Microsoft.Storage/storageAccounts/blobServices/containers/write",
            "Microsoft.Storage/storageAccounts/blobServices/generateUserDelegationKey/action",
        ],
        data_actions: &[
            "Microsoft.Storage/storageAccounts/blobServices/containers/blobs/delete",
            "Microsoft.Storage/storageAccounts/blobServices/containers/blobs/read",
            "Microsoft.Storage/storageAccounts/blobServices/containers/blobs/write",
            "Microsoft.Storage/storageAccounts/blobServices/containers/blobs/move/action",
            "Microsoft.Storage/storageAccounts/blobServices/containers/blobs/add/action",
        ],
        ..BUILT_IN
    },
    RoleDefinition {
        id: READER_PLUS,
        name: "Reader Plus",
        description: "Reader, with a few extras for support.",
        custom_in: Some(ZURICH),
        actions: &["*/read", "Microsoft.Web/sites/write", "Microsoft.Web/sites/restart/action"],
        not_actions: &[],
        data_actions: &[],
    },
];

pub fn all() -> impl Iterator<Item = &'static RoleDefinition> {
    ROLES.iter().chain(set_ups::ROLES)
}

pub fn role(id: &str) -> &'static RoleDefinition {
    let role = all().find(|role| role.id == id);
    role.expect("a known role")
}

impl RoleDefinition {
    pub fn exists_in(&self, subscription: &str) -> bool {
        self.custom_in.is_none_or(|only| only == subscription)
    }

    pub fn role_type(&self) -> &'static str {
        match self.custom_in {
            Some(_) => "CustomRole",
            None => "BuiltInRole",
        }
    }

    pub fn resource_id(&self, subscription: &str) -> String {
        let id = self.id;
        format!(
            "/subscriptions/{subscription}/providers/Microsoft.Authorization/roleDefinitions/{id}"
        )
    }

    pub fn permissions(&self) -> Value {
        json!({
            "actions": self.actions,
            "notActions": self.not_actions,
            "dataActions": self.data_actions,
            "notDataActions": [],
        })
    }

    pub fn to_json(&self, subscription: &str) -> Value {
        let assignable = match self.custom_in {
            Some(only) => format!("/subscriptions/{only}"),
            None => "/".to_owned(),
        };
        json!({
            "id": self.resource_id(subscription),
            "name": self.id,
            "type": "Microsoft.Authorization/roleDefinitions",
            "properties": {
                "roleName": self.name,
                "type": self.role_type(),
                "description": self.description,
                "assignableScopes": [assignable],
                "permissions": [self.permissions()],
            },
        })
    }
}
