"""Find the credentials that are sent over plain HTTP."""

import re
from collections.abc import Iterable, Iterator

from harness_lint.engine.rule import Load
from harness_lint.secrets.names import credential_kind
from harness_lint.syntax.values import KeyPath, Value, items

NEARBY = (
    r"(?:[\w-]+|[\w.-]+\.(?:localhost|local|internal|test|lan)|\[::1\]|0\.0\.0\.0"
    r"|(?:127|10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+)(?:[:/\s)]|$)"
)
"""A host on this machine or on its own network."""
_PLAIN_HTTP = rf"http://(?P<user>[^/@:]*:[^/@]*@)?(?!{NEARBY})[\w.-]+(?::\d+)?(?:/|\?|$)"


def urls_in_the_clear(load: Load) -> Iterator[KeyPath]:
    for hook in load.hooks:
        if _exposes(hook.entry.get("url"), _names(hook.entry.get("headers"))):
            yield (*hook.keys, "url")
    for server in load.servers:
        section, keys, entry = server
        if isinstance(entry, dict):
            by_name = [str(at[-1]) for _, at, _, _ in section.dialect.named_variables(entry)]
            headers = _names(entry.get(section.headers_key)) + by_name
            yield from (
                (*keys, key) for key in server.section.launch_keys if _exposes(entry.get(key), headers)
            )


def _exposes(url: Value, headers: Iterable[str]) -> bool:
    plain = isinstance(url, str) and url.startswith("http:") and re.match(_PLAIN_HTTP, url)
    return bool(
        plain and (plain["user"] or any(map(credential_kind, [*headers, *re.findall(r"[?&]\w+", url)])))
    )


def _names(headers: Value) -> list[str]:
    return [str(name) for name, _ in items(headers)]
