"""JSON Schemas of the manifests and the policy, made from their types."""

from generated.markdown import NOTICE
from harness_lint.manifests.policy import Policy
from harness_lint.manifests.serialization import KINDS, PASSED_OVER_IN_A_POLICY, adapter_of
from harness_lint.manifests.structure import structure_of
from harness_lint.manifests.types import Manifest
from harness_lint.syntax.values import Table

HEAD = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "$comment": NOTICE,
}


def manifests_schema() -> Table:
    """Of what `export` reads: a list of manifests, alone or as `import` prints it."""
    listed = adapter_of(Manifest).json_schema()
    definitions = listed.pop("$defs")
    for kind in KINDS.values():
        own, structure = definitions[kind.__name__], structure_of(kind).model_json_schema()
        definitions |= structure.pop("$defs") | {structure["title"]: structure}
        own["properties"]["harnessSpecific"] = {"$ref": f"#/$defs/{structure['title']}"}
        own["required"].insert(0, "kind")
    printed = {"type": "object", "properties": {"manifests": listed}, "required": ["manifests"]}
    return HEAD | {"title": "harness-lint manifests", "anyOf": [listed, printed], "$defs": definitions}


def policy_schema() -> Table:
    definitions = adapter_of(Policy).json_schema()["$defs"]
    policy: Table = definitions.pop(Policy.__name__)
    policy["required"].insert(0, "kind")
    policy["properties"] |= {key: {} for key in PASSED_OVER_IN_A_POLICY}
    definitions["PolicyTool"]["properties"]["name"]["pattern"] = r"^[^.]+\..+$"
    return HEAD | policy | {"title": "harness-lint permission policy", "$defs": definitions}
