use proptest::prelude::*;
use remit_model::ErrorKind;

use super::*;
use crate::{MAX_BYTES, MAX_DEPTH, Word, word};

/// Calls as `wrapper>program|argument`, with ` ; ` between them.
fn shown(text: &str) -> String {
    let show = |call: &Call| {
        let wrappers: String = call.wrappers.iter().map(|name| format!("{name}>")).collect();
        wrappers + &call.words.iter().map(Word::to_string).collect::<Vec<_>>().join("|")
    };
    match calls(text) {
        Ok(calls) => {
            let started = calls.iter().filter(|call| !call.words.is_empty());
            started.map(show).collect::<Vec<_>>().join(" ; ")
        }
        Err(error) => error.message,
    }
}

fn check(cases: &[(&str, &str)], read: impl Fn(&str) -> String) {
    let wrong: Vec<_> = cases
        .iter()
        .filter(|(text, expected)| read(text) != *expected)
        .map(|(text, expected)| format!("{text:?} gave {:?}, not {expected:?}", read(text)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn last(text: &str) -> Call {
    calls(text).unwrap().pop().unwrap()
}

#[test]
fn finds_commands_wherever_they_stand() {
    let cases = [
        ("", ""),
        ("# a\n", ""),
        ("a 1 && b || c; d & e | f |& g", "a|1 ; b ; c ; d ; e ; f ; g"),
        ("\u{feff}a\r\nb \\\r\n c\r\n", "a ; b|c"),
        ("if a; then b; elif c; then d; else e; fi", "a ; b ; c ; d ; e"),
        ("while a; do b; done; until c; do d; done", "a ; b ; c ; d"),
        ("case $(a) in x|$(b)) c;; *) d;; esac", "a ; b ; c ; d"),
        ("(a; { b; }); ! c", "a ; b ; c"),
        ("a $(b `c`) \"x$(d)\" <(e) > >(f)", "f ; c ; b|… ; d ; e ; a|…|x…|…"),
        ("X=$(a) Y=(`b`) c", "a ; b ; c"),
        ("export X=$(a)", "a ; export"),
        ("[[ -n $(a) ]] && (( $(b) > 1 )) && exit $(c)", "a ; b ; c"),
        ("a ${X:-$(b)} $(( $(c) + 1 )) \"${Y/x/$(d)}\"", "b ; c ; d ; a|…|…|…"),
        ("for ((i=$(a); i<2; i++)); do b; done", "a ; b"),
        ("for x in 1 2; do a $x; done", "a|1 ; a|2"),
        ("for x in $(a); do b $x; done", "a ; b|…"),
        ("f() { a \"$1\" \"$@\"; }; f 1 '2 3'", "a|1|1|2 3"),
        ("f() { a $1; }", "a|…"),
        ("f() { f; a; }; f", "f ; a ; a"),
        ("a() { command a -x \"$@\"; }; a 1", "command>a|-x|1"),
        ("cat <<E\n$(a) 'b' \\$(c) `d`\nE", "a ; d ; cat"),
        ("cat <<'E'\n$(a)\nE", "cat"),
        ("a -m \"$(cat <<'E'\nit's b (1) \"c\nE\n)\"; d", "cat ; a|-m|it's b (1) \"c ; d"),
        ("a $(case x in x) b;; esac)", "b ; a|…"),
        ("a $(if)", "The command is not valid shell syntax."),
        ("a 'b", "The command is not valid shell syntax."),
    ];
    check(&cases, shown);
}

#[test]
fn reads_words_as_the_program_gets_them() {
    let cases = [
        (r#"\a b\ c 'd e'"f"g '' "" $'h\x41'"#, "a|b c|d efg|||hA"),
        (r#"a "b\"c\$d\e" 'f\g' h\\i "\\""#, r#"a|b"c$d\e|f\g|h\i|\"#),
        (r#"a\z --x="y z" --q='[?a==`b`]' \$c"#, "az|--x=y z|--q=[?a==`b`]|$c"),
        (r#""C:\Program Files\a.cmd" b"#, r"C:\Program Files\a.cmd|b"),
        ("X='1 2'; a $X \"$X\" ${X}3 $Y-4", "a|1|2|1 2|1|23|…-4"),
        ("X=1; X+=2; X=3 a $X", "a|12"),
        ("X=(1 '2 3'); X+=(4); a \"${X[@]}\"", "a|1|2 3|4"),
        ("X=1; a ${X:-2} ${Y:-2} ${X%1}", "a|1|…|…"),
        ("X=1; (X=2); b && X=1; a $X", "b ; a|1"),
        ("X=1; b && X=2; a $X", "b ; a|…"),
        ("X=1; b && X=2 && a $X", "b ; a|2"),
        ("X=1; if b; then X=2; fi; a $X", "b ; a|…"),
        ("X=1; while b; do a $X; X=2; done", "b ; a|… "),
        ("X=1; read X; a $X", "read|X ; a|…"),
        ("X=1; source f; a $X", "source|f ; a|…"),
        ("a b{1,2}c {1..3} '{4,5}' {}", "a|b1c|b2c|…|{4,5}|{}"),
    ];
    check(&cases.map(|(text, expected)| (text, expected.trim_end())), shown);
    let words = last("a $X \"$X\" *.md '*'").words;
    let marks: Vec<_> = words.iter().map(|word| (word.splits, word.globs)).collect();
    assert_eq!(marks[1..], [(true, false), (false, false), (false, true), (false, false)]);
    assert_eq!(last(r"'C:\bin\AZ.CMD' x").program().as_deref(), Some("az"));
}

#[test]
fn looks_behind_wrappers() {
    let cases = [
        ("sudo -u x -E env -u A B=1 timeout -k 1 5 a -b", "sudo>env>timeout>a|-b"),
        ("nohup nice -n 5 stdbuf -oL command exec a", "nohup>nice>stdbuf>command>exec>a"),
        ("sudo --prompt= a 1", "sudo>a|1"),
        ("time a; /usr/bin/time -f %e b", "time>a ; time>b"),
        ("command -v a; env", "command|-v|a ; env"),
        ("b | xargs -n1 -P 4 a x", "b ; xargs>a|x|…"),
        ("xargs -I% a x/%", "xargs>a|x/…"),
        ("xargs -I {} sh -c 'a {}'", "xargs>sh>a|…"),
        (
            r"find . -exec a {} \; -exec b {} +",
            "find|.|-exec|a|{}|;|-exec|b|{}|+ ; find>a|… ; find>b|…",
        ),
        ("watch -n 5 'a | b'", "watch>a ; watch>b"),
        ("parallel -j2 a ::: 1 2", "parallel>a|…"),
        ("bash -euo pipefail -c 'a $1; b' _ 1", "bash>a|1 ; bash>b"),
        ("sh -lc \"a $X\"", "sh>a|…"),
        ("eval 'a 1' 2; eval \"$X\"", "eval>a|1|2 ; eval>…"),
        ("bash <<'E'\na\nE", "bash>a"),
        ("bash <<< 'a 1'", "bash>a|1"),
        ("cat <<E | sudo bash\na\nE", "cat ; sudo>bash>a"),
        ("echo a 1 | sh", "echo|a|1 ; sh>a|1"),
        ("b | sh", "b ; sh>…"),
        ("bash run.sh", "bash|run.sh"),
        ("trap 'a 1' EXIT", "trap>a|1"),
        ("env -S 'a 1' 2", "env>a|1|2"),
    ];
    check(&cases, shown);
}

#[test]
fn knows_each_calls_variables_folder_and_outputs() {
    let variables = [
        ("a", "Inherited"),
        ("X=1 a", "Known(\"1\")"),
        ("X=1 b; a", "Inherited"),
        ("export X=1; a", "Known(\"1\")"),
        ("X=1; export X; bash -c a", "Known(\"1\")"),
        ("X=1 bash -c a", "Known(\"1\")"),
        ("export X=1; env X=2 a", "Known(\"2\")"),
        ("(export X=1); a", "Inherited"),
        ("X=1; a", "Unknown"),
        ("b || export X=1; a", "Unknown"),
        ("export X=$(b); a", "Unknown"),
        ("export $(b); a", "Unknown"),
        ("eval \"$(b)\"; a", "Unknown"),
        ("X=1 sudo a", "Unknown"),
        ("unset X; a", "Unset"),
        ("env -u X a", "Unset"),
    ];
    check(&variables, |text| format!("{:?}", last(text).variable("X")));
    let folders = [
        ("(cd x); a", ""),
        ("cd x && cd ../y && a", "x/../y"),
        ("cd x; cd /y || exit; a", "/y"),
        ("b && cd x; a", "…"),
        ("cd -; a", "…"),
        ("env -C x a", "x"),
    ];
    check(&folders, |text| last(text).directory().map(Word::to_string).unwrap_or_default());
    let outputs = [
        ("a >1 2>>2 &>3 >|4 <5 2>&1 >&x", "1 2 3 4 x"),
        ("> 1", "1"),
        ("{ a; } > 1; sudo b > 2; sh -c c > 3", "1 2 3"),
    ];
    check(&outputs, |text| {
        word::joined(
            &calls(text).unwrap().into_iter().flat_map(|it| it.outputs).collect::<Vec<_>>(),
        )
    });
    assert_eq!(last("A=1 env B=2 a").assignments.len(), 2);
    assert_eq!(word::joined(&last("HOME=/h; a ~/x $HOME '~'").words), "a /h/x /h ~");
}

#[test]
fn refuses_what_is_too_deep_or_too_large() {
    let nests = [
        ("coproc ", ""),
        ("f() ", "; f"),
        ("${X:-", "}"),
        ("$(", ")"),
        ("( ", " )"),
        ("{ ", "; }"),
        ("eval ", ""),
        ("env ", ""),
        ("time ", ""),
    ];
    for (open, close) in nests {
        let nested = |depth| format!("{}a{}", open.repeat(depth), close.repeat(depth));
        assert!(calls(&nested(20_000)).is_err(), "{open}");
        // The longest that is read on the caller's own stack.
        let _ = calls(&nested(23));
        if !["coproc ", "f() ", "${X:-"].contains(&open) {
            assert!(calls(&nested(12)).is_ok() && calls(&nested(MAX_DEPTH + 2)).is_err(), "{open}");
        }
    }
    for open in ["{", "{a,", "${X:-", "\"${X:-", "${X[", "<<E "] {
        assert_eq!(
            shown(&format!("a {}", open.repeat(3_000))),
            "The command is nested more than 64 deep.",
            "{open}"
        );
    }
    let patch = |open, padding| {
        calls(&format!("a <<'E'\n{}{}E\nb", "+ if (x) {\n".repeat(open), "+ y\n".repeat(padding)))
    };
    assert_eq!(patch(1_000, 0).unwrap().len(), 2);
    assert_eq!(patch(100, 75_000).unwrap().len(), 2);
    assert_eq!(patch(500, 75_000).unwrap_err().kind, ErrorKind::TooLarge);
    let doubling = format!("X=1;{}", "X=$X$X;".repeat(60));
    for text in ["a ".repeat(MAX_BYTES), doubling] {
        assert_eq!(calls(&text).unwrap_err().kind, ErrorKind::TooLarge);
    }
    for link in ["a && ", "a | ", "a; "] {
        assert_eq!(calls(&format!("b $({}a)", link.repeat(900))).unwrap().len(), 902);
        assert!(calls(&(link.repeat(200_000) + "a")).is_err());
    }
}

proptest! {
    #![proptest_config(remit_test_support::seeded())]

    #[test]
    fn quoted_words_read_back(words in prop::collection::vec("[ -~é\n]{0,12}", 1..5)) {
        let escape = |word: &String, special: &str| -> String {
            word.chars().map(|c| if special.contains(c) { format!("\\{c}") } else { c.into() }).collect()
        };
        let styles: [&dyn Fn(&String) -> String; 3] = [
            &|word| shlex::try_quote(word).unwrap().into_owned(),
            &|word| format!("\"{}\"", escape(word, "$`\"\\")),
            &|word| format!("x{}", escape(word, " !\"#$&'()*;<>?[\\]`{|}~")).replace('\n', "'\n'").replacen('x', "''", 1),
        ];
        for style in styles {
            let command = format!("a {}", words.iter().map(style).collect::<Vec<_>>().join(" "));
            let in_shell = format!("sh -c {}", shlex::try_quote(&command).unwrap());
            for text in [format!("b \"$({command})\""), in_shell, command] {
                // Where the parser gives up on a substitution, the caller is told.
                let Ok(found) = calls(&text) else {
                    prop_assert!(text.starts_with('b'), "{}", text);
                    continue;
                };
                let read: Vec<_> = found[0].arguments().iter().map(|it| it.text.clone()).collect();
                prop_assert_eq!(&read, &words, "{}", text);
            }
        }
    }
}
