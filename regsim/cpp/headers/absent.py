"""Functions that regsim lacks. They are declared with no body, so a source fails only where it reaches one."""

from collections.abc import Iterator

from regsim.cpp.headers.names import in_namespace

_KERNEL = """
    CheckLocalMemoryIA GetHcclContext GetSsbufBaseAddr LoadImageToLocal MrgSort4 ProposalConcat ProposalExtract RpSort16
    SoftmaxFlash SoftmaxFlashV3 TransData VectorPadding
"""
_BUILT_IN = """
    copy_gm_to_cbuf copy_gm_to_ubuf copy_ubuf_to_gm copy_ubuf_to_ubuf get_sys_cnt load_cbuf_to_ca load_cbuf_to_cb mad
"""
#: Settings that only absent built-ins read. Libraries reset them at the start of every kernel.
_BUILT_IN_SETTINGS = "set_nd_para set_padding"


def declarations() -> Iterator[str]:
    yield from in_namespace("AscendC", (f"__REGSIM_ABSENT({name})" for name in _KERNEL.split()))
    head = "template <typename = void, typename... Values>"
    yield from (f"{head} void {name}(Values...) {{}}" for name in _BUILT_IN_SETTINGS.split())
    yield from (f"__regsim::Absent {name}(...);" for name in _BUILT_IN.split())
