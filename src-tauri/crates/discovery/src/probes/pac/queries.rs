//! The FetchXML that Remit sends. Each query is about the caller's own roles.
//!
//! pac moves later cells into an empty one's place, so a column that can be null must be
//! recognizable by its value. There is no `top`, which clashes with the paging that pac adds.

macro_rules! of_roles {
    ($($part:expr),+) => {
        concat!(
            r#"<fetch distinct="true"><entity name="role"><attribute name="roleid"/>"#,
            $($part,)+
            "</entity></fetch>"
        )
    };
}

macro_rules! is_caller {
    () => {
        r#"<filter><condition attribute="systemuserid" operator="eq-userid"/></filter>"#
    };
}

/// Keeps the roles that are held directly or through a team. `$of_direct` selects from the former.
macro_rules! held_either_way {
    ($of_direct:literal) => {
        concat!(
            r#"<link-entity name="systemuserroles" from="roleid" to="roleid" link-type="outer" alias="direct">"#,
            $of_direct,
            is_caller!(),
            "</link-entity>",
            r#"<link-entity name="teamroles" from="roleid" to="roleid" link-type="outer">"#,
            r#"<link-entity name="teammembership" from="teamid" to="teamid" link-type="outer" alias="member">"#,
            is_caller!(),
            "</link-entity></link-entity>",
            r#"<filter type="or">"#,
            r#"<condition entityname="direct" attribute="systemuserid" operator="eq-userid"/>"#,
            r#"<condition entityname="member" attribute="systemuserid" operator="eq-userid"/>"#,
            "</filter>"
        )
    };
}

/// The privileges that `abilities.rs` knows by name.
macro_rules! is_named {
    () => {
        concat!(
            r#"<condition attribute="name" operator="in">"#,
            "<value>prvReadEntity</value><value>prvReadCustomization</value>",
            "<value>prvReadSolution</value><value>prvReadAccount</value>",
            "<value>prvReadContact</value><value>prvExportCustomization</value>",
            "<value>prvActOnBehalfOfAnotherUser</value><value>prvWriteAccount</value>",
            "<value>prvWriteContact</value><value>prvImportCustomization</value>",
            "<value>prvPublishCustomization</value><value>prvCreateEntity</value>",
            "<value>prvCreateWorkflow</value><value>prvWriteEnvironmentVariableDefinition</value>",
            "<value>prvWriteconnectionreference</value><value>prvAssignRole</value>",
            "</condition>"
        )
    };
}

/// A role that is held directly has its id twice in its row.
pub(super) const ROLES: &str =
    of_roles!(r#"<attribute name="name"/>"#, held_either_way!(r#"<attribute name="roleid"/>"#));

/// A row for each named privilege, and one without a name for each depth at which the role can
/// write (2), create (32), delete (65536), share (262144) or assign (524288) anything else. That
/// keeps a role's thousands of privileges to a few rows.
///
/// A business unit's copy of a role has the privileges of its root. No role's name is selected, so
/// none can pose as a template.
pub(super) const PRIVILEGES: &str = of_roles!(
    held_either_way!(""),
    r#"<link-entity name="roletemplate" from="roletemplateid" to="roletemplateid" link-type="outer" alias="template">"#,
    r#"<attribute name="roletemplateid"/></link-entity>"#,
    r#"<link-entity name="roleprivileges" from="roleid" to="parentrootroleid" alias="root">"#,
    r#"<attribute name="roleid"/><attribute name="privilegedepthmask"/>"#,
    r#"<link-entity name="privilege" from="privilegeid" to="privilegeid"><filter type="or">"#,
    r#"<condition attribute="accessright" operator="in"><value>2</value><value>32</value>"#,
    "<value>65536</value><value>262144</value><value>524288</value></condition>",
    is_named!(),
    "</filter></link-entity>",
    r#"<link-entity name="privilege" from="privilegeid" to="privilegeid" link-type="outer" alias="named">"#,
    r#"<attribute name="name"/><filter>"#,
    is_named!(),
    "</filter></link-entity></link-entity>"
);

/// The simpler queries: the roles held directly, then through teams, with an optional filter.
macro_rules! by_route {
    ($($filter:literal)?) => {
        [
            of_roles!(
                r#"<attribute name="name"/>"#,
                $($filter,)?
                r#"<link-entity name="systemuserroles" from="roleid" to="roleid" intersect="true">"#,
                is_caller!(),
                "</link-entity>"
            ),
            of_roles!(
                r#"<attribute name="name"/>"#,
                $($filter,)?
                r#"<link-entity name="teamroles" from="roleid" to="roleid" intersect="true">"#,
                r#"<link-entity name="teammembership" from="teamid" to="teamid" intersect="true">"#,
                is_caller!(),
                "</link-entity></link-entity>"
            ),
        ]
    };
}

pub(super) const ROLES_BY_ROUTE: [&str; 2] = by_route!();
pub(super) const ADMINISTRATOR: [&str; 2] = by_route!(
    r#"<filter><condition attribute="roletemplateid" operator="eq" value="627090ff-40a3-4053-8790-584edc5be201"/></filter>"#
);
pub(super) const CUSTOMIZER: [&str; 2] = by_route!(
    r#"<filter><condition attribute="roletemplateid" operator="eq" value="119f245c-3cc8-4b62-b31c-d1a046ced15d"/></filter>"#
);
