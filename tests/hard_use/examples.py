"""Valid cases that a signature does not lead to: calls with a history, and calls with many matching operands."""

# ruff: noqa: E501 (a case is a line)

from textwrap import dedent

from tests.hard_use.stage import Case

#: How to get an object whose constructor does not make it ready for use.
OBJECTS = {
    "rs.TPipe": "pipe()",
    "rs.TQue": "queue()",
    "rs.TQueBind": "queue()",
    "rs.TBuf": "buffer()",
    "rs.TBufPool": "pool()",
    "rs.LocalTensor": "ub(F32, 0)",
    "rs.GlobalTensor": "gm(F32, 0)",
    "rs.Pointer": "gm(F32, 0).GetPhyAddr()",
    "reg.RegTensor": "r0_F32",
    "reg.MaskReg": "m0",
    "reg.AddrReg": "reg.CreateAddrReg(F32, 1, 64)",
    "reg.UnalignRegForLoad": "u_load",
    "reg.UnalignRegForStore": "u_store",
}
#: Lines that leave a setting behind for the calls after them.
SETTINGS = [
    "rs.SetAtomicAdd(F32)",
    "rs.SetAtomicMax(F16)",
    "rs.SetMaskCount()",
    "rs.SetVectorMask(F32, 0, 2**31 - 1, mode=rs.MaskMode.COUNTER)",
    "rs.SetMaskCount(); rs.SetVectorMask(F32, 0, 100, mode=rs.MaskMode.COUNTER)",
    "rs.SetCtrlSpr(6, 8, 7)",
    "rs.SetPadValue(F16, 1.5)",
    "rs.SetLoopModePara((2, 2, 512, 512, 1024, 1024), rs.DataCopyMVType.OUT_TO_UB)",
    "rs.SetLoopModePara((2, 2, 512, 512, 1024, 1024), rs.DataCopyMVType.UB_TO_OUT)",
    "gm(F32, 1).SetValue(3, 1.5)",
]


def _cases(text, **settings):
    """Each paragraph is a case."""
    return [Case(paragraph, **settings) for paragraph in dedent(text).strip().split("\n\n")]


def _each_line(text, **settings):
    return [Case(line, **settings) for line in dedent(text).strip().splitlines()]


_BUFFERS = """
    pipe().InitSpmBuffer(scratch(F32, 0), 512)
    pipe().WriteSpmBuffer(ub(F32, 0), 16, 8); pipe().ReadSpmBuffer(ub(F32, 1), rs.DataCopyParams(1, 1), 16)

    a, b, c = (rs.CustomBufPool(rs.TPosition.VECCALC, 4) for _ in range(3))
    pipe().InitBufPool(a, 4096); a.InitBufPool(b, 1024); a.InitBufPool(c, 512, b); a.InitBuffer(rs.TBuf(), 256)

    rs.asc_dump(gm(F32, 0).GetPhyAddr(), 1, 4); rs.asc_dump(ub(F32, 0).GetPhyAddr(), 1, 4)

    q = rs.TQue(rs.TPosition.VECIN, 2)
    pipe().InitBuffer(q, 2, 256)
    t = q.AllocTensor(F32)
    rs.DataCopy(t, gm(F32, 0), 64)
    q.EnQue(t)
    u = q.DeQue(F32)
    rs.Abs(u, t, 64)
    q.FreeTensor(u)
    q.FreeAllEvent()
    rs.GetTPipePtr().Reset()

    q = rs.TQueBind(rs.TPosition.VECIN, rs.TPosition.VECOUT, 1)
    pipe().InitBuffer(q, (0, 256), (512, 256))
    t = q.AllocTensor(F16)
    q.EnQue(t, src_user_pos=rs.TPosition.GM, dst_user_pos=rs.TPosition.VECIN)
    u = q.DeQue(rs.TPosition.GM, rs.TPosition.VECIN, F16)
    q.FreeTensor(u)
    pipe().Destroy()

    q, t = queue(0), rs.LocalTensor(F32)
    q.AllocTensor(t)
    q.EnQue(t)
    q.DeQue(t)
    q.FreeTensor(t)

    a, b, q = pool(), rs.TBufPool(rs.TPosition.VECCALC, 2), rs.TQue(rs.TPosition.VECOUT, 1)
    pipe().InitBufPool(b, 1024, a)
    b.InitBuffer(q, 2, 256)
    t = q.AllocTensor(F32)
    b.Reset()
    q.FreeTensor(t)

    a, q, b = rs.CustomBufPool(rs.TPosition.VECCALC, 4), rs.TQue(rs.TPosition.VECIN, 1), rs.TBuf()
    pipe().InitBufPool(a, 1024)
    q.InitStartBufHandle(a.GetBufHandle(0), 1, 256); q.InitBufHandle(a, 0, a.GetBufHandle(0), a.GetCurAddr(), 256)
    a.SetCurAddr(a.GetCurAddr() + 256); a.SetCurBufSize(a.GetCurBufSize() + 1)
    q.AllocTensor(F32)

    pipe()
    t = rs.LocalTensor(F32)
    rs.PopStackBuffer(t, pos=rs.TPosition.LCM)
    rs.Duplicate(t[8], 1.5, 64)

    t = rs.LocalTensor(F32, rs.TPosition.VECIN, 256, 64)
    rs.Duplicate(t, 1.5, 64)
    t.SetSize(32)
    t.SetShapeInfo(rs.ShapeInfo(2, [4, 8]))
    t.GetShapeInfo(), t.GetSize(), t[8].numpy(), t(1), repr(t[2])
    rs.DumpTensor(t, 1, 32, changed(rs.ShapeInfo(2, [4, 8]), "shape", [4, 8]))

    t = rs.LocalMemAllocator(rs.Hardware.UB).Alloc(rs.TPosition.VECIN, F32, 64)
    rs.Duplicate(t, 1.5, 64)

    rs.SetSysWorkspace(scratch(U8, 0).GetPhyAddr())
    rs.GetSysWorkSpacePtr()

    rs.ListTensorDesc([gm(U8, 0).GetPhyAddr(), gm(U8, 1).GetPhyAddr()]).GetDataPtr(F32, 1)

    d = rs.TensorDesc(F32); d.SetShapeAddr([0] * 4); rs.ListTensorDesc([gm(F32, 0).GetPhyAddr()]).GetDesc(d, 0); d.GetShape(0); d.GetDim(); d.GetIndex(); d.GetDataObj(); d.GetDataPtr()

    rs.Async(rs.EngineType.AIV, rs.PipeBarrier, rs.PIPE_V)

    p, q = gm(F32, 0).GetPhyAddr(4), ub(S32, 0).GetPhyAddr(4)
    p[3] = 1.5
    q[3] = 7
    p[2], q[2], p.view(S64)[1], p.__add__(4), p.__sub__(p), p.__lt__(p), p.__eq__(q), repr(p), hash(q)

    t = rs.GlobalTensor(F32)
    t.SetGlobalBuffer(gm(F32, 0).GetPhyAddr(2), 100)
    t.SetValue(3, 1.5)
    rs.DataCacheCleanAndInvalid(t[3], entire_type=rs.CacheLine.SINGLE_CACHE_LINE)
    t.GetValue(3), t.GetSize(), t.numpy(4)
"""

