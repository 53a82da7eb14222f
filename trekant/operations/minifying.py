"""Scripts, styles and templates are formatted to be read, and are served without the spaces."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage, Storage
from django.template import Origin
from django.template.loaders import filesystem
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

MINIFIERS = {".css": cssmin, ".js": jsmin}


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """This storage also hashes the imports between ES modules."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 12  # A chain of imports may take one pass for each link.

    def post_process(self, paths: dict[str, tuple[Storage, str]], **options: Any) -> Iterator[Any]:
        """Minify first, so that a hash covers what is served and no comment counts as an import."""
        minified, sources = InMemoryStorage(), dict(paths)
        for name, (storage, path) in paths.items():
            minify = MINIFIERS.get(PurePath(name).suffix)
            if minify and ".min." not in name:
                with storage.open(path) as source:
                    content = ContentFile(minify(source.read()))
                sources[name] = (minified, minified.save(name, content))
        yield from super().post_process(sources, **options)


class UnindentingLoader(filesystem.Loader):
    """This loader drops each line's indentation, which every tap would otherwise send."""

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"(?m)^ +", "", super().get_contents(origin))
