from games.words.notices import Notice


class Refused(Exception):
    """An action that changed nothing."""

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice.name)
        self.notice = notice


class Stale(Refused):
    """The game changed after it was read."""

    def __init__(self) -> None:
        super().__init__(Notice.STALE)
