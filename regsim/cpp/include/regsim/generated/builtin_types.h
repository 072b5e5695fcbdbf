// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
enum QuantMode_t { NoQuant = 0, F322F16 = 1, F322BF16 = 2, DEQF16 = 3, VDEQF16 = 4, QF322B8_PRE = 5, VQF322B8_PRE = 6, REQ8 = 7, VREQ8 = 8, QF322FP8_PRE = 9, VQF322FP8_PRE = 10, QF322HIF8_PRE = 11, VQF322HIF8_PRE = 12, QF322HIF8_PRE_HYBRID = 13, VQF322HIF8_PRE_HYBRID = 14, QS322BF16_PRE = 15, VQS322BF16_PRE = 16, QF322F16_PRE = 17, VQF322F16_PRE = 18, QF322BF16_PRE = 19, VQF322BF16_PRE = 20, QF322F32_PRE = 21, VQF322F32_PRE = 22 };
enum pipe_t { PIPE_S = 0, PIPE_V = 1, PIPE_M = 2, PIPE_MTE1 = 3, PIPE_MTE2 = 4, PIPE_MTE3 = 5, PIPE_FIX = 6, PIPE_ALL = 7 };
namespace AscendC {
using ::QuantMode_t;
using ::pipe_t;
}
