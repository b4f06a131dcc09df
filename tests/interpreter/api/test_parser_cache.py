"""The parser's tables are a pickle, so they are kept only where nobody else can write."""

import os
import sys

import pytest
from nightdsl.grammar.syntax import parser
from nightdsl.interpreter.api import parser_cache


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has other permissions.")
@pytest.mark.parametrize(
    ("mode", "is_ours", "is_used"),
    [(0o700, True, True), (0o755, True, True), (0o777, True, False), (0o755, False, False)],
)
def test_only_a_private_folder_is_used(tmp_path, monkeypatch, mode, is_ours, is_used):
    tmp_path.chmod(mode)
    user = os.geteuid() + (not is_ours)
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(parser, "build_lark", lambda cache_file=None: cache_file)
    assert bool(parser_cache._cached_lark()) == is_used
