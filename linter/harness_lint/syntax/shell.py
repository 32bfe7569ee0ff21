"""Split a shell line into commands and their words. Nothing is expanded, and no line is refused."""

import posixpath
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from harness_lint.syntax.regex import regex
from harness_lint.syntax.shell_tokens import Token, TokenKind, parse, quotes_and_substitutions_in, tokens_in
from harness_lint.syntax.text import Span

UNKNOWN_FOLDER = "$OLDPWD"

_ONLY_PLAIN_WORDS = regex(r"[\w ./:=@,+%~*-]*")
_PLAIN_TEXT = regex(r"(?P<line_break>\n)|\\\r?\n|(?P<word>[^\s\\]+|\\[^\r\n]?)")
# Before any other character a backslash is kept, so that `C:\Users` survives.
_ESCAPED = regex(r"""\\([ \t"'$`;&|()<>])""")
_ASSIGNMENT = regex(r"[A-Za-z_][A-Za-z0-9_]*=")
_PROGRAM_AND_MORE = regex(r"[\w.-]+ +(?:-|[^/\\]*$|\.|@|[\w-]+ |\S+\.\w+$)")
_STARTS_ANOTHER_PROGRAM = frozenset({"exec", "env", "time", "nohup", "sudo"})
_DEEPEST_SUBSTITUTION = 8
_LONGEST_FOLDER = 1000


class Word(NamedTuple):
    text: str
    """The word without its quotes."""
    span: Span
    is_redirected: bool = False
    """Whether the word follows `<` or `>`, and so is a file and not an argument."""


class SimpleCommand(NamedTuple):
    """The words between two separators, such as `;` or `|`."""

    words: list[Word]
    program: Word | None
    """The word that names what is run. An assignment, a test or the head of a loop has none."""
    after: str
    """The separator before the command, such as "|"."""
    folder: str
    """Where earlier `cd` commands have led, as they spell it. Empty if there were none."""
    is_substituted: bool
    """Whether the command stands in `$(...)`, and so inside a word of another command."""


class ShellLine:
    """One line, or several, as a POSIX shell reads it."""

    def __init__(self, line: str) -> None:
        self.line = line
        self.commands: list[SimpleCommand] = []
        """In the order in which they start."""
        self.texts: list[Span] = []
        """The comments and the bodies of here-documents."""
        self._quotes = bytearray(len(line) + 1)
        if _ONLY_PLAIN_WORDS.fullmatch(line):  # the usual hook, which need not wait for the parser
            _Splitter(self, "", depth=0, names_first_word=True).split((), Span(0, len(line)))
        else:
            _Splitter(self, "", depth=0).split(tokens_in([parse(line)]), Span(0, len(line)))

    def quote_at(self, offset: int) -> str:
        """Return the quote character that is open at this offset, or ""."""
        return chr(self._quotes[offset]).strip("\0")

    def mark_quote(self, inside: Span, quote: str) -> None:
        self._quotes[inside.start : inside.end] = (quote or "\0").encode() * (inside.end - inside.start)


@lru_cache(maxsize=64)  # import, export and several rules each ask about the same line
def read_shell(line: str) -> ShellLine:
    return ShellLine(line)


def all_words(line: str) -> list[SimpleCommand]:
    """Return every word of the line once and in order, even those in comments and here-documents."""
    shell = read_shell(line)
    commands = [command for command in shell.commands if not command.is_substituted]
    for at in shell.texts:
        text = at.of(line).replace("#", "_").replace("<<", "< ")  # so that it holds no more of them
        commands += (_moved(each, at.start) for each in read_shell(text).commands if not each.is_substituted)
    return sorted(commands, key=lambda command: command.words[0].span)


def after_cd(folder: str, target: str) -> str:
    """Return the folder that `cd TARGET` leads to from this one."""
    if target.startswith(("/", "~", "$", "`", "%")):
        return target
    return UNKNOWN_FOLDER if len(folder) > _LONGEST_FOLDER else posixpath.join(folder, target)


def is_a_whole_line(program: object) -> bool:
    """Whether a program's name also holds its arguments, and is not just a path with a space."""
    return isinstance(program, str) and bool(_PROGRAM_AND_MORE.match(program))


