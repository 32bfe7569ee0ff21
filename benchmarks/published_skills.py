"""Compare harness-lint's verdicts on skills with those of `skills-ref`, the specification's validator.

Each `SKILL.md` below the folders, and a few made-up ones, is judged alone as a published skill. Findings of
every severity count. It lists each skill on which the two disagree.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from timing import print_row

_RULES = "FIELD_MISSING,FIELD_INVALID,FIELD_UNKNOWN,FRONTMATTER_INVALID,FILE_ENCODING,DUPLICATE_KEY"
_NAMES = ("notes", "Notes", "a_b", "a b", "-a", "a-", "a--b", "заметки", "2024", "a" * 64, "a" * 65)
_FRONTMATTERS = (
    *(f"description: {each}" for each in ("''", "' '", "[a]", "5", "a: b", "a" * 1024, "a" * 1025)),
    *(
        f"description: Drafts notes\n{each}"
        for each in (
            "license: MIT",
            "version: 1",
            "description: Again",
            "allowed-tools: [Read]",
            "metadata:\n  a: b",
            "metadata:\n\ta: b",
            "metadata: a",
            f"compatibility: {'a' * 500}",
            f"compatibility: {'a' * 501}",
            "compatibility:\n  - git",
        )
    ),
    "license: MIT",
)
_WHOLE = "---\nname: {}\ndescription: Drafts notes\n---\nDo it.\n"


def _made_up() -> Iterator[tuple[str, str]]:
    """Yield the name of each skill's folder, and its text."""
    whole = _WHOLE.format("notes")
    yield from ((name, _WHOLE.format(name)) for name in _NAMES)
    yield from (("notes", f"---\nname: notes\n{each}\n---\n") for each in _FRONTMATTERS)
    unclosed = whole.removesuffix("\n---\nDo it.\n")
    texts = (_WHOLE.format("other"), "Do it.\n", unclosed, "\n" + whole, "\ufeff" + whole)
    yield from (("notes", text) for text in (*texts, whole.replace("\n", "\r\n")))


def _run(folder: Path, *command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False, timeout=600)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    paths = (path for folder in parser.parse_args().folders for path in sorted(folder.rglob("SKILL.md")))
    skills = {(name, text.encode()): f"made up, {text[:60]!r}" for name, text in _made_up()}
    skills |= {(path.parent.name, path.read_bytes()): str(path) for path in paths if path.is_file()}
    verdicts: Counter[tuple[bool, bool]] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        root, folders = Path(scratch), [f"{index}/skills/{name}" for index, (name, _) in enumerate(skills)]
        for folder, (_, content) in zip(folders, skills, strict=True):
            (root / folder).mkdir(parents=True)
            (root / folder / "SKILL.md").write_bytes(content)
        report = json.loads(_run(root, "harness-lint", "--select", _RULES, "--format", "json").stdout)
        ours = {each["path"].removesuffix("/SKILL.md"): each["message"] for each in report["findings"]}
        for folder, origin in zip(folders, skills.values(), strict=True):
            theirs = _run(root, "agentskills", "validate", folder)
            verdicts[bool(theirs.returncode), folder in ours] += 1
            if bool(theirs.returncode) != (folder in ours):
                print(f"{origin}: {ours.get(folder) or ' '.join(theirs.stderr.split())[:200]}")
    print_row("skills-ref", "we report", "we pass", is_heading=True)
    for name, refuses in (("refuses", True), ("accepts", False)):
        print_row(name, f"{verdicts[refuses, True]:,}", f"{verdicts[refuses, False]:,}")


if __name__ == "__main__":
    main()
