from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and precompressed static files, the imports between ES modules included."""

    support_js_module_import_aggregation = True
