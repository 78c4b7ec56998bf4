import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzz_targets import SEEDS, TARGETS


@pytest.mark.parametrize("name", TARGETS)
@given(data=st.data())
def test_spliced_seeds(name, data):
    seed = data.draw(st.sampled_from(SEEDS[name]))
    cuts = st.integers(0, len(seed))
    pieces = st.builds(lambda start, end: seed[start:end], cuts, cuts) | st.binary(max_size=2)
    cut = data.draw(cuts)
    TARGETS[name](seed[:cut] + b"".join(data.draw(st.lists(pieces, max_size=4))) + seed[cut:])
