"""`linclass publish` never harms what is there. The site itself is tested in a browser."""

import sys

import pytest

from linclass_app import command
from linclass_app.publish import site
from linclass_app.publish.runtime import PublishError


@pytest.fixture
def quick(monkeypatch):
    """Everything but Pyodide."""
    monkeypatch.setattr(site, "program", str)
    monkeypatch.setattr(site, "cached_runtime", str)
    monkeypatch.setattr(site, "_engine", lambda *_: None)
    monkeypatch.setattr(site, "licences", str)
    monkeypatch.setattr(site, "_assets", lambda *_: site.assets().items())
    return monkeypatch


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_folder_that_it_did_not_make_is_refused(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(PublishError, match="did not make it"):
        site.publish(tmp_path)
    assert contents(tmp_path) == {tmp_path / "thesis.tex": b"mine"}


def test_a_new_site_replaces_the_old_and_keeps_the_users_files(tmp_path, quick):
    site.publish(out := tmp_path / "site")
    (old,) = (out / "assets").iterdir()
    (out / "CNAME").write_text("mine")
    (out / "fisher" / "notes.pdf").write_text("mine too")
    quick.setattr(site, "_assets", lambda *_: [*site.assets().items(), ("more", b"more")])
    site.publish(out)
    assert not old.exists() and (out / "CNAME").exists() and (out / "fisher" / "notes.pdf").exists()
    assert old.name not in (out / "fisher" / "index.html").read_text("utf-8")


def test_a_failed_build_leaves_the_old_site_whole(tmp_path, quick):
    site.publish(tmp_path / "site")
    before = contents(tmp_path)
    quick.setattr(site, "page_html", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        site.publish(tmp_path / "site")
    assert contents(tmp_path) == before


def test_without_node_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ["linclass", "publish", str(tmp_path / "site")])
    with pytest.raises(SystemExit, match=r"Node\.js"):
        command.main()
