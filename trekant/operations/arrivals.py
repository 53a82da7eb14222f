"""Telling when all of a request has arrived. Whether it is valid is for gunicorn to say."""

import re
from enum import Enum, auto

from django.conf import settings

LONGEST_HEAD = 64 * 1024
MOST_SENT = 256 * 1024  # with the framing, for a body in chunks of one byte

_LENGTH = re.compile(rb"\r\ncontent-length:[ \t]*0*([0-9]{1,10})", re.IGNORECASE)
_EXPECT = re.compile(rb"\r\nexpect:[ \t]*100-continue[ \t]*(?=\r\n|\Z)", re.IGNORECASE)
_CHUNK_SIZE = re.compile(rb"[0-9a-fA-F]+(?=[ \t;\r])")


class Progress(Enum):
    PARTIAL = auto()
    WHOLE = auto()
    TOO_LARGE = auto()  # so the rest is not worth waiting for
    MALFORMED = auto()  # likewise


class Arrival:
    def __init__(self) -> None:
        self.sent = bytearray()
        self.progress = Progress.PARTIAL
        self.is_chunked = False
        self._body_at: int | None = None
        self._length = 0  # of the body, as far as it has been announced
        self._chunk_at = 0

    def add(self, more: bytes) -> bool:
        """True if the client now waits for `100 Continue` before it sends the body."""
        self.sent += more
        expects = False
        if self._body_at is None:
            if (end := self.sent.find(b"\r\n\r\n")) < 0:
                if len(self.sent) > LONGEST_HEAD:
                    self.progress = Progress.MALFORMED
                return False
            # Taken out, or gunicorn would answer it after the body.
            head, found = _EXPECT.subn(b"", self.sent[:end])
            expects = bool(found) and head.partition(b"\r\n")[0].endswith(b"HTTP/1.1")
            self.sent[:end] = head
            self._body_at = self._chunk_at = len(head) + 4
            self.is_chunked = b"\r\ntransfer-encoding:" in head.lower()
            if not self.is_chunked and (length := _LENGTH.search(head)):
                self._length = int(length[1])

        if self.is_chunked:
            self.progress = self._follow_chunks()
        elif len(self.sent) >= self._body_at + self._length:
            self.progress = Progress.WHOLE
        if self._length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE or (
            self.progress is Progress.PARTIAL and len(self.sent) > MOST_SENT
        ):
            self.progress = Progress.TOO_LARGE
        return expects and self.progress is Progress.PARTIAL

    def _follow_chunks(self) -> Progress:
        """From where it last stopped, so that a trickle costs no more than the same at once."""
        while (end := self.sent.find(b"\r\n", self._chunk_at)) >= 0:
            if not (digits := _CHUNK_SIZE.match(self.sent, self._chunk_at)):
                return Progress.MALFORMED
            if not (size := int(digits[0], 16)):  # the last; any trailers end with an empty line
                return Progress.WHOLE if self.sent.find(b"\r\n\r\n", end) >= 0 else Progress.PARTIAL
            self._length += size
            self._chunk_at = end + 2 + size + 2
        return Progress.PARTIAL