_COPIES = """
    rs.DataCopy(ub(F32, 0), gm(F32, 0), 256)
    rs.DataCopy(gm(F32, 0), ub(F32, 0), 256)
    rs.DataCopy(ub(F16, 0), ub(F16, 1), 256)
    rs.DataCopy(ub(F32, 0), gm(F32, 0), rs.DataCopyParams(4, 2, 1, 1))
    rs.DataCopy(gm(F32, 0), ub(F32, 0), (4, 2, 1, 1))
    rs.DataCopy(ub(F16, 0), gm(F16, 0), rs.Nd2NzParams(2, 16, 20, 512, 32, 16, 1, 512))
    rs.DataCopy(gm(F16, 0), ub(F16, 0), rs.Nz2NdParamsFull(2, 16, 32, 2, 16, 32, 512))
    rs.DataCopy(ub(F32, 0), gm(F32, 0), rs.NdDmaParams(rs.NdDmaLoopInfo([1, 8, 64], [1, 16, 128], [8, 4, 2], [1, 1], [1, 1]), 1.5), config=rs.NdDmaConfig(True, 65535, 65535, False))
    rs.DataCopy(ub(F32, 0), gm(F32, 0), (([1, 8], [1, 16], [8, 4]), 0), dim=2)
    rs.DataCopy(ub(F32, 0), gm(F32, 0), [(0, 15, 0, 1, 16), (0, 1, 0, 1, 2)], [rs.SliceInfo(8, 31, 8, 1, 40), rs.SliceInfo(0, 2, 1, 1, 3)], 2)
    rs.DataCopy(gm(F32, 0), ub(F32, 0), [(0, 15, 0, 1, 16)], [(0, 15, 0, 1, 16)], 1)
    rs.DataCopyPad(ub(F32, 0), gm(F32, 0), rs.DataCopyExtParams(3, 20, 4, 1, 0), rs.DataCopyPadExtParams(True, 1, 2, 1.5))
    rs.DataCopyPad(ub(F16, 0), gm(F16, 0), rs.DataCopyParams(3, 20, 4, 1), rs.DataCopyPadParams(True, 1, 2, 7))
    rs.DataCopyPad(ub(F32, 0), gm(F32, 0), (1, 20, 0, 0, 0), (False, 0, 0, 0))
    rs.DataCopyPad(ub(F32, 0), gm(F32, 0), (3, 20, 0, 0, 0), (False, 0, 0, 0), mode=rs.PaddingMode.Compact)
    rs.DataCopyPad(gm(F32, 0), ub(F32, 0), rs.DataCopyExtParams(3, 20, 1, 4, 0))
    rs.DataCopyPad(gm(F32, 0), ub(F32, 0), (1, 20, 0, 0, 0), mode=rs.PaddingMode.Compact)
    rs.DataCopyPad(l1(F16, 0), ub(F16, 0), rs.DataCopyExtParams(16, 64, 0, 0, 0), rs.Nd2NzParams(1, 16, 32, 0, 32, 16, 1, 0))
    rs.DataCopy(l1(F16, 0), ub(F16, 0), 256)
    rs.SetLoopModePara(rs.LoopModeParams(2, 2, 256, 256, 512, 512), rs.DataCopyMVType.OUT_TO_UB); rs.DataCopy(ub(F32, 0), gm(F32, 0), 8)
    rs.SetLoopModePara((2, 2, 256, 256, 512, 512), rs.DataCopyMVType.UB_TO_OUT); rs.DataCopyPad(gm(U8, 0), ub(U8, 0), (1, 1, 0, 0, 0))
    rs.SetAtomicAdd(F32); rs.DataCopy(gm(F32, 0), ub(F32, 0), 64)
"""

