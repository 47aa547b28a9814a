import logging

import pytest


@pytest.fixture(autouse=True)
def no_hidden_failure(caplog):
    """The engine logs a part that fails and draws the rest, which must not hide it from a test."""
    yield
    records = (r for r in caplog.get_records("call") if r.name.startswith("linclass"))
    failures = [record for record in records if record.levelno >= logging.ERROR]
    assert not failures, logging.Formatter().format(failures[0])
