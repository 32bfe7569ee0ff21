"""Time the language server's answer to each keystroke, and its memory. Exits 1 on a miss. Linux only."""

import argparse
import asyncio
import random
import statistics
import sys
import time
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from timing import print_row, require

_MOST_MILLISECONDS = 100
_MOST_GROWTH = 1.05
_SENTENCE = "Run the tests before each commit. "
_MEAN_PAUSE = 0.12
"""Seconds before the next keystroke. They vary, so that some meet the lint of the other open files."""


def _megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1000


def _typed(text: str, file: Path, count: int) -> str:
    """Prose is typed at the end. In JSON it is typed into the first string that is a value."""
    at = text.index('": "') + 4 if file.suffix == ".json" else len(text)
    return text[:at] + (_SENTENCE * count)[:count] + text[at:]


async def _session(
    root: Path, files: list[Path], edited: Path, edits: int
) -> tuple[list[float], list[float]]:
    """Return the milliseconds from each keystroke to its findings, and the server's memory after each."""
    client = LanguageClient("benchmark", "1")
    published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))

    async def findings_of(version: int) -> None:
        while (each := await published.get()).version != version or each.uri != edited.as_uri():
            pass

    await client.start_io("harness-lint", "--command", "lsp")
    assert client._server
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities(), root_uri=root.as_uri()))
    client.initialized(types.InitializedParams())
    for file in files:
        item = types.TextDocumentItem(file.as_uri(), "", 0, file.read_text())
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await findings_of(0)
    text, times, memory = edited.read_text(), [], []
    pauses = random.Random(0)
    for version in range(1, edits + 1):
        await asyncio.sleep(pauses.expovariate(1 / _MEAN_PAUSE))
        change = types.TextDocumentContentChangeWholeDocument(_typed(text, edited, version))
        document = types.VersionedTextDocumentIdentifier(version, edited.as_uri())
        start = time.perf_counter()
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        await findings_of(version)
        times.append(1000 * (time.perf_counter() - start))
        memory.append(_megabytes(client._server.pid))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()  # type: ignore[no-untyped-call]
    return times, memory


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument(
        "files", nargs="+", help="all are open at once, and each is edited in a session of its own"
    )
    parser.add_argument("--edits", type=int, default=1000)
    options = parser.parse_args()
    require("harness-lint")

    root, misses = options.repository.resolve(), 0
    files = [root / each for each in options.files]
    print_row(
        "edited file",
        "median",
        "95th percentile",
        "peak memory in the second fifth",
        "in the last",
        is_heading=True,
    )
    for file in files:
        times, memory = asyncio.run(_session(root, files, file, options.edits))
        slow, fifth = statistics.quantiles(times, n=20)[-1], len(memory) // 5
        early, late = max(memory[fifth : 2 * fifth]), max(memory[-fifth:])
        cells = (f"{statistics.median(times):.0f} ms", f"{slow:.0f} ms", f"{early:.0f} MB", f"{late:.0f} MB")
        print_row(file.relative_to(root), *cells)
        misses += slow > _MOST_MILLISECONDS or late > _MOST_GROWTH * early
    return int(bool(misses))


if __name__ == "__main__":
    sys.exit(main())
