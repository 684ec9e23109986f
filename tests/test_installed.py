import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

PROJECT = Path(__file__).parents[1]


def test_importing_nnviz_loads_no_heavy_library():
    script = "import sys, nnviz; nnviz.train_hebb; print({'numpy', 'pandas', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_wheel_carries_the_app_and_its_safe_settings(tmp_path):
    (wheel,) = WheelBuilder(str(PROJECT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path)
    script = "from nnviz.ui.server import app_script; print(app_script())"
    site = Path(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).strip()).parent

    assert site.samefile(tmp_path / "nnviz" / "site")
    assert {page.name for page in site.glob("pages/*.py")} == {page.name for page in PROJECT.glob("pages/*.py")}
    settings = tomllib.loads((site / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert settings["server"]["address"] == "127.0.0.1"
    assert not settings["server"]["showEmailPrompt"]
    assert not settings["browser"]["gatherUsageStats"]
