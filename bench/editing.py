"""Types into darktable's largest kernel file under `cldb lsp`, and times what an editor waits for."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "suites"))
from debian import unpacked  # noqa: E402

Json = dict[str, Any]

EDITS = 40


class Editor:
    """One open file. It has its first diagnostics when the constructor returns."""

    def __init__(self, cldb: str, source: Path) -> None:
        self.process = subprocess.Popen([cldb, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.uri = source.as_uri()
        self.version = 1
        self._sent = 0
        self._published: Json = {}
        self.request("initialize", rootUri=source.parent.as_uri(), capabilities={})
        document = {"uri": self.uri, "languageId": "opencl", "version": 1, "text": source.read_text()}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        self.diagnostics()

    def __enter__(self) -> "Editor":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def _send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message})
        assert self.process.stdin
        self.process.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.process.stdin.flush()

    def _receive(self) -> Json:
        assert self.process.stdout
        header = self.process.stdout.readline()
        assert header, "cldb ended"
        self.process.stdout.readline()
        message: Json = json.loads(self.process.stdout.read(int(header.split(b":")[1])))
        if message.get("method") == "textDocument/publishDiagnostics" and message["params"]["uri"] == self.uri:
            self._published = message["params"]
        return message

    def request(self, method: str, **params: object) -> Any:
        self._sent += 1
        self._send({"id": self._sent, "method": method, "params": params})
        while (message := self._receive()).get("id") != self._sent:
            pass
        return message["result"]

    def diagnostics(self) -> str:
        """Waits for those of the latest edit."""
        while self._published.get("version") != self.version:
            self._receive()
        return str(self._published["diagnostics"])

    def replace_line(self, line: int, text: str) -> None:
        self.version += 1
        whole = {"start": {"line": line, "character": 0}, "end": {"line": line + 1, "character": 0}}
        self._send({"method": "textDocument/didChange", "params": {
            "textDocument": {"uri": self.uri, "version": self.version},
            "contentChanges": [{"range": whole, "text": text + "\n"}]}})

    def complete(self, line: int, column: int) -> list[str]:
        place = {"line": line, "character": column}
        found = self.request("textDocument/completion", textDocument={"uri": self.uri}, position=place)
        return [item["label"] for item in found["items"]]


def milliseconds(times: list[float]) -> str:
    return f"median {1000 * statistics.median(times):4.0f} ms, slowest {1000 * max(times):4.0f} ms"


def report(cldb: str) -> None:
    source = max(unpacked("darktable").rglob("*.cl"), key=lambda path: path.stat().st_size)
    lines = source.read_text().splitlines()
    # The last function, since completion reads all that comes before the cursor.
    line = max(n for n, text in enumerate(lines) if "get_global_id(0);" in text)
    diagnosing: list[float] = []
    members: list[float] = []
    names: list[float] = []
    with Editor(cldb, source) as editor:
        for edit in range(EDITS):
            start = time.perf_counter()
            editor.replace_line(line, f"{lines[line]} misspelt{edit}++;")
            assert f"misspelt{edit}" in editor.diagnostics()
            diagnosing.append(time.perf_counter() - start)
            for typed, wanted, times in (("float4 v; v.", "xyz", members), ("g", "get_local_id", names)):
                text = f"{lines[line]} {typed}"
                start = time.perf_counter()
                editor.replace_line(line, text)
                assert wanted in editor.complete(line, len(text))
                times.append(time.perf_counter() - start)
                editor.diagnostics()
    print(f"editing: {source.name}, {len(lines)} lines")
    print(f"  diagnostics        {milliseconds(diagnosing)}")
    print(f"  completing members {milliseconds(members)}")
    print(f"  completing names   {milliseconds(names)}")