_VECTORS = """
    rs.SetDeqScale(F16.type(2)); rs.AddDeqRelu(ub(F16, 0), ub(S32, 1), ub(S32, 2), 64)
    rs.SetDeqScale(1.5, 1, True); rs.CastDeq(ub(S8, 0), ub(S16, 1), 128, is_vec_deq=False, half_block=False)
    rs.SetDeqScale(ub(U64, 3), rs.VdeqInfo([1.5] * 16, [1] * 16, [True] * 16)); rs.CastDeq(ub(S8, 0), ub(S16, 1), 128, 2, (1, 1, 8, 8))
    rs.BilinearInterpolation(ub(F16, 0), ub(F16, 1), ub(U32, 2), ub(F16, 3), 128, 2, False, 1, 128, 2, ub(U8, 4))
    rs.MrgSort(ub(F32, 0), [ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F32, 4)], [8, 8, 8, 8], [0, 0, 0, 0], 15, 1, is_exhausted_suspension=True)
    rs.Select(ub(F32, 3), ub(U8, 0), 1.5, ub(F32, 1), rs.SELMODE.VSEL_TENSOR_SCALAR_MODE, 128)
    rs.Ors(ub(S16, 0), 3, ub(S16, 1), 64, 2, (1, 1, 8, 8)); rs.Ands(ub(S16, 2), 3, ub(S16, 1), 64, 2, (1, 1, 8, 8))
    rs.ClearSpr(rs.SpecialPurposeReg.AR); rs.GetSpr(rs.SpecialPurposeReg.AR)
    rs.MrgSort(ub(F32, 0), rs.MrgSortSrcList(ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F32, 4)), rs.MrgSort4Info([8, 8, 8, 8], True, 15, 1)); rs.GetMrgSortResult()
    rs.TransDataTo5HD([ub(F16, 0)[16 * k] for k in range(16)], [ub(F16, 1)[16 * k] for k in range(16)], rs.TransDataTo5HDParams(False, False, 2, 16, 16))
    rs.Select(ub(F32, 3), ub(U8, 0), 1.5, ub(F32, 1), rs.SELMODE.VSEL_TENSOR_SCALAR_MODE, 64, 2, (1, 1, 1, 8, 8, 8))
    [(ub(U64, 0).SetValue(k, 32768 + 32 * k), ub(U64, 1).SetValue(k, 33792 + 32 * k)) for k in range(16)]; rs.PipeBarrier(rs.PIPE_ALL); rs.TransDataTo5HD(ub(U64, 0), ub(U64, 1), (False, False, 1, 0, 0), dtype=F16)
    rs.TransDataTo5HD([32 * k for k in range(16)], [1024 + 32 * k for k in range(16)], (False, False, 2, 16, 16), dtype=F16)
    rs.Transpose(ub(F16, 0), ub(F16, 1), ub(U8, 2), rs.TransposeParamsExt(2, 4, 4, 8, rs.TransposeType.TRANSPOSE_NCHW2NHWC))
    rs.Transpose(ub(F16, 0), ub(F16, 1))
    rs.ReduceSum(ub(F32, 0), ub(F32, 1), ub(F32, 2), 200); rs.GetAccVal(F32)
    rs.printf("%d %5.2f %s %x %p\\n", 1, 1.5, "text", 255, 16); rs.PRINTF("%u", 1)
    simt.VF_CALL(rs.simt_vf(lambda x, n: None), simt.dim3(32, 2), gm(F32, 0).GetPhyAddr(), 3)
    rs.SetCtrlSpr(48, 48, 1); rs.GetCtrlSpr(48, 48); rs.ResetCtrlSpr(48, 48)
"""

_HIGH_LEVEL = """
    rs.ReduceMax(ub(F32, 0), ub(F32, 1), ub(F32, 2), 200, True); rs.ReduceMin(ub(F16, 0), ub(F16, 1), ub(F16, 2), 64, 2, 8)
    rs.ReduceSum(ub(F32, 0), ub(F32, 1), ub(U8, 2), (4, 16), True, pattern=rs.Pattern.Reduce.AR, is_reuse_source=True)
    rs.ReduceMax(ub(F16, 0), ub(F16, 1), (4, 16), True, pattern=rs.Pattern.Reduce.RA)
    rs.ReduceMin(ub(F32, 0), ub(F32, 1), ub(F32, 2), 200, True); rs.ReduceMax(ub(F16, 0), ub(F16, 1), ub(F16, 2), 64, 2, 8)
    rs.ReduceSum(ub(F32, 0), ub(F32, 1), ub(F32, 2), 200); rs.ReduceSum(ub(F16, 0), ub(F16, 1), ub(F16, 2), 64, 2, 8)
    rs.ReduceSum(ub(F32, 0), ub(F32, 1), (4, 16), True, pattern=rs.Pattern.Reduce.RA); rs.ReduceMax(ub(F32, 0), ub(F32, 1), ub(U8, 2), (4, 16), True, pattern=rs.Pattern.Reduce.AR)
    rs.ReduceMin(ub(F16, 0), ub(F16, 1), (4, 16), True, pattern=rs.Pattern.Reduce.AR); rs.ReduceMin(ub(F32, 0), ub(F32, 1), ub(U8, 2), (4, 16), True, pattern=rs.Pattern.Reduce.RA)
    rs.SoftmaxFlashV2(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F32, 4), ub(F32, 5), ub(F32, 6), ub(U8, 7), rs.SoftMaxTiling(), (2, 64, 2, 64))
    rs.SoftmaxFlashV2(ub(F32, 0), ub(F32, 7), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F32, 4), ub(F32, 5), ub(F32, 6), ub(U8, 7)[512], rs.SoftMaxTiling(), (2, 64, 2, 64), is_update=True, config=rs.SoftmaxConfig(mode=rs.SoftmaxMode.SOFTMAX_OUTPUT_WITHOUT_BRC))
    rs.SoftmaxFlashV2(ub(F32, 0), ub(F32, 7), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F32, 4), ub(F32, 5), ub(F32, 6), rs.SoftMaxTiling(), (2, 64, 2, 64), is_update=True, config=rs.SoftmaxConfig(mode=rs.SoftmaxMode.SOFTMAX_OUTPUT_WITHOUT_BRC))
    rs.Sort(ub(F16, 0), ub(U32, 1), ub(F16, 2), ub(U8, 3), 101); rs.Sort(ub(F32, 0), ub(U32, 1), ub(F32, 2), ub(U32, 4), ub(U8, 3), 70)
    rs.Broadcast(ub(F32, 0), ub(F32, 1), (4, 8), (4, 1), ub(U8, 2), dim=2, axis=1)
    t = rs.GetBroadcastTilingInfo(3, (2, 4, 8), (2, 1, 8), False); rs.Broadcast(ub(F32, 0), ub(F32, 1), (2, 4, 8), (2, 1, 8), t)
    rs.SoftMax(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), rs.SoftMaxTiling(), rs.SoftMaxShapeInfo(2, 64, 2, 60))
    rs.SoftMax(ub(F16, 0), ub(F16, 0), ub(U8, 1), tiling=rs.SoftMaxTilingFunc((2, 3, 80), 2, 32))
    rs.SimpleSoftMax(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), rs.SoftMaxTiling(), rs.SoftMaxShapeInfo(2, 64, 2, 60))
    rs.SoftmaxFlashV2(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F32, 4), ub(F32, 5), ub(F32, 6), rs.SoftMaxTiling(), (2, 64, 2, 64), is_update=True)
    rs.Sort(ub(F32, 0), ub(F32, 1), ub(U32, 2), ub(F32, 3), 4, is_full_sort=True)
    rs.Sort(ub(F16, 0), ub(U32, 1), ub(F16, 2), 101, config=rs.SortConfig(rs.SortType.RADIX_SORT, True))
    rs.Compare(ub(U8, 0), ub(F32, 1), ub(F32, 2), rs.CMPMODE.LT, 128); rs.Select(ub(F32, 3), ub(U8, 0), ub(F32, 1), 1.5, rs.SELMODE.VSEL_TENSOR_SCALAR_MODE, 128)
    rs.Compare(ub(F32, 1), ub(F32, 2), rs.CMPMODE.LT, 64, (1, 1, 1, 8, 8, 8)); rs.Select(ub(F32, 3), ub(U8, 0), ub(F32, 1), ub(F32, 2), rs.SELMODE.VSEL_TENSOR_TENSOR_MODE, 64, 2, (1, 1, 1, 8, 8, 8))
    rs.DeInterleave(ub(F16, 0), ub(F16, 1), ub(F16, 2), 256); rs.DeInterleave(ub(F16, 0), ub(F16, 1), ub(F16, 2), ub(F16, 3), 128)
    rs.MulCast(ub(S8, 0), ub(F16, 1), ub(F16, 2), 100); rs.AddReluCast(ub(F16, 0), ub(F32, 1), ub(F32, 2), 64, 2, (1, 1, 1, 4, 8, 8))
"""

