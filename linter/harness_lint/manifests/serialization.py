"""The manifests' JSON form. This module imports pydantic, so the lint never imports it."""

from collections.abc import Sequence
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic.alias_generators import to_camel

from harness_lint.manifests.types import Manifest

_MANIFESTS = TypeAdapter(list[Manifest], config=ConfigDict(alias_generator=to_camel, validate_by_name=True))


def dump_manifests(manifests: Sequence[Manifest]) -> list[dict[str, Any]]:
    """Plain data with camelCase keys. A field without a value is left out."""
    dumped: list[dict[str, Any]] = _MANIFESTS.dump_python(list(manifests), by_alias=True, exclude_none=True)
    return dumped
