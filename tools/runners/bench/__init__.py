"""Measures Skipjack beside other engines."""