#: Each runs without a scratch tensor, and with one in place of the tilde.
_LIBRARY = """
    rs.LayerNorm(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F32, 4), ub(F32, 5), ~1e-5, rs.LayerNormTiling(2, 2, 16, 13))
    rs.LayerNorm(ub(F16, 0), ub(F32, 1), ub(F32, 2), ub(F16, 3), ub(F16, 4), ub(F16, 5), 1e-5, ~rs.LayerNormPara(4, 13, 16), rs.LayerNormSeparateTiling())
    rs.Normalize(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F32, 4), ub(F32, 5), ub(F32, 6), ~1e-5, (4, 13, 16))
    rs.RmsNorm(ub(F16, 0), ub(F16, 1), ub(F16, 2), ~1e-3, (2, 2, 16, 13))
    rs.DeepNorm(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F32, 4), ub(F32, 5), ub(F32, 6), ~1.5, 1e-5, (2, 2, 16, 13))
    rs.BatchNorm(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F32, 4), ub(F32, 5), ~1e-5, (4, 16))
    rs.GroupNorm(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F32, 4), ub(F32, 5), ~1e-5, (2, 4, 13, 2))
    rs.LayerNormGrad(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F32, 4), ub(F32, 5), ub(F32, 6), ~1e-5, (2, 2, 16, 13))
    rs.LayerNormGradBeta(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ~(2, 2, 16, 13))
    rs.WelfordUpdate(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(F16, 4), ~(1, 16, 13, 0.5))
    rs.WelfordFinalize(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(S32, 4), ~(4, 16, 4, 8, 3, 8, 0.0625, 0.02))
    rs.WelfordFinalize(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ~(4, 16, 4, 8, 3, 8, 0.0625, 0.02))
    rs.LogSoftMax(ub(F32, 0), ub(F32, 1), ub(F32, 2), ub(F32, 3), ub(U8, 7), rs.LogSoftMaxTiling(), (2, 64, 2, 60))
    rs.SoftmaxGrad(ub(F32, 0), ub(F32, 1), ub(F32, 2), ~rs.SoftMaxTiling(), False, (2, 64, 2, 60))
    rs.SoftmaxGradFront(ub(F32, 0), ub(F32, 1), ub(F32, 2), ~rs.SoftMaxTiling(), (2, 64, 2, 60))
    rs.AdjustSoftMaxRes(ub(F32, 0), ub(F32, 1), 0, 1.5, (2, 64, 2, 64))
    rs.AscendQuant(ub(S8, 0), ub(F16, 1), ~ub(F16, 2), ub(F16, 3), 32, 32, 128)
    rs.AscendQuant(ub(S8, 0), ub(F16, 1), ~ub(F16, 2), 1.5, 32, 128)
    rs.AscendQuant(ub(S8, 0), ub(F16, 1), ~ub(F16, 2), ub(F16, 3))
    rs.AscendDequant(ub(F16, 0), ub(S32, 1), ub(F32, 2), ~(2, 16, 13))
    rs.AscendAntiQuant(ub(F16, 0), ub(S8, 1)[7936], 1.5, 2.5, ~4, is_transpose=False)
    rs.AscendAntiQuant(ub(F16, 0), ub(S8, 1)[7936], ub(F16, 2), ~4, (0, 0, 1, 32), is_transpose=False)
    rs.AscendAntiQuant(ub(F16, 0), ub(S8, 1)[7936], ub(F16, 2), ub(F16, 3), ~4, (1, 32, 1, 32), is_transpose=False)
    rs.Quantize(ub(S8, 0), ub(F32, 1), ~ub(F32, 2), ub(F32, 3), (2, 64, 32), config=(rs.QuantizePolicy.PER_GROUP, True))
    rs.Dequantize(ub(F32, 0), ub(S32, 1), ub(F32, 2), 0.0, ~(2, 64), config=(rs.QuantizePolicy.PER_TOKEN,))
    rs.AntiQuantize(ub(F16, 0), ub(S8, 1), 1.5, 2.5, ~(2, 64), config=(rs.QuantizePolicy.PER_TENSOR, True))
    rs.Sum(ub(F32, 0), ub(F32, 1), ~(2, 16, 13)); rs.Mean(ub(F16, 2), ub(F16, 3), ~(2, 16, 13), acc_type=F32)
    rs.CumSum(ub(F32, 0), ub(F32, 1), ub(F32, 2), ~(4, 16), config=(False, False, True))
    rs.TopK(ub(F32, 0), ub(S32, 1), ub(F32, 2), ub(S32, 3), ub(BOOL, 4), ~5, rs.TopkTiling(), (2, 32, 30), is_init_index=True, is_hasfinish=True)
    rs.DropOut(ub(F32, 0), ub(F32, 1), ub(U8, 2), ~0.5, (2, 64, 32))
    rs.Select(ub(F32, 0), ub(F32, 1), 1.5, ub(U8, 2), ub(U8, 7), rs.DropOutShapeInfo(2, 32, 64)); rs.Select(ub(F32, 3), 1.5, ub(F32, 1), ub(U8, 2), ub(U8, 7), rs.DropOutShapeInfo(2, 32, 64))
    rs.Pad(ub(F16, 0), ub(F16, 1), (1, 2, 9), ~(4, 13)); rs.UnPad(ub(F16, 2), ub(F16, 3), (0, 3), ~(4, 16))
    rs.Transpose(ub(F16, 0), ub(F16, 1), ~rs.TransposeType.TRANSPOSE_NZ2ND_0213, (0, 1, 2, 16, 16))
    rs.PhiloxRandom(ub(U32, 0), [1, 2], [3, 4, 5, 6], 30); rs.PhiloxRandom(ub(F32, 1), [1, 2], [3, 4, 5, 6], (16, 2, 8), rounds=10)
    rs.ReduceMean(ub(F32, 0), ub(F32, 1), ~(4, 16), True, pattern=rs.Pattern.Reduce.AR); rs.ReduceProd(ub(F32, 2), ub(F32, 1), ~(4, 16), True, pattern=rs.Pattern.Reduce.RA)
    rs.ReduceAny(ub(U8, 0), ub(U8, 1), ~(4, 32), True, pattern=rs.Pattern.Reduce.AR); rs.ReduceAll(ub(U8, 2), ub(U8, 1), ~(4, 32), True, pattern=rs.Pattern.Reduce.RA)
    rs.Where(ub(F32, 0), ub(F32, 1), 1.5, ub(BOOL, 2), 100); rs.LogicalNot(ub(BOOL, 3), ub(F32, 1), 100); rs.LogicalXor(ub(BOOL, 4), ub(F32, 1), ub(F32, 0), 100)
    rs.LogicalAnd(ub(BOOL, 2), ub(S8, 0), ub(S8, 1), 100); rs.LogicalOr(ub(BOOL, 3), ub(S8, 0), ub(S8, 1), 100); rs.LogicalAnds(ub(BOOL, 4), ub(S8, 0), 1, 100); rs.LogicalOrs(ub(BOOL, 5), ub(S8, 0), ub(S8, 1), 100)
"""

