import base64
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness_lint.secrets.detector import find_secrets
from harness_lint.secrets.masking import mask
from harness_lint.secrets.names import _CREDENTIAL, _PASSWORD, STEMS, credential_kind
from harness_lint.secrets.places import find_places
from harness_lint.secrets.shapes import SHAPES
from tests.support.credentials import KINDS, assemble, credential, telling_parts

UUID = "<x8>-<x4>-<x4>-<x4>-<x12>"
# What follows the prefix, where a long hexadecimal number would not do.
BODIES = {
    "AWS access key": "<u16>",
    "Context7 API key": UUID,
    "Discord webhook": "<d19>/<a68>",
    "Dynatrace token": "<u24>.<u64>",
    "HubSpot token": UUID,
    "JSON Web Token": "<a20>.eyJ<a40>.<a43>",
    "Langfuse secret key": UUID,
    "Mapbox secret token": "<a60>.<a22>",
    "Postman API key": "<x24>-<x34>",
    "Resend API key": "<a8>_<a24>",
    "SendGrid API key": "<a22>.<a43>",
    "Slack token": "<d12>-<a32>",
    "Slack webhook": "T<u10>/B<u10>/<a24>",
    "Telegram bot token": "<d10>:<a35>",
}
PREFIXES = [(shape.name, prefix) for shape in SHAPES for prefix in shape.prefixes.split()]


@pytest.mark.parametrize(("name", "prefix"), PREFIXES)
def test_each_shape_is_found_whole_and_its_placeholder_is_not(name, prefix):
    template = BODIES.get(name, "<x120>")
    text = f"Use {prefix}{assemble(template)}."
    assert [secret.kind for secret in find_secrets(text)] == [name]
    shown, after = mask(text).split("********")
    assert (f"Use {prefix}".startswith(shown), after) == (True, ".")
    filler = re.sub(r"<[a-z](\d+)>", lambda part: "0" * int(part[1]), template)
    assert find_secrets(prefix + filler) == []


@pytest.mark.parametrize("template", ["<a32>", "<x32>", UUID, "<b40>", "shop_live_<a32>"])
def test_nearly_every_random_key_is_found_by_its_place(template):
    found = sum(bool(find_secrets(f"API_KEY={assemble(template, seed)}")) for seed in range(300))
    assert found >= 297


@pytest.mark.parametrize("place", ["password: {}", "Authorization: Basic {}"])
@pytest.mark.parametrize(
    ("template", "is_secret"),
    [
        ("admin", False),
        ("password\n", False),
        ("your-api-key-here", False),
        ("user:password", False),
        ("admin:<a16>", True),
        ("<a20>:x", True),  # some services take the key as the user
    ],
)
def test_base64_is_judged_by_what_it_spells(place, template, is_secret):
    encoded = base64.b64encode(assemble(template).encode()).decode()
    assert bool(find_secrets(place.format(encoded))) is is_secret


NAME_PARTS = ["sig", *re.findall("[a-z]{2,}", _CREDENTIAL.pattern + _PASSWORD.pattern)]
AROUND = st.text("ab1 \"'=:,\\\n${}/é", max_size=8)


@given(AROUND, st.sampled_from([kind for kind in KINDS if kind != "jwt-anon"]), AROUND)
def test_no_part_of_a_secret_survives_masking(before, kind, after):
    masked = mask(f'{before} "token": "{credential(kind)}" {after}')
    assert not any(part in masked for part in telling_parts(kind))


def test_a_run_of_credential_names_is_not_searched_over_and_over():
    text = "token:" * 5000
    assert sum(secret.span.end - secret.span.start for secret in find_places(text)) < 2 * len(text)


@given(
    st.lists(st.sampled_from([*NAME_PARTS, "_", "-", "?", "&", "a", "MY"]), min_size=1, max_size=3).map(
        "".join
    )
)
def test_the_quick_search_passes_over_no_name_of_a_credential(name):
    assert not credential_kind(name) or any(stem in name.lower() for stem in STEMS)
