"""Import and export for any harness. Adapters are pure: no disk, network, environment or clock."""
