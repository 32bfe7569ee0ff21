"""Fictional credentials, assembled when a test runs so that none is ever committed."""

import base64
import json
import random
import re
import string

PLACEHOLDER = re.compile(r"\{\{secret:([a-z-]+)\}\}")

# In a template, <a32> is 32 characters or words drawn from alphabet `a`.
_ALPHABETS = {
    "a": string.ascii_letters + string.digits,
    "b": string.ascii_letters + string.digits + "+/",
    "d": string.digits,
    "u": string.ascii_uppercase + "234567",
    "w": ["Amber", "Falcon", "Harbor", "Maple", "Winter"],
    "x": "0123456789abcdef",
}


def _web_token(role):
    parts = [json.dumps(part).encode() for part in ({"alg": "HS256"}, {"ref": "shop", "role": role})]
    return ".".join(base64.urlsafe_b64encode(part).decode().rstrip("=") for part in parts) + ".<a43>"


_TEMPLATES = {
    "anthropic": "sk-ant-api03-<a95>",
    "aws": "AKIA<u16>",
    "base": "<b20>/<b20>+<b22>",
    "github": "ghp_<a36>",
    "github-fine": "github_pat_<a22>_<a59>",
    "google": "AIza<a35>",
    "hex": "<x32>",
    "jwt": _web_token("service_role"),
    "jwt-anon": _web_token("anon"),
    "linear": "lin_api_<a40>",
    "made-up": "<w1><w1><d4>!",
    "opaque": "<a32>",
    "openai": "sk-proj-<a120>",
    "password": "<a7>-<a6>",
    "slack": "xoxb-<d12>-<d13>-<a24>",
    "slack-webhook": "https://hooks.slack.com/services/T<u8>/B<u8>/<a24>",
    "stripe": "sk_live_<a32>",
    "uuid": "<x8>-<x4>-<x4>-<x4>-<x12>",
}


KINDS = tuple(_TEMPLATES)


def assemble(template, seed=0):
    draw = random.Random(f"{template} {seed}")
    return re.sub(
        r"<([a-z])(\d+)>", lambda part: "".join(draw.choices(_ALPHABETS[part[1]], k=int(part[2]))), template
    )


def credential(kind):
    return assemble(_TEMPLATES[kind])


def expand(text):
    return PLACEHOLDER.sub(lambda placeholder: credential(placeholder[1]), text)


def telling_parts(kind):
    """Every stretch of eight characters past the provider's prefix. No output may hold one."""
    secret = credential(kind)[_TEMPLATES[kind].index("<") :]
    return [secret[start : start + 8] for start in range(len(secret) - 7)]
