"""Finds the packages and compiles the kernel and the checker. Everything else is in pyproject.toml."""

import multiprocessing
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
FLAGS = ["-g0", "-fno-tree-vectorize", "-DCYTHON_INLINE=inline __attribute__((always_inline))"]
OPTIMISATION = os.environ.get("FCQ_CFLAGS", "-O3").split()  # for `make sanitize`
FLAGS += OPTIMISATION
AVX2_FLAGS = ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]
KERNEL = Path("solver/kernel")
BUSIEST = {"games", "games/freecell", "search", "shorten", "core/table"}  # folders or modules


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


def avx2_twin(module: Extension, source: Path) -> Extension:
    """The same C, built for newer processors. solver/kernel/__init__.py chooses between the two."""
    (source.parent / "avx2").mkdir(exist_ok=True)  # an editable install builds into it
    (generated,) = map(Path, module.sources)
    copy = generated.with_stem(f"{generated.stem}_avx2")  # or the two would share one object file
    shutil.copy2(generated, copy)
    name = name_of(source.parent / "avx2" / source.name)
    return Extension(name, [str(copy)], extra_compile_args=FLAGS + AVX2_FLAGS)


def name_of(source: Path) -> str:
    return ".".join(("fcq", *source.with_suffix("").parts))


def is_busy(source: Path) -> bool:
    module = source.relative_to(KERNEL).with_suffix("")
    return not BUSIEST.isdisjoint(map(str, (module, module.parent)))


check_compiler()
sources = {
    name_of(path): path for path in sorted(KERNEL.rglob("*.py")) if "cython.cimports" in path.read_text()
}
modules = cythonize(
    [Extension(name, [str(path)], extra_compile_args=FLAGS) for name, path in sources.items()],
    build_dir="build/c",
    include_path=[include_folder()],
    compiler_directives=DIRECTIVES,
    nthreads=os.cpu_count()
    if multiprocessing.get_start_method() == "fork"
    else 0,  # or each would run this file
)
if sysconfig.get_platform().endswith("x86_64") and not os.environ.get("FCQ_PLAIN_KERNEL"):
    modules += [
        avx2_twin(module, sources[module.name]) for module in modules if is_busy(sources[module.name])
    ]
# The checker keeps Python's own checks and arithmetic, so that compiled it means the same. Cython reads
# bytes as C's `char`, which must therefore have no sign.
CHECKER_FLAGS = ["-g0", "-funsigned-char", OPTIMISATION[0]]
modules += cythonize(
    [Extension("fcq.solver.checker", ["solver/checker.py"], extra_compile_args=CHECKER_FLAGS)],
    build_dir="build/c",
    include_path=[include_folder()],
    compiler_directives={"language_level": 3, "annotation_typing": False, "auto_pickle": False},
)
packages = [".".join(("fcq", *path.parent.parts)) for top in TOPS for path in Path(top).rglob("__init__.py")]
setup(packages=packages, ext_modules=modules, options={"build_ext": {"parallel": os.cpu_count()}})
