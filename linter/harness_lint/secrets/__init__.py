"""Find credentials in text, and hide them. Rules, manifests and reports all rely on this one detector."""
