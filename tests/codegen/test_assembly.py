"""The machine code for other CPUs than this one, which LLVM can make anywhere."""

import json
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from llvmlite import binding

from regsim.codegen import jit

# A new process, since this one may have compiled the routines already.
PROGRAM = """
import json, numpy as np, regsim as rs
from regsim.codegen import store
from examples.kernel_add import add_custom
from examples.vector_add import add_tile, vector_add

texts, key = [], store.key
store.key = lambda *parts: texts.append(parts[-1]) or key(*parts)
x, z = np.ones(1024, np.float32), np.zeros(1024, np.float32)
add_custom[1](x, x, z, 1024, 512)
vector_add[1](x, x, z, 1021)
with rs.config(checks=False):
    add_tile(x, x, z, 1021)
print(json.dumps([text for text in texts if str(text).startswith("define")]))
"""
ZEN_3 = "x86_64-unknown-linux-gnu", "znver3", "+avx,+avx2"
ARM = "aarch64-unknown-linux-gnu", "generic", "+neon"


@pytest.fixture(scope="module")
def emitted(request, tmp_path_factory):
    """The IR of a MemBase kernel and a register kernel, with their copies and checks."""
    (script := tmp_path_factory.mktemp("assembly") / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-c", f"import runpy; runpy.run_path({str(script)!r})"]
    return json.loads(subprocess.check_output(command, cwd=request.config.rootpath))


def assembly(text, triple, cpu, features):
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    machine = binding.Target.from_triple(triple).create_target_machine(cpu=cpu, features=features, opt=3)
    machine.emit_object = machine.emit_assembly
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jit, "_machine", lambda: machine)
        patch.setattr(jit, "_target", lambda: SimpleNamespace(triple=triple, cpu=cpu, features=features))
        return jit._object_code(text, False)


def name_of(text):
    return re.search(r"@regsim\.(\w+)", text)[1]


def test_avx2_code_has_no_masked_store_and_no_mask_taken_apart(emitted):
    """Zen 1 to 3 run `vmaskmov` as microcode."""
    assert {"addtile", "repeats", "track", "storebytes"} <= set(map(name_of, emitted))
    for text in emitted:
        code = assembly(text, *ZEN_3)
        assert not re.search(r"maskmov\w*\s+%\w+, %\w+, ", code), name_of(text)
        assert code.count("pextrb") < 32, name_of(text)


def test_arm_gets_vector_code(emitted):
    adders = [text for text in emitted if "fadd" in text]
    assert len(adders) >= 3
    for text in adders:
        code = assembly(text, *ARM)
        assert len(re.findall(r"fadd\s+v\d+\.4s", code)) >= 16
        assert not re.search(r"fadd\s+s\d", code)