_ONLY_2201 = """
    rs.SetSaturationFlag(rs.SaturationMode.CAST, True); rs.GetSaturationFlag(rs.SaturationMode.CAST)
    rs.WholeReduceMax(ub(F32, 0), ub(F32, 1), 64, 2, 1, 1, 8); rs.GetReduceMaxMinCount(F32)
"""

_CORES = """
    rs.SetFlag(rs.HardEvent.MTE2_V, 1); rs.WaitFlag(rs.HardEvent.MTE2_V, 1)
    s = rs.TQueSync(rs.PIPE_S, rs.PIPE_MTE3); s.SetFlag(1); s.WaitFlag(1)
    rs.CrossCoreSetFlag(0, rs.PIPE_MTE3, 3); rs.CrossCoreWaitFlag(3, mode_id=0, pipe=rs.PIPE_S)
    rs.SyncAll(gm(S32, 0), ub(S32, 0), 2, is_aiv_only=True)
    rs.SyncAll(config=rs.SyncAllConfig(rs.PIPE_MTE3, rs.PIPE_MTE2))
    rs.IBSet(gm(S32, 0), ub(S32, 0), rs.GetBlockIdx(), 1); rs.IBWait(gm(S32, 0), ub(S32, 0), rs.GetBlockIdx(), 1)
    rs.InitDetermineComputeWorkspace(gm(S32, 0), ub(S32, 0)); rs.WaitPreBlock(gm(S32, 0), ub(S32, 0)); rs.NotifyNextBlock(gm(S32, 0), ub(S32, 0))
    n = rs.AllocMutexID(); rs.Mutex.Lock(rs.PIPE_V, n); rs.Mutex.Unlock(rs.PIPE_V, n); rs.ReleaseMutexID(n)
"""

