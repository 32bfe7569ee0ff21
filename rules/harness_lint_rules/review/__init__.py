"""What a harness loads differs from its pin, or from what another harness loads."""
