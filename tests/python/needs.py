"""What the package's tests share."""
import importlib.util
import os
import shutil
import tempfile
import unittest

CACHE = tempfile.TemporaryDirectory()
os.environ["XDG_CACHE_HOME"] = os.environ["TRITON_CACHE_DIR"] = CACHE.name
os.environ["TRITON_DEFAULT_FP_FUSION"] = "1"


def need(*names):
    for name in names:
        if not (shutil.which(name) or importlib.util.find_spec(name)):
            print(f"skipped: this needs {name}")
            raise unittest.SkipTest(name)
