"""The contest kit."""
