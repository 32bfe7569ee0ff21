"""Every rule. A new one is a file, and a line here."""

from harness_lint_rules.hooks.hook_event_unmapped import hook_event_unmapped
from harness_lint_rules.parsing.config_json_invalid import config_json_invalid
from harness_lint_rules.parsing.config_toml_invalid import config_toml_invalid
from harness_lint_rules.parsing.duplicate_key import duplicate_key
from harness_lint_rules.parsing.file_encoding import file_encoding
from harness_lint_rules.parsing.file_too_large import file_too_large
from harness_lint_rules.parsing.frontmatter_invalid import frontmatter_invalid
from harness_lint_rules.portability.absolute_path import absolute_path
from harness_lint_rules.round_trip.canonical_normalization import canonical_normalization
from harness_lint_rules.round_trip.roundtrip_mismatch import roundtrip_mismatch
from harness_lint_rules.secrets.secret_literal import secret_literal
from harness_lint_rules.suppression.suppression_unused import suppression_unused

RULES = (
    secret_literal,
    absolute_path,
    canonical_normalization,
    hook_event_unmapped,
    roundtrip_mismatch,
    config_json_invalid,
    config_toml_invalid,
    frontmatter_invalid,
    duplicate_key,
    file_encoding,
    file_too_large,
    suppression_unused,
)
CODES = tuple(rule.code for rule in RULES)
