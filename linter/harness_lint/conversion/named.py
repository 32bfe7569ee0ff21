"""Carry a skill, a command or an agent: each is a file of its own in the target."""

import posixpath
import re

from harness_lint.adapters.errors import LostError, listed
from harness_lint.conversion.bodies import translate_body
from harness_lint.conversion.entries import Content, keys_of, read_entry, write_entry
from harness_lint.conversion.item_conversion import Crossing
from harness_lint.conversion.keys import spelt_by, write_keys
from harness_lint.conversion.plan import Plan
from harness_lint.conversion.tool_lists import translate_tools
from harness_lint.discovery.items import Item
from harness_lint.formats.entry_file import EntryFile
from harness_lint.harnesses.harness import Lookup
from harness_lint.manifests.paths import leaves_the_root
from harness_lint.spec.traits import Trait
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source

_NOT_IN_A_SLUG = regex(r"[^\w-]+", re.ASCII)
_NO_FILE_NAME = regex(r'[\x00-\x1f\\:*?"<>|]|//|/\Z|(?:\A|/)\.(?:/|\Z)')


def carry_named(crossing: Crossing, plan: Plan) -> bool:
    item = crossing.item
    home = plan.home_for(item)
    place = home.place
    assert isinstance(place, EntryFile)
    content = read_entry(item)
    _require_whole(item, content, crossing)
    name, keys, spelling = _name(item, content, home, crossing), keys_of(place.entry), place.entry.spelling
    said, spelt = content.said, spelt_by(keys)

    if Trait.NAME not in spelt:
        said.traits.pop(Trait.NAME, None)  # the path gives it
    elif item.kind == "agent" or Trait.NAME not in said.traits:
        said.add(Trait.NAME, name, "name")
    if missing := [trait.value for trait in spelling.required if trait not in said.traits]:
        raise LostError(f"it has no {missing[0]}, without which {crossing.target.title} does not load it")
    for trait in spelling.implied:
        said.traits.pop(trait, None)
    translate_tools(said, spelt, crossing)
    table = {**write_keys(said, keys, crossing), **spelling.fixed}
    body = translate_body(content.body, item.entry.spelling.placeholders, spelling.placeholders, crossing)

    _note_unread_files(item, crossing)
    path = home.location.path_for(item.project, name)
    copies = {f"{posixpath.dirname(path)}/{inner}": inner for inner in content.supporting}
    files = {path: write_entry(table, body, place, crossing).encode()}
    files |= {
        copy: _copy(Source(copy, content.supporting[inner]), inner, crossing)
        for copy, inner in copies.items()
    }
    if plan.holds(files):
        return False
    written = plan.vet_files(files)
    if plan.has_already(written, _known_name, read_entry):
        return False
    plan.add_files(files)
    plan.copied_from |= {copy: f"{posixpath.dirname(item.path)}/{inner}" for copy, inner in copies.items()}
    crossing.note_if_loaded_twice(path)
    return True


def _require_whole(item: Item, content: Content, crossing: Crossing) -> None:
    required = item.entry.spelling.required if item.kind == "agent" else ()
    if missing := [trait.value for trait in required if trait not in content.said.traits]:
        raise LostError(f"it has no {missing[0]}, so {crossing.source.title} does not load it either")
    if item.kind != "skill" and not content.body.strip():
        raise LostError("it has no prompt")


def _note_unread_files(item: Item, crossing: Crossing) -> None:
    files, folder = item.match.site.files, posixpath.dirname(item.path) + "/"
    paths = item.match.place.supporting_paths(item.match.site)
    if unread := [
        path.removeprefix(folder)
        for path in paths
        if not files.get(path) and not files.has_folder(path + "/")
    ]:
        crossing.note(f"without {listed(unread)}: it leads to no file of the repository")


def _name(item: Item, content: Content, home: Lookup, crossing: Crossing) -> str:
    """An agent's name is also a word that the model calls it by, so it takes the form that all accept."""
    name = str(content.said.traits.get(Trait.NAME, item.name)) if item.kind == "agent" else item.name
    wanted = (
        _slug(name) if item.kind == "agent" else name.replace(":", "/") if item.kind == "command" else name
    )
    if not wanted or leaves_the_root(wanted) or _NO_FILE_NAME.search(wanted) or crossing.secrets_in(name):
        raise LostError("its name cannot be that of a file")
    wanted = wanted if home.location.nests else wanted.replace("/", "-")
    if wanted != name:
        crossing.note(f"it is called {listed([wanted])} there")
    return wanted


def _slug(name: str) -> str:
    return _NOT_IN_A_SLUG.sub("-", name.lower()).strip("-_")


def _known_name(item: Item) -> str:
    """What the harness knows it by. An agent's key beats the name of its file."""
    if item.kind != "agent":
        return item.name
    try:
        return _slug(str(read_entry(item).said.traits.get(Trait.NAME, item.name)))
    except LostError:
        return _slug(item.name)


def _copy(source: Source, name: str, crossing: Crossing) -> bytes:
    if not crossing.secrets_in(source.text):
        return source.data
    if not source.is_utf8_text:
        raise LostError(f"its file {listed([name])} holds a secret, and is no UTF-8 text")
    crossing.note(f"its file {listed([name])} names a variable where it held a secret: make it read that")
    return source.with_text(crossing.without_secrets(source.text)).data
