"""fcq with a solver that misbehaves at one deal, so that a fault can be made to strike in mid-search.

python rigged_fcq.py RIG DEAL FOLDER worker ...

Each process that reaches the deal adds its id to FOLDER/arrivals. Then, by RIG:

    crash   it dies of a segmentation fault
    hold    it acts as a long search does, until FOLDER/go exists
"""

import os
import resource
import signal
import sys
import time
from pathlib import Path

from fcq.cli.main import main
from fcq.solver.solving.solver import Solver
from fcq.workers.worker import work_loop

rig, deal, folder = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3])


class RiggedSolver(Solver):
    def __init__(self, settings, poll):
        super().__init__(settings, poll)
        self.poll = poll

    def solve_deals(self, deals, pause_after):
        if deal in deals:
            with (folder / "arrivals").open("a") as arrivals:
                print(os.getpid(), file=arrivals)
            if rig == "crash":
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                os.kill(os.getpid(), signal.SIGSEGV)
            while not (folder / "go").exists():
                self.poll()
                time.sleep(0.05)
        return super().solve_deals(deals, pause_after)


work_loop.Solver = RiggedSolver
main(sys.argv[4:])
