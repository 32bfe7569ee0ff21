"""An editor that talks to the language server over pipes, as a real one does."""

import json
import os
import queue
import threading
from itertools import count

from harness_lint.cli.commands.lsp import projects_among
from harness_lint.lsp.server import Server
from tests.support.credentials import expand

_PATIENCE = 60
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def framed(message):
    body = json.dumps({"jsonrpc": "2.0"} | message).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


class Editor:
    """The server runs in a thread of this process, so that its lines count for the coverage."""

    def __init__(self, root, encoding="utf-16"):
        self.root, self.encoding, self.texts, self.received = root, encoding, {}, []
        self._inbox, self._numbers, self._versions, self._diagnostics = queue.Queue(), count(1), {}, {}
        (stdin, self.requests), (answers, stdout) = (self._pipe() for _ in range(2))
        self._threads = [
            threading.Thread(target=self._serve, args=(stdin, stdout), daemon=True),
            threading.Thread(target=self._listen, args=(answers,), daemon=True),
        ]
        for thread in self._threads:
            thread.start()
        capabilities = {"general": {"positionEncodings": [encoding]}}
        self.ask("initialize", processId=None, rootUri=root.as_uri(), capabilities=capabilities)
        self.tell("initialized")

    def quit(self):
        self.requests.close()
        for thread in self._threads:
            thread.join(_PATIENCE)

    def uri(self, path):
        return (self.root / path).as_uri() if ":" not in str(path) else path

    def tell(self, method, **params):
        self.requests.write(framed({"method": method, "params": params}))

    def ask(self, method, **params):
        number = next(self._numbers)
        self.requests.write(framed({"id": number, "method": method, "params": params}))
        return self.wait_for(lambda message: message.get("id") == number)["result"]

    def wait_for(self, is_it):
        while True:
            self.received.append(message := self._inbox.get(timeout=_PATIENCE))
            if message.get("method") == "textDocument/publishDiagnostics":
                self._diagnostics[message["params"]["uri"]] = message["params"]
            if is_it(message):
                return message

    def type(self, path, text=None):
        """Open the file or replace its text, and return the diagnostics for that version."""
        text = (self.root / path).read_text("utf-8-sig") if text is None else expand(text)
        document = {"uri": self.uri(path), "version": next(self._numbers)}
        if path in self.texts:
            self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])
        else:
            self.tell("textDocument/didOpen", textDocument=document | {"languageId": "", "text": text})
        self.texts[path] = text
        self.wait_for(lambda message: message.get("params", {}).get("version") == document["version"])
        return self._diagnostics[self.uri(path)]["diagnostics"]

    def close(self, path):
        del self.texts[path]
        self.tell("textDocument/didClose", textDocument={"uri": self.uri(path)})

    def comes_to_show(self, path, *codes):
        """Wait until the file has these findings."""

        def is_so(_=None):
            return tuple(each["code"] for each in self._diagnostics[self.uri(path)]["diagnostics"]) == codes

        return is_so() or bool(self.wait_for(is_so))

    def at(self, method, path, position):
        return self.ask(f"textDocument/{method}", textDocument={"uri": self.uri(path)}, position=position)

    def actions(self, path, where, **context):
        """Return the text that each action would leave, by its title."""
        document, context = {"uri": self.uri(path)}, {"diagnostics": []} | context
        actions = self.ask("textDocument/codeAction", textDocument=document, range=where, context=context)
        return {each["title"]: self.edited(path, each["edit"]["changes"][self.uri(path)]) for each in actions}

    def edited(self, path, edits):
        text = self.texts[path]
        for edit in reversed(edits):
            start, end = (self._offset(path, edit["range"][side]) for side in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        return text

    def marked(self, path, where):
        return self.texts[path][self._offset(path, where["start"]) : self._offset(path, where["end"])]

    def _offset(self, path, position):
        codec, width = _CODECS[self.encoding]
        lines = [each.decode() for each in [*self.texts[path].encode().splitlines(keepends=True), b""]]
        line = lines[position["line"]].rstrip("\r\n").encode(codec)
        assert position["character"] * width <= len(line)
        return len("".join(lines[: position["line"]])) + len(
            line[: position["character"] * width].decode(codec)
        )

    @staticmethod
    def _pipe():
        reading, writing = os.pipe()
        return os.fdopen(reading, "rb"), os.fdopen(writing, "wb", buffering=0)

    @staticmethod
    def _serve(stdin, stdout):
        with stdin, stdout:
            Server(projects_among).serve(stdin, stdout)

    def _listen(self, answers):
        with answers:
            while header := answers.readline():
                while answers.readline().strip():
                    pass
                self._inbox.put(json.loads(answers.read(int(header.split()[1]))))
