// The toolkit's headers for an operator's host half include each other, and sources count on that.
#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <iostream>
#include <numeric>
#include <set>
#include <sstream>
#include <stddef.h>
#include <unordered_map>

#include "regsim/host/tiling_data.h"
#include "regsim/operator/definition.h"
#include "regsim/operator/support.h"

using std::string, std::vector;
