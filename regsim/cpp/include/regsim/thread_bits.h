// What both spellings of the SIMT functions are made from.
#pragma once

namespace __regsim {
// Returns the first of two results, and stores the second.
template <typename First, typename Second> First split(__regsim_value results, Second& second)
{
    second = to<Second>(__regsim_item(results, 1));
    return to<First>(__regsim_item(results, 0));
}

template <typename T> T on_bits(const char* path, T x)
{
    return __regsim_to_integer(__REGSIM_CALL(path, of(x), __regsim_keyword("dtype", __REGSIM_DTYPE(T))));
}
}  // namespace __regsim

// A narrow operand is promoted, as it is for the vendor's overloads.
template <typename T> auto __brev(T x)
{
    return __regsim::on_bits("simt.__brev", (typename __regsim::Word<sizeof(+x)>::type)x);
}
template <typename T> int32_t __clz(T x) { return __regsim::on_bits("simt.__clz", +x); }
template <typename T> int32_t __popc(T x) { return __regsim::on_bits("simt.__popc", +x); }
template <typename T> int32_t __ffs(T x) { return __regsim_to_integer(__REGSIM_CALL("simt.__ffs", __regsim::of(x))); }
