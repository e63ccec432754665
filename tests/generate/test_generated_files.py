"""The derived files are in step with the library. `nox -s ports` checks the declarations too."""

from generate import files_from_python, stale_paths


def test_the_derived_files_have_not_drifted():
    assert stale_paths(files_from_python()) == [], "run: nox -s generate"


def test_a_changed_or_missing_file_is_stale(tmp_path):
    same, changed, missing = tmp_path / "same", tmp_path / "changed", tmp_path / "missing"
    same.write_bytes(b"new")
    changed.write_bytes(b"old")
    assert stale_paths(dict.fromkeys([same, changed, missing], b"new")) == [changed, missing]
