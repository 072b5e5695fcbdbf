// Type traits, and the small functions of namespace AscendC::Std.
#pragma once

// Sources count on the vendor's headers to include this.
#include <type_traits>

namespace AscendC {
namespace Std {
using std::add_const, std::add_const_t, std::add_cv, std::add_cv_t, std::add_lvalue_reference,
    std::add_lvalue_reference_t, std::add_pointer, std::add_pointer_t, std::add_rvalue_reference,
    std::add_rvalue_reference_t, std::add_volatile, std::add_volatile_t, std::bool_constant, std::conditional,
    std::conditional_t, std::decay, std::decay_t, std::enable_if, std::enable_if_t, std::false_type,
    std::integral_constant, std::is_array, std::is_array_v, std::is_base_of, std::is_base_of_v, std::is_class,
    std::is_class_v, std::is_const, std::is_const_v, std::is_convertible, std::is_convertible_v, std::is_function,
    std::is_function_v, std::is_integral, std::is_integral_v, std::is_lvalue_reference, std::is_lvalue_reference_v,
    std::is_pointer, std::is_pointer_v, std::is_reference, std::is_reference_v, std::is_rvalue_reference,
    std::is_rvalue_reference_v, std::is_same, std::is_same_v, std::is_union, std::is_union_v, std::is_void,
    std::is_void_v, std::remove_const, std::remove_const_t, std::remove_cv, std::remove_cv_t, std::remove_extent,
    std::remove_extent_t, std::remove_pointer, std::remove_pointer_t, std::remove_reference, std::remove_reference_t,
    std::remove_volatile, std::remove_volatile_t, std::true_type;

// Unlike that of namespace std, it holds for half and bfloat16_t.
template <typename T> struct is_floating_point : bool_constant<__regsim::is_floating_point<T>> {};
template <typename T> constexpr bool is_floating_point_v = __regsim::is_floating_point<T>;
template <typename T> using remove_cvref_t = __remove_cvref(T);
template <typename T> struct remove_cvref {
    using type = remove_cvref_t<T>;
};
template <typename A, typename B> using IsSame = std::is_same<A, B>;
template <typename T, typename... Among> constexpr bool is_one_of_v = (__is_same(T, Among) || ...);
template <typename T, typename... Among> struct is_one_of : bool_constant<is_one_of_v<T, Among...>> {};
template <size_t number> using Int = integral_constant<size_t, number>;

template <typename T, T... numbers> struct IntegerSequence {
    static constexpr size_t size() { return sizeof...(numbers); }
};
template <size_t... numbers> using index_sequence = IntegerSequence<size_t, numbers...>;
template <size_t count> using make_index_sequence = __make_integer_seq<IntegerSequence, size_t, count>;

template <typename T> T&& declval();
template <typename T> constexpr remove_reference_t<T>&& move(T&& value) { return (remove_reference_t<T>&&)value; }
template <typename T> constexpr T&& forward(remove_reference_t<T>& value) { return (T&&)value; }

template <typename A, typename B> constexpr auto min(const A& a, const B& b) { return a < b ? a : b; }
template <typename A, typename B> constexpr auto max(const A& a, const B& b) { return a > b ? a : b; }
template <typename T> T abs(T x) { return x <= 0 ? T(0) - x : x; }
template <typename T> T sqrt(T x) { return (T)__builtin_elementwise_sqrt((float)x); }
template <typename A, typename B> constexpr auto ceil_div(A a, B b) { return (a + b - 1) / b; }
template <typename A, typename B> constexpr auto ceil_division(A a, B b) { return ceil_div(a, b); }
template <typename A, typename B> constexpr auto ceil_align(A a, B b) { return ceil_div(a, b) * b; }
}  // namespace Std

template <typename A, typename B> struct IsSameType : std::bool_constant<__is_same(A, B)> {};
template <bool condition, typename A, typename B> struct Conditional : std::conditional<condition, A, B> {};
template <typename T, typename... Among> constexpr bool SupportType() { return Std::is_one_of_v<T, Among...>; }
template <typename T, int... sizes> constexpr bool SupportBytes() { return ((sizeof(T) == sizes) || ...); }
template <typename T> using PrimT = T;
}  // namespace AscendC
