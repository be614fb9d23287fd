"""The test, conformance and benchmark runners."""
