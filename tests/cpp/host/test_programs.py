"""Whole programs: under `regsim run`, through a project's own CMake build, and as a library."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import regsim as rs
from regsim import cpp

PROGRAM = Path(__file__).with_name("program.asc")
REGSIM = sys.executable, "-m", "regsim"
pytestmark = pytest.mark.skipif(sys.platform != "linux" or not shutil.which("c++"), reason="host code needs c++")


def run(*words, **options):
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, timeout=300, **options)


def test_a_program_as_people_save_it(tmp_path):
    source, header = tmp_path / "my program.asc", tmp_path / "my offset.h"
    source.write_bytes(b"\xef\xbb\xbf" + "// 加法\n".encode("gbk") + PROGRAM.read_bytes().replace(b"\n", b"\r\n"))
    header.write_text("constexpr int OFFSET = 20;\n")
    done = run(*REGSIM, "run", "-include", header, source, "status")
    assert (done.returncode, done.stdout, done.stderr) == (7, "120 123 100\n", "")


@pytest.mark.parametrize(
    "text, says",
    [
        ('#include "mine.h"', "-I"),
        ("int missing(); int main() { return missing(); }", "--source"),
        ('#include "acl/acl.h"\nint main() { aclrtNoSuchCall(); }', "aclrtNoSuchCall"),
    ],
)
def test_what_is_missing_is_named(text, says, tmp_path):
    (tmp_path / "a.cpp").write_text(text)
    done = run(*REGSIM, "run", tmp_path / "a.cpp")
    assert done.returncode == 1 and says in done.stderr and "Traceback" not in done.stderr


@pytest.mark.skipif(not (shutil.which("cmake") and shutil.which("make")), reason="needs the system's CMake and make")
@pytest.mark.slow
def test_a_projects_own_build_and_the_faults_of_its_host_code(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nfind_package(ASC REQUIRED)\nproject(demo LANGUAGES ASC CXX)\n"
        f'add_executable(demo "{PROGRAM}")\ntarget_compile_options(demo PRIVATE --npu-arch=dav-2201 -DOFFSET=0)\n'
    )
    variables = os.environ | {"ASC_DIR": run(*REGSIM, "cmake-dir").stdout.strip()}
    built = run("sh", "-c", "cmake -B build && make -C build", cwd=tmp_path, env=variables)
    assert built.returncode == 0, built.stderr
    demo = tmp_path / "build" / "demo"
    done = run(demo)
    assert (done.returncode, done.stdout) == (0, "100 103 100\n")
    for mistake, says in {
        "long upload": ["out-of-bounds", "// long upload"],
        "no upload": ["uninitialized", "// copy out"],
        "extra block": ["out-of-bounds", "// copy in"],
        "early free": ["buffer-misuse", "// download"],
        "second free": ["buffer-misuse", "// second free"],
        "host read": ["device memory", "// host read"],
        "throw": ["no such luck"],
    }.items():
        done = run(demo, mistake)
        assert done.returncode and all(each in done.stderr for each in says), (mistake, done.stderr)
        assert "Traceback" not in done.stderr


def test_a_launcher_takes_arrays_as_its_device_memory(tmp_path):
    kernel = PROGRAM.read_text().partition("int main")[0]
    launcher = "int launch(int32_t* p, int n) { add_block_number<<<n, nullptr, nullptr>>>(p, 8); return 8 * n; }"
    (tmp_path / "library.cpp").write_text(kernel + launcher)
    launch, data = cpp.load(tmp_path / "library.cpp", define={"OFFSET": 1})["launch"], np.zeros(24, np.int32)
    with pytest.raises(rs.KernelError, match="out-of-bounds"):
        launch(data.copy(), 4)
    assert launch(data, 3) == 24 and data.tolist() == [1] * 8 + [2] * 8 + [3] * 8


@pytest.mark.slow
def test_the_debug_mode_starts_with_tiling_key_0(tmp_path):
    (tmp_path / "test.cpp").write_text("""
#include "kernel_operator.h"
#include "tikicpulib.h"
__global__ __aicore__ void keyed(GM_ADDR x) { *x = TILING_KEY_IS(0) ? 10 : TILING_KEY_IS(3) ? 13 : 0; }
int main()
{
    auto* x = static_cast<uint8_t*>(AscendC::GmAlloc(1));
    ICPU_RUN_KF(keyed, 1, x);
    std::printf("%d ", *x);
    ICPU_SET_TILING_KEY(3);
    ICPU_RUN_KF(keyed, 1, x);
    std::printf("%d", *x);
}
""")
    done = run(*REGSIM, "run", tmp_path / "test.cpp")
    assert (done.returncode, done.stdout) == (0, "10 13"), done.stderr
