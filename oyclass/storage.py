"""Static files are named by their content, so a tablet never runs half of an old version."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, cast

from servestatic.storage import CompressedManifestStaticFilesStorage


class HashedStaticFiles(CompressedManifestStaticFilesStorage):
    """A file's name depends on those that it links to, so Django repeats until no name changes.

    It would rewrite every file each time, which is a quarter of starting the server. Here a file
    is rewritten only when one that it links to has been renamed.
    """

    support_js_module_import_aggregation = True
    max_post_process_passes = 12

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._links: dict[str, dict[str, str]] = {}
        """For each file, the hashed names that were last written into it, by their plain names."""
        self._writing: dict[str, str] = {}

    def _post_process(
        self, paths: dict[str, Any], adjustable_paths: list[str], hashed_files: dict[str, str]
    ) -> Iterator[Any]:
        django = cast("Any", super())
        for name in sorted(paths, key=lambda name: -len(PurePath(name).parts)):
            if self.clean_name(name) not in hashed_files or any(
                django._stored_name(link, hashed_files) != written
                for link, written in self._links[name].items()
            ):
                self._writing = self._links[name] = {}
                yield from django._post_process({name: paths[name]}, adjustable_paths, hashed_files)

    def _stored_name(self, name: str, hashed_files: dict[str, str]) -> str:
        self._writing[name] = cast("Any", super())._stored_name(name, hashed_files)
        return self._writing[name]
