"""Fetches the packages of `sources.txt`, and reads their Python files. Nothing in them is run."""

import re
import subprocess
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_LIST = Path(__file__).with_name("sources.txt")
_LEFT_OUT = re.compile(
    r"(^|/)(_?tests?|testing|idlelib|lib2to3|tkinter|site-packages|_?vendor\w*|extern\w*|locales?)/"
    r"|(^|/)(test_|conftest)|_test\.py$"
)
_LARGEST_FILE = 400_000


@dataclass(frozen=True)
class Source:
    name: str
    version: str

    def files(self, cache: Path) -> Iterator[bytes]:
        """The Python files, without tests and copies of other packages."""
        if self is STANDARD_LIBRARY:
            root = Path(sysconfig.get_path("stdlib"))
            for path in sorted(root.rglob("*.py")):
                if _is_wanted(path.relative_to(root).as_posix(), path.stat().st_size):
                    yield path.read_bytes()
            return
        with zipfile.ZipFile(self._wheel(cache / "wheels")) as wheel:
            for entry in sorted(wheel.infolist(), key=lambda entry: entry.filename):
                if _is_wanted(entry.filename, entry.file_size):
                    yield wheel.read(entry)

    def _wheel(self, folder: Path) -> Path:
        if not self._downloaded(folder):
            # Only wheels: to download a source archive, pip would run its build script.
            options = "--quiet", "--no-deps", "--only-binary=:all:", f"--dest={folder}"
            pin = f"{self.name}=={self.version}"
            subprocess.run([sys.executable, "-m", "pip", "download", *options, pin], check=True)
        return self._downloaded(folder)[0]

    def _downloaded(self, folder: Path) -> list[Path]:
        wheels = sorted(folder.glob(f"*-{self.version}-*.whl"))
        return [one for one in wheels if _normal(one.name.partition("-")[0]) == _normal(self.name)]


STANDARD_LIBRARY = Source("python", f"{sys.version_info.major}.{sys.version_info.minor}")


def sources() -> list[Source]:
    pins = (line.partition("#")[0].strip() for line in _LIST.read_text("utf-8").splitlines())
    return [STANDARD_LIBRARY, *(Source(*pin.split("==")) for pin in pins if pin)]


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _is_wanted(path: str, size: int) -> bool:
    return path.endswith(".py") and size <= _LARGEST_FILE and not _LEFT_OUT.search(path)
