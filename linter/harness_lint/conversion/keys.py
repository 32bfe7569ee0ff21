"""Translate settings from one harness's keys to another's, by way of traits."""

from collections.abc import Sequence

from harness_lint.adapters.errors import NotConvertibleError, key_list
from harness_lint.adapters.traits import TraitValues
from harness_lint.conversion.item_conversion import ItemConversion
from harness_lint.spec.traits import Trait, TraitKey
from harness_lint.syntax.values import Table


def write_keys(trait_values: TraitValues, keys: Sequence[TraitKey], conversion: ItemConversion) -> Table:
    """Write the settings with the target's keys.

    A setting that has no key there gets a note; if it is a restriction, the whole primitive is left out.
    """
    table, rest = {}, dict(trait_values.traits)
    for key in keys:
        if own := {trait: rest.pop(trait) for trait in key.spells if trait in rest}:
            table[key.name] = key.write(own)
    title = conversion.target.title
    if limits := [trait_values.origins[trait] for trait in rest if trait.restricts]:
        raise NotConvertibleError(
            f"{title} has no equivalent of its {key_list(limits)}, "
            "and it would be less restricted without that"
        )
    if dropped := [*(trait_values.origins[trait] for trait in rest), *trait_values.unknown]:
        conversion.note(f"dropped {key_list(dropped)}, for which {title} has no equivalent")
    return table


def traits_supported_by(keys: Sequence[TraitKey]) -> set[Trait]:
    return {trait for key in keys for trait in key.spells}
