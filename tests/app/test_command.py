"""The `linclass` command."""

import sys

import pytest

from linclass_app import command
from linclass_app.files.opening import CODE_VARIABLE, FILE_VARIABLE, start_file


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--server.port", "8600", "absent.csv"], "Cannot open absent.csv"),
        (["--server.port=8600", "empty.csv"], "No table was found"),
        (["a.csv", "b.csv"], "one file at a time"),
    ],
)
def test_the_command_refuses_a_bad_file_before_it_starts(arguments, words, tmp_path, monkeypatch):
    (tmp_path / "empty.csv").touch()
    monkeypatch.chdir(tmp_path)
    for name in (FILE_VARIABLE, CODE_VARIABLE):
        monkeypatch.setenv(name, "")
    monkeypatch.setattr(sys, "argv", ["linclass", *arguments])
    start_file.cache_clear()
    with pytest.raises(SystemExit, match=words):
        command.main()
