"""Fictional credentials, innocent values that look like them, and the places where people put both."""

import json
import random
import re
import string
from typing import NamedTuple

# In a template, <a32> is 32 characters or words drawn from alphabet `a`.
_ALPHABETS = {
    "a": string.ascii_letters + string.digits,
    "b": string.ascii_letters + string.digits + "+/",
    "d": string.digits,
    "l": string.ascii_lowercase + string.digits,
    "p": string.ascii_letters + string.digits + "!#%&*^",
    "s": string.ascii_letters + string.digits + "_-",
    "u": string.ascii_uppercase + "234567",
    "w": "Amber Falcon Harbor Maple Orbit Summer Tiger Winter".split(),
    "x": "0123456789abcdef",
}
_UUID = "<x8>-<x4>-<x4>-<x4>-<x12>"
_IN_CHINESE = {"key": "密钥", "secret": "密钥", "token": "令牌", "password": "密码"}


class Value(NamedTuple):
    label: str
    """What people call it, such as "Datadog API key"."""
    template: str

    def drawn(self, draw: random.Random) -> str:
        return re.sub(
            r"<([a-z])(\d+)>",
            lambda part: "".join(draw.choices(_ALPHABETS[part[1]], k=int(part[2]))),
            self.template,
        )


def _values(lines: str) -> list[Value]:
    pairs = (each.strip().split(" = ") for each in re.split("[\n;]", lines.replace("UUID", _UUID).strip()))
    return [Value(*pair) for pair in pairs]


WITH_A_PREFIX = _values("""
    Airtable token = pat<a14>.<x64>; Anthropic API key = sk-ant-api03-<s93>AA; Atlassian token = ATATT3<s180>
    AWS access key = AKIA<u16>; Brave API key = BSA<s28>; Databricks token = dapi<x32>
    DeepSeek API key = sk-<x32>; DigitalOcean token = dop_v1_<x64>; Docker token = dckr_pat_<s27>
    ElevenLabs API key = sk_<x48>; Figma token = figd_<s40>; Firecrawl API key = fc-<x32>
    GitHub token = ghp_<a36>; GitLab token = glpat-<s20>; Google API key = AIza<s35>
    Grafana token = glsa_<a32>_<x8>; Groq API key = gsk_<a52>; HuggingFace token = hf_<a34>
    Linear API key = lin_api_<a40>; Mailchimp API key = <x32>-us<d2>; Mailgun API key = key-<x32>
    Notion token = ntn_<d11><a35>; npm token = npm_<a36>; OpenAI API key = sk-proj-<s156>
    Perplexity API key = pplx-<a48>; SendGrid API key = SG.<s22>.<s43>; Sentry token = sntryu_<x64>
    Shopify token = shpat_<x32>; Slack token = xoxb-<d12>-<d13>-<a24>; Stripe secret key = sk_live_<a99>
    Supabase token = sbp_<x40>; Tavily API key = tvly-<a32>; Voyage API key = pa-<s43>
""")
WITHOUT_A_PREFIX = _values("""
    Algolia API key = <x32>; Asana token = 2/<d16>/<d16>:<x32>; AssemblyAI API key = <x32>
    Auth0 client secret = <s64>; AWS secret key = <b40>; Azure storage key = <b86>==
    Cloudflare API token = <s40>; Cohere API key = <a40>; Confluent API secret = <b64>
    Datadog API key = <x32>; Deepgram API key = <x40>; DeepL API key = UUID:fx
    Discord bot token = <a24>.<s6>.<s38>; Elastic API key = <a58>==; Exa API key = UUID
    Fastly API token = <s32>; Feishu app secret = <a32>; Heroku API key = UUID; Hetzner API token = <a64>
    Mistral API key = <a32>; Okta API token = 00<s40>; PagerDuty API key = <s20>; Postmark token = UUID
    SerpApi API key = <x64>; Snyk token = UUID; Telegram bot token = <d10>:AA<s33>
    Todoist API token = <x40>; Twilio auth token = <x32>; Zendesk API token = <a40>
    Zhipu API key = <x32>.<a16>
""")
PASSWORDS = _values("""
    Postgres password = <a20>; MySQL password = <a2><p14>; Redis password = <x24>
    Oracle password = <w1><d4>!; Jenkins password = <w2>#<d2>
""")
CREDENTIALS = [*WITH_A_PREFIX, *WITHOUT_A_PREFIX, *PASSWORDS]

