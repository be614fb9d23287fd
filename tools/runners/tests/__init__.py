"""Runs the project's own tests."""
