from pathlib import Path

import pytest

pytest.register_assert_rewrite("c_tools")

from c_tools import Folder  # noqa: E402


@pytest.fixture
def folder(tmp_path: Path) -> Folder:
    return Folder(tmp_path)
