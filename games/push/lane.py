"""A bounded queue of jobs, worked off in the background."""

import logging
import queue
import threading
from collections.abc import Callable

from django.db import connections

logger = logging.getLogger(__name__)

Job = Callable[[], None]

MOST_WAITING = 200
IDLE = 1  # seconds without a job before a thread closes its database connection


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self.name = name
        self.jobs: queue.Queue[Job] = queue.Queue(MOST_WAITING)
        for _ in range(threads):
            # Daemons, unlike an executor's threads, do not keep a stopping process waiting.
            threading.Thread(target=self._work, name=f"push: {name}", daemon=True).start()

    def offer(self, job: Job) -> None:
        try:
            self.jobs.put_nowait(job)
        except queue.Full:
            logger.warning("A push message is dropped: the queue for %s is full", self.name)

    def _next_job(self) -> Job:
        try:
            return self.jobs.get(timeout=IDLE)
        except queue.Empty:
            connections.close_all()
            return self.jobs.get()

    def _work(self) -> None:
        while True:
            job = self._next_job()
            try:
                job()
            except Exception:
                logger.exception("A push message failed")
                connections.close_all()  # which may be what failed
            finally:
                self.jobs.task_done()
