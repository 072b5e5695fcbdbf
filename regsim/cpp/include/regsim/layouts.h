// Shapes, strides and coordinates as tuples, and the Layout that turns a coordinate into an offset.
#pragma once

#include "regsim/tuple.h"

namespace AscendC {
template <typename... T> using Shape = Std::tuple<T...>;
template <typename... T> using Stride = Std::tuple<T...>;
template <typename... T> using Coord = Std::tuple<T...>;
template <typename... T> constexpr Shape<T...> MakeShape(const T&... sizes) { return {sizes...}; }
template <typename... T> constexpr Stride<T...> MakeStride(const T&... strides) { return {strides...}; }
template <typename... T> constexpr Coord<T...> MakeCoord(const T&... places) { return {places...}; }

template <typename ShapeType, typename StrideType> class Layout {
    ShapeType __shape;
    StrideType __stride;

    template <typename Place, size_t... axis>
    constexpr auto __offset(const Place& place, Std::index_sequence<axis...>) const
    {
        return ((Std::get<axis>(place) * Std::get<axis>(__stride)) + ...);
    }
    template <size_t... axis> constexpr auto __size(Std::index_sequence<axis...>) const
    {
        return (Std::get<axis>(__shape) * ...);
    }
    using Axes = Std::make_index_sequence<Std::tuple_size_v<ShapeType>>;

public:
    constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {}) : __shape(shape), __stride(stride) {}
    constexpr const ShapeType& GetShape() const { return __shape; }
    constexpr const StrideType& GetStride() const { return __stride; }
    constexpr auto GetSize() const { return __size(Axes()); }
    template <typename Place> constexpr auto operator()(const Place& place) const { return __offset(place, Axes()); }
};

template <typename ShapeType, typename StrideType>
constexpr Layout<ShapeType, StrideType> MakeLayout(const ShapeType& shape, const StrideType& stride)
{
    return {shape, stride};
}
}  // namespace AscendC
