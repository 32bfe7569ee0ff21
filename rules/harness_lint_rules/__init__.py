"""The list of all rules. To add one, write a file for it and add a line here."""

from harness_lint_rules.company.deny_rule_missing import deny_rule_missing
from harness_lint_rules.company.server_not_allowed import server_not_allowed
from harness_lint_rules.fields.field_invalid import field_invalid
from harness_lint_rules.fields.field_missing import field_missing
from harness_lint_rules.fields.field_unknown import field_unknown
from harness_lint_rules.hooks.hook_answer_ignored import hook_answer_ignored
from harness_lint_rules.hooks.hook_event_unmapped import hook_event_unmapped
from harness_lint_rules.hooks.hook_matcher_invalid import hook_matcher_invalid
from harness_lint_rules.hooks.hook_path_fragile import hook_path_fragile
from harness_lint_rules.hooks.hook_script_missing import hook_script_missing
from harness_lint_rules.hooks.hook_script_not_executable import hook_script_not_executable
from harness_lint_rules.hooks.hook_shape_invalid import hook_shape_invalid
from harness_lint_rules.hooks.hook_timeout_unit import hook_timeout_unit
from harness_lint_rules.hooks.hook_variable_unset import hook_variable_unset
from harness_lint_rules.loading.context_over_limit import context_over_limit
from harness_lint_rules.loading.prose_misread import prose_misread
from harness_lint_rules.loading.reference_broken import reference_broken
from harness_lint_rules.loading.rule_never_applied import rule_never_applied
from harness_lint_rules.loading.skill_shadowed import skill_shadowed
from harness_lint_rules.loading.unrecognized_file import unrecognized_file
from harness_lint_rules.names.link_broken import link_broken
from harness_lint_rules.names.path_missing import path_missing
from harness_lint_rules.names.plugin_mismatch import plugin_mismatch
from harness_lint_rules.names.task_missing import task_missing
from harness_lint_rules.parsing.config_json_invalid import config_json_invalid
from harness_lint_rules.parsing.config_toml_invalid import config_toml_invalid
from harness_lint_rules.parsing.config_yaml_invalid import config_yaml_invalid
from harness_lint_rules.parsing.conflict_marker import conflict_marker
from harness_lint_rules.parsing.duplicate_key import duplicate_key
from harness_lint_rules.parsing.file_encoding import file_encoding
from harness_lint_rules.parsing.file_too_large import file_too_large
from harness_lint_rules.parsing.frontmatter_invalid import frontmatter_invalid
from harness_lint_rules.portability.absolute_path import absolute_path
from harness_lint_rules.review.harness_drift import harness_drift
from harness_lint_rules.review.pin_drift import pin_drift
from harness_lint_rules.review.pin_invalid import pin_invalid
from harness_lint_rules.review.sync_stale import sync_stale
from harness_lint_rules.round_trip.canonical_normalization import canonical_normalization
from harness_lint_rules.round_trip.roundtrip_mismatch import roundtrip_mismatch
from harness_lint_rules.safety.command_not_allowed import command_not_allowed
from harness_lint_rules.safety.hidden_text import hidden_text
from harness_lint_rules.safety.local_file_committed import local_file_committed
from harness_lint_rules.safety.permission_rule_invalid import permission_rule_invalid
from harness_lint_rules.safety.unsafe_setting import unsafe_setting
from harness_lint_rules.secrets.secret_literal import secret_literal
from harness_lint_rules.servers.provider_entry_invalid import provider_entry_invalid
from harness_lint_rules.servers.provider_unpinned import provider_unpinned
from harness_lint_rules.suppression.suppression_unused import suppression_unused
from harness_lint_rules.variables.env_reference_syntax import env_reference_syntax

RULES = (
    secret_literal,
    absolute_path,
    canonical_normalization,
    hook_event_unmapped,
    roundtrip_mismatch,
    config_json_invalid,
    config_toml_invalid,
    config_yaml_invalid,
    frontmatter_invalid,
    duplicate_key,
    conflict_marker,
    file_encoding,
    file_too_large,
    field_missing,
    field_invalid,
    field_unknown,
    hook_shape_invalid,
    hook_matcher_invalid,
    hook_timeout_unit,
    hook_script_missing,
    hook_script_not_executable,
    hook_path_fragile,
    hook_variable_unset,
    hook_answer_ignored,
    provider_entry_invalid,
    env_reference_syntax,
    provider_unpinned,
    unrecognized_file,
    reference_broken,
    link_broken,
    path_missing,
    task_missing,
    plugin_mismatch,
    rule_never_applied,
    prose_misread,
    skill_shadowed,
    context_over_limit,
    permission_rule_invalid,
    command_not_allowed,
    local_file_committed,
    unsafe_setting,
    hidden_text,
    server_not_allowed,
    deny_rule_missing,
    harness_drift,
    pin_drift,
    pin_invalid,
    sync_stale,
    suppression_unused,
)
CODES = tuple(rule.code for rule in RULES)
FOR_COMPANIES = (server_not_allowed.code, deny_rule_missing.code)
ABOUT_UNREADABLE_FILES = tuple(
    rule.code
    for rule in (
        config_json_invalid,
        config_toml_invalid,
        config_yaml_invalid,
        conflict_marker,
        file_encoding,
        file_too_large,
    )
)
FOR_A_PERSON_TO_SETTLE = (pin_drift.code, pin_invalid.code)
"""An agent that was told of these would run `pin`, and so approve its own change."""
