"""What instructions cost, in cycles. docs/profiling.md says which figures are published, fitted or assumed."""

from dataclasses import dataclass
from typing import NamedTuple

from regsim.formats import F16, DType

LOAD, EXECUTE, STORE = "RVECLD", "RVECEX", "RVECST"

#: Register instructions that enter the vector unit in a cycle, in program order.
DISPATCH_WIDTH = 4
#: How many instructions of one track can wait for their operands or a port; a full queue holds up all that follow.
QUEUE = 64
#: A dependent instruction starts this long before its source is over.
FORWARDING = 3
#: Starting a vector function on an idle pipe, and straight after another function.
FUNCTION_START, FUNCTION_GAP = 32, 2
#: No instruction enters for this long when a loop starts.
LOOP_START = 4
#: Nor while a value that did not fit in the registers comes back: a store, a barrier and a load.
RELOAD = 10 + 7 + 9
#: A MemBase reduction of a whole tensor goes on to reduce its partial results.
SECOND_STAGE = 54

ISSUE = 4
SCALAR_UB_READ, SCALAR_GM_ACCESS = 15, 11
#: Copies between the memories of a core, and their bytes per cycle where no other figure is known.
LOCAL_COPY_LATENCY, LOCAL_BYTES_PER_CYCLE = 20, 128
MMAD_LATENCY = 20
#: Microseconds that a launch takes beyond its instructions, and each of its blocks.
LAUNCH_TIME, BLOCK_TIME = 1.2, 0.015
#: More for a launch that copies to or from GM, whose first instructions and addresses miss every cache.
COLD_TIME = 2.7


@dataclass(frozen=True)
class Timing:
    gm_latency: int
    #: The least time that a copy to or from GM holds its pipe.
    copy_interval: int
    #: To or from GM: the bytes a cycle of one pipe, and the bytes a second of all cores together.
    pipe_bandwidth: int
    gm_bandwidth: float
    l2_size: int
    l0b_bandwidth: int
    #: How much longer a float32 fractal takes in Mmad than one of a narrower type.
    float32_mmad: int


TIMINGS = {
    3510: Timing(520, 40, 64, 1.6e12, 128 << 20, 256, 8),
    2201: Timing(430, 20, 64, 1.5e12, 192 << 20, 128, 2),
}
L0A_BANDWIDTH = 256
L2_BANDWIDTH = 5.2e12
#: A copy may use what its core's share of the bandwidth left unused in this many cycles before it.
BANDWIDTH_CREDIT = 300


class Cost(NamedTuple):
    track: str
    #: Cycles from start to end, and cycles for which it holds an issue port.
    latency: int
    interval: int
    #: Whether only one port of its track takes it.
    single_issue: bool
    #: The part of the interval that is due to bank conflicts.
    conflicts: int = 0


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _each(names: str, value: int) -> dict[str, int]:
    return dict.fromkeys(names.split(), value)


_LOADS = "VLD PLD VLDA VLDU VSLDB VGATHER2 VGATHERB SLD"
_STORES = "VST PST VSTUI PSTU VSTA VSSTB VSCATTER SST"
#: Register instructions, and then MemBase instructions, for which nobody has published a figure.
_AS_AN_ADD = """CHIST DHIST MOVP MOVVP PAND PDINTLV PINTLV PMOV PNOT POR PPACK PSEL PUNPACK PXOR SMEM_BAR SPRCLR VABSDIF
    VADDC VADDCS VAG VAND VCI VCMP VCMPS VCPADD VCVT VCVT_F2F VCVT_I2I VDINTLV VINTLV VLRELU VMOV VNEG VNOT VOR
    VPACK VPRELU VSELR VSHL VSHLS VSHR VSHRS VSQZ VSUBC VSUBCS VTRC VUNPACK VUSQZ VXOR
    SCATTER_VNCHWCONV VADDDEQRELU VADDRELU VADDRELUCONV VBI VBITSORT VBRCB VCMPV VCMPVS VCONV VCONV_DEQS162B8 VCOPY
    VECTOR_DUP VMADDRELU VMRGSORT4 VMULCONV VSUBRELU VSUBRELUCONV VTRANSPOSE"""
#: Every mnemonic of the table is here, so that none takes a cost by accident.
_LATENCIES = {
    **_each(f"VADD VADDS VSUB {_AS_AN_ADD}", 7),
    **_each(_LOADS, 9),
    **_each(_STORES, 10),
    **_each("VABS VRELU", 5),
    **_each("PLT PSET VDUP VSEL VMAX VMIN VMAXS VMINS", 6),
    **_each("VMUL VMULS VMULA VMADD VAXPY VMULL VMULSCVT VCVT_F2I VCVT_I2F VSTUI", 8),
    **_each("VCMAX VCMIN VCGMAX VCGMIN VEXP VEXPDIF", 16),
    **_each("VDIV VSQRT", 17),
    "VLN": 18,
    **_each("VCADD VCGADD", 22),
}
_ELEMENTARY = _each("VEXP VEXPDIF VLN VSQRT VDIV", 4)
_INTERVALS = {
    **_each("VCVT_F2I VCVT_I2F VGATHER2 VGATHERB VSCATTER", 2),
    **_ELEMENTARY,
    "VSELR": 4,
    "VSQZ": 5,
}
_SLOW_ON_INTEGERS = _names("VADD VADDS VADDC VADDCS VSUB VSUBC VSUBCS VMUL VMULS VMULL VMULA VMADD")
_TRACKS = dict.fromkeys(_names(_LOADS), LOAD) | dict.fromkeys(_names(_STORES), STORE)
_SINGLE_ISSUE = _names(_STORES) | _names(
    """VSLDB VGATHER2 VGATHERB MOVVP PINTLV PDINTLV PPACK PUNPACK VCADD VCMAX VCMIN VCGADD VCGMAX VCGMIN VCPADD VSQZ
    VSELR VINTLV VDINTLV VUSQZ VPACK VUNPACK DHIST CHIST"""
)


def register_cost(mnemonic: str, dtype: DType | None) -> Cost:
    """The cost of a register instruction on 256 bytes."""
    name = mnemonic.removeprefix("RV_")
    track, latency, interval = _TRACKS.get(name, EXECUTE), _LATENCIES[name], _INTERVALS.get(name, 1)
    if name in _ELEMENTARY and dtype is F16:
        latency, interval = latency + 5, 2 * interval
    if name in _SLOW_ON_INTEGERS and dtype is not None and dtype.kind in "iu":
        interval = 2
    return Cost(track, latency, interval, name in _SINGLE_ISSUE)


#: On 3510 a MemBase call is a loop of register instructions; these are the ones whose names differ.
REGISTER_FORMS = {"VREC": "VDIV", "VRSQRT": "VSQRT", "VMLA": "VMULA", "VGATHER": "VSELR", "VREDUCEV2": "VSQZ"}

#: Arch 2201: the cycles before a vector instruction's first result, and for each repeat where that is not 1.
VECTOR_START = 22
_ELEMENTARY_2201 = _each("VEXP VLN VSQRT VDIV", 2)
_REPEATS_2201 = {**_ELEMENTARY_2201, "VMLA": 2, **_each("VCADD VCMAX VCMIN", 7), "VGATHER": 13}


def repeat_cycles_2201(mnemonic: str, dtype: DType) -> int:
    return _REPEATS_2201.get(mnemonic, 1) * (2 if mnemonic in _ELEMENTARY_2201 and dtype is F16 else 1)
