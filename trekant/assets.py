"""Pages name their scripts and styles here, and the server makes them few and small.

They are written as many files, formatted to be read. A style sheet that only imports others is
served as one file, and a script is named with all that it imports, so that they load side by side.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage, Storage
from django.template import Library, Origin
from django.template.loaders import filesystem
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

MINIFIERS = {".css": cssmin, ".js": jsmin}
_IMPORT = re.compile(r'^(?:@import|import|import .* from|} from) "(.+)";$', re.MULTILINE)

register = Library()


def _source(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


def imports_of(name: str) -> list[str]:
    """List the files that this one imports, however deeply, each after its own imports."""
    folder = posixpath.dirname(name)
    own = (posixpath.normpath(f"{folder}/{each}") for each in _IMPORT.findall(_source(name)))
    return list(dict.fromkeys(each for file in own for each in [*imports_of(file), file]))


@register.simple_tag
def asset(name: str, blocks: bool = False) -> SafeString:
    """Load a style sheet or a script. With `blocks`, nothing is shown until the script has run."""
    return _tags.__wrapped__(name, blocks) if settings.DEBUG else _tags(name, blocks)


@cache
def _tags(name: str, blocks: bool) -> SafeString:
    url = staticfiles_storage.url
    if name.endswith(".css"):
        is_joined = isinstance(staticfiles_storage, HashedStorage) and not settings.DEBUG
        files = [name] if is_joined else imports_of(name) or [name]
        return format_html_join("", '<link rel="stylesheet" href="{}">', zip(map(url, files)))
    imports = zip(map(url, imports_of(name)))
    return format_html(
        '<script type="module" src="{}"{}></script>{}',
        url(name),
        SafeString(' blocking="render"' if blocks else ""),
        format_html_join("", '<link rel="modulepreload" href="{}">', imports),
    )


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """This storage also hashes the imports between ES modules."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 12  # A chain of imports may take one pass for each link.

    def post_process(self, paths: dict[str, tuple[Storage, str]], **options: Any) -> Iterator[Any]:
        """Minify first, so that a hash covers what is served and no comment counts as an import."""
        minified, sources = InMemoryStorage(), dict(paths)
        for name in paths:
            minify = MINIFIERS.get(PurePath(name).suffix)
            if minify and ".min." not in name:
                parts = imports_of(name) if minify is cssmin else []
                content = ContentFile(minify("".join(map(_source, parts or [name]))).encode())
                sources[name] = (minified, minified.save(name, content))
        yield from super().post_process(sources, **options)


class UnindentingLoader(filesystem.Loader):
    """This loader drops each line's indentation, which every tap would otherwise send."""

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"(?m)^ +", "", super().get_contents(origin))
