"""Write every file that is derived from the library. Run it with ``nox -s generate``."""

import argparse
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "conformance"))

from javascript_files import declarations, javascript_files
from make_vectors import vector_files
from preset_files import preset_files

from fortune_luck.conformance.kit import lua_module
from fortune_luck.tables.rules import STANDARD

ROOT = Path(__file__).resolve().parents[2]
VECTORS = ROOT / "src/fortune_luck/conformance/vectors"
EXAMPLES = ROOT / "docs/examples"
JAVASCRIPT = EXAMPLES / "javascript"


def files_from_python() -> dict[Path, bytes]:
    """Give all but the type declarations, which need npm."""
    files = {EXAMPLES / "lua/rules.lua": lua_module(STANDARD.to_dict())}
    files |= within(VECTORS, vector_files(VECTORS))
    files |= within(EXAMPLES, preset_files())
    files |= within(JAVASCRIPT, javascript_files())
    return files


def within(folder: Path, files: dict[str, bytes]) -> dict[Path, bytes]:
    return {folder / name: data for name, data in files.items()}


def stale_paths(files: dict[Path, bytes]) -> list[Path]:
    return [path for path, data in files.items() if not path.exists() or path.read_bytes() != data]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any is stale")
    only_check = parser.parse_args().check

    files = files_from_python() | within(JAVASCRIPT, declarations(JAVASCRIPT))
    stale = stale_paths(files)
    left_over = [path for path in JAVASCRIPT.glob("types/**/*.d.mts") if path not in files]
    for path in stale + left_over:
        print(path.relative_to(ROOT).as_posix())
    if only_check and (stale or left_over):
        sys.exit("These files are out of date. Run: nox -s generate")

    for path in stale:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(files[path])
    for path in left_over:
        path.unlink()


if __name__ == "__main__":
    main()
