"""For each tool: its chart and text, which need no Qt, and its tab."""
