// tiling_api.h: tilings and scratch sizes. Each call is a question to regsim's function of the same name.
#pragma once

#include <stdio.h>

// Sources count on the vendor's header for these.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <mutex>
#include <string>
#include <type_traits>

#include "regsim/host/graph.h"
#include "regsim/host/platform.h"
#include "regsim/host/tiling_data.h"
#include "regsim/operator/support.h"
#include "regsim/tiling_structs.h"

namespace matmul_tiling {
enum class TPosition { GM, A1, A2, B1, B2, C1, C2, CO1, CO2, VECIN, VECOUT, VECCALC, LCM = VECCALC, SPM, TSCM };
enum class CubeFormat { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, ROW_MAJOR = ND, COLUMN_MAJOR = 8 };
enum class DataType { __REGSIM_DATA_TYPES(__REGSIM_DATA_TYPE) DT_BFLOAT16 = 33 };
}  // namespace matmul_tiling

namespace __regsim {
// `visit` is specialised for each struct, and shows a function each field with its name.
template <typename Struct> struct Fields;

inline void write(std::string& json, const platform_ascendc::PlatformAscendC&) { json += "null"; }

template <typename T> void write(std::string& json, const T& value)
{
    if constexpr (std::is_same<T, ge::Shape>::value) {
        json += "[";
        for (int64_t size : value.GetDims()) json += (json.back() == '[' ? "" : ",") + std::to_string(size);
        json += "]";
    } else if constexpr (std::is_class<T>::value) {
        json += "{";
        Fields<T>::visit(value, [&](const char* name, const auto& field) {
            json += std::string(json.back() == '{' ? "\"" : ",\"") + name + "\":";
            __regsim::write(json, field);
        });
        json += "}";
    } else if constexpr (std::is_floating_point<T>::value) {
        char text[32];
        ::snprintf(text, sizeof text, "%.17e", (double)value);
        json += value != value ? "NaN" : value - value == 0 ? text : value > 0 ? "Infinity" : "-Infinity";
    } else {
        json += std::to_string((long long)value);
    }
}

template <typename... Values> std::string question(const char* name, int form, const Values&... values)
{
    std::string json = std::string("[\"") + name + "\"," + std::to_string(form) + ",[";
    ((json += json.back() == '[' ? "" : ",", __regsim::write(json, values)), ...);
    return json + "]]";
}

class Answer {
public:
    bool is_given;

    explicit Answer(const std::string& calls)
    {
        const std::string json = "[" + calls + "]";
        is_given = __regsim_request("ask", (long)json.data(), json.size(), (long)numbers) == 0;
    }

    // The results come first, and then each struct among the operands. A constant one is passed over.
    template <typename T> void take(T& target)
    {
        if constexpr (std::is_class<T>::value) {
            Fields<std::remove_const_t<T>>::visit(target, [&](const char*, auto& field) { take(field); });
        } else if constexpr (!std::is_const<T>::value) {
            using Number = std::conditional_t<std::is_floating_point<T>::value, double, long long>;
            if (is_given) target = (T)(Number)numbers[taken++];
        } else {
            ++taken;
        }
    }

private:
    double numbers[512];
    int taken = 0;
};
}  // namespace __regsim

#include "regsim/generated/host_calls.h"
