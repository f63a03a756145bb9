"""The life cycle, bad messages, and cancellation."""

import subprocess

from common import HERE, PRELUDE, start

client = start()
assert client.request("textDocument/rename", {})["error"]["code"] == -32601
assert client.request("initialize", {})["error"]["code"] == -32600
assert client.request("textDocument/hover", {"textDocument": 7})["result"] is None
client.write(b"{not json")
assert client.wait_for(lambda message: "error" in message)["error"]["code"] == -32700
client.write(b"[]")
assert client.wait_for(lambda message: "error" in message)["error"]["code"] == -32600
client.notify("textDocument/didOpen", {"textDocument": {"uri": "untitled:1", "text": ""}})
client.notify("textDocument/didChange", {"contentChanges": 3})

# A question waits for the analysis, so it can be cancelled, or overtaken by an edit.
path = HERE / "a.c"
client.open(path, PRELUDE)
assert client.diagnostics(path) == []
hover = {"method": "textDocument/hover", "params": {"textDocument": {"uri": path.as_uri()}}}
client.send(
    client.change_message(path, {"text": PRELUDE + "int a;"}),
    {"id": "cancelled", **hover},
    {"method": "$/cancelRequest", "params": {"id": "cancelled"}},
    {"id": "overtaken", **hover},
    client.change_message(path, {"text": PRELUDE + "int b;"}),
    {"id": "answered", **hover},
)
assert client.wait_for(lambda message: message.get("id") == "cancelled")["error"]["code"] == -32800
assert client.wait_for(lambda message: message.get("id") == "overtaken")["error"]["code"] == -32801
assert client.wait_for(lambda message: message.get("id") == "answered")["result"] is None
assert [message["params"]["version"] for message in client.passed_over] == [3]
assert client.close() == 0


def serve(text):
    return subprocess.run(["cudavet", "lsp"], input=text, capture_output=True, timeout=60)


early = serve(b'content-length: 28\r\nContent-Type: x\r\n\r\n{"id":1,"method":"shutdown"}')
assert early.returncode == 1 and b"-32002" in early.stdout, early
for header in (b"Content-Length: 99999999999999999999999", b"Content-Length: -1", b"Other: 1"):
    broken = serve(header + b"\r\n\r\n{}")
    assert broken.returncode == 2 and b"Content-Length" in broken.stderr, broken
