"""Credentials in committed files."""
