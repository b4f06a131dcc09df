"""Typed rules."""
