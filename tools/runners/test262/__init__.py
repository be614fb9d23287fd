"""Runs test262, the ECMAScript conformance suite."""
