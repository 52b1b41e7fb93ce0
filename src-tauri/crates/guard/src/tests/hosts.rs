//! Servers and hosted apps. `ash` and the names that end in `-test` are for testing.

use super::*;

const WRANGLER: &str = r#"
name = "shop"
d1_databases = [{ binding = "DB", database_name = "orders", database_id = "d1" }]
kv_namespaces = [{ binding = "CACHE", id = "k1" }]
[env.test]
d1_databases = [{ binding = "DB", database_name = "orders-copy", database_id = "d2" }]
kv_namespaces = [{ binding = "CACHE", id = "k1" }]
"#;

fn computer() -> Computer {
    let computer = Computer::new(false);
    computer.add_entries(&[
        ("ash", "ash.wren.example", "Server", "TEST"),
        ("oak", "oak.wren.example", "Server", "PROD"),
        ("elm", "elm", "Server", "PROD"),
        ("shop", "shop", "Server", "PROD"),
        ("shop-test", "shop-test", "Server", "TEST"),
        ("site", "site-1", "Server", "PROD"),
    ]);
    for (file, text) in [
        (
            "home/.ssh/config",
            "Host ash oak\n HostName %h.wren.example\nHost elm\n HostName 203.0.113.9\n\
             Host vm\n HostName 127.0.0.1\nHost work\n HostName github.com\n\
             Host other-client\n HostName other.example",
        ),
        ("project/ssh.conf", "Host ash\n HostName oak.wren.example"),
        (
            "project/.git/config",
            "[remote \"heroku\"]\nurl = https://git.heroku.com/shop.git\n\
             [remote \"test\"]\nurl = https://git.heroku.com/shop-test.git\n",
        ),
        ("project/.vercel/project.json", r#"{"projectId":"prj_1","projectName":"shop"}"#),
        ("project/.netlify/state.json", "\u{feff}{\"siteId\": \"site-1\"}\r\n"),
        ("project/wrangler.toml", WRANGLER),
        ("project/package.json", r#"{"devDependencies":{"wrangler":"^4.1.0"}}"#),
        (
            "project/mono/.vercel/repo.json",
            r#"{"projects":[{"name":"shop-test","directory":"web"}]}"#,
        ),
        ("project/mono/web/wrangler.toml", "name = 'shop-test'\nenv.live.name = 'shop'"),
        ("project/mono/api/wrangler.toml", "name = 'shop-test'"),
        ("project/mono/api/.wrangler/deploy/config.json", r#"{"configPath":"../../built.json"}"#),
        ("project/mono/api/built.json", r#"{"name":"shop"}"#),
        ("project/fly.toml", "app = 'shop'"),
        ("project/fly.test.toml", "app = 'shop-test'"),
        ("project/broken/fly.toml", "app = "),
        ("project/broken/wrangler.json", "{"),
        ("project/broken/.vercel/project.json", "[]"),
        ("project/config/deploy.yml", "servers:\n  web:\n    hosts: [oak.wren.example]\n"),
        ("project/config/deploy.test.yml", "servers:\n  - ash.wren.example\n"),
        (
            "project/deploy.php",
            "<?php\nhost('live')->setHostname('oak.wren.example');\nhost('try')\n  ->set('hostname', 'ash');\nhost('x')->setHostname(getenv('X'));",
        ),
        ("project/config/deploy/live.rb", "# server 'ash'\nserver 'oak', user: 'a'\n"),
        ("project/config/deploy/try.rb", "server \"ash\", roles: %w{app}\n"),
        ("project/hosts.ini", "[live]\noak\n[test]\nt1 ansible_host=ash.wren.example\n"),
        (
            "project/scripts/up.sh",
            "# ssh ann@old.example\nrsync -az out/ ann@fir.wren.example:/srv\nssh ann@$HOST ls\n\
             ssh -T git@github.com\nscp a localhost:/tmp\n",
        ),
    ] {
        computer.put(file, text);
    }
    computer.accept();
    computer
}

#[test]
fn each_call_gets_its_own_answer() {
    computer().check(include_str!("hosts.txt"), "");
}

#[test]
fn a_docker_context_leads_to_its_host() {
    let computer = computer();
    // The SHA-256 of `abc`.
    let hash = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    let context = r#"{"Endpoints":{"docker":{"Host":"ssh://ann@oak"}}}"#;
    computer.put(&format!("home/.docker/contexts/meta/{hash}/meta.json"), context);
    let calls = "docker --context abc restart web\ndocker context use abc && docker compose up -d";
    computer.check(calls, "ask: “deploy code”, and oak (PROD)");
}

#[test]
fn only_the_projects_own_files_suggest_hosts() {
    let named = named_hosts(&computer().root.join("project"));
    assert_eq!(
        Vec::from_iter(named.iter().map(|(id, file)| format!("{id} {file}"))),
        [
            "shop-test fly.test.toml",
            "shop fly.toml",
            "site-1 .netlify/state.json",
            "ash.wren.example config/deploy.test.yml",
            "oak.wren.example config/deploy.yml",
            "fir.wren.example scripts/up.sh",
        ]
    );
}

#[test]
fn no_mixture_of_words_is_an_internal_error() {
    let computer = computer();
    let programs = "git ssh scp sftp rsync docker kamal ansible-playbook fly heroku netlify railway vercel wrangler kubectl helm";
    let words = "push origin : + é:é É@İ:x -- - -c -o -e -f '' $X oak exec run env pages d1 deploy get secret config pg::a ]: rm compose";
    let one_of = |list: &'static str| prop::sample::select(Vec::from_iter(list.split(' ')));
    let config = ProptestConfig { cases: 1_000, ..remit_test_support::seeded() };
    proptest!(config, |(program in one_of(programs), words in prop::collection::vec(one_of(words), 0..5))| {
        let line = format!("{program} {}", words.join(" "));
        prop_assert!(!computer.judge(&line).reason.contains("internal"), "{}", line);
    });
}
