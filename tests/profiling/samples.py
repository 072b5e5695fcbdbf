import json

import regsim as rs
from regsim import reg
from tests.support import F32, gm, ub


@rs.simd_vf
def double(x, z, count):
    for at in range(0, count, 64):
        a = reg.RegTensor(F32)
        mask, count = reg.UpdateMask(F32, count)
        reg.LoadAlign(a, x + at)
        reg.Add(a, a, a, mask)
        reg.StoreAlign(z + at, a, mask)


@rs.kernel
def double_tiles(x, z, tiles):
    local = ub(F32, 256)
    for tile in range(tiles):
        at = (rs.GetBlockIdx() * tiles + tile) * 256
        rs.DataCopy(local, gm(x)[at], 256)
        rs.PipeBarrier(rs.PIPE_ALL)
        double(local.GetPhyAddr(), local.GetPhyAddr(), 256)
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.DataCopy(gm(z)[at], local, 256)
        rs.PipeBarrier(rs.PIPE_ALL)


def spin(x, steps, chains):
    """Runs `chains` independent chains of `steps` additions."""
    _spin(x, steps, (0,) * chains)


@rs.simd_vf
def _spin(x, steps, chains):
    registers, mask = [reg.RegTensor(F32) for _ in chains], reg.CreateMask(F32)
    for a in registers:
        reg.LoadAlign(a, x)
    for _ in range(steps):
        for a in registers:
            reg.Adds(a, a, 1.0, mask)


def spans(profile, folder):
    profile.save(folder / "trace.json")
    return [event for event in json.loads((folder / "trace.json").read_text())["traceEvents"] if event["ph"] == "X"]
