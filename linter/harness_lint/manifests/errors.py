"""The error for invalid input to the library."""

from harness_lint.secrets.masking import mask_found


class InvalidInputError(ValueError):
    """A manifest or a policy that cannot be used. One sentence names the field, and holds no secret."""

    def __init__(self, sentence: str) -> None:
        super().__init__(mask_found(sentence))
