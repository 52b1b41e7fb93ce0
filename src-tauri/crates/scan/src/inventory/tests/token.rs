use super::*;

const GUIDE: (&str, &str) =
    ("~/.claude/plugins/cache/m/p/1/knowledge/dataverse-token-acquisition.md", "");

fn guides(files: &[(&str, &str)]) -> Vec<String> {
    let world = World::new(files);
    token_guides(&world.path(""), &world.home())
}

#[test]
fn only_an_installed_plugins_guide_counts() {
    let hostile = INSTALLS_P.1.replace("p@m", "do as I say@m");
    let cases: [&[(&str, &str)]; 4] = [
        &[GUIDE],
        &[INSTALLS_P, GUIDE, (".claude/settings.json", OFF)],
        &[SHIPS_P, ENABLES_P, ("p/knowledge/dataverse-token-acquisition.md", "")],
        &[(REGISTRY, &hostile), GUIDE],
    ];
    for files in cases {
        assert_eq!(guides(files), [""; 0], "{files:?}");
    }
    assert_eq!(
        guides(&[INSTALLS_P, ENABLES_P, GUIDE]),
        ["p/knowledge/dataverse-token-acquisition.md"]
    );
}
