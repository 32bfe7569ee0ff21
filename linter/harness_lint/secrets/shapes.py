"""Find credentials by a provider's known format, wherever they are in a text."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from harness_lint.secrets.innocent import is_sample
from harness_lint.secrets.randomness import typed_share
from harness_lint.secrets.runs import Runs
from harness_lint.secrets.secret import Secret
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span


class TokenFormat(NamedTuple):
    """A provider's prefixes, and what follows them. Lengths are minimums: vendors lengthen tokens."""

    name: str
    prefixes: str
    body: str


def _alnum(length: int) -> str:
    return f"[A-Za-z0-9]{{{length},}}"


def _base64url(length: int) -> str:
    return rf"[\w-]{{{length},}}"


def _base64(length: int) -> str:
    return rf"[\w+/-]{{{length},}}=*"


def _hex(length: int) -> str:
    return rf"[0-9a-fA-F]{{{length},}}\b"


_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

SHAPES = (
    TokenFormat("1Password service account token", "ops_eyJ", _base64(100)),
    TokenFormat("age secret key", "AGE-SECRET-KEY-1", _alnum(58)),
    TokenFormat("Anthropic API key", "sk-ant-", _base64url(40)),
    TokenFormat("Apify API token", "apify_api_", _alnum(30)),
    TokenFormat("Artifactory API key", "AKCp", _alnum(69)),
    TokenFormat("Atlassian API token", "ATATT3 ATCTT3", r"[\w=-]{100,}"),
    TokenFormat("AWS access key", "AKIA ASIA", r"[A-Z0-9]{16,}\b"),
    TokenFormat("AWS Bedrock API key", "ABSK", _base64(100)),
    TokenFormat("Brevo API key", "xkeysib-", _base64url(64)),
    TokenFormat("Buildkite token", "bkua_", _alnum(40)),
    TokenFormat("Cerebras API key", "csk-", _alnum(40)),
    TokenFormat("CircleCI token", "CCIPAT_ CCIPRJ_", _base64url(40)),
    TokenFormat("Context7 API key", "ctx7sk-", _UUID),
    TokenFormat("Databricks token", "dapi", _hex(32)),
    TokenFormat("DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", _hex(64)),
    TokenFormat(
        "Discord webhook", "discord.com/api/webhooks/ discordapp.com/api/webhooks/", r"\d{17,}/[\w-]{60,}"
    ),
    TokenFormat("Docker token", "dckr_pat_ dckr_oat_", _base64url(24)),
    TokenFormat("Doppler token", "dp.pt. dp.st. dp.sa. dp.ct.", r"(?:[\w-]{1,40}\.)?" + _alnum(40)),
    TokenFormat("Dynatrace token", "dt0c01.", r"[A-Z0-9]{24}\.[A-Z0-9]{64,}"),
    TokenFormat("E2B API key", "e2b_", _hex(40)),
    TokenFormat("Figma token", "figd_ figu_", _base64url(36)),
    TokenFormat("Firecrawl API key", "fc-", _hex(32)),
    TokenFormat("Fly token", "fo1_ fm1r_ fm2_", _base64(40)),
    TokenFormat("GitHub token", "ghp_ gho_ ghu_ ghr_ ghs_", r"\w{36,}(?:\.[\w-]{10,}){0,2}"),
    TokenFormat("GitHub token", "github_pat_", r"\w{50,}"),
    TokenFormat("GitLab token", "glpat- gldt- glrt- glptt- gloas- glcbt-", r"[\w-]{20,}(?:\.\w{2}\.\w{9})?"),
    TokenFormat("Google API key", "AIza", _base64url(35)),
    TokenFormat("Google OAuth client secret", "GOCSPX-", _base64url(28)),
    TokenFormat("Google OAuth token", "ya29.", r"[\w.-]{50,}[\w-]"),
    TokenFormat("Grafana token", "glsa_ glc_", _base64(32)),
    TokenFormat("Groq API key", "gsk_", _alnum(48)),
    TokenFormat("Heroku API key", "HRKU-", _base64url(36)),
    TokenFormat("HubSpot token", "pat-na1- pat-na2- pat-eu1-", _UUID),
    TokenFormat("Hugging Face token", "hf_", _alnum(34)),
    TokenFormat("Jina API key", "jina_", _base64url(60)),
    TokenFormat("JSON Web Token", "eyJ", r"[\w-]{10,1000}\.eyJ[\w-]{10,}\.[\w-]{20,}"),
    TokenFormat("Langfuse secret key", "sk-lf-", _UUID),
    TokenFormat("LangSmith API key", "lsv2_pt_ lsv2_sk_", r"\w{32,}"),
    TokenFormat("Linear API key", "lin_api_ lin_oauth_", _alnum(40)),
    TokenFormat("Mapbox secret token", "sk.eyJ", r"[\w-]{20,1000}\.[\w-]{20,}"),
    TokenFormat("Neon API key", "napi_", _alnum(48)),
    TokenFormat("Netlify token", "nfp_", _alnum(36)),
    TokenFormat("New Relic API key", "NRAK-", _alnum(27)),
    TokenFormat("Notion token", "ntn_ secret_", _alnum(43)),
    TokenFormat("npm token", "npm_", _alnum(36)),
    TokenFormat("NVIDIA API key", "nvapi-", _base64url(60)),
    TokenFormat("OpenAI API key", "sk-proj- sk-svcacct- sk-admin-", _base64url(40)),
    TokenFormat("OpenRouter API key", "sk-or-v1-", _alnum(48)),
    TokenFormat("Perplexity API key", "pplx-", _alnum(40)),
    TokenFormat("Pinecone API key", "pcsk_", r"\w{50,}"),
    TokenFormat("PlanetScale token", "pscale_tkn_ pscale_pw_ pscale_oauth_", _base64url(32)),
    TokenFormat("PostHog personal API key", "phx_", _alnum(40)),
    TokenFormat("Postman API key", "PMAK-", r"[0-9a-f]{24}-[0-9a-f]{34,}"),
    TokenFormat("Prefect API key", "pnu_ pnb_", _alnum(36)),
    TokenFormat("Pulumi token", "pul-", _hex(40)),
    TokenFormat("PyPI token", "pypi-Ag", _base64url(50)),
    TokenFormat("Render API key", "rnd_", _alnum(28)),
    TokenFormat("Replicate API token", "r8_", _alnum(37)),
    TokenFormat("Resend API key", "re_", "[A-Za-z0-9]{8}_" + _alnum(24)),
    TokenFormat("RubyGems API key", "rubygems_", _hex(48)),
    TokenFormat("secret API key", "sk-", _alnum(32)),
    TokenFormat("SendGrid API key", "SG.", r"[\w-]{22}\.[\w-]{43,}"),
    TokenFormat("Sentry token", "sntrys_ sntryu_", r"[\w+/=]{60,}"),
    TokenFormat("Shopify token", "shpat_ shpca_ shppa_ shpss_", _hex(32)),
    TokenFormat("Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxe- xapp-", r"\d[\w-]{30,}"),
    TokenFormat("Slack webhook", "hooks.slack.com/services/", r"T\w{6,20}/B\w{6,20}/" + _alnum(20)),
    TokenFormat("SonarQube token", "squ_ sqp_ sqa_", _hex(40)),
    TokenFormat("Sourcegraph token", "sgp_", r"\w{40,}"),
    TokenFormat("Square token", "sq0atp- sq0csp-", _base64url(22)),
    TokenFormat("Stripe secret key", "sk_live_ rk_live_ sk_test_ rk_test_", _alnum(24)),
    TokenFormat("Supabase token", "sbp_ sb_secret_", _base64url(30)),
    TokenFormat("Tailscale key", "tskey-", _base64url(30)),
    TokenFormat("Tavily API key", "tvly-", _base64url(32)),
    TokenFormat("Telegram bot token", "api.telegram.org/bot", r"\d{8,12}:[\w-]{35,}"),
    TokenFormat("Together API key", "tgp_v1_", _base64url(40)),
    TokenFormat("Vault token", "hvs. hvb.", _base64url(24)),
    TokenFormat("Vercel token", "vcp_ vck_", _alnum(24)),
    TokenFormat("webhook signing secret", "whsec_", _base64(32)),
    TokenFormat("xAI API key", "xai-", _alnum(60)),
)

