// The host's half of ASCENDC_TPL_*: it packs a kernel's template arguments into a tiling key, the first one lowest.
#pragma once

#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <vector>

constexpr uint64_t INVALID_TILING_KEY = ~uint64_t(0);

namespace __regsim_keys {
struct Number {
    uint64_t value;
    template <typename T> constexpr Number(T given) : value(uint64_t(given)) {}
};

struct Parameter {
    const char* name;
    unsigned bits;
    // For an integer: how its values are listed, and then the list. The key holds a place in that list.
    std::vector<Number> listed;

    uint64_t place_of(uint64_t value) const
    {
        const size_t ranges = listed[0].value == ASCENDC_TPL_UI_LIST ? 0 : listed[1].value;
        uint64_t place = 0;
        for (size_t k = 0; k < ranges; ++k) {
            const uint64_t low = listed[2 + 2 * k].value, high = listed[3 + 2 * k].value;
            if (low <= value && value <= high) {
                return place + value - low;
            }
            place += high - low + 1;
        }
        for (size_t k = listed[0].value == ASCENDC_TPL_UI_LIST ? 1 : 2 + 2 * ranges; k < listed.size(); ++k, ++place) {
            if (listed[k].value == value) {
                return place;
            }
        }
        return INVALID_TILING_KEY;
    }
};

inline uint64_t packed(const std::vector<Parameter>& parameters, std::initializer_list<Number> arguments)
{
    uint64_t key = 0;
    unsigned bits = 0;
    for (size_t k = 0; k < parameters.size() && k < arguments.size(); bits += parameters[k++].bits) {
        const uint64_t given = arguments.begin()[k].value;
        const uint64_t field = parameters[k].listed.empty() ? given : parameters[k].place_of(given);
        if (field == INVALID_TILING_KEY || bits + parameters[k].bits > 64) {
            std::fprintf(stderr, "ASCENDC_TPL_ARGS_DECL has no place for %s = %lld\n", parameters[k].name, (long long)given);
            return INVALID_TILING_KEY;
        }
        key |= field << bits;
    }
    return key;
}
}  // namespace __regsim_keys

#define ASCENDC_TPL_UINT_DECL(name, bits, ...) {#name, bits, {__VA_ARGS__}}
#define ASCENDC_TPL_BOOL_DECL(name, ...) {#name, 1, {}}
#define ASCENDC_TPL_DTYPE_DECL(name, ...) {#name, 8, {}}
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) {#name, 8, {}}
#define ASCENDC_TPL_FORMAT_DECL(name, ...) {#name, 8, {}}
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) {#name, 8, {}}
#define ASCENDC_TPL_ARGS_DECL(Operator, ...) static const std::vector<__regsim_keys::Parameter> g_tilingDeclareParams{__VA_ARGS__};
#define ASCENDC_TPL_SEL(...)
#define GET_TPL_TILING_KEY(...) __regsim_keys::packed(g_tilingDeclareParams, {__VA_ARGS__})
