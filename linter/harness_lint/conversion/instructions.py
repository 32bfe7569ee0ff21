"""Carry an instruction: to a rule, to the config's list of files, or into the folder's main file."""

import posixpath
from dataclasses import replace

from harness_lint.adapters.errors import LostError
from harness_lint.conversion.config_draft import ConfigDraft
from harness_lint.conversion.destinations import homes_of, list_of_instructions, main_instructions
from harness_lint.conversion.entries import Content, keys_of, read_entry, write_entry
from harness_lint.conversion.item_conversion import Crossing
from harness_lint.conversion.keys import write_keys
from harness_lint.conversion.plan import Plan
from harness_lint.discovery.items import Item
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import LISTED_INSTRUCTIONS, PLAIN_INSTRUCTIONS, EntryFile
from harness_lint.formats.imports import imports_in, relative_to
from harness_lint.harnesses.harness import Lookup
from harness_lint.spec.traits import Trait
from harness_lint.syntax.text import Span, newline_of, splice
from harness_lint.syntax.values import strings_at


def carry_instruction(crossing: Crossing, plan: Plan) -> bool:
    item = crossing.item
    content = _read(item)
    is_scoped = Trait.GLOBS in content.said.traits
    if not is_scoped and _is_given_already(crossing, content.body, plan):
        return False
    if item.match.place is not PLAIN_INSTRUCTIONS and (homes := homes_of(crossing.target, "instruction")):
        return _as_a_rule(content, homes[0], crossing, plan)
    write_keys(content.said, (), crossing)
    if (
        item.match.place is not PLAIN_INSTRUCTIONS
        and not item.project
        and (home := list_of_instructions(crossing.target))
    ):
        _note_imports(_imports(item, content.body), crossing)
        return _into_the_list(plan.config_at(home, ""), item.path)
    _into_the_main_file(content.body, crossing, plan)
    return True


def _read(item: Item) -> Content:
    content, spelling = read_entry(item), item.entry.spelling
    if spelling.takes_every_file(content.said.traits.get(Trait.GLOBS, ())):
        content.said.traits.pop(Trait.GLOBS, None)
    if key := spelling.always_key:
        if item.value.get(key) is True:
            content.said.traits.pop(Trait.GLOBS, None)
        elif Trait.GLOBS not in content.said.traits:
            raise LostError("it applies only on request, and anywhere else it would always apply")
    return content


def _imports(item: Item, body: str) -> dict[Span, str]:
    follows = item.match.harness.import_hops
    return imports_in(body, item.path, item.match.site.files) if follows else {}


def _is_given_already(crossing: Crossing, body: str, plan: Plan) -> bool:
    """Whether the target's model gets these words as it is: from this file, or from a copy."""
    item = crossing.item
    given = _given(crossing, plan)
    if item.match.site.source.path in given:
        return True
    imports = _imports(item, body)
    if given.keys() >= set(imports.values()) and not splice(body, [(at, "") for at in imports]).strip():
        return True
    quiet = replace(crossing, notes=[], to_set=[])
    lines = _lines(_moved(quiet.without_secrets(body), _main_path(crossing), quiet))
    return any(lines in _lines(text) for text in given.values())


def _given(crossing: Crossing, plan: Plan) -> dict[str, str]:
    """The text of each file that the target always loads in this folder, by its real path."""
    loaded = (each.match for each in plan.existing("instruction", crossing.item.project))
    waiting = [
        match.site.source for match in loaded if match.place in (PLAIN_INSTRUCTIONS, LISTED_INSTRUCTIONS)
    ]
    waiting += filter(None, [plan.was(_main_path(crossing))])  # git may ignore it
    files = crossing.item.match.site.files
    given: dict[str, str] = {}
    while waiting:
        source = waiting.pop()  # from the end, where the latest plan for a file is
        if source.path not in given and crossing.target.import_hops:
            waiting += filter(None, map(files.get, imports_in(source.text, source.path, files).values()))
        given.setdefault(source.path, source.text)
    return given


