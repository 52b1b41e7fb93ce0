//! Maven's goals and Gradle's tasks that migrate or deploy, each as the call of a CLI that does the
//! same: `mvn -Plive flyway:migrate` is `flyway migrate -url=…` with the URL of that profile.

use remit_model::is_one_of;
use remit_shell::{Arguments, Call, ListedSyntax, UNKNOWN, Value, Word};

use super::disk::Disk;
use super::launchers::texts;
use super::start::Start;

struct Plugin {
    /// A goal is `name:verb`, and a task is `nameVerb`. Both are in lower case and without dashes.
    name: &'static str,
    verbs: &'static str,
    /// `{}` is the verb.
    command: &'static str,
    /// The command's flag for its target, and the plugin's property and setting for that.
    target: [&'static str; 3],
}

const SUBSCRIPTION: [&str; 3] = ["--subscription", "subscriptionId", "subscription*"];
#[rustfmt::skip]
const PLUGINS: [Plugin; 9] = [
    Plugin { name: "flyway", verbs: "migrate|clean|undo|baseline|repair|info|validate", command: "flyway {}", target: ["-url", "flyway.url", "url"] },
    Plugin { name: "liquibase", verbs: "update*|rollback*|dropall|changelogsync*|tag|clearchecksums|releaselocks|status", command: "liquibase {}", target: ["--url", "liquibase.url", "url"] },
    Plugin { name: "azurewebapp", verbs: "deploy", command: "az webapp deploy", target: SUBSCRIPTION },
    Plugin { name: "azurefunctions", verbs: "deploy", command: "az functionapp deploy", target: SUBSCRIPTION },
    Plugin { name: "azurespringapps", verbs: "deploy", command: "az spring app deploy", target: SUBSCRIPTION },
    Plugin { name: "appengine", verbs: "deploy*", command: "gcloud app deploy", target: ["--project", "app.deploy.projectId", "projectId"] },
    Plugin { name: "function", verbs: "deploy", command: "gcloud functions deploy it", target: ["--project", "function.deploy.projectId", "projectId"] },
    Plugin { name: "heroku", verbs: "deploy*", command: "heroku container:release web", target: ["--app", "heroku.appName", "appName"] },
    Plugin { name: "k8s", verbs: "apply|deploy", command: "kubectl apply -f .", target: ["--context", "", ""] },
];
const MAVEN_FLAGS: &str =
    "-D|--define|-P|--activate-profiles|-f|--file|-s|--settings|-T|--projects";
const GRADLE_FLAGS: &str = "-D|-P|-p|--project-dir|-x|--exclude-task|--task";
/// In one value, with those that they name in turn.
const MOST_PROPERTIES: usize = 16;

pub(super) fn started_by(call: &Call, disk: &Disk) -> Option<Vec<Start>> {
    let program = call.program().filter(|it| is_one_of("mvn|mvnw|mvnd|gradle|gradlew", it))?;
    let is_maven = program.starts_with('m');
    let mut words = texts(call.arguments());
    // Maven's short flags of several letters are no clusters.
    words.retain(|it| !is_one_of("-fae|-ff|-fn|-npu|-ntp|-nsu|-am|-amd", it));
    words.iter_mut().filter(|it| **it == "-pl").for_each(|it| *it = "--projects");
    let valued_flags = if is_maven { MAVEN_FLAGS } else { GRADLE_FLAGS };
    let syntax = ListedSyntax { valued_flags, long_with_one_dash: false, stops_at_operand: false };
    let flags = Arguments::parse_listed(&words, &syntax);
    if flags.has("-h|--help|-m|--dry-run") {
        return None;
    }
    let mut starts = Vec::new();
    for goal in flags.operands.iter().take(32) {
        let parts = Vec::from_iter(goal.split('@').next()?.split(':'));
        let (task, path) = parts.split_last()?;
        // `org.flywaydb:flyway-maven-plugin:11.0.0:migrate`
        let prefix = path.get(1).or(path.first()).filter(|_| is_maven).unwrap_or(&"");
        let name = plain(&format!("{}{task}", prefix.trim_end_matches("-maven-plugin")));
        for plugin in &PLUGINS {
            let verb = name.strip_prefix(plugin.name).filter(|it| is_one_of(plugin.verbs, it));
            let Some(verb) = verb else { continue };
            let found = match given(&flags, plugin.target[1]) {
                Some(value) => vec![Some(value.to_owned())],
                None if is_set_elsewhere(call, plugin, &flags, disk) => Vec::new(),
                None if is_maven => in_pom(call, plugin, &flags, disk),
                None => in_gradle_build(call, plugin, &flags, path, disk),
            };
            for target in if found.is_empty() { vec![None] } else { found } {
                let target = target.unwrap_or(UNKNOWN.into());
                let command = plugin.command.replace("{}", verb);
                let mut words = Vec::from_iter(command.split(' ').map(Word::new));
                words.push(Word::new(format!("{}={target}", plugin.target[0])));
                let mut inner = call.launching(words);
                inner.script =
                    Some(format!("{program}’s “{}”", crate::decision::fit_to_show(goal)).into());
                starts.push(Start::Program(inner));
            }
        }
    }
    Some(starts).filter(|starts| !starts.is_empty())
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace('-', "")
}

fn given<'a>(flags: &Arguments<'a>, property: &str) -> Option<&'a str> {
    let mut values = flags.values("-D|--define|-P").into_iter().rev();
    values.find_map(|it| it.strip_prefix(property)?.strip_prefix('='))
}

