"""The scratch folder, the confinement and the threads in which a class is run."""

import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from threading import Semaphore, current_thread, main_thread
from typing import NamedTuple

from .confinement import Confinement, Policy, strongest
from .processes import Finished, Processes, Workplace


class Executor(NamedTuple):
    scratch: Path
    confinement: Confinement
    processes: Processes
    pool: ThreadPoolExecutor
    slots: Semaphore
    """One for each program that may run at once."""

    def new_folder(self) -> Path:
        folder = Path(mkdtemp(dir=self.scratch))
        folder.chmod(self.confinement.scratch_mode | 0o700)
        return folder

    def run(self, words: Sequence[str], place: Workplace, stdin: bytes, seconds: float, cap: int) -> Finished:
        program = words[0]
        if os.path.dirname(program):
            program = str(place.folder / program)
            os.lstat(program)  # If it is missing, say so in the same words under every confinement.
        with self.slots, self.confinement.launch([program, *words[1:]], place) as launch:
            finished = self.processes.run(launch, place, stdin, seconds, cap)
        finished.status = self.confinement.status(finished.status)
        return finished


@contextmanager
def open_executor(jobs: int | None, policy: Policy | None) -> Iterator[Executor]:
    """Without a policy, nothing is confined. On the way out, the programs end before anything is unlocked."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ExitStack() as after:
        name = after.enter_context(TemporaryDirectory(prefix="mazesolver-", ignore_cleanup_errors=True))
        scratch = Path(name).resolve()
        # Closing the terminal ends the programs as Ctrl+C does. Under nohup it still does nothing.
        endings = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
        for each in endings:
            if current_thread() is main_thread() and signal.getsignal(each) is signal.SIG_DFL:
                after.callback(signal.signal, each, signal.signal(each, signal.default_int_handler))
        confinement = Confinement()
        if policy:
            confinement = after.enter_context(strongest(policy._replace(secrets=[*policy.secrets, scratch])))
        jobs = jobs or cores or 1
        # The spare threads copy, judge and delete while programs run, since that often waits for the disk.
        pool = ThreadPoolExecutor(3 * jobs - 2)
        executor = Executor(scratch, confinement, Processes(), pool, Semaphore(jobs))
        scratch.chmod(confinement.scratch_mode)
        after.callback(scratch.chmod, 0o700)
        after.callback(executor.pool.shutdown, cancel_futures=True)
        after.callback(executor.processes.end_all)
        yield executor
