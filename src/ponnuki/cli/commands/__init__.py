"""A module for each command, with HELP, EXAMPLE, configure(parser) and run(options) -> status."""
