"""The tools. Each is a package with its settings, its run and its results."""
