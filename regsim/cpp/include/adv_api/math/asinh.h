// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
#include "regsim/host/enter.h"
#include "regsim/kernel.h"
#include "regsim/host/leave.h"
