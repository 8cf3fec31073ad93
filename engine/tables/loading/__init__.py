"""From a file or the clipboard to sheets of cells. `files` is the way in."""
