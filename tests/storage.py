from django.contrib.staticfiles.storage import StaticFilesStorage

MANIFEST_HASH = "tested"


class UnhashedStorage(StaticFilesStorage):
    """Serves the files as they are in the checkout, so that no test waits for collectstatic."""

    manifest_hash = MANIFEST_HASH
