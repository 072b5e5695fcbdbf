"""Finds the files of an operator project that are for one chip."""

import re
from pathlib import Path

from regsim.errors import UsageError

#: The folders that hold one chip's code.
_FOLDERS = {3510: ("arch35",), 2201: ("arch22", "arch32"), 3002: ("arch30",)}
_SUFFIXES = ".cpp", ".cc", ".asc"
_NOT_FOR_A_CALL = {"op_api", "tests", "build", "build_out"}
_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/', re.DOTALL)


def simplified(name: str) -> str:
    """`AddV2` and `add_v2` are one operator."""
    return name.replace("_", "").lower()


def code_of(path: Path) -> str:
    """Without comments."""
    return _COMMENT.sub(lambda found: found[0] if found[0][0] == '"' else " ", path.read_text("latin-1"))


def _sources(folder: Path, half: str, arch: int) -> list[Path]:
    """Those for every chip come first. In a project with no folder for a half, both lie side by side."""
    if not (folder / half).is_dir():
        files = sorted(each for each in folder.iterdir() if each.suffix in _SUFFIXES and each.is_file())
        return [each for each in files if ("__global__" in code_of(each)) == (half == "op_kernel")]
    found = []
    for path in (folder / half).rglob("*"):
        parts = set(path.relative_to(folder).parts[:-1])
        chips = {each for each in parts if re.fullmatch(r"arch\d\d", each)}
        if path.suffix in _SUFFIXES and path.is_file() and chips <= set(_FOLDERS[arch]) and not parts & _NOT_FOR_A_CALL:
            found.append((bool(chips), path))
    return [path for _, path in sorted(found)]


def _only_infers_shapes(code: str) -> bool:
    return "IMPL_OP_INFERSHAPE" in code and not re.search(r"OP_ADD|Tiling|DataDependency", code)


def host_files(folder: Path, arch: int) -> list[str]:
    found = [str(each) for each in _sources(folder, "op_host", arch) if not _only_infers_shapes(code_of(each))]
    if not found:
        raise UsageError(f"{folder} is no operator project: it has no C++ file in op_host for arch {arch}")
    return found


def kernel_file(folder: Path, arch: int, function: str, stem: str) -> Path:
    """The file with that kernel. `stem` is its name as the `OpDef` gives it, if it does."""
    ranked = []
    for k, path in enumerate(_sources(folder, "op_kernel", arch)):
        code = code_of(path)
        declared = re.findall(r"__global__\b[^;{]*?\bvoid\s+(\w+)\s*\(", code)
        is_named = simplified(path.stem) == simplified(stem or function)
        if is_named or simplified(function) in map(simplified, declared):
            ranked.append((bool(declared), is_named, k, path))
    if not ranked:
        raise UsageError(f"no file in {folder / 'op_kernel'} has a __global__ function for {function} on arch {arch}")
    return max(ranked)[-1]
