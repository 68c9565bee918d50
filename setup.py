"""Compiles the kernel. Everything else about the package is in pyproject.toml."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    # No exception check after each C call; a function that raises says `except` in its .pxd.
    "legacy_implicit_noexcept": True,
}


def check_compiler() -> None:
    compiler = os.environ.get("CC", sysconfig.get_config_var("CC")).split()[0]
    if not shutil.which(compiler) or not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit(
            "fcq needs a C compiler and Python's headers.\n"
            "On Debian or Ubuntu: sudo apt-get install build-essential python3-dev"
        )


def include_folder() -> str:
    """Cython looks for fcq.solver's declarations in fcq/solver, a folder that only an install has."""
    link = Path("build/include/fcq/solver")
    link.parent.mkdir(parents=True, exist_ok=True)
    if not link.is_symlink():
        link.symlink_to("../../../solver")
    (link.parent / "__init__.pxd").touch()
    return str(link.parent.parent)


check_compiler()
modules = [
    Extension(f"fcq.solver.kernel.{path.stem}", [str(path)], extra_compile_args=["-O3", "-g0"])
    for path in sorted(Path("solver/kernel").glob("[!_]*.py"))
]
setup(
    ext_modules=cythonize(
        modules, build_dir="build/c", include_path=[include_folder()], compiler_directives=DIRECTIVES
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
