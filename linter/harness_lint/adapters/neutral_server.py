"""Read an MCP server into terms that no harness owns."""

from dataclasses import dataclass, field

from harness_lint.adapters.errors import LostError
from harness_lint.adapters.templates import Folder, Template, Variable, read_template
from harness_lint.adapters.traits import Said, read_keys
from harness_lint.discovery.items import Item
from harness_lint.formats.servers import ServerSection, has_text, launch_of, likely_wire
from harness_lint.spec.dialects import Route, Wire
from harness_lint.spec.traits import Trait
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.values import Table, Value

_PROJECT_FOLDER = [(Folder.PROJECT,), (".",), ("./",)]


@dataclass
class Server:
    """A server in no harness's words. Two that do the same are equal."""

    wire: Wire
    address: list[Template]
    """The program and its arguments, or the URL."""
    values: dict[str, Template]
    """The program's environment, or the headers."""
    folder: Template | None
    said: Said
    is_guessed: bool = field(compare=False)
    """Whether the source leaves the wire to be found out."""

    def what_differs(self, other: "Server") -> str:
        """Apart from what is tuned for one harness, such as a timeout or the name of a variable."""
        if list(map(_plainly, self.address)) != list(map(_plainly, other.address)):
            return "its command" if self.wire is Wire.STDIO else "its URL"
        for name in sorted({*self.values, *other.values}):
            # A variable that one harness must be told to hand on, another hands on anyway.
            ours, theirs = (each.values.get(name) for each in (self, other))
            if ours is None or theirs is None:
                is_alike = _plainly(ours or theirs or ()) == _plainly((Variable(name),))
            else:
                is_alike = _plainly(ours) == _plainly(theirs) or any(
                    isinstance(p, Variable) for p in ours + theirs
                )
            if not is_alike:
                return f'its {"variable" if self.wire is Wire.STDIO else "header"} "{name}"'
        return "its folder" * (_plainly(self.folder or ()) != _plainly(other.folder or ()))


def _plainly(template: Template) -> str:
    texts = (f"${{{part.name}}}" if isinstance(part, Variable) else part for part in template)
    return "".join(text if isinstance(text, str) else "." for text in texts).removeprefix("./")


def section_of(item: Item) -> ServerSection:
    assert isinstance(item.section, ServerSection)
    return item.section


def read_server(item: Item) -> Server:
    section, place, entry = section_of(item), item.match.place, item.value
    if not section.is_valid(entry):
        raise LostError(f"{item.match.harness.title} cannot start it as it is written")
    route = _route_of(entry, section)
    is_local = Wire.STDIO in route.wires
    program, arguments = launch_of(entry) if is_local else (entry[route.key], None)
    values_key = section.environment_key if is_local else section.headers_key
    words, table = _texts(arguments, list, "args"), _texts(entry.get(values_key), dict, values_key)

    values = {name: read_template(text, place) for name, text in table.items()}
    handled = ["type", route.key, values_key]
    handled += ["args"] if is_local and not section.spelling.argv_is_one_list else []
    for key, (holder, name), prefix, variable in section.spelling.named_variables(entry):
        if holder == values_key:
            values[str(name)] = (prefix, Variable(variable)) if prefix else (Variable(variable),)
            handled.append(key)
    has_folder = is_local and section.spelling.has_cwd and has_text(entry, "cwd")
    folder = read_template(entry["cwd"], place) if has_folder else None
    said = read_keys(entry, section.spelling.keys, [*handled, *(["cwd"] if has_folder else [])])
    if said.traits.get(Trait.EXCEPT_TOOLS) == []:
        del said.traits[Trait.EXCEPT_TOOLS]

    is_guessed = len(route.wires) > 1
    wire = likely_wire(program) if is_guessed else next(iter(route.wires))
    address = [read_template(word, place) for word in (program, *words.values())]
    return Server(wire, address, values, None if folder in _PROJECT_FOLDER else folder, said, is_guessed)


def _route_of(entry: Table, section: ServerSection) -> Route:
    texts = entry | {"command": launch_of(entry)[0]}
    routes = [route for route in section.spelling.routes if has_text(texts, route.key)]
    own = [route for route in routes if route.key == routes[0].key]
    for kind in (entry.get("type"), None):
        if route := next((route for route in own if route.type == kind), None):
            return route
    raise LostError("its transport is none that harnesses share")


def _texts(holder: Value, kind: type, key: str) -> dict[str, str]:
    """The members of a list or a table. Harnesses take a number or a truth value for its text."""
    members = dict(enumerate(holder)) if isinstance(holder, list) else holder
    if holder is None:
        return {}
    if not isinstance(holder, kind) or not all(
        isinstance(each, str | int | float) for each in members.values()
    ):
        raise LostError(f"its `{key}` holds something other than text")
    return {str(name): each if isinstance(each, str) else canonical(each) for name, each in members.items()}
