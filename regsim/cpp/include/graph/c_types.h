// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
#include "regsim/host/enter.h"
#include "regsim/tiling_templates.h"
#include "regsim/host/leave.h"
