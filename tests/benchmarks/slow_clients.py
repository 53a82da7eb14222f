"""How long a request waits behind idle or slow connections, on one worker with no proxy."""

import argparse
import socket
from contextlib import ExitStack
from time import sleep

from .player import HttpPlayer
from .servers import SITE, serving, use_scratch_data

GET = b"GET /healthz HTTP/1.1\r\nHost: a\r\n"
CASES = [
    ("idle", b"", (0, 8, 24, 100)),
    ("half sent", GET, (7, 8)),
    ("answered, but never closed", GET + b"Connection: close\r\n\r\n", (1, 3)),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--like-macos", action="store_true", help="do without TCP_DEFER_ACCEPT")
    arguments = [*SITE, "--workers", "1"]
    if parser.parse_args().like_macos:
        arguments[1] = f"import socket; del socket.TCP_DEFER_ACCEPT; {arguments[1]}"
    with use_scratch_data(), serving(arguments) as site:
        for label, sent, counts in CASES:
            for count in counts:
                with HttpPlayer(site.port) as player, ExitStack() as others:
                    player.request("/regler/")
                    for _ in range(count):
                        other = socket.create_connection(("127.0.0.1", site.port))
                        others.enter_context(other).sendall(sent)
                    sleep(0.2)
                    player.request("/regler/")
                print(f"{count:3} {label:27} {1000 * player.seconds:6.0f} ms")


if __name__ == "__main__":
    main()
