"""Forms, live plots, tables and the worker thread."""
