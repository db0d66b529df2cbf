from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_the_project(monkeypatch: pytest.MonkeyPatch) -> None:
    """Tests name the examples as the manual does. The package itself is the installed one."""
    monkeypatch.chdir(Path(__file__).parents[3])
