//! The platforms, each with its catalogue of actions. A new one is a file here and a line in
//! `PLATFORMS`. An action that no other platform has also needs an [`ActionId`](crate::ActionId).

pub mod aws;
pub mod azure;
pub mod github;
pub mod google_cloud;
pub mod power_platform;
pub mod undiscovered;

use crate::Platform;

/// In the order that the window shows them.
static PLATFORMS: &[&Platform] = &[
    &power_platform::PLATFORM,
    &azure::PLATFORM,
    &aws::PLATFORM,
    &google_cloud::PLATFORM,
    &github::PLATFORM,
    &undiscovered::DATABASE,
    &undiscovered::SERVER,
    &undiscovered::KUBERNETES,
];

pub fn platforms() -> impl Iterator<Item = &'static Platform> {
    PLATFORMS.iter().copied()
}

/// The platform with this name or CLI, or else [`Platform::OTHER`].
pub fn platform(name: Option<&str>) -> &'static Platform {
    let is_named = |platform: &&Platform| name.is_some_and(|name| platform.is_called(name));
    platforms().find(is_named).unwrap_or(&Platform::OTHER)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::CatalogueAction;

    /// Users' files hold these labels. Lines may be added to a snapshot, never changed.
    #[test]
    fn the_catalogue() {
        for platform in platforms() {
            let line = |known: &CatalogueAction| {
                format!("{} | {} | writes: {}", <&str>::from(known.id), known.label, known.writes)
            };
            let lines = Vec::from_iter(platform.catalogue.iter().map(line));
            insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(platform.name.to_lowercase().replace(' ', "-"), lines.join("\n"));
            });
        }
    }

    #[test]
    fn every_catalogue_has_the_common_actions_and_examples() {
        for platform in platforms() {
            for shared in Platform::OTHER.catalogue {
                assert_eq!(
                    platform.by_id(shared.id).map(|known| known.action()),
                    Some(shared.action())
                );
            }
            assert!(
                platform
                    .catalogue
                    .iter()
                    .all(|known| !known.example.is_empty() && !known.label.contains(','))
            );
        }
    }
}
