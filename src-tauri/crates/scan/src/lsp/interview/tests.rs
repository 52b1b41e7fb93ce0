//! Fake servers on a paused clock, so that long waits cost nothing.

use super::super::LspStatus;
use super::super::connection::Connection;
use super::super::features::{EMPTY, NOT_OFFERED};
use super::*;

const TEXT: &str = "# A shape.\nclass Shape: pass\n";
const FINE: &str = "available";
const ASSUMED: &str = "assumed from documentSymbol";

/// Given a method's last word and the seconds since the start. `None` is the healthy answer.
type FakeServer = fn(&str, u64) -> Option<Reaction>;

enum Reaction {
    Result(Value),
    Error(i64),
    Silence,
    /// Takes this many seconds over the healthy answer.
    Slow(u64),
    Exit,
    /// Sends this first, and then a result.
    After(Value, Value),
}

fn healthy(method: &str) -> Value {
    let start = json!({ "start": { "line": 1, "character": 6 } });
    match method {
        "initialize" => json!({ "capabilities": {
            "documentSymbolProvider": {}, "hoverProvider": true, "definitionProvider": true,
            "referencesProvider": true, "implementationProvider": true,
        } }),
        "documentSymbol" => json!([{ "name": "Shape", "kind": 5, "selectionRange": start }]),
        "hover" => json!({ "contents": { "kind": "markdown", "value": "class Shape" } }),
        _ => json!([{ "uri": "file:///p/a.py", "range": start }]),
    }
}

fn connected() -> (Pipes, Connection) {
    let [near, far] = <[_; 2]>::from(tokio::io::duplex(64)).map(|end| {
        let (output, input) = tokio::io::split(end);
        Pipes { input: Box::new(input), output: Box::new(output) }
    });
    (near, Connection::new(far))
}

async fn serve(mut connection: Connection, fake: FakeServer) {
    let started = Instant::now();
    while let Ok(message) = connection.receive().await {
        let (Some(method), Some(id)) = (message["method"].as_str(), message.get("id")) else {
            continue;
        };
        let method = method.trim_start_matches("textDocument/");
        let reaction = fake(method, started.elapsed().as_secs());
        match reaction.unwrap_or_else(|| Reaction::Result(healthy(method))) {
            Reaction::Result(result) => connection.send(&json!({ "id": id, "result": result })),
            Reaction::Error(code) => {
                connection.send(&json!({ "id": id, "error": { "code": code } }))
            }
            Reaction::Silence => {}
            Reaction::Slow(seconds) => {
                tokio::time::sleep(Duration::from_secs(seconds)).await;
                connection.send(&json!({ "id": id, "result": healthy(method) }));
            }
            Reaction::Exit => return,
            Reaction::After(first, result) => {
                connection.send(&first);
                connection.send(&json!({ "id": id, "result": result }));
            }
        }
    }
}

async fn run(fake: FakeServer) -> Result<InterviewResult, RequestFailure> {
    let (pipes, connection) = connected();
    tokio::spawn(serve(connection, fake));
    let limits = TimeLimits::new(5000);
    let setup = InterviewSetup {
        root: "file:///p".into(),
        file: "file:///p/a.py".into(),
        language_id: "python",
        text: TEXT.into(),
        configuration: Configuration::default(),
        limits,
    };
    tokio::time::timeout(limits.in_all(), interview(pipes, setup)).await.expect("it ends in time")
}

fn loading(is_loading: bool) -> Value {
    json!({ "method": "experimental/serverStatus", "params": { "quiescent": !is_loading } })
}

fn working(title: &str) -> Value {
    let value = json!({ "kind": "begin", "title": title });
    json!({ "method": "$/progress", "params": { "token": 1, "value": value } })
}

