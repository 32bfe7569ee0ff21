"""What a harness is given differs from its pin, or from what another is given."""