def _lines(text: str) -> str:
    """In a form in which one text holds another only as whole lines."""
    return "\n".join(["", *text.strip().splitlines(), ""])


def _as_a_rule(content: Content, home: Lookup, crossing: Crossing, plan: Plan) -> bool:
    item, place = crossing.item, home.place
    assert isinstance(place, EntryFile)
    name = posixpath.splitext(item.name)[0] if item.match.place is LISTED_INSTRUCTIONS else item.name
    path = home.location.path_for(item.project, name)
    table = {**place.entry.spelling.fixed, **write_keys(content.said, keys_of(place.entry)[::-1], crossing)}
    if key := place.entry.spelling.always_key:
        table[key] = Trait.GLOBS not in content.said.traits
    files = {path: write_entry(table, _moved(content.body, path, crossing), place, crossing).encode()}
    if plan.holds(files):
        return False
    written = plan.vet_files(files)
    if _read(written).said.traits.get(Trait.GLOBS) != content.said.traits.get(Trait.GLOBS):
        raise LostError(f"{crossing.target.title} would read other globs from it")
    if plan.has_already(written, lambda each: each.path, _read):
        return False
    plan.add_files(files)
    return True


def _into_the_list(config: ConfigDraft, path: str) -> bool:
    keys = tuple(config.place.instruction_keys[0].split("."))
    is_new = path not in config.list_at(keys)
    if is_new:
        config.append(keys, path)
    return is_new


def _into_the_main_file(body: str, crossing: Crossing, plan: Plan) -> None:
    item, target, path = crossing.item, crossing.target, _main_path(crossing)
    as_it_stands = target.lookup_of(item.path)
    is_imported = bool(as_it_stands and as_it_stands.needs_import)
    reference = f"@{relative_to(path, item.path)}"
    if plan.was(path):
        advice = f"add `{reference}` to it" if target.import_hops else "merge the two by hand"
        raise LostError(f"{path} is there with other content, and is left alone: {advice}")
    _require_loadable(path, crossing, plan)
    text = reference + "\n" if is_imported else _moved(crossing.without_secrets(body), path, crossing)
    plan.vet_files({path: text.encode()})
    if earlier := plan.planned(path):
        text = earlier.text.rstrip() + newline_of(earlier.text) * 2 + text.lstrip("\r\n")
    if (limit := target.instruction_limit) and len(text.encode()) > limit.size:
        raise LostError(f"{path} would pass {limit.size:,} bytes, where {target.title} cuts it off")
    plan.add_files({path: text.encode()}, replaces=True)
    crossing.note_if_loaded_twice(path)


def _require_loadable(path: str, crossing: Crossing, plan: Plan) -> None:
    target, name = crossing.target, posixpath.basename(path)
    for other in plan.existing("instruction", crossing.item.project):
        if other.match.lookup.unless_beside == name:
            raise LostError(f"with a new {path}, {target.title} would no longer load {other.path}")
    for match, config in crossing.configs_of(target, ""):
        assert isinstance(match.place, ConfigFile)
        for key in match.place.instruction_name_keys if match.place.names_replace_its_own else ():
            names = strings_at(config, key)
            if names and name not in names:
                raise LostError(
                    f"{target.title} would not load {path}: add it to `{key}` in {match.site.path}"
                )


def _main_path(crossing: Crossing) -> str:
    project = crossing.item.project
    return main_instructions(crossing.target, project).location.path_for(project)


def _moved(body: str, path: str, crossing: Crossing) -> str:
    """The body for a file at this path: an import starts from the file that it is in."""
    imports = _imports(crossing.item, body)
    _note_imports(imports, crossing)
    if posixpath.dirname(path) == posixpath.dirname(crossing.item.path):
        return body
    return splice(body, [(at, f"@{relative_to(path, imported)}") for at, imported in imports.items()])


def _note_imports(imports: dict[Span, str], crossing: Crossing) -> None:
    if imports and not crossing.target.import_hops:
        paths = ", ".join(dict.fromkeys(imports.values()))
        crossing.note(f"{crossing.target.title} does not follow imports, so it gets only the path of {paths}")
