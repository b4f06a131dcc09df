import logging
from contextlib import ExitStack

import pytest
from nightdsl.cli.server import limits
from support.servers import served


@pytest.fixture
def serve(tmp_path, monkeypatch, caplog):
    """`serve("pig")` starts a server, and first stops any that has the same database."""
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 10**6)
    monkeypatch.setattr("os.fsync", lambda _: None)  # A busy disk would make these very slow.
    with ExitStack() as stack:

        def start(*games, **options):
            stack.close()
            database = options.pop("database", tmp_path / "tables.sqlite")
            return stack.enter_context(served(*games, database=database, **options))

        start.stop = stack.close
        yield start
    faults = [x for x in caplog.get_records("call") if x.levelno >= logging.ERROR and x.exc_info]
    assert [x for x in faults if x.name != "websockets.client"] == []
