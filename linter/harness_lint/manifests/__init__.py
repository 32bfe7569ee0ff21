"""The neutral manifests, their JSON form, and what is kept out of them."""
