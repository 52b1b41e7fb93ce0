//! Dataverse's built-in roles. Names are translated and anyone's to choose, so ids identify them.

pub(super) const ADMINISTRATOR: &str = "System Administrator";
pub(super) const CUSTOMIZER: &str = "System Customizer";

/// Template ids, from https://learn.microsoft.com/power-apps/developer/data-platform/security-roles
const ENGLISH_NAMES: &[(&str, &str)] = &[
    ("627090ff-40a3-4053-8790-584edc5be201", ADMINISTRATOR),
    ("119f245c-3cc8-4b62-b31c-d1a046ced15d", CUSTOMIZER),
    ("236750cd-45ae-4939-ab12-b24b920ced93", "Basic User"),
    ("2d101bb3-5ced-4122-83f1-94d5efde4e3b", "Support User"),
    ("d892cc0b-28c7-4e88-bd92-72f2c366baed", "Delegate"),
    ("85937b6b-91a1-46ed-9778-929fc9f61812", "CEO-Business Manager"),
    ("29123793-6ae5-4955-9f1a-f10ceb9705f1", "Vice President of Sales"),
    ("c0ed2f4f-6f92-4691-92ba-78f2931e8fba", "Sales Manager"),
    ("a4be89ff-7c35-4d69-9900-999c3f603e6f", "Salesperson"),
    ("ecfd0b44-5720-45e3-ae68-417ddb0fb654", "Customer Service Representative"),
    ("1808b939-dd07-4ca7-aa99-ddd2734378f1", "CSR Manager"),
    ("09a25608-d28b-4d47-b57c-79271fe6a525", "Marketing Professional"),
    ("d9d602db-2761-4170-877f-983494567c08", "Marketing Manager"),
    ("6caba073-59a8-4d6b-8e7b-4ccb50c5166b", "Vice President of Marketing"),
    ("debec338-bca7-4882-ae04-84e6ddda2984", "Schedule Manager"),
    ("dcd60b89-421c-44ae-bff0-dd6323df885c", "Scheduler"),
    ("b4b40b17-cf37-4ea8-b2c5-b580f2f48654", "Knowledge Manager"),
    // It has no template. A solution installs it, with this as its root role's id.
    ("d58407f2-48d5-e711-a82c-000d3a37c848", "Environment Maker"),
];

pub(super) fn english_name(id: &str) -> Option<&'static str> {
    ENGLISH_NAMES.iter().find(|(known, _)| *known == id).map(|(_, name)| *name)
}

/// As in `Systemanpasser / System Customizer`. Brackets would read as a remark in the file.
pub(super) fn full_name(name: &str, english: Option<&str>) -> String {
    match english {
        Some(english) if !english.eq_ignore_ascii_case(name) => format!("{name} / {english}"),
        _ => name.to_owned(),
    }
}
