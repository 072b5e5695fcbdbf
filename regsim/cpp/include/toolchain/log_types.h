// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
#include "regsim/host/enter.h"
#include "regsim/operator/log.h"
#include "regsim/host/leave.h"
