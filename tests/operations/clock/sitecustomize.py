"""On PYTHONPATH, this sets each process's clock to the time in a file, whenever that changes."""

import os
import threading
import time
from pathlib import Path

import time_machine

FILE = Path(os.environ["TEST_CLOCK_FILE"])
shown = FILE.read_text()
traveller = time_machine.travel(float(shown)).start()


def follow():
    global shown
    while True:
        if (wanted := FILE.read_text()) != shown:
            shown = wanted
            traveller.move_to(float(wanted))
        time.sleep(0.05)


def start():
    threading.Thread(target=follow, daemon=True).start()


start()
os.register_at_fork(after_in_child=start)
