// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
namespace AscendC {
__REGSIM_ABSENT(CheckLocalMemoryIA)
__REGSIM_ABSENT(GetHcclContext)
__REGSIM_ABSENT(GetSsbufBaseAddr)
__REGSIM_ABSENT(LoadImageToLocal)
__REGSIM_ABSENT(MrgSort4)
__REGSIM_ABSENT(ProposalConcat)
__REGSIM_ABSENT(ProposalExtract)
__REGSIM_ABSENT(RpSort16)
__REGSIM_ABSENT(SoftmaxFlash)
__REGSIM_ABSENT(SoftmaxFlashV3)
__REGSIM_ABSENT(TransData)
__REGSIM_ABSENT(VectorPadding)
}
template <typename = void, typename... Values> void set_nd_para(Values...) {}
template <typename = void, typename... Values> void set_padding(Values...) {}
__regsim::Absent copy_gm_to_cbuf(...);
__regsim::Absent copy_gm_to_ubuf(...);
__regsim::Absent copy_ubuf_to_gm(...);
__regsim::Absent copy_ubuf_to_ubuf(...);
__regsim::Absent get_sys_cnt(...);
__regsim::Absent load_cbuf_to_ca(...);
__regsim::Absent load_cbuf_to_cb(...);
__regsim::Absent mad(...);
