"""The JSON form of manifests and policies. This module imports pydantic, so the lint never imports it."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cache
from typing import Any, TypeVar, cast, get_args

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from harness_lint.manifests.errors import InvalidInputError
from harness_lint.manifests.paths import leaves_the_root
from harness_lint.manifests.policy import Policy
from harness_lint.manifests.structure import structure_of
from harness_lint.manifests.types import Manifest
from harness_lint.syntax.values import KeyPath, Table, Value, dotted

T = TypeVar("T")

KINDS: dict[str, type[Manifest]] = {kind.kind: kind for kind in get_args(Manifest)}
_CONFIG = ConfigDict(
    alias_generator=to_camel, validate_by_name=True, extra="forbid", revalidate_instances="always"
)
_COMPLAINTS = {
    "missing": "is missing",
    "unexpected_keyword_argument": "is not a known field",
    "dataclass_type": "should be an object",
    "dict_type": "should be an object",
}
# A policy is a manifest too, but people write it, so it has no fields about where it was imported from.
PASSED_OVER_IN_A_POLICY = ("$schema", "sourceHarness", "knownCompatible", "files", "harnessSpecific")


def dump_manifests(manifests: Iterable[Manifest]) -> list[dict[str, Any]]:
    """Plain data with camelCase keys. A field without a value is left out."""
    dumped: list[Table] = adapter_of(Manifest).dump_python(list(manifests), by_alias=True, exclude_none=True)
    return dumped


def load_manifests(manifests: Iterable[Manifest | Mapping[str, Any]]) -> list[Manifest]:
    """Validate manifests, given as plain data or as they are. Raises InvalidInputError."""
    return [_manifest(manifest, ("manifests", index)) for index, manifest in enumerate(manifests)]


def load_policy(policy: Policy | Mapping[str, Any]) -> Policy:
    """Validate a policy, given as plain data or as it is. Raises InvalidInputError."""
    if isinstance(policy, Mapping):
        _require("kind" in policy, ("kind",), "is missing")
        policy = {key: value for key, value in policy.items() if key not in PASSED_OVER_IN_A_POLICY}
    valid = _validated(Policy, policy, ())
    names: set[str] = set()
    for index, tool in enumerate(valid.tools):
        at = ("tools", index)
        _require(all(tool.name.partition(".")), (*at, "name"), "should be <provider>.<tool>")
        _require(tool.name not in names, (*at, "name"), "is the same as that of an earlier tool")
        names.add(tool.name)
        for role in tool.dispositions:
            _require(role in valid.roles, (*at, "dispositions", role), "is not among `roles`")
    return valid


@cache
def adapter_of(kind: Any) -> TypeAdapter[list[Any]]:
    """Return a validator for a list of this kind.

    pydantic passes its config to a plain dataclass only inside another type.
    """
    return TypeAdapter(list[kind], config=_CONFIG)


def _manifest(data: Value, at: KeyPath) -> Manifest:
    _require(isinstance(data, Mapping | Manifest), at, "should be an object")
    kind = data.get("kind") if isinstance(data, Mapping) else data.kind
    _require(isinstance(kind, str) and kind in KINDS, (*at, "kind"), f"should be one of {', '.join(KINDS)}")
    manifest = _validated(KINDS[str(kind)], data, at)
    _validated(structure_of(type(manifest)), manifest.harness_specific, (*at, "harnessSpecific"))
    paths: dict[KeyPath, str] = {
        ("harnessSpecific", "path"): manifest.harness_specific.get("path", ""),
        ("entry",): getattr(manifest, "entry", None) or "",
        **{("files", index, "path"): file.path for index, file in enumerate(manifest.files)},
    }
    for keys, path in paths.items():
        _require(not leaves_the_root(path), (*at, *keys), "is absolute or leaves the root")
    _require(getattr(manifest, "name", None) != "", (*at, "name"), "is empty")
    return manifest


def _validated(kind: type[T], data: Value, at: KeyPath) -> T:
    try:
        valid: T = adapter_of(cast(Hashable, kind)).validate_python([data])[0]
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        complaint = _COMPLAINTS.get(first["type"]) or first["msg"].removeprefix("Input ")
        raise _invalid((*at, *first["loc"][1:]), complaint) from None
    return valid


def _require(condition: bool, keys: KeyPath, complaint: str) -> None:
    if not condition:
        raise _invalid(keys, complaint)


def _invalid(keys: KeyPath, complaint: str) -> InvalidInputError:
    return InvalidInputError(f"`{dotted(keys)}` {complaint}" if keys else f"the top level {complaint}")
