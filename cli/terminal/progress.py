"""A progress bar for long work, shown only on a terminal."""

import sys
import time
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Self

from fcq.cli.terminal.writing import show_status

if TYPE_CHECKING:
    from rich.progress import BarColumn, Progress

QUIET_SECONDS = 0.5  # work that ends sooner shows no bar, and never pays for importing rich
REDRAW_SECONDS = 0.1
BAR, NARROW_BAR = 40, 4  # columns


class ProgressBar:
    """Use as `with ProgressBar(total) as bar:`, and call `bar.update(done)` as often as you like."""

    def __init__(self, total: int | None, label: str = "Solving", done: int = 0) -> None:
        self._total, self._label = total, label
        self._done = self._done_at_start = done
        self.count: Callable[[], int] | None = None  # if it is set, it takes the place of `update`
        self.detail: Callable[[], str] = str  # what it gives is shown in place of the pace
        self._on_terminal = sys.stderr.isatty()
        self._started = time.monotonic()
        self._next_draw = self._started + QUIET_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        show_status("")

    def update(self, done: int) -> None:
        self._done = done
        self.refresh()

    def refresh(self) -> None:
        """Redraw the bar if that is due."""
        if self._on_terminal and (now := time.monotonic()) >= self._next_draw:
            self._next_draw = now + REDRAW_SECONDS
            self._done = self.count() if self.count else self._done
            self._draw(now - self._started)

    def _draw(self, elapsed: float) -> None:
        progress = self._progress
        if progress.console.is_dumb_terminal:
            return
        rate = (self._done - self._done_at_start) / elapsed
        if detail := self.detail():
            pace = detail
        elif rate and self._total:
            pace = f"{rate:,.{0 if rate >= 10 else 2}f}/s  {_clock((self._total - self._done) / rate)} left"
        else:
            pace = f"{_clock(elapsed)} so far"
        figures = f"{self._done:,}/{self._total:,}  {pace}" if self._total else f"{self._done:,}  {pace}"
        self._bar.bar_width = NARROW_BAR if detail else BAR
        progress.update(progress.task_ids[0], completed=self._done, figures=figures)
        with progress.console.capture() as captured:
            progress.console.print(progress.get_renderable())
        show_status(captured.get().partition("\n")[0])

    @cached_property
    def _bar(self) -> "BarColumn":
        from rich.progress import BarColumn

        return BarColumn()

    @cached_property
    def _progress(self) -> "Progress":
        from rich.console import Console
        from rich.progress import Progress, TextColumn

        progress = Progress(
            TextColumn("{task.description}", markup=False),
            self._bar,
            TextColumn("{task.fields[figures]}", markup=False),
            console=Console(stderr=True),
        )
        progress.add_task(self._label, total=self._total)
        return progress


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours // 24:,} days" if hours >= 48 else f"{hours}:{minutes:02}:{seconds:02}"
