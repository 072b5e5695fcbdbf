// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
#error regsim does not emulate the Tensor API of namespace Te
