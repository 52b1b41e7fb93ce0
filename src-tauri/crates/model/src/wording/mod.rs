//! What a person's words mean in the catalogue's terms: generously for a restriction, and strictly
//! for a permission. The words themselves are data, in the `.txt` files.

pub mod cues;
pub mod marks;
mod meaning;
mod permissions;
pub mod phrases;
mod restrictions;

pub use meaning::Meaning;
pub use permissions::{granted_by, known_action};
pub use phrases::CROSSES;
pub use restrictions::Restrictions;

#[cfg(test)]
mod tests {
    #[test]
    fn the_tables_name_only_catalogue_actions() {
        let own = [
            "any-read",
            "object",
            "hint",
            "lists",
            "break",
            "qualifier",
            "filler",
            "place",
            "thing",
        ];
        let tables = [include_str!("restrictions.txt"), include_str!("permissions.txt")];
        let lines = tables.into_iter().flat_map(crate::table::lines);
        for id in lines.flat_map(|(heading, _)| heading.split(' ')) {
            assert!(own.contains(&id) || id.parse::<crate::ActionId>().is_ok(), "{id}");
        }
    }
}
