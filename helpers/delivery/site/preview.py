"""Serves a built site to this computer alone. Give its folder, and a port if not 8000."""

import mimetypes
import runpy
import sys

if __name__ == "__main__":
    # Python's own table overrules Windows' registry, where a script may be plain text.
    for suffix, kind in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(kind, suffix)
    sys.argv[1:1] = ["--bind", "127.0.0.1", "--directory"]
    runpy.run_module("http.server", run_name="__main__")
