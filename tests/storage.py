from django.contrib.staticfiles.storage import StaticFilesStorage

EDITION = "tested"


class UnhashedStorage(StaticFilesStorage):
    """Serves the files as they are in the checkout, so that no test waits for collectstatic."""

    manifest_hash = EDITION
