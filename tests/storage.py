from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

MANIFEST_HASH = "tested"


class UnhashedStorage(StaticFilesStorage):
    """Serves the files as they are in the checkout, so that no test waits for collectstatic."""

    manifest_hash = MANIFEST_HASH

    def url(self, name):
        """Refuse a name that is no file, as the real storage does."""
        assert finders.find(name), name
        return super().url(name)
