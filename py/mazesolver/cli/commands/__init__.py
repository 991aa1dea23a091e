"""A module a command, with `configure` and `run`. Its docstring is its line in --help."""
