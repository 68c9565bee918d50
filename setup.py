"""Finds the packages and compiles the kernel. Everything else is in pyproject.toml."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

TOPS = ("solver", "workers", "cli")
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    # No exception check after each C call; a function that raises says `except` in its .pxd.
    "legacy_implicit_noexcept": True,
}
# Steps are inlined whatever their size, so that a constant shape reaches every loop. The loops are too
# short to gain from vector instructions.
FLAGS = ["-O3", "-g0", "-fno-tree-vectorize", "-DCYTHON_INLINE=inline __attribute__((always_inline))"]
AVX2_FLAGS = ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]
BUSIEST = {
    *("beam", "blurred", "bound", "complete", "freecell", "freecell_play", "freecell_survey"),
    *("game", "keys", "plain", "quick", "simon", "table"),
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


def avx2_twin(module: Extension) -> Extension:
    """The same C, built for newer processors. solver/kernel/__init__.py chooses between the two."""
    name = module.name.rpartition(".")[2]
    (source,) = map(Path, module.sources)
    copy = source.with_name(f"{name}_avx2.c")  # or the two would share one object file
    shutil.copy2(source, copy)
    return Extension(f"fcq.solver.kernel.avx2.{name}", [str(copy)], extra_compile_args=FLAGS + AVX2_FLAGS)


check_compiler()
sources = sorted(Path("solver/kernel").glob("[!_]*.py"))
modules = cythonize(
    [Extension(f"fcq.solver.kernel.{path.stem}", [str(path)], extra_compile_args=FLAGS) for path in sources],
    build_dir="build/c",
    include_path=[include_folder()],
    compiler_directives=DIRECTIVES,
)
if sysconfig.get_platform().endswith("x86_64"):
    Path("solver/kernel/avx2").mkdir(exist_ok=True)  # an editable install builds into it
    modules += [avx2_twin(module) for module in modules if module.name.rpartition(".")[2] in BUSIEST]
packages = [".".join(("fcq", *path.parent.parts)) for top in TOPS for path in Path(top).rglob("__init__.py")]
setup(packages=packages, ext_modules=modules, options={"build_ext": {"parallel": os.cpu_count()}})
