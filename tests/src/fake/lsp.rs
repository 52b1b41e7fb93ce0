//! A fake language server. It knows one class, whose name starts at column 6 of the second line.

use std::fs;

use serde_json::{Value, json};

use super::Reply;
use crate::sandbox::{Sandbox, quoted};

const HEARD: &str = "heard-by-the-server";

/// Replies by method. A later rule beats an earlier one.
pub struct LanguageServer(Vec<(&'static str, Reply)>);

impl LanguageServer {
    pub fn healthy() -> Self {
        let name = json!({ "start": { "line": 1, "character": 6 } });
        let offers = json!({ "capabilities": {
            "documentSymbolProvider": true, "hoverProvider": true, "definitionProvider": true,
            "referencesProvider": true, "implementationProvider": true,
        } });
        let symbols = json!([{ "name": "Shape", "kind": 5, "selectionRange": name }]);
        Self(Vec::new())
            .on("*", Self::result(json!([{ "uri": "file:///shape", "range": name }])))
            .on("initialize", Self::result(offers))
            .on("textDocument/documentSymbol", Self::result(symbols))
            .on("textDocument/hover", Self::result(json!({ "contents": "class Shape" })))
    }

    pub fn result(result: Value) -> Reply {
        Reply::shell(format!("answer result {}", quoted(result)))
    }

    pub fn error(code: i64, message: &str) -> Reply {
        Reply::shell(format!(
            "answer error {}",
            quoted(json!({ "code": code, "message": message }))
        ))
    }

    /// A shell reply has the request in `$body`, and may call `send JSON` or `answer result JSON`.
    #[must_use]
    pub fn on(mut self, method: &'static str, reply: Reply) -> Self {
        self.0.push((method, reply));
        self
    }

    pub fn install(&self, sandbox: &Sandbox, name: &str) {
        let rules = self.0.iter().rev();
        let arms: String =
            rules.map(|(method, Reply(reply))| format!("{method})\n{reply}\n;;\n")).collect();
        let heard = quoted(sandbox.root().join(HEARD).display());
        let script = format!(
            r#"LC_ALL=C
send() {{ printf 'Content-Length: %d\r\n\r\n%s' "${{#1}}" "$1"; }}
answer() {{ send "{{\"jsonrpc\":\"2.0\",\"id\":$id,\"$1\":$2}}"; }}
while read -r _ length && read -r _ && read -rN "${{length%$'\r'}}" body; do
printf '%s\n' "$body" >> {heard}
[[ $body =~ \"method\":\"([^\"]*)\" ]] && method=${{BASH_REMATCH[1]}} || continue
[[ $method != exit ]] || exit 0
[[ $method != \$/* && $body =~ \"id\":([0-9]+) ]] && id=${{BASH_REMATCH[1]}} || continue
case $method in
{arms}esac
done"#
        );
        sandbox.install(&sandbox.bin().join(name), &script);
    }

    /// The parameters of every message of this method that a fake got.
    pub fn heard(sandbox: &Sandbox, method: &str) -> Vec<Value> {
        let log = fs::read_to_string(sandbox.root().join(HEARD)).unwrap_or_default();
        let messages = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        messages.filter(|it| it["method"] == method).map(|it| it["params"].clone()).collect()
    }
}
