"""Finds the packages and compiles the kernel and the checker. Everything else is in pyproject.toml."""

import gc
import multiprocessing
import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

TOPS = ("solver", "workers", "cli")
KERNEL, CHECKER = Path("solver/kernel"), Path("solver/checker.py")
GENERATED, DECLARATIONS = Path("build/c"), Path("build/include")
DIRECTIVES = {"language_level": 3, "auto_pickle": False, "binding": False}
KERNEL_DIRECTIVES = {
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    # No exception check after each C call; a function that raises says `except` in its .pxd.
    "legacy_implicit_noexcept": True,
}
# The checker keeps Python's own checks and arithmetic, so that compiled it means the same.
CHECKER_DIRECTIVES = {"annotation_typing": False}
HEADER = KERNEL / "core/system.h"
# Cython reads bytes as C's `char`, which must therefore have no sign. Fused arithmetic would round otherwise
# on some processors. The loops are too short to gain from vector instructions.
FLAGS = ["-funsigned-char", "-fwrapv", "-ffp-contract=off", "-fno-tree-vectorize", "-g0", "-w"]
AVX2_FLAGS = ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]
MSVC_FLAGS = {"-funsigned-char": "/J", "-mavx2": "/arch:AVX2"}
# GCC does not align Windows's stack for AVX.
MINGW_FLAGS = ["-DMS_WIN64", "-Wa,-muse-unaligned-vector-move"]
DOUBLED = ("games", "shorten")  # folders that work on bits, and so are built again for newer processors
# These mostly call Python.
LEVELS = dict.fromkeys(["engine", "simple_play", "finder"], "-O1")
LEVELS |= dict.fromkeys(["probe", "processor", "schedule"], "-O0")
# Short cuts into Python's internals take long to compile, and the kernel has no use for them.
SHORT_CUTS = ("FAST_THREAD_STATE", "USE_PYLONG_INTERNALS", "USE_UNICODE_INTERNALS", "UNPACK_METHODS")
KERNEL_MACROS = [(f"CYTHON_{name}", "0") for name in SHORT_CUTS]
_OURS = r"[^(\n]*\b__pyx_f_"  # the start of a C function that is the source's own
_FOR_PYTHON = r"(?=[^(\n]*\b__pyx_(?:pf|pw|gb)_)"
_DEFINITION = rf"(?m)^static (?!inline|CYTHON_INLINE|CYTHON_SMALL_CODE|{_OURS})(?=[^(=\n]*\([^;\n]*\)\s*\{{)"


class Build(build_ext):
    """Translates here and not in `setup`, which pip also runs just for the metadata."""

    def run(self) -> None:
        check_compiler()
        if self.editable_mode:  # pip would build in a new folder each time, and so build everything
            self.build_lib = "build/editable"
        gc.disable()  # Cython makes little garbage, and would spend a fifth of its time looking for it
        copy_declarations()
        translate([CHECKER], CHECKER_DIRECTIVES)
        translate(kernel_sources(), KERNEL_DIRECTIVES)
        for module in self.extensions:
            (source,) = map(Path, module.sources)
            generated = (GENERATED / source).with_suffix(".c")
            generated = marked(generated, "avx2" if ".avx2." in module.name else "plain", source == CHECKER)
            if ".avx2." in module.name:
                (source.parent / "avx2").mkdir(exist_ok=True)  # an editable install builds into it
            module.sources = [str(generated)]
        super().run()

    def build_extension(self, module: Extension) -> None:
        flags = module.extra_compile_args
        if self.compiler.compiler_type == "msvc":
            module.extra_compile_args = [MSVC_FLAGS[flag] for flag in flags if flag in MSVC_FLAGS]
        elif sysconfig.get_platform().startswith("win"):
            module.extra_compile_args = [*flags, *MINGW_FLAGS]
        super().build_extension(module)


def check_compiler() -> None:
    if sys.platform == "win32":  # where setuptools looks for one, and says how to get it
        return
    compiler = os.environ.get("CC", sysconfig.get_config_var("CC")).split()[0]
    if not shutil.which(compiler) or not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit(
            "fcq needs a C compiler and Python's headers.\n"
            "On Debian or Ubuntu: sudo apt-get install build-essential python3-dev\n"
            "On macOS: xcode-select --install"
        )


