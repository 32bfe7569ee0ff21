"""Hide credentials in whatever we print.

A finding needs evidence, but hiding costs nothing, so an excerpt also hides what only might be secret.
"""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from harness_lint.secrets.detector import find_secrets
from harness_lint.secrets.secret import Secret
from harness_lint.secrets.shapes import find_shapes
from harness_lint.secrets.suspects import find_suspects
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span, joined, splice

MASK = "********"
_ANY_WORD = regex(r"""[^\s"'`\\:=@/]+""")


class MaskedText:
    """A text to quote from. It is searched as a whole, since a key may be several lines above its value."""

    def __init__(
        self, text: str, secrets: Sequence[Secret] | None = None, earlier: "MaskedText | None" = None
    ) -> None:
        """`earlier` is an older version of this text. Its secrets are masked here too."""
        self._text = text
        self._secrets = find_secrets(text) if secrets is None else secrets
        self._values: set[str] = {secret.span.of(text) for secret in self._secrets if not secret.shown}
        self._values |= earlier._values if earlier else set()

    def quote(self, span: Span, *, tags: bool = False) -> str:
        """Return a part of the text, with each hidden stretch replaced by a mask of fixed length.

        With `tags`, a stretch that only might be secret also gets sixteen bits of its hash, so that a change
        shows.
        """
        index = bisect_right(self.hidden, span.start, key=lambda hidden: hidden.end)
        edits = []
        while index < len(self.hidden) and (hidden := self.hidden[index]).start < span.end:
            part = Span(max(hidden.start, span.start), hidden.end).shifted(-span.start)
            edits.append((part, self._tag(hidden) if tags else MASK))
            index += 1
        return splice(span.of(self._text), edits) if span.end > span.start else ""

    @cached_property
    def _certain(self) -> list[Span]:
        return sorted([*(secret.span for secret in self._secrets), *_repeats(self._text, self._values)])

    @cached_property
    def hidden(self) -> list[Span]:
        """The stretches that no quote shows, in order."""
        prefix_ends = {secret.span.start: secret.span.start + secret.shown for secret in self._secrets}
        spans = [*self._certain, *(suspect.span for suspect in find_suspects(self._text))]
        return joined(Span(prefix_ends.get(start, start), end) for start, end in spans)

    def _tag(self, hidden: Span) -> str:
        before = bisect_left(self._certain, hidden.end, key=lambda span: span.start)
        if before and self._certain[before - 1].end > hidden.start:
            return MASK
        return tag_of(hidden.of(self._text))


def tag_of(hidden: str) -> str:
    return f"[masked {hashlib.sha256(hidden.encode('utf-8', 'surrogatepass')).hexdigest()[:4]}]"


@lru_cache(maxsize=256)  # a rule quotes the same few names again and again
def mask(text: str) -> str:
    """Mask a user's text for a message, including what only might be secret."""
    return MaskedText(text).quote(Span(0, len(text)))


def mask_found(text: str) -> str:
    """Mask only what the detector finds. This is for paths and messages, which must stay readable."""
    return _masked(text, secrets) if (secrets := find_secrets(text)) else text


def mask_shapes(text: str) -> str:
    """Mask only the tokens that have a provider's known format."""
    return _masked(text, find_shapes(text))


def _masked(text: str, secrets: Iterable[Secret]) -> str:
    hidden = joined(Span(secret.span.start + secret.shown, secret.span.end) for secret in secrets)
    return splice(text, [(span, MASK) for span in hidden])


def _repeats(text: str, values: set[str]) -> Iterable[Span]:
    """Find the other places where the values occur.

    A password is recognized by its key, but is just as secret elsewhere.
    """
    for word in _ANY_WORD.finditer(text) if values else ():
        if word[0] in values or word[0].rstrip(".,;)]}") in values:
            yield Span(*word.span())
