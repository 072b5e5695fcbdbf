// The host's side of a launch: the call of a kernel, and then its configuration.
#pragma once

#include <type_traits>

#include "regsim/host/requests.h"

namespace __regsim {
// `kind` is 'p' for a pointer, 'n' for nullptr, 's', 'u' or 'f' for a number, and 'b' for the bytes of a struct.
struct Argument {
    long kind, size;
    const volatile void* address;
};

template <typename T> constexpr char kind_of()
{
    if constexpr (std::is_enum<T>::value) {
        return kind_of<typename std::underlying_type<T>::type>();
    } else if constexpr (std::is_integral<T>::value) {
        return std::is_signed<T>::value ? 's' : 'u';
    } else if constexpr (std::is_class<T>::value || std::is_union<T>::value) {
        return 'b';
    } else {
        return std::is_pointer<T>::value ? 'p' : std::is_null_pointer<T>::value ? 'n' : 'f';
    }
}

template <typename... Values> void call(const Unit* unit, const char* kernel, const Values&... values)
{
    const Argument arguments[] = {{kind_of<Values>(), sizeof(Values), __builtin_addressof(values)}..., {}};
    __regsim_request("call", (long)unit, (long)kernel, __builtin_strlen(kernel), (long)arguments, sizeof...(Values));
}

struct Sizes {
    long x, y = 1, z = 1;
};

template <typename T> auto sizes_of(const T& grid, int) -> decltype(Sizes{(long)grid.x}) { return {grid.x, grid.y, grid.z}; }
template <typename T> Sizes sizes_of(const T& number, long) { return {(long)number}; }

template <typename... Configuration> void launch(const Configuration&... configuration)
{
    const Sizes sizes[] = {sizes_of(configuration, 0)...};
    __regsim_request("launch", (long)sizes, sizeof...(Configuration));
}
}  // namespace __regsim
