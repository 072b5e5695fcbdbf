// Cooperative groups. Each holds the integers of its Python twin, and makes that twin for every call.
#pragma once

#include "regsim/thread_functions.h"

#define __REGSIM_ASK(name) \
    unsigned long long name() const { return __regsim_to_integer(__regsim_method(__python(), #name)); }
#define __REGSIM_VOTE(Result, name) \
    Result name(int predicate) const { return __regsim_to_integer(__regsim_method(__python(), #name, __regsim_signed(predicate))); }
#define __REGSIM_SHUFFLE(name, Operand)                                                             \
    template <typename T> T name(T var, Operand operand) const                                      \
    {                                                                                               \
        return to<T>(__regsim_method(__python(), #name, __regsim::of(var), __regsim::of(operand))); \
    }

namespace __regsim {
// What tiles and coalesced groups have in common. A `tile_size` of 0 stands for a coalesced group.
template <unsigned tile_size> struct Part {
    uint32_t __lanes, __place, __parts;

    __regsim_value __python() const
    {
        if constexpr (tile_size == 0) {
            return __REGSIM_CALL("simt.coalesced_group", of(__lanes), of(__place), of(__parts));
        } else {
            return __REGSIM_CALL("simt.thread_block_tile", of(tile_size), of(__place), of(__parts));
        }
    }
    static Part __from(__regsim_value group)
    {
        return {to<uint32_t>(__regsim_item(group, 0)), to<uint32_t>(__regsim_item(group, 1)), to<uint32_t>(__regsim_item(group, 2))};
    }

    void sync() const { __regsim_method(__python(), "sync"); }
    unsigned meta_group_rank() const { return __place; }
    unsigned meta_group_size() const { return __parts; }
    __REGSIM_ASK(thread_rank)
    __REGSIM_ASK(size)
    __REGSIM_ASK(num_threads)
    __REGSIM_VOTE(int, any)
    __REGSIM_VOTE(int, all)
    __REGSIM_VOTE(unsigned, ballot)
    __REGSIM_SHUFFLE(shfl, int)
    __REGSIM_SHUFFLE(shfl_up, unsigned)
    __REGSIM_SHUFFLE(shfl_down, unsigned)
};
}  // namespace __regsim

namespace cooperative_groups {
enum class group_type : unsigned { thread_block_type, tiled_group_type, coalesced_group_type };

// Only tiles of several warps need this memory, and regsim refuses the calls that would use it.
template <unsigned MaxBlockSize = 1024> struct alignas(8) block_tile_memory {
    unsigned char storage[40 + MaxBlockSize / 4];
};

struct thread_block {
    static __regsim_value __python() { return __REGSIM_CALL("simt.this_thread_block"); }
    static void sync() { asc_syncthreads(); }
    static unsigned thread_rank() { return __regsim_to_integer(__regsim_method(__python(), "thread_rank")); }
    static unsigned size() { return __regsim_to_integer(__regsim_method(__python(), "size")); }
    static unsigned num_threads() { return size(); }
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 dim_threads() { return blockDim; }
    static dim3 group_dim() { return blockDim; }
    static group_type get_type() { return group_type::thread_block_type; }
};

struct coalesced_group : __regsim::Part<0> {
    static group_type get_type() { return group_type::coalesced_group_type; }
};

template <unsigned Size, typename ParentT = void> struct thread_block_tile : __regsim::Part<Size> {
    static_assert(Size > 0 && Size <= 2048 && (Size & (Size - 1)) == 0, "a tile's size is a power of 2, up to 2048");
    thread_block_tile(const __regsim::Part<Size>& tile) : __regsim::Part<Size>(tile) {}
    static constexpr unsigned long long size() { return Size; }
    static constexpr unsigned long long num_threads() { return Size; }
    static group_type get_type() { return group_type::tiled_group_type; }
    template <typename T> T shfl_xor(T var, unsigned lane_mask) const
    {
        return __regsim::to<T>(__regsim_method(this->__python(), "shfl_xor", __regsim::of(var), __regsim::of(lane_mask)));
    }
};

inline thread_block this_thread_block() { return {}; }
template <unsigned MaxBlockSize> thread_block this_thread_block(block_tile_memory<MaxBlockSize>&)
{
    asc_syncthreads();
    return {};
}
inline coalesced_group coalesced_threads() { return {coalesced_group::__from(__REGSIM_CALL("simt.coalesced_threads"))}; }

template <unsigned Size, typename ParentT> thread_block_tile<Size, ParentT> tiled_partition(const ParentT& g)
{
    return __regsim::Part<Size>::__from(__REGSIM_CALL("simt.tiled_partition", __regsim::of(Size), g.__python()));
}
template <typename Group> coalesced_group __split(const Group& parent, unsigned tilesz)
{
    return {coalesced_group::__from(__REGSIM_CALL("simt.tiled_partition", parent.__python(), __regsim::of(tilesz)))};
}
template <unsigned Size> coalesced_group binary_partition(const __regsim::Part<Size>& g, bool pred)
{
    return {coalesced_group::__from(__REGSIM_CALL("simt.binary_partition", g.__python(), __regsim_bool(pred)))};
}

// Any group, whose kind is known only at run time.
struct thread_group {
    group_type __type;
    coalesced_group __part;

    thread_group(group_type type, coalesced_group part) : __type(type), __part(part) {}
    thread_group(thread_block g) : thread_group(g.get_type(), {}) {}
    thread_group(coalesced_group g) : thread_group(g.get_type(), g) {}
    template <unsigned Size, typename ParentT>
    thread_group(const thread_block_tile<Size, ParentT>& g) : thread_group(g.get_type(), __split(g, Size)) {}

    bool __is_block() const { return __type == group_type::thread_block_type; }
    group_type get_type() const { return __type; }
    void sync() const { __is_block() ? thread_block::sync() : __part.sync(); }
    unsigned long long thread_rank() const { return __is_block() ? thread_block::thread_rank() : __part.thread_rank(); }
    unsigned long long size() const { return __is_block() ? thread_block::size() : __part.size(); }
    unsigned long long num_threads() const { return size(); }
};

inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned tilesz) { return __split(parent, tilesz); }
inline thread_group tiled_partition(const thread_group& parent, unsigned tilesz)
{
    group_type type = parent.__is_block() ? group_type::tiled_group_type : parent.__type;
    return {type, parent.__is_block() ? __split(thread_block(), tilesz) : __split(parent.__part, tilesz)};
}
}  // namespace cooperative_groups

#undef __REGSIM_ASK
#undef __REGSIM_VOTE
#undef __REGSIM_SHUFFLE
