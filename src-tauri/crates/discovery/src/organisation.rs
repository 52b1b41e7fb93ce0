//! A guess at the client's name, for the user to confirm or correct.

use remit_model::Environment;

use super::DiscoveryResult;

/// Domains that say nothing of who the client is.
const SHARED_DOMAINS: [&str; 6] = ["gmail", "googlemail", "hotmail", "live", "outlook", "iam"];

impl DiscoveryResult {
    /// From the surest source that any of these findings has.
    pub fn organisation(&self, findings: &[&Environment]) -> Option<String> {
        let tenant = |found: &&Environment| {
            let label = self.label_of(found);
            // A tenant without a name is labelled by its id, and a profile by an address.
            let is_a_name = !label.contains(&found.login) && !label.contains(['@', '.']);
            (found.saved_login.kind == "tenant" && is_a_name).then(|| label.to_owned())
        };
        // An Azure tenant has a proper name, where a Power Platform profile has only a nickname.
        let capitalised =
            findings.iter().filter_map(tenant).find(|it| it.starts_with(char::is_uppercase));
        capitalised
            .or_else(|| findings.iter().find_map(|found| repository_owner(&found.id)))
            .or_else(|| findings.iter().find_map(|found| domain_name(&found.identity)))
            .or_else(|| findings.iter().find_map(tenant))
    }
}

/// `github.com/fabrikam/crm` gives `fabrikam`.
fn repository_owner(id: &str) -> Option<String> {
    let parts: Vec<&str> = id.split('/').collect();
    let [_host, owner, _repository] = parts[..] else { return None };
    Some(owner.to_owned())
}

/// `ann@fabrikam.onmicrosoft.com` gives `fabrikam`.
fn domain_name(identity: &str) -> Option<String> {
    let (_, domain) = identity.rsplit_once('@')?;
    let is_shared = domain.split('.').any(|part| SHARED_DOMAINS.contains(&part));
    domain.split('.').next().filter(|_| !is_shared).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use remit_model::Access;

    use super::*;
    use crate::{LoginResult, SurveyResult};

    #[test]
    fn the_tenant_comes_before_the_repository_and_the_address() {
        let guess = |label: &str, id: &str, identity: &str| {
            let found = Environment {
                id: id.into(),
                identity: identity.into(),
                login: "7e00".into(),
                ..Environment::example("dev", Access::Read)
            };
            let login = LoginResult {
                name: found.login.clone(),
                label: label.into(),
                saved_as: found.saved_login.clone(),
                unusable: None,
                status: None,
                reached: None,
            };
            let survey = SurveyResult { cli: "az", logins: vec![login], ..SurveyResult::default() };
            DiscoveryResult { findings: Vec::new(), surveys: vec![survey] }.organisation(&[&found])
        };
        let (repository, address) = ("github.com/tailspin/crm", "ann@wren.onmicrosoft.com");
        assert_eq!(guess("Fabrikam Ltd", repository, address).unwrap(), "Fabrikam Ltd");
        assert_eq!(guess("Tenant 7e00", repository, address).unwrap(), "tailspin");
        assert_eq!(guess("Tenant 7e00", "1234", address).unwrap(), "wren");
        assert_eq!(guess("Tenant 7e00", "1234", "ann@gmail.com"), None);
    }
}
