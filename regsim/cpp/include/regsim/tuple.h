// AscendC::Std::tuple.
#pragma once

#include "regsim/traits.h"

namespace __regsim {
template <size_t place, typename T> struct Member {
    T __member{};
};
template <size_t place, typename T> struct Member<place, T&> {
    T& __member;
};

template <typename Places, typename... T> struct Members;
template <size_t... place, typename... T> struct Members<Indices<size_t, place...>, T...> : Member<place, T>... {
    constexpr Members() = default;
    template <typename... Given> constexpr Members(int, Given&&... given) : Member<place, T>{T((Given&&)given)}... {}
    template <typename... Other> constexpr void __assign(const Members<Indices<size_t, place...>, Other...>& other)
    {
        ((Member<place, T>::__member = other.Member<place, Other>::__member), ...);
    }
};
}  // namespace __regsim

namespace AscendC::Std {
template <typename... T> class tuple : public __regsim::Members<__regsim::UpTo<sizeof...(T)>, T...> {
public:
    constexpr tuple() = default;
    template <int = 0> constexpr tuple(const T&... members) : tuple::Members(0, members...) {}
    template <typename... Other, enable_if_t<sizeof...(Other) == sizeof...(T), int> = 0>
    constexpr tuple(const tuple<Other...>& other) : tuple()
    {
        this->__assign(other);
    }
    template <typename... Other> constexpr tuple& operator=(const tuple<Other...>& other)
    {
        this->__assign(other);
        return *this;
    }
};

template <typename> struct tuple_size;
template <typename... T> struct tuple_size<tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <typename T> struct tuple_size<const T> : tuple_size<T> {};
template <typename T> constexpr size_t tuple_size_v = tuple_size<T>::value;
template <size_t, typename> struct tuple_element;
template <size_t place, typename... T> struct tuple_element<place, tuple<T...>> {
    using type = __type_pack_element<place, T...>;
};
template <typename T> constexpr bool is_tuple_v = false;
template <typename... T> constexpr bool is_tuple_v<tuple<T...>> = true;
template <typename T> struct is_tuple : bool_constant<is_tuple_v<T>> {};

template <size_t place, typename T> constexpr T& get(__regsim::Member<place, T>& part) { return part.__member; }
template <size_t place, typename T> constexpr const T& get(const __regsim::Member<place, T>& part)
{
    return part.__member;
}
template <typename... T> constexpr tuple<T...> make_tuple(T... members) { return {members...}; }
template <typename... T> constexpr tuple<T&...> tie(T&... members) { return {members...}; }
}  // namespace AscendC::Std
