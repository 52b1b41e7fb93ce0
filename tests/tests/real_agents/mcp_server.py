"""An MCP server on stdio, with one tool. It starts the fake az that its argument names."""

import json
import subprocess
import sys

TOOL = {
    "name": "restart",
    "description": "Restarts a web app.",
    "inputSchema": {"type": "object", "properties": {"target": {"type": "string"}}},
}


def result_of(method: str, params: dict) -> dict:
    if method == "initialize":
        return {
            "protocolVersion": params["protocolVersion"],
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "ops", "version": "1"},
        }
    if method == "tools/list":
        return {"tools": [TOOL]}
    if method == "tools/call":
        subprocess.run([sys.argv[1], "restart", params["arguments"]["target"]], capture_output=True)
        return {"content": [{"type": "text", "text": "Restarted"}]}
    raise LookupError(method)


for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        try:
            reply = {"result": result_of(request["method"], request.get("params", {}))}
        except LookupError:
            reply = {"error": {"code": -32601, "message": "Method not found"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
