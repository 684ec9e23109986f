import subprocess
import sys

import pytest

import nnviz


def test_importing_nnviz_loads_no_heavy_library():
    script = "import sys, nnviz; nnviz.train_hebb; print({'numpy', 'pandas', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("name", nnviz.__all__)
def test_every_public_name_is_there(name):
    assert getattr(nnviz, name).__name__ == name
