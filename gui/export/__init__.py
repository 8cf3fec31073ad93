"""Figures and reports as files. No Qt."""

import os
import sys

# Before matplotlib loads: it would first read every font on the computer, which can take ten
# seconds. Its shorter list of fonts is kept apart from the one that the user's own plots use.
_CACHES = {"win32": os.environ.get("LOCALAPPDATA"), "darwin": "~/Library/Caches"}
_cache = _CACHES.get(sys.platform) or os.environ.get("XDG_CACHE_HOME") or "~/.cache"
# Path.expanduser would raise for a user who has no home.
os.environ["MPLCONFIGDIR"] = os.path.expanduser(f"{_cache}/filedrawer/matplotlib")  # noqa: PTH111
os.environ["MPL_IGNORE_SYSTEM_FONTS"] = "1"
