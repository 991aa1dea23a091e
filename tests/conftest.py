import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """Other people's maze files with their answers, which the repository cannot hold."""
    if "MAZE_CORPUS" in os.environ:
        return Path(os.environ["MAZE_CORPUS"])
    if not (beside := Path(__file__).resolve().parents[2] / "shared" / "corpus").is_dir():
        pytest.skip("MAZE_CORPUS is not set, and there is no ../shared/corpus")
    return beside
