import pytest

from recipes.sources import Material


@pytest.fixture(scope="session")
def material(shared_data):
    return Material(shared_data, limit=12)
