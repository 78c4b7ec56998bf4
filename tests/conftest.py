import os

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        for mark in item.iter_markers("skip_under"):
            (emulator,) = mark.args
            if emulator == os.environ.get("PONNUKI_EMULATOR"):
                item.add_marker(pytest.mark.skip(f"{emulator}: {mark.kwargs['reason']}"))