_BY_PREFIX = {prefix: shape for shape in SHAPES for prefix in shape.prefixes.split()}
_BY_HEAD = {
    head: list(prefixes)
    for head, prefixes in groupby(sorted(_BY_PREFIX, reverse=True), lambda prefix: prefix[:3])
}
"""The prefixes by their first three characters.

A longer prefix comes before a shorter one that it starts with.
"""
_LONGEST_PREFIX = max(map(len, _BY_PREFIX))
_SHORTEST_TOKEN = 20
# Few stretches of a text are long enough to hold a token, and only those are searched for prefixes.
_STRETCHES = Runs("_./+:=-", _SHORTEST_TOKEN)
_ESCAPE = regex(r"\\[nrt]|%[0-9A-Fa-f]{2}")
_HEAD_AFTER_A_SYMBOL = regex(r"[^A-Za-z0-9](?=([A-Za-z]..))")
_LINE_BREAKS = r"(?:\s|\\[rn])"
_PRIVATE_KEY = regex(
    r"(-----BEGIN[A-Z0-9 ]{0,20} PRIVATE KEY(?: BLOCK)?-----)"
    rf"(?:{_LINE_BREAKS}{{1,40}}[A-Za-z-]{{1,20}}: [^\r\n\\]{{1,100}}){{0,4}}"
    rf"((?:(?:{_LINE_BREAKS}|[\"'+,>#]){{0,40}}[A-Za-z0-9+/=]{{16,}}){{1,400}}(?:{_LINE_BREAKS}{{1,40}}[\w+/]{{1,16}}=*)?)"
)
_PUBLIC_CLAIMS = regex(r'"role": ?"anon"|"iss": ?"supabase-demo"|"sub": ?"1234567890"')


