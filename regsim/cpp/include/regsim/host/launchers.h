// What each aclrtlaunch_<kernel>.h holds.
#pragma once

#include "regsim/host/acl.h"
#include "regsim/host/launches.h"

#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel

#define __REGSIM_LAUNCHER(kernel)                                                                         \
    template <typename... Values> uint32_t aclrtlaunch_##kernel(uint32_t blocks, aclrtStream, Values... values) \
    {                                                                                                     \
        __regsim::call(nullptr, #kernel, values...);                                                      \
        __regsim::launch(blocks);                                                                         \
        return 0;                                                                                         \
    }
