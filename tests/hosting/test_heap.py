import subprocess
import sys

import pytest

SCRIPT = """
import nnviz
from nnviz.hosting.heap import page_out_compiler, resident_bytes

def weights():
    return nnviz.SOM(2, 2, algorithm="online", steps=50).fit([[1, 2], [3, 5], [4, 0]]).weights_.tolist()

expected, before = weights(), resident_bytes()
page_out_compiler()
print(weights() == expected, before - resident_bytes())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Memory is measured only on Linux.")
def test_the_kernel_runs_on_once_its_compiler_is_paged_out():
    same, freed = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split()
    assert same == "True"
    assert int(freed) > 10_000_000