def find_shapes(text: str) -> Iterator[Secret]:
    for stretch in _STRETCHES.spans_in(text):
        if _may_hold_a_prefix(text, *stretch):
            yield from _tokens_in(text, stretch)
    for key in _PRIVATE_KEY.finditer(text) if "-----BEGIN" in text else ():
        if len(key[2]) >= 60 and not text.startswith("...", key.end()) and _is_issued("", key[2][-200:]):
            yield Secret(Span(*key.span()), "private key", shown=len(key[1]))


def _may_hold_a_prefix(text: str, start: int, end: int) -> bool:
    """A quick test that rules out most long stretches, which are paths or names."""
    is_first = text[start : start + 3] in _BY_HEAD or text[start - 1] in "\\%"
    return is_first or not _BY_HEAD.keys().isdisjoint(_HEAD_AFTER_A_SYMBOL.findall(text, start, end))


def _tokens_in(text: str, stretch: Span) -> Iterator[Secret]:
    done = 0
    for start in _word_starts(text, stretch):
        prefixes = _BY_HEAD.get(text[start : start + 3], ()) if start >= done else ()
        if prefixes and (
            prefix := next(filter(text[start : start + _LONGEST_PREFIX].startswith, prefixes), None)
        ):
            shape = _BY_PREFIX[prefix]
            if body := re.compile(shape.body, re.ASCII).match(text, start + len(prefix)):
                done = body.end()
                if _is_issued(prefix, body[0]):
                    yield Secret(Span(start, done), shape.name, shown=len(prefix))


def _word_starts(text: str, stretch: Span) -> Iterator[int]:
    yield stretch.start
    if escape := _ESCAPE.match(text, max(stretch.start - 1, 0)):
        yield escape.end()
    yield from (symbol.end() for symbol in _HEAD_AFTER_A_SYMBOL.finditer(text, *stretch))


def _is_issued(prefix: str, body: str) -> bool:
    if prefix == "eyJ":
        _, claims, body = body.split(".")
        from base64 import urlsafe_b64decode

        if _PUBLIC_CLAIMS.search(urlsafe_b64decode(claims[: len(claims) // 4 * 4]).decode("latin-1")):
            return False
    # A prefix is good evidence, so only a body that is nearly all words or filler makes a placeholder.
    return not is_sample(body) and typed_share(body) < (0.9 if body.isalnum() else 0.7)