_CUBE = """
    rs.DataCopy(l1(F16, 0), gm(F16, 0), rs.Nd2NzParams(2, 16, 20, 512, 32, 16, 1, 512))
    rs.DataCopy(l1(F16, 0), gm(F16, 0), rs.Dn2NzParams(2, 16, 4, 512, 32, 16, 1, 512), enable_small_c0=True)
    rs.DataCopy(bias(F32, 0), l1(F16, 0), rs.DataCopyParams(1, 2, 0, 0))
    rs.DataCopy(fix(U64, 0), l1(U64, 0), 16)
    rs.LoadData(l0a(F16, 0), l1(F16, 0), rs.LoadData2DParams(1, 2, 1, 0, 1, True, 0))
    rs.LoadData(l0b(F16, 0), l1(F16, 0), rs.LoadData2DParamsV2(0, 0, 2, 2, 2, 2, True))
    rs.LoadDataWithTranspose(l0b(S8, 0), l1(S8, 0), rs.LoadData2dTransposeParams(0, 2, 1, 1, 0, 0))
    rs.InitConstValue(l1(F16, 0), rs.InitConstValueParams(2, 2, 1, 1.5))
    rs.Mmad(l0c(F32, 0), l0a(F16, 0), l0b(F16, 0), rs.MmadParams(32, 32, 32, 0, False, True))
    rs.Mmad(l0c(S32, 0), l0a(S8, 0), l0b(S8, 0), bias(S32, 0), (1, 32, 32, 0, True, False))
    rs.Fixpipe(gm(F16, 0), l0c(F32, 0), rs.FixpipeParamsV220(32, 16, 16, 32, True, rs.QuantMode_t.F322F16, 0, 2, 2, 512, 0))
    rs.Fixpipe(gm(F32, 0), l0c(F32, 0), rs.FixpipeParamsArch3510(32, 16, 16, 256), config=rs.FixpipeConfig(rs.CO2Layout.NZ, False))
    rs.Fixpipe(gm(F32, 0), l0c(F32, 0), rs.FixpipeParamsArch3510(32, 16, 16, 32, params=rs.Nz2DnParams(1, 0, 0, 1)), config=rs.CFG_COLUMN_MAJOR)
    rs.Fixpipe(gm(F16, 0), l0c(S32, 0), l1(U64, 0), rs.FixpipeParamsV220(32, 16, 16, 32, False, rs.QuantMode_t.VDEQF16))
    rs.Fixpipe(gm(F16, 0), l0c(S32, 0), l1(U64, 0), rs.FixpipeParamsArch3510(32, 16, 16, 32, quant_pre=rs.QuantMode_t.VDEQF16))
"""

_MAP = "rs.LoadData3DParamsV2([1, 0, 1, 0], 4, 4, 16, 64, 16, filter_w=2, filter_h=2)"
_MX = "rs.LoadData2DParamsV2(0, 0, 1, 2, 1, 1), rs.LoadData2DMxParams(0, 0, 1, 1, 1, 1)"
_CUBE += f"""\
    rs.asc_dump_l1buf(l1(F16, 0).GetPhyAddr(), 1, 4); rs.asc_dump_cbuf(l0c(F32, 0).GetPhyAddr(), 1, 4)
    rs.SetLoadDataRepeat((1, 1, 0)); rs.LoadData(l0a(F16, 0), l1(F16, 0), {_MAP})
    rs.SetLoadDataRepeatWithStride((1, 2, 0, 2)); rs.LoadDataWithStride(l0a(F16, 0), l1(F16, 0), {_MAP})
    rs.SetFmatrix(4, 4, [1, 0, 1, 0], rs.FmatrixMode.FMATRIX_LEFT); rs.LoadData(l0a(F16, 0), l1(F16, 0), rs.LoadData3DParamsV2Pro(16, ext_config=16 | 16 << 16))
    rs.LoadDataWithTranspose(l0b(F16, 0), l1(F16, 0), rs.LoadData2dTransposeParamsV2(0, 2, 1))
    rs.LoadData(l0a(E4M3, 0), l1(E4M3, 0), l1(E8M0, 1), {_MX}); rs.LoadData(l0b(E4M3, 0), l1(E4M3, 0), l1(E8M0, 1), {_MX}); rs.PipeBarrier(rs.PIPE_ALL); rs.MmadMx(l0c(F32, 0), l0a(E4M3, 0), l0b(E4M3, 0), (16, 16, 64))
    rs.MmadMx(l0c(F32, 0), l0a(E4M3, 0), l0b(E4M3, 0), bias(F32, 0), (16, 16, 64, 0, False, False))
    rs.SetFixpipeNz2ndFlag(1, 1, 1); rs.SetFixPipeConfig(fix(U64, 0)); rs.SetFixPipeConfig(fix(U64, 0), fix(U64, 0)); rs.DataCopy(gm(F16, 0), l0c(S32, 0), rs.DataCopyCO12DstParams(16, 16, 16, 16, rs.QuantMode_t.VDEQF16, 0, False, True))
"""
_SPARSE = "rs.LoadDataWithSparse(l0b(S8, 0), l1(S8, 0), l1(U8, 1), (0, 1)); rs.PipeBarrier(rs.PIPE_ALL); rs.MmadWithSparse(l0c(S32, 0), l0a(S8, 0), l0b(S8, 0), (16, 16, 64))"

_MIXED = """
    rs.ASCEND_IS_AIC() and rs.DataCopyL1ToUB(ub(F16, 0), l1(F16, 0), (2, 4, 1, 1), sub_block_id=1)
    rs.ASCEND_IS_AIC() and rs.DataCopyL1ToUB(ub(F16, 0), l1(F16, 0), 64)
"""


def _matmul(operands, result, lines):
    kinds = [f"rs.MatmulType(rs.TPosition.GM, rs.CubeFormat.ND, {each})" for each in (operands, operands, result)]
    start = [
        f"mm = rs.Matmul({', '.join(kinds)})",
        f"tiling = rs.make_matmul_tiling(32, 32, 32, {operands}, 1, is_bias={'SetBias(' in lines})",
        "tiling.single_core_m = 32; tiling.base_n = 16; tiling.ka = 32; tiling.step_m = 1",
        "rs.REGIST_MATMUL_OBJ(pipe(), scratch(U8, 0).GetPhyAddr(), mm, tiling)",
        f"mm.SetTensorA(gm({operands}, 0), False); mm.SetTensorB(gm({operands}, 1), False)",
    ]
    return Case("\n".join([*start, *lines.split("; "), "mm.End()"]), core="cube")


