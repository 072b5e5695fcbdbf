// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
namespace AscendC {
}