class _Splitter:
    """Joins the parser's tokens, and the plain text between them, into words and commands."""

    def __init__(self, shell: ShellLine, folder: str, depth: int, *, names_first_word: bool = False) -> None:
        self._shell, self._line, self._depth = shell, shell.line, depth
        self._folders = [folder]
        """The folder of the shell, and of each subshell that is open in it."""
        self._words: list[Word] = []
        self._pieces: list[str] = []
        self._word = Span(0, 0)
        self._name_at = 0 if names_first_word else None
        self._after, self._is_redirected = "", False

    def split(self, tokens: Iterable[Token], whole: Span) -> None:
        done = whole.start
        for token in tokens:
            self._add_plain(Span(done, token.at.start))
            self._add_token(token)
            done = token.at.end
        self._add_plain(Span(done, whole.end))
        self._end_command("")

    def _add_plain(self, at: Span) -> None:
        for found in _PLAIN_TEXT.finditer(self._line, *at):
            if found["line_break"]:
                self._end_command(";")
            elif found["word"]:
                self._add_piece(_unescaped(found[0]), Span(*found.span()))

    def _add_token(self, token: Token) -> None:
        kind, at, text = token.kind, token.at, token.at.of(self._line)
        if kind in (TokenKind.QUOTED, TokenKind.EXPANSION):
            self._add_piece(_unquoted(text) if kind is TokenKind.QUOTED else text, at)
            self._look_inside(token)
        elif kind is TokenKind.PROGRAM:
            self._name_at = at.start if self._name_at is None else self._name_at
        elif kind is TokenKind.REDIRECT:
            self._end_word()
            self._is_redirected = True
        elif kind is TokenKind.TEXT:
            self._end_command(";")
            self._shell.texts += [at] if not self._depth else []
        elif kind is TokenKind.SEPARATOR:
            self._end_command(text)
        else:
            self._end_command("")
            is_start = kind is TokenKind.SUBSHELL_STARTS
            self._folders.append(self._folders[-1]) if is_start else self._folders.pop()

    def _look_inside(self, token: Token) -> None:
        """Note the quotes in a part of a word, and split the commands that are substituted in it."""
        for node in quotes_and_substitutions_in(token.node):
            inside = Span(node.start_byte + 1, node.end_byte)
            if node.type != "command_substitution":
                self._shell.mark_quote(inside, '"' if node.type == "string" else "'")
            elif self._depth < _DEEPEST_SUBSTITUTION:
                opener, *content, closer = node.children
                self._shell.mark_quote(inside, "")
                inner = _Splitter(self._shell, self._folders[-1], self._depth + 1)
                inner.split(tokens_in(content), Span(opener.end_byte, closer.start_byte))

    def _add_piece(self, text: str, at: Span) -> None:
        if at.start != self._word.end:
            self._end_word()
        self._word = Span(self._word.start if self._pieces else at.start, at.end)
        self._pieces.append(text)

    def _end_word(self) -> None:
        if self._pieces:
            self._words.append(Word("".join(self._pieces), self._word, self._is_redirected))
            self._pieces, self._is_redirected = [], False

    def _end_command(self, separator: str) -> None:
        self._end_word()
        if words := self._words:
            program, folder = self._program(), self._folders[-1]
            self._shell.commands.append(SimpleCommand(words, program, self._after, folder, self._depth > 0))
            if program and program.text in ("cd", "pushd", "popd"):
                self._folders[-1] = after_cd(folder, _target_of_cd(words, program))
        if words or separator != ";":  # a line may go on after its `|`
            self._after = separator
        self._words, self._name_at, self._is_redirected = [], None, False

    def _program(self) -> Word | None:
        if (start := self._name_at) is None:
            return None
        words = (word for word in self._words if word.span.start >= start and not word.is_redirected)
        candidates = (word for word in words if word.text not in _STARTS_ANOTHER_PROGRAM)
        return next((word for word in candidates if not _ASSIGNMENT.match(word.text)), None)


def _target_of_cd(words: list[Word], program: Word) -> str:
    arguments = (word.text for word in words if word.span > program.span and not word.is_redirected)
    return next((text for text in arguments if not text.startswith("-")), UNKNOWN_FOLDER)


def _unquoted(text: str) -> str:
    inside = text.removeprefix("$")[1:-1]
    return _unescaped(inside) if text.startswith('"') else inside


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(r"\1", text) if "\\" in text else text


def _moved(command: SimpleCommand, by: int) -> SimpleCommand:
    moved = {word: word._replace(span=word.span.shifted(by)) for word in command.words}
    return command._replace(words=list(moved.values()), program=command.program and moved[command.program])
