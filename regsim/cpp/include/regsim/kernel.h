// All of kernel_operator.h.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "regsim/constants.h"
#include "regsim/traits.h"
#include "regsim/tuple.h"
#include "regsim/layouts.h"
#include "regsim/printing.h"
#include "regsim/tiling.h"
#include "regsim/generated/kernel_types.h"
#include "regsim/tiling_structs.h"
#include "regsim/tensors.h"
#include "regsim/queues.h"
#include "regsim/operands.h"
#include "regsim/feature_maps.h"
#include "regsim/generated/kernel_calls.h"
#include "regsim/calls.h"
#include "regsim/scalars.h"
#include "regsim/generated/absent.h"
#include "regsim/absent_forms.h"

#if __NPU_ARCH__ == 3510
#include "regsim/registers.h"
#include "regsim/threads.h"
#else
namespace AscendC::Reg {}
#endif
