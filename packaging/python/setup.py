"""Puts the shared library into the wheel. WARPWISE_LIBRARY names one that is built already."""
import os
import re
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = "libwarpwise.so.1"


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        built = os.environ.get("WARPWISE_LIBRARY")
        if not built:
            subprocess.run(["make", "-s", f"-j{os.cpu_count()}", "BUILD=build", "library"], cwd=ROOT, check=True)
        packed = Path(self.build_lib, "warpwise", LIBRARY)
        subprocess.run(["strip", "--strip-unneeded", "-o", packed, built or ROOT / "build" / LIBRARY], check=True)


class ForOnePlatform(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class ForAnyPython(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(version=re.findall(r"^VERSION := (.*)", (ROOT / "Makefile").read_text(), re.M)[0], distclass=ForOnePlatform,
      cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": ForAnyPython})
