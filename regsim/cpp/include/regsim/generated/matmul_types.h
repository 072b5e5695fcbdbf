// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
enum class BatchMode { NONE = 0, BATCH_LESS_THAN_L1 = 1, BATCH_LARGE_THAN_L1 = 2, SINGLE_LARGE_THAN_L1 = 3 };
enum class CubeFormat { ZN = 2, ZZ = 3, NN = 4, SCALAR = 6, ND = 0, NZ = 1, ND_ALIGN = 5, VECTOR = 7, ROW_MAJOR = 0, COLUMN_MAJOR = 8 };
enum class IterateOrder { ORDER_M = 0, ORDER_N = 1, UNDEF = 2 };
enum class ScheduleType { INNER_PRODUCT = 0, OUTER_PRODUCT = 1 };
namespace AscendC {
using ::BatchMode;
using ::CubeFormat;
using ::IterateOrder;
using ::ScheduleType;
}
