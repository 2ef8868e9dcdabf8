"""Skipping files whose links are unchanged must give the names that Django's full passes give."""

from itertools import pairwise

from django.contrib.staticfiles.storage import ManifestStaticFilesStorage
from django.core.files.storage import FileSystemStorage

from oyclass.storage import HashedStaticFiles

CHAIN = ("deep/a", "b", "deep/c", "d", "e")


class Djangos(ManifestStaticFilesStorage):
    support_js_module_import_aggregation = True


def test_a_change_renames_every_script_that_leads_to_it_and_no_other(tmp_path):
    source = FileSystemStorage(tmp_path)
    ours, theirs = (kind(location=tmp_path) for kind in (HashedStaticFiles, Djangos))
    (tmp_path / "deep").mkdir()
    (tmp_path / "apart.js").write_text("export const apart = 1;")
    for name, imported in pairwise(CHAIN):
        up = "../" if "/" in name else "./"
        (tmp_path / f"{name}.js").write_text(f'import "{up}{imported}.js";')
    paths = {f"{name}.js": (source, f"{name}.js") for name in (*CHAIN, "apart")}

    def names(storage, value):
        (tmp_path / "e.js").write_text(f"export const value = {value};")
        list(storage.post_process(paths))
        return dict(storage.hashed_files)

    before, after = names(ours, 1), names(ours, 2)
    assert (before, after) == (names(theirs, 1), names(theirs, 2))
    assert [name for name in paths if before[name] == after[name]] == ["apart.js"]