_MATMULS = [
    _matmul("F16", "F32", "mm.SetBias(gm(F32, 1)); mm.SetOrgShape(32, 32, 32, 32, 32); mm.IterateAll(gm(F32, 2), 0)"),
    _matmul("F32", "F32", "mm.SetHF32(True, 1); mm.SetTail(16, 16, 16); mm.Iterate(False); mm.GetTensorC(gm(F32, 2), 0, False)"),
    _matmul("S8", "F16", "mm.SetQuantScalar(1); mm.SetQuantVector(gm(U64, 1)); mm.IterateAll(gm(F16, 2))"),
    _matmul("F16", "F32", "mm.Init(tiling, pipe()); mm.SetSingleShape(32, 32, 32); mm.DisableBias(); mm.ClearBias(); mm.SetWorkspace(scratch(F32, 0), 2048); mm.Iterate(sync=False); mm.GetTensorC(gm(F32, 2), sync=False)"),
    _matmul("F16", "F32", "mm.SetLocalWorkspace(ub(U8, 0)); mm.SetWorkspace(scratch(F32, 0)); mm.Iterate(sync=False); mm.GetTensorC(0, False, sync=False)")._replace(core="mix"),
    _matmul("F16", "F32", "mm.IterateAll(gm(F32, 2), 0, False, True, sync=False); mm.WaitIterateAll()"),
]  # fmt: skip


def _special_matmul(types, tiler, lines, core="mix", arch=3510):
    """`tiler` are the calls on a tiling object for 16 by 16 by 64, and `types` the template's arguments."""
    start = [f"mm = rs.Matmul({types})", "t = rs.BatchMatmulTiling(); t.SetShape(16, 16, 64)", *tiler.split("; ")]
    start += ["tiling = t.GetTiling(); t.GetCoreNum()", "rs.REGIST_MATMUL_OBJ(pipe(), None, mm, tiling)"]
    return Case("\n".join([*start, *lines.split("; "), "mm.End()"]), core=core, arch=arch)


def _batch_types(layout, result="GM"):
    kinds = ("GM", "F16"), ("GM", "F16"), (result, "F32"), ("GM", "F32")
    return ", ".join(
        f"rs.MatmulType(rs.TPosition.{at}, rs.CubeFormat.ND, {T}, False, rs.LayoutMode.{layout})" for at, T in kinds
    )


_AB, _BATCHES = "mm.SetTensorA(gm(F16, 0)); mm.SetTensorB(gm(F16, 1))", "t.SetBatchInfoForNormal(2, 2, 16, 16, 64)"
_IN_A_ROW = (
    "rs.GetMMConfig(rs.MatmulConfigMode.CONFIG_NORM, rs.MatmulBatchParams(True, rs.BatchMode.BATCH_LESS_THAN_L1))"
)
_SCALED = "rs.MatmulTypeWithScale(rs.TPosition.GM, rs.TPosition.GM, rs.CubeFormat.ND, E4M3)"
_THINNED = "rs.SparseMatmulType(rs.TPosition.GM, rs.TPosition.GM, rs.CubeFormat.ND, S8, True)"
_RESULT = "rs.MatmulType(rs.TPosition.GM, rs.CubeFormat.ND, {}), None, rs.CFG_MDL"
_OPERANDS = "t.SetAType(rs.TPosition.GM, rs.CubeFormat.ND, {T}); t.SetBType(rs.TPosition.GM, rs.CubeFormat.ND, {T}, {turned}); t.SetCType(rs.TPosition.GM, rs.CubeFormat.ND, {C})"
_MATMULS += [
    _special_matmul(_batch_types("NORMAL"), _BATCHES, f"{_AB}; mm.SetBatchNum(2, 2); mm.IterateBatch(gm(F32, 2), False, 0, False)", "cube"),
    _special_matmul(_batch_types("NORMAL"), _BATCHES, f"{_AB}; mm.IterateBatch(scratch(F32, 0), 2, 2, False, sync=False, wait_iterate_batch=True); mm.WaitIterateBatch()", "cube"),
    _special_matmul(f"{_batch_types('NORMAL')}, {_IN_A_ROW}", _BATCHES, f"{_AB}; mm.SetWorkspace(scratch(F32, 0)[1024 * rs.GetBlockIdx()]); mm.IterateNBatch(2, 2, 2, False, sync=False); mm.GetBatchTensorC(2, 2); mm.GetBatchTensorC(ub(F32, 0), 2, 2)"),
    _special_matmul(_batch_types("NONE", "VECIN"), "t.SetBias(False)", f"{_AB}; mm.SetWorkspace(scratch(F32, 0)[1024 * rs.GetBlockIdx()]); mm.Iterate(sync=False); mm.AsyncGetTensorC(ub(F32, 0)); mm.WaitGetTensorC()"),
    _special_matmul(f"{_SCALED}, {_SCALED}, {_RESULT.format('F32')}, matmul_policy=rs.MatmulWithScalePolicy", f"{_OPERANDS.format(T='E4M3', C='F32', turned=False)}; t.SetMadType(rs.MatrixMadType.MXMODE)", f"{_AB.replace('F16', 'E4M3')}; mm.SetTensorScaleA(gm(E8M0, 0)); mm.SetTensorScaleB(gm(E8M0, 1), False); mm.IterateAll(gm(F32, 2))", "cube"),
    _special_matmul(f"rs.MatmulType(rs.TPosition.GM, rs.CubeFormat.ND, S8), {_THINNED}, {_RESULT.format('S32')}", f"{_OPERANDS.format(T='S8', C='S32', turned=True)}; t.SetSparse(True)", "mm.SetTensorA(gm(S8, 0)); mm.SetTensorB(gm(S8, 1), True); mm.SetSparseIndex(gm(U8, 0)); mm.IterateAll(gm(S32, 2))", "cube", 2201),
]  # fmt: skip

_TILING = """
    t = rs.MultiCoreMatmulTiling()
    t.SetAType(rs.TPosition.GM, rs.CubeFormat.ND, F16, False); t.SetBType(rs.TPosition.GM, rs.CubeFormat.ND, F16, True)
    t.SetCType(rs.TPosition.GM, rs.CubeFormat.ND, F32); t.SetBiasType(rs.TPosition.GM, rs.CubeFormat.ND, F32)
    t.SetDim(4); t.SetShape(256, 256, 256); t.SetOrgShape(256, 256, 256); t.SetFixSplit(64, 64, -1); t.SetBufferSpace(-1, -1, -1)
    t.GetTiling(rs.TCubeTiling()); t.GetTiling()
    t.GetBaseK(), t.GetBaseM(), t.GetBaseN(), t.GetCoreNum(), t.GetSingleShape()
"""

