"""The tokens of a shell line that give it its structure. tree-sitter-bash finds them."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

_SEPARATORS = frozenset("; & | && || |& ;; ;& ;;& ( ) (( )) <( >(".split())
_REDIRECTS = frozenset("< > >> &> &>> >& <& >| <> << <<- <<< >&- <&- file_descriptor".split())
_QUOTED = frozenset({"string", "raw_string", "ansi_c_string"})
_EXPANSIONS = frozenset({"expansion", "command_substitution", "arithmetic_expansion"})
_SUBSHELLS = frozenset({"subshell", "process_substitution"})
# The parser splits some words at an escape. The delimiter in `<<\EOF` has to stay as it is.
_ESCAPE = regex(r"""(<<-? *\\)|\\[^'"\r\n]""")
_PIPE = regex(r"(?<!\|)\|(?!\|)")
# The parser takes quadratic time or memory on some lines that bash would refuse. These bound it.
_MOST_PIPES = 500
_BLOCK = 256
_MOST_READS_OF_A_BLOCK = 16


class TokenKind(Enum):
    PROGRAM = auto()
    """An empty token at the start of a command's name."""
    QUOTED = auto()
    EXPANSION = auto()
    """Such as `${A:-b c}` or `$(a; b)`, which is one word whatever it holds."""
    SEPARATOR = auto()
    REDIRECT = auto()
    SUBSHELL_STARTS = auto()
    SUBSHELL_ENDS = auto()
    TEXT = auto()
    """A comment or the body of a here-document, which the shell does not run."""


class Token(NamedTuple):
    kind: TokenKind
    at: Span
    node: "Node"


def parse(line: str) -> "Node":
    """Return the syntax tree, whose offsets count characters. It may cover only the start of a bad line."""
    data = _ESCAPE.sub(lambda escape: escape[1] or "xx", line).encode("ascii", "replace")
    pipes = [pipe.start() for pipe in _PIPE.finditer(line)] if line.count("|") > _MOST_PIPES else []
    end = pipes[_MOST_PIPES] if len(pipes) > _MOST_PIPES else len(data)
    reads_left = _MOST_READS_OF_A_BLOCK * (end // _BLOCK + 1)

    def read(offset: int, _: object) -> bytes:
        nonlocal reads_left
        reads_left -= 1
        return data[offset : min(offset + _BLOCK, end)] if reads_left > 0 else b""

    return _parser().parse(data if len(data) <= _BLOCK else read).root_node


def tokens_in(nodes: "list[Node]") -> Iterator[Token]:
    """Yield the tokens in order. The text between them is plain words and white space."""
    waiting: list[Node | Token] = list(reversed(nodes))
    while waiting:  # a list of thousands of commands nests as deep, so this cannot recurse
        node = waiting.pop()
        if isinstance(node, Token):
            yield node
        elif kind := _kind_of(node.type):
            yield Token(kind, Span(node.start_byte, node.end_byte), node)
        else:
            if node.type == "command_name":
                yield Token(TokenKind.PROGRAM, Span(node.start_byte, node.start_byte), node)
            elif node.type in _SUBSHELLS:
                yield Token(TokenKind.SUBSHELL_STARTS, Span(node.start_byte, node.start_byte), node)
                waiting.append(Token(TokenKind.SUBSHELL_ENDS, Span(node.end_byte, node.end_byte), node))
            waiting += reversed(node.children)


def quotes_and_substitutions_in(node: "Node") -> "Iterator[Node]":
    """Yield those in a word, outermost first, but not what is inside a substitution."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if node.type in _QUOTED or node.type == "command_substitution":
            yield node
        if node.type != "command_substitution":
            waiting += reversed(node.children)


@cache
def _kind_of(node_type: str) -> TokenKind | None:
    kinds = {
        TokenKind.QUOTED: _QUOTED,
        TokenKind.EXPANSION: _EXPANSIONS,
        TokenKind.SEPARATOR: _SEPARATORS,
        TokenKind.REDIRECT: _REDIRECTS,
        TokenKind.TEXT: {"comment", "heredoc_body"},
    }
    return next((kind for kind, types in kinds.items() if node_type in types), None)


@cache
def _parser() -> "Parser":
    import tree_sitter_bash
    from tree_sitter import Language, Parser

    return Parser(Language(tree_sitter_bash.language()))