#[tokio::test(start_paused = true)]
async fn each_feature_gets_its_own_verdict() {
    const LATE: &str = "no answer within 5000 ms";
    const STOPPED: &str = "the server stopped";
    const INDEXING: &str = "the server was still indexing";
    const NO_SYMBOLS: &str = "documentSymbol is unavailable";
    const NONE_HERE: &str = "the server answered, but nothing in the file has an implementation";
    let all_fine = [FINE, FINE, FINE, FINE, FINE, ASSUMED];
    let cases: &[(&str, FakeServer, [&str; 6])] = &[
        ("healthy", |_, _| None, all_fine),
        (
            "empty while it loads for 20 s",
            |method, seconds| match (method, seconds) {
                ("hover", ..20) => Some(Reaction::After(loading(true), Value::Null)),
                ("hover", _) => Some(Reaction::After(loading(false), healthy(method))),
                _ => None,
            },
            all_fine,
        ),
        (
            "content modified for 20 s",
            |method, seconds| {
                (method == "hover" && seconds < 20).then_some(Reaction::Error(-32801))
            },
            all_fine,
        ),
        (
            "never done loading",
            |method, _| {
                (method == "hover").then(|| Reaction::After(working("Loading"), Value::Null))
            },
            [FINE, INDEXING, FINE, FINE, FINE, ASSUMED],
        ),
        (
            "failed to load",
            |method, _| {
                (method == "hover").then(|| Reaction::After(working("Error loading"), Value::Null))
            },
            [FINE, EMPTY, FINE, FINE, FINE, ASSUMED],
        ),
        (
            "hangs on one request",
            |method, _| (method == "references").then_some(Reaction::Silence),
            [FINE, FINE, FINE, LATE, FINE, ASSUMED],
        ),
        (
            "slow the first time",
            |method, seconds| {
                (method == "references" && seconds == 0).then_some(Reaction::Slow(15))
            },
            all_fine,
        ),
        (
            "slow every time",
            |method, _| (method == "references").then_some(Reaction::Slow(6)),
            [FINE, FINE, FINE, LATE, FINE, ASSUMED],
        ),
        (
            "hangs on all",
            |method, _| (method != "initialize").then_some(Reaction::Silence),
            [LATE, LATE, LATE, LATE, LATE, NO_SYMBOLS],
        ),
        (
            "crashes halfway",
            |method, _| (method == "definition").then_some(Reaction::Exit),
            [FINE, FINE, STOPPED, STOPPED, STOPPED, ASSUMED],
        ),
        (
            "offers only hover",
            |method, _| {
                let capabilities = json!({ "hoverProvider": true, "referencesProvider": false });
                (method == "initialize")
                    .then(|| Reaction::Result(json!({ "capabilities": capabilities })))
            },
            [NOT_OFFERED, FINE, NOT_OFFERED, NOT_OFFERED, NOT_OFFERED, NO_SYMBOLS],
        ),
        (
            "offers what it lacks",
            |method, _| (method == "implementation").then_some(Reaction::Error(-32601)),
            [FINE, FINE, FINE, FINE, NOT_OFFERED, ASSUMED],
        ),
        (
            "objects to the place",
            |method, _| (method == "implementation").then_some(Reaction::Error(0)),
            [FINE, FINE, FINE, FINE, NONE_HERE, ASSUMED],
        ),
        (
            "fails inside",
            |method, _| (method == "implementation").then_some(Reaction::Error(-32603)),
            [FINE, FINE, FINE, FINE, "the server answered with error -32603", ASSUMED],
        ),
        (
            "knows nothing",
            |method, _| match method {
                "initialize" | "documentSymbol" => None,
                "hover" => Some(Reaction::Result(json!({ "contents": [{ "value": " " }] }))),
                _ => Some(Reaction::Result(json!([]))),
            },
            [FINE, EMPTY, EMPTY, EMPTY, EMPTY, ASSUMED],
        ),
        (
            "pushes diagnostics",
            |method, _| {
                let pushed = json!({ "method": "textDocument/publishDiagnostics" });
                Some(Reaction::After(pushed, healthy(method)))
            },
            [FINE; 6],
        ),
        (
            "answers with the wrong types",
            |_, _| Some(Reaction::Result(json!(7))),
            [NOT_OFFERED, NOT_OFFERED, NOT_OFFERED, NOT_OFFERED, NOT_OFFERED, NO_SYMBOLS],
        ),
    ];
    for &(name, fake, expected) in cases {
        let results = run(fake).await.unwrap().results;
        let said = Vec::from_iter(results.iter().map(|it| it.reason.as_deref().unwrap_or(FINE)));
        assert_eq!(said, expected, "{name}");
        for (result, said) in results.iter().zip(said) {
            let is_available = [FINE, ASSUMED, NONE_HERE].contains(&said);
            assert_eq!(result.status == LspStatus::Available, is_available, "{name}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_that_never_starts_is_asked_nothing() {
    let cases: [(FakeServer, RequestFailure); 3] = [
        (|_, _| Some(Reaction::Silence), RequestFailure::Late),
        (|_, _| Some(Reaction::Exit), RequestFailure::Broken(ConnectionFailure::Closed)),
        (
            |_, _| Some(Reaction::Error(-32603)),
            RequestFailure::Refused { code: -32603, message: String::new() },
        ),
    ];
    for (fake, expected) in cases {
        assert_eq!(run(fake).await.err(), Some(expected));
    }
}

#[tokio::test(start_paused = true)]
async fn answers_the_servers_requests_and_grants_none() {
    let items = json!([{ "section": "python.analysis" }, { "section": "python.x.y" }]);
    let cases = [
        ("workspace/configuration", json!({ "items": items }), json!([{ "mode": 1 }, null])),
        ("window/workDoneProgress/create", json!({ "token": 1 }), Value::Null),
        ("window/showMessageRequest", json!({ "actions": [{ "title": "Install" }] }), Value::Null),
        ("workspace/applyEdit", json!({}), json!({ "applied": false })),
    ];
    let (pipes, mut server) = connected();
    let mut client = Client::new(pipes, json!({ "python": { "analysis": { "mode": 1 } } }));
    tokio::spawn(async move { client.listen(Instant::now() + WARM_UP).await });
    for (method, params, result) in cases {
        server.send(&json!({ "id": "a", "method": method, "params": params }));
        let expected = json!({ "jsonrpc": "2.0", "id": "a", "result": result });
        assert_eq!(server.receive().await, Ok(expected));
    }
}

#[test]
fn a_project_cannot_set_an_endless_timeout() {
    assert_eq!(TimeLimits::new(u64::MAX).per_feature, LONGEST_TIMEOUT);
}
