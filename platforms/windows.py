"""Windows on x86-64, under Wine, built with MinGW-w64."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import MappingProxyType

from target import PYTHON, Target, call

# With random addresses, Wine's heap can land where Windows keeps a fixed page, and one process
# in some thousands fails to start.
_WINE = ("setarch", "--addr-no-randomize", "wine")
_CXX = "x86_64-w64-mingw32-g++"


def _windows_path(path: str | Path) -> str:
    return "Z:" + os.path.abspath(path).replace("/", "\\")


class Windows(Target):
    name = "windows"
    emulator = "wine"
    conda_platform = "win-64"
    wheel_platforms = ("win_amd64",)
    extra_packages = ("colorama",)
    compiler = "x86_64-w64-mingw32-gcc"
    tools = MappingProxyType(
        {
            "wine": "wine wine64",
            "setarch": "util-linux",
            compiler: "gcc-mingw-w64-x86-64-win32",
            _CXX: "g++-mingw-w64-x86-64-win32",
        }
    )
    extension_suffix = ".pyd"
    headers = "include"
    site_packages = "Lib/site-packages"

    def link_flags(self) -> list[str]:
        return ["-static-libgcc", str(self.prefix / f"python{PYTHON.replace('.', '')}.dll")]

    def set_up_emulator(self) -> None:
        # The platform module would ask it for the Windows version, which Wine cannot answer.
        (self.prefix / "DLLs/_wmi.pyd").unlink(missing_ok=True)
        bridge = Path(__file__).with_name("wine_gxx.c")
        call(self.compiler, "-municode", f'-DCXX="{_CXX}"', bridge, "-o", self.prefix / "g++.exe")
        call("wine", "winecfg", "-v", "win10", **self._variables())

    def run_python(self, arguments: list[str], variables: dict[str, str]) -> int:
        # Python fails to start if Wine gives it a Unix file as a standard stream.
        with subprocess.Popen(
            [*_WINE, self.prefix / "python.exe", *arguments],
            env=variables | self._variables(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        ) as wine:
            assert wine.stdin and wine.stdout
            wine.stdin.close()
            with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as stdout:
                shutil.copyfileobj(wine.stdout, stdout)
        return wine.returncode

    def _variables(self) -> dict[str, str]:
        corpus = os.environ.get("PONNUKI_CORPUS")
        return {
            "WINEPREFIX": str(self.folder / "wine"),
            "WINEDEBUG": "-all",
            # No offer to install Mono or Gecko, no debugger's window after a crash, no entries
            # in the desktop's menus, and Microsoft's own C runtime.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
            "WINEPATH": ";".join(map(_windows_path, [self.prefix, self.prefix / "Library/bin"])),
            "LC_ALL": "C.UTF-8",  # how Wine spells file names on the host
            "CXX": "g++",
            "PONNUKI_CORPUS": _windows_path(corpus) if corpus else "",
        }
