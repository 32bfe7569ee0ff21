"""Speak the Language Server Protocol."""

import asyncio
import logging
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from harness_lint import __version__
from harness_lint.errors import describe_bug
from harness_lint.lsp.actions import Action, actions_for, all_safe_fixes
from harness_lint.lsp.completion import suggestions_at
from harness_lint.lsp.findings import SOURCE, diagnostic_of, findings_at, hover_at
from harness_lint.lsp.positions import Positions
from harness_lint.lsp.workspace import Checked, Projects, Workspace
from harness_lint.reports.terminal import printable
from harness_lint.secrets.masking import mask_found

_SECONDS_FOR_MORE_KEYSTROKES = 0.003
"""The keystrokes that came in during one lint share the next."""
_SECONDS_OF_A_PAUSE = 0.5
_SECONDS_BETWEEN_LOOKS = 1.0
_REST_AFTER_A_LOOK = 50
"""Looking at the disk takes at most a fiftieth of the time, however large the repository is."""
_MOST_FINDINGS_WITH_ACTIONS = 10
_FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.{SOURCE}"

P = TypeVar("P")
R = TypeVar("R")


class Server(LanguageServer):
    def __init__(self, projects_for: Callable[[Callable[[], list[Path]]], Projects]) -> None:
        """`projects_for` gets a function that returns the editor's folders."""
        super().__init__(SOURCE, __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self._files = Workspace(projects_for(self._folders))
        self._published: dict[str, tuple[int | None, list[types.Diagnostic]]] = {}
        self._troubles: set[str] = set()
        self._timers: dict[str | None, asyncio.TimerHandle] = {}
        self._was_shut_down = False
        actions = types.CodeActionOptions([types.CodeActionKind.QuickFix, _FIX_ALL])
        self._on(types.INITIALIZED, self._look_at_the_disk)
        self._on(types.SHUTDOWN, self._shut_down)
        self._on(types.TEXT_DOCUMENT_DID_OPEN, self._changed)
        self._on(types.TEXT_DOCUMENT_DID_CHANGE, self._changed)
        self._on(types.TEXT_DOCUMENT_DID_CLOSE, self._closed)
        self._on(types.TEXT_DOCUMENT_DID_SAVE, self._read_again)
        self._on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._read_again)
        self._on(types.TEXT_DOCUMENT_HOVER, self._hover)
        self._on(types.TEXT_DOCUMENT_CODE_ACTION, self._code_actions, actions)
        self._on(types.TEXT_DOCUMENT_COMPLETION, self._completions, types.CompletionOptions(['"']))

    def serve(self, stdin: BinaryIO, stdout: BinaryIO) -> int:
        """Return the exit status that the protocol asks for."""
        logging.getLogger("pygls").setLevel(logging.CRITICAL + 1)  # its messages quote the user's text
        self.start_io(stdin, stdout)
        return int(not self._was_shut_down)

    def report_server_error(self, error: Exception, source: object) -> None:
        """pygls would send the error's message, which may quote a secret."""
        self._tell(f"a message from the editor could not be read ({type(error).__name__})")

    def _on(self, method: str, handler: Callable[[P], R], options: object = None) -> None:
        self.feature(method, options)(self._guarded(handler))

    def _guarded(self, handler: Callable[[P], R]) -> Callable[[P], R | None]:
        def guarded(params: P) -> R | None:
            try:
                return handler(params)
            except Exception as error:
                self._tell(describe_bug("the language server failed", error))
                return None

        return guarded

    def _shut_down(self, _: object) -> None:
        self._was_shut_down = True

    def _changed(self, params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
        if file := _file_of(uri := params.text_document.uri):
            self._files.put(file, self._text_of(uri))
            self._publish_soon(uri)

    def _closed(self, params: types.DidCloseTextDocumentParams) -> None:
        if file := _file_of(uri := params.text_document.uri):
            self._files.close(file)
            self._published.pop(uri, None)
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
            self._publish_soon()

    def _read_again(self, _: object) -> None:
        self._files.read_again()
        self._publish_soon()

    def _look_at_the_disk(self, _: object) -> None:
        """Editors differ in which changes they report, and none reports a change in git's index."""
        start = time.perf_counter()
        has_changed = self._files.has_changed_on_disk()
        rest = max(_SECONDS_BETWEEN_LOOKS, _REST_AFTER_A_LOOK * (time.perf_counter() - start))
        asyncio.get_running_loop().call_later(rest, self._guarded(self._look_at_the_disk), None)
        if has_changed:
            self._read_again(None)

    def _publish_soon(self, edited: str | None = None) -> None:
        """The edited file comes first, and the other open files once the typing pauses."""
        if edited:
            self._after(_SECONDS_FOR_MORE_KEYSTROKES, edited)
        self._after(_SECONDS_OF_A_PAUSE if edited else _SECONDS_FOR_MORE_KEYSTROKES, None)

    def _after(self, seconds: float, uri: str | None) -> None:
        if earlier := self._timers.get(uri):
            earlier.cancel()
        self._timers[uri] = asyncio.get_running_loop().call_later(seconds, self._guarded(self._publish), uri)

    def _publish(self, only: str | None) -> None:
        del self._timers[only]
        if not only:
            self._files.catch_up()
        documents = [each for each in self.workspace.text_documents.values() if only in (None, each.uri)]
        files = {each.uri: file for each in documents if (file := _file_of(each.uri))}
        checked = self._files.checked(files.values())
        for uri, version in ((each.uri, each.version) for each in documents if each.uri in files):
            diagnostics = []
            if files[uri] in checked:
                positions, result = self._positions(uri), checked[files[uri]].result
                diagnostics = [diagnostic_of(each, result.file, positions) for each in result.findings]
            if self._published.get(uri) != (version, diagnostics):
                self._published[uri] = version, diagnostics
                self.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(uri, diagnostics, version)
                )
        troubles = set(self._files.troubles())
        for trouble in troubles - self._troubles:
            self._tell(trouble)
        self._troubles = troubles

    def _hover(self, params: types.HoverParams) -> types.Hover | None:
        checked = self._checked(uri := params.text_document.uri)
        return checked and hover_at(checked, self._positions(uri).offset(params.position))

    def _code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        if not (checked := self._checked(uri := params.text_document.uri)):
            return []
        positions, kinds = self._positions(uri), params.context.only or [types.CodeActionKind.QuickFix]

        def is_wanted(kind: str) -> bool:
            return any(f"{kind}.".startswith(getattr(each, "value", each) + ".") for each in kinds)

        def offered(action: Action, kind: str, diagnostics: list[types.Diagnostic]) -> types.CodeAction:
            edit = types.WorkspaceEdit(
                {uri: [types.TextEdit(positions.range(at), text) for at, text in action.edits]}
            )
            return types.CodeAction(action.title, kind, diagnostics, action.is_preferred, edit=edit)

        quick_fix = types.CodeActionKind.QuickFix.value
        findings = findings_at(checked, positions.span(params.range)) if is_wanted(quick_fix) else []
        return [
            *(
                offered(action, quick_fix, [diagnostic_of(found, checked.result.file, positions)])
                for found in findings[:_MOST_FINDINGS_WITH_ACTIONS]
                for action in actions_for(checked, found)
            ),
            *(
                offered(action, _FIX_ALL, [])
                for action in (all_safe_fixes(checked) if is_wanted(_FIX_ALL) else ())
            ),
        ]

    def _completions(self, params: types.CompletionParams) -> list[types.CompletionItem]:
        if not (checked := self._checked(uri := params.text_document.uri)):
            return []
        positions = self._positions(uri)
        return [
            types.CompletionItem(
                each.label,
                kind=types.CompletionItemKind.Property if each.is_a_key else types.CompletionItemKind.Value,
                detail=each.detail or None,
                text_edit=types.TextEdit(positions.range(each.replaces), each.text),
            )
            for each in suggestions_at(checked.result.file, positions.offset(params.position))
        ]

    def _checked(self, uri: str) -> Checked | None:
        file = _file_of(uri)
        return self._files.checked([file]).get(file) if file else None

    def _positions(self, uri: str) -> Positions:
        encoding = self.workspace.position_encoding or "utf-16"
        return Positions(self._text_of(uri), getattr(encoding, "value", encoding))

    def _text_of(self, uri: str) -> str:
        """Half of a surrogate pair becomes U+FFFD, as it does when the editor saves the file."""
        text = self.workspace.get_text_document(uri).source
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")

    def _folders(self) -> list[Path]:
        uris = [*(each.uri for each in self.workspace.folders.values()), self.workspace.root_uri or ""]
        return list(filter(None, map(_file_of, uris)))

    def _tell(self, trouble: str) -> None:
        message = f"harness-lint: {printable(mask_found(trouble))}"
        self.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))


def _file_of(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path and "\0" not in path else None
