"""A small client of `cldb dap`, for timing what an editor would do."""

import json
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Adapter:
    """One debugging run. It has set its breakpoints and started when the constructor returns."""

    def __init__(self, cldb: str, config: Json, source: Path, breakpoint: Json) -> None:
        self.process = subprocess.Popen([cldb, "dap"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.source = source
        self.output = ""
        self.thread = 0
        self._sent = 0
        self._unread: list[Json] = []
        self.request("initialize", adapterID="cldb", linesStartAt1=True, pathFormat="path")
        launch = self._send("launch", config)
        self._take("event", "initialized")
        self.set_breakpoints([breakpoint])
        self.request("configurationDone")
        self._answer(launch)

    def __enter__(self) -> "Adapter":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def _send(self, command: str, arguments: Json) -> int:
        self._sent += 1
        body = json.dumps({"seq": self._sent, "type": "request", "command": command, "arguments": arguments})
        assert self.process.stdin
        self.process.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.process.stdin.flush()
        return self._sent

    def _take(self, field: str, *wanted: object) -> Json:
        assert self.process.stdout
        while not (found := [message for message in self._unread if message.get(field) in wanted]):
            header = self.process.stdout.readline()
            assert header, f"cldb ended before {wanted}\n{self.output}"
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(int(header.split(b":")[1])))
            if message.get("event") == "output":
                self.output += message["body"]["output"]
            self._unread.append(message)
        self._unread.remove(found[0])
        return found[0]

    def _answer(self, number: int) -> Json:
        reply = self._take("request_seq", number)
        assert reply["success"], reply.get("message")
        return reply.get("body") or {}

    def request(self, command: str, **arguments: object) -> Json:
        return self._answer(self._send(command, arguments))

    def set_breakpoints(self, breakpoints: list[Json]) -> None:
        self.request("setBreakpoints", source={"path": str(self.source)}, breakpoints=breakpoints)

    def await_stop(self) -> None:
        event = self._take("event", "stopped", "terminated")
        assert event["event"] == "stopped", f"ran to the end\n{self.output}"
        self.thread = event["body"]["threadId"]

    def await_end(self) -> None:
        event = self._take("event", "stopped", "exited")
        assert event["body"].get("exitCode") == 0, f"{event}\n{self.output}"

    def step(self, command: str) -> None:
        self.request(command, threadId=self.thread)
        self.await_stop()

    def _frame(self) -> int:
        return int(self.request("stackTrace", threadId=self.thread)["stackFrames"][0]["id"])

    def console(self, text: str) -> str:
        return str(self.request("evaluate", expression=text, frameId=self._frame(), context="repl")["result"])

    def read_locals(self) -> None:
        scope = self.request("scopes", frameId=self._frame())["scopes"][0]
        self.request("variables", variablesReference=scope["variablesReference"])

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024
