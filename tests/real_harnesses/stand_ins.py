"""What a harness talks to while it is recorded: a model, an MCP server, and the programs that hooks run.

Each writes what it was given to one log. Run as a script, this is one of those programs.
"""

import json
import os
import sys
from http.server import BaseHTTPRequestHandler
from pathlib import Path

PORT = 8471
PROGRAMS = ("mark", "make", "serve", "npx")
"""The first two only leave a mark, and the others are MCP servers."""
TOOLS = ("search", "close", "purge", "unlisted")
_FOLLOW_UP = ("function_call_output", '"functionResponse"', '"role": "tool"', '"tool_use_id"')


def note(log, text):
    with Path(log).open("a") as file:
        file.write(text + "\n")


def mcp_answer(request):
    tools = [
        {"name": name, "description": f"The {name} tool", "inputSchema": {"type": "object"}} for name in TOOLS
    ]
    results = {
        "initialize": {
            "protocolVersion": request.get("params", {}).get("protocolVersion"),
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "stand-in", "version": "1"},
        },
        "tools/list": {"tools": tools},
        "ping": {},
    }
    method = request.get("method")
    outcome = (
        {"result": results[method]} if method in results else {"error": {"code": -32601, "message": "No"}}
    )
    return {"jsonrpc": "2.0", "id": request["id"], **outcome} if "id" in request else None


def _as_responses(call):
    """OpenAI's Responses API, for Codex."""
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    if call:
        item = {"type": "function_call", "call_id": "1", "name": call[0], "arguments": json.dumps(call[1])}
    return [
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "1"}},
    ]


def _as_chat(call):
    """OpenAI's Chat Completions API, for OpenCode and GitHub Copilot."""
    function = call and {"name": call[0], "arguments": json.dumps(call[1])}
    delta = {"content": "Done."}
    if call:
        delta = {"tool_calls": [{"index": 0, "id": "1", "type": "function", "function": function}]}
    return [{"choices": [{"index": 0, "delta": delta, "finish_reason": "tool_calls" if call else "stop"}]}]


def _as_messages(call):
    """Anthropic's Messages API, for Claude Code."""
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    if call:
        block = {"type": "tool_use", "id": "toolu_1", "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {
        "id": f"msg_{bool(call)}",
        "role": "assistant",
        "model": "stand-in",
        "content": [],
        "usage": usage,
    }
    return [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {
            "type": "message_delta",
            "delta": {"stop_reason": "tool_use" if call else "end_turn"},
            "usage": usage,
        },
        {"type": "message_stop"},
    ]


def _as_gemini(call):
    part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": "Done."}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


_APIS = {"responses": _as_responses, "chat": _as_chat, "messages": _as_messages}


def _event(data):
    name = f"event: {data['type']}\n" if "type" in data else ""
    return f"{name}data: {json.dumps(data)}\n\n"


class Handler(BaseHTTPRequestHandler):
    """The model calls one tool, which the server's `call` names, and then ends its turn."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.startswith("/mcp"):
            note(self.server.log, f"reached {self.path} with {self.headers['Authorization']}")
            answer = mcp_answer(request)
            self._send(200 if answer else 202, "application/json", json.dumps(answer) if answer else "")
            return
        text = json.dumps(request, ensure_ascii=False)
        note(self.server.log, f"asked {text}")
        is_first = "tools" in text and not any(mark in text for mark in _FOLLOW_UP)
        spell = next((each for word, each in _APIS.items() if word in self.path), _as_gemini)
        events = spell(self.server.call if is_first else None)
        self._send(200, "text/event-stream", "".join(map(_event, events)))

    def do_GET(self):
        self._send(405, "text/plain", "")

    def log_message(self, *_):
        pass

    def _send(self, status, kind, text):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())


if __name__ == "__main__":
    _, log, program, *arguments = sys.argv
    given = [f"{name}={value}" for name, value in os.environ.items() if name.startswith("GIVEN")]
    note(log, " ".join(["ran", program, *arguments, *given]))
    for line in sys.stdin if program in PROGRAMS[2:] else ():
        if answer := mcp_answer(json.loads(line)):
            print(json.dumps(answer), flush=True)
