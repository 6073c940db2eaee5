import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform == "emscripten", reason="needs a fresh interpreter")
def test_rolling_loads_neither_the_odds_nor_slow_standard_modules():
    script = """
import sys
before = set(sys.modules)
import simplex, simplex.dice.words
simplex.roll("s8+2")
print(*set(sys.modules) - before)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "simplex.dice.rolling" in loaded
    assert not {"simplex.dice.odds", "dataclasses", "decimal", "fractions", "statistics"} & set(loaded)
