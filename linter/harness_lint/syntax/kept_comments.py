"""Put back the comments that went with a removed or replaced value."""

from collections import Counter
from difflib import SequenceMatcher

from harness_lint.syntax.document import Document
from harness_lint.syntax.text import newline_of


def with_comments_of(old: Document, new: Document) -> str:
    """Return the new text, with each comment that it has lost on a line of its own, near where it stood."""
    lost = Counter(old.comment_texts) - Counter(new.comment_texts)
    if not lost:
        return new.text
    before, after = old.text.split("\n"), new.text.split("\n")
    changes = (each for each in SequenceMatcher(None, before, after).get_opcodes() if each[0] != "equal")
    moved_to = {line: at for _, start, end, at, _ in changes for line in range(start, end)}
    put_back: dict[int, list[str]] = {}
    ending = newline_of(old.text).removesuffix("\n")
    for comment in old.comments:
        line, text = old.text.count("\n", 0, comment.start), comment.of(old.text)
        if lost[text] > 0 and line in moved_to:
            lost[text] -= 1
            indent = before[line].removesuffix(before[line].lstrip())
            put_back.setdefault(min(moved_to[line], len(after) - 1), []).append(indent + text + ending)
    return "\n".join(line for at, own in enumerate(after) for line in (*put_back.get(at, ()), own))