_HOST = """
    rs.GetLayerNormNDTilingInfo((2, 4, 16), 8192, 4, False, rs.LayerNormTiling())
    rs.GetDeepNormTilingInfo((2, 4, 16), (2, 4, 13), 8192, 4, False, False, rs.DeepNormTiling())
    rs.GetBatchNormMaxMinTmpSize((4, 2, 8), (4, 2, 8), 4, False, False); rs.GetBatchNormNDTilingInfo((4, 2, 8), (4, 2, 8), 8192, 4, False, rs.BatchNormTiling(), False)
    rs.GetRmsNormTilingInfo((2, 4, 16), (2, 4, 13), 8192, 4, rs.RmsNormTiling(), False)
    rs.GetAscendAntiQuantMaxMinTmpSize((4, 64), (2, 64), False, S8, F16)
    rs.GetSortMaxMinTmpSize([64], F32, S32, False, rs.SortConfig())
    rs.kernel(lambda x: None, auto_sync=True, auto_dcci=True, core="mix")[2](np.zeros(4, F32))
    rs.asc_vf_call(rs.simd_vf(lambda x, n: None), np.zeros(4, F32), 3)
    rs.simt_vf(lambda x, n: None, launch_bounds=64)[(2, 1), simt.dim3(2, 1)](np.zeros(4, F32), 3)
    with rs.config(arch=2201, engine="jit", checks=True, ignore=["deadlock"]): pass
    rs.simt_vf(lambda x: print(simt.__isLocal(x), simt.__isUbuf(x), simt.__isGlobal(x)))[1, 2](np.zeros(4, F32))
    rs.set_config(arch=3510, checks=True)
    reg.RegTensor.from_numpy(np.zeros(4, F32)).view(U8).numpy()
    reg.MaskReg.from_lanes(F32, [True, False]).lanes(F32)
"""

_P = "ub(F32, 6).GetPhyAddr()"
_UPDATE = "post_mode=reg.PostLiteral.POST_MODE_UPDATE"
_REGISTERS = f"""
    rs.asc_dump_reg(r0_F32, 1, 4); rs.asc_dump(r0_F32, 1, 4)
    reg.LoadAlign(r0_F32, r1_F32, {_P}, reg.CreateAddrReg(F32, 1, 128), dist=reg.LoadDist.DIST_DINTLV_B32)
    reg.DataCopy(r0_F32, {_P}); reg.DataCopy({_P}, r0_F32, m0)
    p = {_P}; reg.LoadUnAlignPre(u_load, p); p = reg.DataCopyUnAlign(r0_F32, u_load, p, 3); reg.LoadUnAlign(r0_F32, u_load, p)
    p = reg.StoreUnAlign({_P}, r0_F32, u_store, 3); p = reg.StoreUnAlign(p, r0_F32, u_store, 64); reg.StoreUnAlignPost(p, u_store, 0)
    reg.ClearSpr(rs.SpecialPurposeReg.AR); reg.Squeeze(r1_F32, r0_F32, m0, store=reg.GatherMaskMode.STORE_REG); reg.StoreUnAlign({_P}, r1_F32, u_store); reg.StoreUnAlignPost({_P}, u_store)
    m, n = reg.UpdateMask(F32, 100); reg.StoreAlign({_P}, r0_F32, m)
    reg.Arange(r1_S32, 5); reg.Gather(r0_F32, {_P}, r1_S32.view(U32), m0); reg.Scatter({_P}, r0_F32, r1_S32.view(U32), m0)
    reg.Duplicate(r1_U32, 32); reg.GatherB(r0_F32, {_P}, r1_U32, m0); reg.StoreAlign(ub(F32, 5).GetPhyAddr(), r0_F32, m0)
    p = {_P}; p[3] = 1.5; reg.Duplicate(r0_F32, p[3])
    reg.LoadAlign(r0_F32, r1_F32, {_P}, 128, {_UPDATE}, dist=reg.LoadDist.DIST_DINTLV_B32)
    reg.Cast(r0_F16, r1_F32, m0, trait=reg.CastTrait(reg.RegLayout.ZERO, reg.SatMode.SAT, reg.MaskMergeMode.ZEROING, rs.RoundMode.CAST_RINT))
    reg.Histograms(r0_U16, r1_U8, m0, mode=reg.HistogramsBinType.BIN0, type=reg.HistogramsType.ACCUMULATE)
"""

_THREADS = f"""
    s = simt.shared(F32, (4, 16)); s[1, simt.threadIdx.x % 16] = 1.5; simt.asc_syncthreads(); gm(F32, 0).GetPhyAddr()[simt.threadIdx.x] = s[1, 3]
    simt.hifloat8x2_t(*simt.__half22hif82_rna(simt.half2(1.5, 2)))
    s = simt.local(S32, 8); s[3] = 7; p = simt.volatile({_P}); p[simt.threadIdx.x + 5] = s[3]
    p = gm(F32, 0).GetPhyAddr(); p[simt.threadIdx.x * 3 + 1] = p[200] + (p + 300)[4]
"""

EXAMPLES = [
    *_cases(_BUFFERS),
    *_each_line(_COPIES),
    *_each_line(_VECTORS),
    *_each_line(_HIGH_LEVEL),
    *_each_line(_LIBRARY.replace("~", "")),
    *(Case(line.replace("~", "ub(U8, 7), ").strip()) for line in _LIBRARY.splitlines() if "~" in line),
    *_each_line(_ONLY_2201, arch=2201),
    Case(_SPARSE, core="cube", arch=2201),
    *_each_line(_CORES, blocks=2),
    *_each_line(_CUBE, core="cube"),
    *_each_line(_MIXED, core="mix"),
    *_MATMULS,
    *_cases(_TILING, place="host"),
    *_each_line(_HOST, place="host"),
    *_each_line(_REGISTERS, place="simd"),
    *_each_line(_THREADS, place="simt"),
]