IDS = _values("""
    git commit = <x40>; image digest = sha256:<x64>; file checksum = <x64>; lock integrity = sha512-<b86>==
    Azure tenant = UUID; Azure subscription = UUID; OAuth client id = UUID; Cloudflare account = <x32>
    Cloudflare zone id = <x32>; Notion database = <x32>; Notion page = UUID; Linear team = UUID
    Figma file key = <a22>; Figma component key = <x40>; Google spreadsheet key = 1<s43>
    Google document = 1<s43>; Drive folder id = 1<s32>; Feishu doc token = <a27>; Zotero item key = <u8>
    Supabase project = <l20>; Vercel project id = prj_<a28>; Slack channel id = C0<u9>
    Stripe price id = price_<a24>; Stripe publishable key = pk_live_<a99>; Stripe idempotency key = UUID
    PostHog project key = phc_<a43>; Mapbox public token = pk.eyJ<a60>.<s22>; reCAPTCHA site key = 6L<s38>
    build cache key = <x40>; next page token = <a40>; KMS key id = UUID; GPG key fingerprint = <x40>
    SSH public key = AAAAC3NzaC1lZDI1NTE5<b48>; Twilio account sid = AC<x32>; token contract = 0x<x40>
    agent session = UUID; request trace id = <x32>; Airtable base id = app<a14>; password hash = <x64>
    Sentry issue key = SHOP-<u3>; feature flag key = new-checkout-<d4>; S3 object key = uploads/<d4>/<x12>.png
    Algolia app id = <u10>; Google client id = <d12>-<l32>.apps.googleusercontent.com
    default model = claude-sonnet-4-5-<d8>; token limit = <d6>; secret name = prod/shop/db-<d2>
    key vault = kv-shop-prod-<d3>
""")
STAND_INS = _values("""
    GitHub token = ${GITHUB_TOKEN}; Linear API key = ${env:LINEAR_API_KEY}; Slack token = $SLACK_TOKEN
    Exa API key = {env:EXA_API_KEY}; Jira token = %JIRA_TOKEN%; npm token = ${{secrets.NPM_TOKEN}}
    OpenAI API key = sk-proj-xxxxxxxxxxxxxxxxxxxxxxxx; GitLab token = glpat-XXXXXXXXXXXXXXXXXXXX
    Tavily API key = your-api-key-here; Notion token = YOUR_NOTION_TOKEN; Brave API key = <api-key>
    Anthropic API key = sk-ant-...; Sentry token = REPLACE_ME_WITH_A_TOKEN; Figma token = figd_********
    Datadog API key = 0123456789abcdef0123456789abcdef; Stripe secret key = op://shop/stripe/credential
    Postgres password = changeme; MySQL password = my-password-123; Redis password = ${REDIS_PASSWORD}
    AWS access key = AKIA<u9>EXAMPLE
""")
LOOK_ALIKES = [*IDS, *STAND_INS]


class Place(NamedTuple):
    group: str
    path: str
    text: str
    """With <V> for the value, and <NAME>, <flag> and so on for the spellings of its label."""

    @property
    def has_a_label(self) -> bool:
        return bool(re.search(r"<(?!V>)\w+>", self.text))

    def holding(self, value: Value, drawn: str) -> str:
        words = value.label.lower().split()
        spellings = {
            "NAME": "_".join(words).upper(),
            "flag": "-".join(words[1:]),
            "camel": words[0] + "".join(map(str.title, words[1:])),
            "Label": value.label,
            "noun": "s" if value in CREDENTIALS else words[-1],
            "chinese": value.label if value in IDS else _IN_CHINESE[words[-1]],
            "V": drawn,
        }
        return re.sub(r"<(\w+)>", lambda name: spellings[name[1]], self.text)


def _server(group: str, **entry: object) -> Place:
    return Place(group, ".mcp.json", json.dumps({"mcpServers": {"shop": entry}}, indent=2) + "\n")


def _prose(text: str) -> Place:
    return Place(PROSE, "AGENTS.md", f"# Shop\n\n{text}\n")


LABELLED, URLS, PROSE = GROUPS = ("labelled places", "URLs", "prose")
_HOST = "shop-vendor.dev"
_REMOTE = {"type": "http", "url": f"https://mcp.{_HOST}/mcp"}
PLACES = {
    "a server's `env`": _server(LABELLED, command="serve", env={"<NAME>": "<V>"}),
    "a header": _server(LABELLED, **_REMOTE, headers={"X-<flag>": "<V>"}),
    "`Authorization`": _server(LABELLED, **_REMOTE, headers={"Authorization": "Key <V>"}),
    "a flag": _server(LABELLED, command="serve", args=["--<flag>", "<V>"]),
    "`docker -e`": _server(LABELLED, command="docker", args=["run", "-e", "<NAME>=<V>", "shop:1"]),
    "TOML": Place(LABELLED, ".codex/config.toml", '[mcp_servers.shop]\ncommand = "a"\nenv.<NAME> = "<V>"\n'),
    "`.env`": Place(LABELLED, ".gemini/.env", "<NAME>=<V>\n"),
    "a shell line": Place(LABELLED, "AGENTS.md", "```sh\nexport <NAME>='<V>'\n```\n"),
    "YAML": Place(LABELLED, "AGENTS.md", "```yaml\nshop:\n  <camel>: <V>\n```\n"),
    "a query": _server(URLS, type="http", url=f"https://mcp.{_HOST}/mcp?<camel>=<V>&region=eu"),
    "a path": _server(URLS, type="http", url=f"https://mcp.{_HOST}/<noun>/<V>/mcp"),
    "a user": _server(URLS, command="uvx", args=["--from", f"git+https://<V>@git.{_HOST}/shop.git", "a"]),
    "a password": _server(URLS, command="serve", args=[f"postgres://shop:<V>@db.{_HOST}/shop"]),
    "no scheme": _server(URLS, command="serve", args=[f"shop:<V>@tcp(db.{_HOST}:3306)/shop"]),
    "after a colon": _prose("<Label>: <V>"),
    "a sentence": _prose("For staging, the <Label> is `<V>`."),
    "bold": _prose("- **<Label>**: <V>"),
    "a row": _prose("| setting | value |\n|---|---|\n| <NAME> | `<V>` |"),
    "a column": _prose("| stage | <Label> |\n|---|---|\n| staging | <V> |"),
    "Chinese": _prose("测试环境的<chinese>\uff1a<V>"),
}
