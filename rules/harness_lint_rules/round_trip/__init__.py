"""Files that do not come back from their manifests byte for byte."""
