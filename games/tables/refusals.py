from games.words.notices import Notice


class Refused(Exception):
    """An action that changed nothing."""

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice.name)
        self.notice = notice