def copy_declarations() -> None:
    """Cython looks for those of fcq.solver in fcq/solver, a folder that only an install has."""
    shutil.rmtree(DECLARATIONS, ignore_errors=True)
    for path in Path("solver").rglob("*.pxd"):
        copy = DECLARATIONS / "fcq" / path
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, copy)  # with its time, so that only what depends on a change is translated again
        for folder in copy.relative_to(DECLARATIONS).parents[:-1]:
            (DECLARATIONS / folder / "__init__.py").touch()


def translate(sources: list[Path], directives: dict[str, bool]) -> None:
    from Cython.Build import cythonize

    forks = multiprocessing.get_start_method() == "fork"  # or each process would run this file
    cythonize(
        [Extension(name_of(path), [str(path)]) for path in sources],
        build_dir=str(GENERATED),
        include_path=[str(DECLARATIONS)],
        compiler_directives=DIRECTIVES | directives,
        nthreads=os.cpu_count() if forks and len(sources) > 1 else 0,
    )


def marked(generated: Path, variant: str, uses_helpers: bool) -> Path:
    """A copy that tells the C compiler where to spend its time, which Cython has no directive for."""
    text = generated.read_text(encoding="utf-8")
    # The source's inline functions, whatever their size, so that a constant shape reaches every loop.
    text = re.sub(f"CYTHON_INLINE(?= {_OURS})", "FCQ_HOT", text)
    # What Python calls, and Cython's helpers, are most of the C and run once a board at most.
    text = re.sub(_DEFINITION + _FOR_PYTHON * uses_helpers, "static FCQ_COLD ", text)
    text = text.replace('#include "Python.h"', f'#include "Python.h"\n#include "{HEADER.name}"', 1)
    copy = generated.parent / variant / generated.name  # MSVC's links of one name would clash in one folder
    copy.parent.mkdir(exist_ok=True)
    if not copy.exists() or copy.read_text(encoding="utf-8") != text:  # so that it is not compiled again
        copy.write_text(text, encoding="utf-8")
    return copy


def kernel_sources() -> list[Path]:
    found = [path for path in sorted(KERNEL.rglob("*.py")) if b"cython.cimports" in path.read_bytes()]
    # The probe is for tests.
    return [path for path in found if path.stem != "probe" or "bdist_wheel" not in sys.argv]


def name_of(source: Path) -> str:
    return ".".join(("fcq", *source.with_suffix("").parts))


def extensions() -> list[Extension]:
    """solver/kernel/__init__.py chooses between a module's two builds."""
    chosen = os.environ.get("FCQ_CFLAGS", "").split()  # for `make sanitize`
    is_x86 = sysconfig.get_platform().endswith(("x86_64", "amd64"))
    has_avx2 = is_x86 and not os.environ.get("FCQ_PLAIN_KERNEL")
    builds = [(CHECKER, CHECKER, ["-O2"])]
    for source in kernel_sources():
        is_doubled = has_avx2 and source.relative_to(KERNEL).parts[0] in DOUBLED
        # Only processors from before 2013 run the plain one of two builds, a tenth slower for -O1.
        builds.append((source, source, ["-O1" if is_doubled else LEVELS.get(source.stem, "-O3")]))
        if is_doubled:
            builds.append((source.parent / "avx2" / source.name, source, ["-O3", *AVX2_FLAGS]))
    return [
        Extension(
            name_of(place),
            [source.as_posix()],
            include_dirs=[str(HEADER.parent)],
            define_macros=[] if source == CHECKER else [*KERNEL_MACROS],
            depends=["setup.py", HEADER.as_posix()],
            extra_compile_args=[*FLAGS, *flags, *chosen],
        )
        for place, source, flags in builds
    ]


packages = [".".join(("fcq", *path.parent.parts)) for top in TOPS for path in Path(top).rglob("__init__.py")]
setup(
    packages=packages,
    ext_modules=extensions(),
    cmdclass={"build_ext": Build},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
