// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
#include "regsim/host/enter.h"
#include "regsim/thread_groups.h"
#include "regsim/host/leave.h"