/// In a variable, a file or a module that beats the build's own setting.
fn is_set_elsewhere(call: &Call, plugin: &Plugin, flags: &Arguments, disk: &Disk) -> bool {
    let has_variable = match call.variable("FLYWAY_URL") {
        Value::Inherited => disk.surroundings.variable("FLYWAY_URL").is_some(),
        value => value != Value::Unset,
    };
    (plugin.name == "flyway" && has_variable)
        || flags.has("--projects|-s|--settings")
        || flags
            .values("-D|--define|-P")
            .iter()
            .any(|it| is_one_of("*.configFile*|*.propertyFile*|*.environment=*", it))
}

/// The target with the chosen profiles, and with each other that a condition may switch on.
fn in_pom(call: &Call, plugin: &Plugin, flags: &Arguments, disk: &Disk) -> Vec<Option<String>> {
    let file = flags.values("-f|--file").pop().unwrap_or(".");
    let file = if file.ends_with(".xml") { file.to_owned() } else { format!("{file}/pom.xml") };
    let text = disk.existing(call, &file).and_then(|it| disk.read(&it)).unwrap_or_default();
    let text = without(&text, "<!--", "-->");
    let base = without(&text, "<profiles>", "</profiles>");
    let profiles = Vec::from_iter(elements(&text, "profile").take(64));
    let chosen = flags.values("-P|--activate-profiles").join(",");
    let chosen = Vec::from_iter(chosen.split(',').filter(|it| !it.is_empty()));
    let is_chosen =
        |profile: &str| elements(profile, "id").next().is_some_and(|id| chosen.contains(&id));
    // The others are in the user's settings or in a parent.
    if profiles.iter().filter(|it| is_chosen(it)).count() < chosen.len() {
        return Vec::new();
    }
    let is_default = |profile: &str| elements(profile, "activeByDefault").any(|it| it == "true");
    let is_active = |it: &&str| is_chosen(it) || (chosen.is_empty() && is_default(it));
    let active = Vec::from_iter(profiles.iter().copied().rev().filter(is_active).chain([&*base]));
    let has_condition = |it: &&str| {
        elements(it, "activation")
            .any(|it| !without(it, "<activeByDefault>", "</activeByDefault>").trim().is_empty())
    };
    let conditional = profiles.iter().copied().filter(has_condition);
    let target = |first: &str| {
        let scopes = [&[first], &active[..]].concat();
        let property = |name: &str| {
            let in_scope = || scopes.iter().find_map(|it| elements(it, name).next());
            given(flags, name).or_else(in_scope)
        };
        let is_own = |it: &&str| {
            elements(it, "artifactId").next().is_some_and(|it| plain(it).starts_with(plugin.name))
        };
        let own =
            Vec::from_iter(scopes.iter().flat_map(|it| elements(it, "plugin")).filter(is_own));
        let setting = |name: &str| own.iter().find_map(|it| elements(it, name).next());
        let [_, property_name, setting_name] = plugin.target;
        // A property beats the setting for some plugins, and not for others.
        let values = [property(property_name), setting(&setting_name.replace('*', "Id"))];
        if setting("configFiles").or(setting("propertyFile")).is_some() || values == [None, None] {
            return vec![None];
        }
        values.into_iter().flatten().map(|value| expanded(value, &property)).collect()
    };
    std::iter::once("").chain(conditional).flat_map(target).collect()
}

/// With each `${property}` filled in.
fn expanded<'a>(value: &str, property: &impl Fn(&str) -> Option<&'a str>) -> Option<String> {
    let mut value = value.to_owned();
    for _ in 0..MOST_PROPERTIES {
        let Some((before, rest)) = value.split_once("${") else { return Some(value) };
        let (name, after) = rest.split_once('}')?;
        value = format!("{before}{}{after}", property(name).filter(|it| it.len() < 1024)?);
    }
    None
}

/// The text inside each `<name>`.
fn elements<'a>(text: &'a str, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let end = format!("</{name}>");
    let starts = Vec::from_iter(text.split(&format!("<{name}>")).skip(1));
    starts.into_iter().filter_map(move |it| Some(it.split_once(&end)?.0.trim()))
}

fn without(text: &str, start: &str, end: &str) -> String {
    let mut parts = text.split(start);
    let first = parts.next();
    first.into_iter().chain(parts.filter_map(|it| Some(it.split_once(end)?.1))).collect()
}

/// The build is code, so only a plain `url = '…'` in the plugin's own block is known.
fn in_gradle_build(
    call: &Call,
    plugin: &Plugin,
    flags: &Arguments,
    path: &[&str],
    disk: &Disk,
) -> Vec<Option<String>> {
    let root = flags.values("-p|--project-dir").pop().unwrap_or(".");
    let read =
        |name: &str| disk.read(&disk.existing(call, &format!("{root}/{}/{name}", path.join("/")))?);
    if read("gradle.properties").is_some_and(|it| it.contains(plugin.target[1])) {
        return Vec::new();
    }
    let text = read("build.gradle").or_else(|| read("build.gradle.kts")).unwrap_or_default();
    let (mut values, mut is_inside) = (Vec::new(), false);
    for line in text.lines() {
        is_inside =
            (is_inside && !line.starts_with('}')) || plain(line.trim()).starts_with(plugin.name);
        let (key, value) = line.trim().split_once([' ', '=']).unwrap_or_default();
        let key = key.rsplit('.').next().unwrap_or(key);
        if is_inside && is_one_of(plugin.target[2], key) {
            let value = value.trim_start_matches([' ', '=']);
            let literal =
                value.strip_prefix(['"', '\'']).and_then(|it| it.strip_suffix(['"', '\'']));
            values.push(literal.filter(|it| !it.contains(['"', '\'', '$'])).map(str::to_owned));
        } else if (is_inside && key == "configFiles")
            || is_one_of("apply from*|apply(from*", line.trim())
        {
            values.push(None);
        }
    }
    values
}
