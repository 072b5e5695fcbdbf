// Queues, buffers, pipes, pools and allocators. Each holds its Python twin, which its copies share.
#pragma once

#define __REGSIM_POSITION(pos) __REGSIM_ENUM("TPosition", pos)

namespace AscendC {
using TBufHandle = uint8_t*;

// The other fields only choose how the vendor's library keeps its books.
struct TQueConfig {
    bool nd2nz = false, nz2nd = false, scmBlockGroup = false;
    uint32_t bufferLen = 0, bufferNumber = 0, consumerSize = 0;
    TPosition consumer[8] = {};
    bool enableStaticEvtId = false, enableLoopQueue = false;
};
}  // namespace AscendC

namespace __regsim {
using AscendC::LocalTensor, AscendC::TPosition;

// What a TBuf has in common with a queue.
struct Store {
    __regsim_value __value;

    template <typename T> LocalTensor<T> AllocTensor() const
    {
        return LocalTensor<T>(__regsim_method(__value, "AllocTensor", __REGSIM_DTYPE(T)));
    }
    template <typename T> bool EnQue(const LocalTensor<T>& tensor) const
    {
        __regsim_method(__value, "EnQue", tensor.__value);
        return true;
    }
    template <typename T> LocalTensor<T> DeQue() const
    {
        return LocalTensor<T>(__regsim_method(__value, "DeQue", __REGSIM_DTYPE(T)));
    }
    template <typename T> void FreeTensor(const LocalTensor<T>& tensor) const
    {
        __regsim_method(__value, "FreeTensor", tensor.__value);
    }
    void InitStartBufHandle(AscendC::TBufHandle startBufhandle, int64_t num, uint32_t len) const
    {
        __regsim_method(__value, "InitStartBufHandle", of((size_t)startBufhandle), of(num), of(len));
    }
    template <typename T>
    void InitBufHandle(T* bufPool, uint32_t index, AscendC::TBufHandle bufhandle, uint32_t curPoolAddr, uint32_t len) const
    {
        __regsim_method(__value, "InitBufHandle", bufPool->__python(), of(index), of((size_t)bufhandle), of(curPoolAddr), of(len));
    }
};

struct Queue : Store {
    template <typename Mask> Queue(__regsim_value value, Mask mask) : Store{value}
    {
        if (__changes_pipes(mask)) {
            __regsim_unsupported("regsim does not emulate a queue with nd2nz or nz2nd");
        }
    }
    static constexpr bool __changes_pipes(int mask) { return (mask & 3) != 0; }
    static constexpr bool __changes_pipes(const AscendC::TQueConfig* config) { return config->nd2nz || config->nz2nd; }

    using Store::AllocTensor;
    template <typename T> bool EnQue(const LocalTensor<T>& tensor) const { return Store::EnQue(tensor); }
    template <typename T> LocalTensor<T> DeQue() const { return Store::DeQue<T>(); }
    template <typename T> void AllocTensor(LocalTensor<T>& tensor) const
    {
        __regsim_method(__value, "AllocTensor", tensor.__own());
    }
    template <typename T> void DeQue(LocalTensor<T>& tensor) const
    {
        __regsim_method(__value, "DeQue", tensor.__value);
    }
    template <TPosition srcUserPos, TPosition dstUserPos, typename T> bool EnQue(const LocalTensor<T>& tensor) const
    {
        __regsim_method(__value, "EnQue", tensor.__value,
                        __regsim_keyword("src_user_pos", __REGSIM_POSITION(srcUserPos)),
                        __regsim_keyword("dst_user_pos", __REGSIM_POSITION(dstUserPos)));
        return true;
    }
    template <TPosition srcUserPos, TPosition dstUserPos, typename T> LocalTensor<T> DeQue() const
    {
        return LocalTensor<T>(__regsim_method(__value, "DeQue", __REGSIM_POSITION(srcUserPos),
                                              __REGSIM_POSITION(dstUserPos), __REGSIM_DTYPE(T)));
    }

    void FreeAllEvent() const { __regsim_method(__value, "FreeAllEvent"); }
    int32_t GetTensorCountInQue() const { return __regsim_to_integer(__regsim_method(__value, "GetTensorCountInQue")); }
    bool HasTensorInQue() const { return __regsim_to_integer(__regsim_method(__value, "HasTensorInQue")); }
    bool VacantInQue() const { return __regsim_to_integer(__regsim_method(__value, "VacantInQue")); }
    bool HasIdleBuffer() const { return __regsim_to_integer(__regsim_method(__value, "HasIdleBuffer")); }
};

// What a TBufPool has in common with a TPipe. `Owner` gives the Python object.
template <typename Owner> struct Arena {
    __regsim_value __self() const { return static_cast<const Owner*>(this)->__python(); }

    template <typename = void> bool InitBuffer(const Queue& que, int64_t num, uint32_t len) const
    {
        return __regsim_to_integer(
            __regsim_method(__self(), "InitBuffer", que.__value, __regsim_signed(num), __regsim_unsigned(len)));
    }
    template <TPosition = TPosition::VECCALC> bool InitBuffer(const Store& buf, uint32_t len) const
    {
        return __regsim_to_integer(__regsim_method(__self(), "InitBuffer", buf.__value, __regsim_unsigned(len)));
    }
    template <typename... Address, typename... Length>
    bool InitBuffer(const Queue& que, const AscendC::Std::tuple<Address, Length>&... places) const
    {
        using AscendC::Std::get;
        return __regsim_to_integer(__regsim_method(__self(), "InitBuffer", que.__value,
                                                   __regsim_tuple(0, of(get<0>(places)), of(get<1>(places)))...));
    }
    template <typename Pool, typename... Shared>
    bool InitBufPool(Pool& bufPool, uint32_t len, Shared&... shareBuf) const
    {
        return __regsim_to_integer(__regsim_method(__self(), "InitBufPool", bufPool.__python(), __regsim_unsigned(len),
                                                   shareBuf.__python()...));
    }
    void Reset() const { __regsim_method(__self(), "Reset"); }
};
}  // namespace __regsim

namespace AscendC {
template <TPosition src, TPosition dst, int32_t depth, auto mask = 0> class TQueBind : public __regsim::Queue {
public:
    TQueBind()
        : Queue(__REGSIM_CALL("TQueBind", __REGSIM_POSITION(src), __REGSIM_POSITION(dst), __regsim_signed(depth)), mask)
    {}
};

template <TPosition pos, int32_t depth, auto mask = 0> class TQue : public __regsim::Queue {
public:
    TQue() : Queue(__REGSIM_CALL("TQue", __REGSIM_POSITION(pos), __regsim_signed(depth)), mask) {}
};

template <TPosition pos, int32_t depth = 1, auto mask = 0> class TSCM : public __regsim::Queue {
public:
    TSCM() : Queue(__REGSIM_CALL("TSCM", __REGSIM_POSITION(pos), __regsim_signed(depth)), mask) {}
};

template <TPosition pos = TPosition::LCM> class TBuf : public __regsim::Store {
public:
    TBuf() : Store{__REGSIM_CALL("TBuf", __REGSIM_POSITION(pos))} {}

    template <typename T> LocalTensor<T> Get() const
    {
        return LocalTensor<T>(__regsim_method(__value, "Get", __REGSIM_DTYPE(T)));
    }
    template <typename T> LocalTensor<T> Get(uint32_t len) const
    {
        return LocalTensor<T>(
            __regsim_method(__value, "Get", __REGSIM_DTYPE(T), __regsim_unsigned(len / __regsim::Tensor<T>::__packed)));
    }
    template <typename T> LocalTensor<T> GetWithOffset(uint32_t size, uint32_t bufOffset) const
    {
        return LocalTensor<T>(__regsim_method(__value, "GetWithOffset", __REGSIM_DTYPE(T),
                                              __regsim_unsigned(size / __regsim::Tensor<T>::__packed),
                                              __regsim_unsigned(bufOffset)));
    }
};

template <TPosition pos, uint32_t bufIDSize = 4> class TBufPool : public __regsim::Arena<TBufPool<pos, bufIDSize>> {
    __regsim_value __value = __REGSIM_CALL("TBufPool", __REGSIM_POSITION(pos), __regsim_unsigned(bufIDSize));

public:
    __regsim_value __python() const { return __value; }
};

class TPipe : public __regsim::Arena<TPipe> {
    __regsim_value __value = __REGSIM_CALL("TPipe");
    // False only in the object of GetTPipePtr, which stands for whichever pipe is live.
    bool __is_own = true;

public:
    TPipe() {}
    ~TPipe() { __REGSIM_CALL("cpp.api.tensors.end_pipe", __value); }
    __regsim_value __python() const { return __is_own ? __value : __REGSIM_CALL("GetTPipePtr"); }

    void Init() const { __regsim_method(__python(), "Init"); }
    void Destroy() const { __regsim_method(__python(), "Destroy"); }
    void DestroyWithoutPipeAll() const { __regsim_method(__python(), "DestroyWithoutPipeAll"); }
    TEventID FetchEventID(HardEvent evt) const
    {
        return __regsim_to_integer(__regsim_method(__python(), "FetchEventID", __REGSIM_ENUM("HardEvent", evt)));
    }
    template <HardEvent evt> TEventID FetchEventID() const { return FetchEventID(evt); }
    template <HardEvent evt> TEventID AllocEventID() const
    {
        return __regsim_to_integer(__regsim_method(__python(), "AllocEventID", __REGSIM_ENUM("HardEvent", evt)));
    }
    template <HardEvent evt> void ReleaseEventID(TEventID id) const
    {
        __regsim_method(__python(), "ReleaseEventID", __REGSIM_ENUM("HardEvent", evt), __regsim_signed(id));
    }
    template <typename T> void InitSpmBuffer(const GlobalTensor<T>& workspace, int32_t bufferSize) const
    {
        __regsim_method(__python(), "InitSpmBuffer", workspace.__value, __regsim_signed(bufferSize));
    }
    template <typename T, typename Size = DataCopyParams>
    void WriteSpmBuffer(const LocalTensor<T>& writeBuffer, const Size& writeSize, int32_t writeOffset = 0) const
    {
        __regsim_method(__python(), "WriteSpmBuffer", writeBuffer.__value, __regsim::item_of(writeSize), __regsim_signed(writeOffset));
    }
    template <typename T, typename Size = DataCopyParams>
    void ReadSpmBuffer(const LocalTensor<T>& readBuffer, const Size& readSize, int32_t readOffset = 0) const
    {
        __regsim_method(__python(), "ReadSpmBuffer", readBuffer.__value, __regsim::item_of(readSize), __regsim_signed(readOffset));
    }
    __REGSIM_ABSENT(GetBaseAddr)
};

template <Hardware hard = Hardware::UB> class LocalMemAllocator {
    __regsim_value __value = __REGSIM_CALL("LocalMemAllocator", __REGSIM_ENUM("Hardware", hard));

public:
    template <typename T> LocalTensor<T> Alloc(uint32_t tileSize) const
    {
        return LocalTensor<T>(__regsim_method(__value, "Alloc", __REGSIM_DTYPE(T),
                                              __regsim_unsigned(tileSize / __regsim::Tensor<T>::__packed)));
    }
    template <TPosition pos, typename T> LocalTensor<T> Alloc(uint32_t tileSize) const
    {
        return LocalTensor<T>(__regsim_method(__value, "Alloc", __REGSIM_POSITION(pos), __REGSIM_DTYPE(T),
                                              __regsim_unsigned(tileSize / __regsim::Tensor<T>::__packed)));
    }
    template <typename T, uint32_t tileSize> LocalTensor<T> Alloc() const { return Alloc<T>(tileSize); }
    template <TPosition pos, typename T, uint32_t tileSize> LocalTensor<T> Alloc() const
    {
        return Alloc<pos, T>(tileSize);
    }
    uint32_t GetCurAddr() const { return __regsim_to_integer(__regsim_method(__value, "GetCurAddr")); }
};

template <pipe_t src, pipe_t dst> class TQueSync {
    __regsim_value __value = __REGSIM_CALL("TQueSync", __REGSIM_ENUM("pipe_t", src), __REGSIM_ENUM("pipe_t", dst));

public:
    void SetFlag(TEventID id) const { __regsim_method(__value, "SetFlag", __regsim_signed(id)); }
    void WaitFlag(TEventID id) const { __regsim_method(__value, "WaitFlag", __regsim_signed(id)); }
};

struct Mutex {
    template <pipe_t pipe> static void Lock(MutexID id)
    {
        __REGSIM_CALL("Mutex.Lock", __REGSIM_ENUM("pipe_t", pipe), __regsim_unsigned(id));
    }
    template <pipe_t pipe> static void Unlock(MutexID id)
    {
        __REGSIM_CALL("Mutex.Unlock", __REGSIM_ENUM("pipe_t", pipe), __regsim_unsigned(id));
    }
};

template <typename T, TPosition pos = TPosition::LCM> bool PopStackBuffer(LocalTensor<T>& popLocal)
{
    return __regsim_to_integer(
        __REGSIM_CALL("PopStackBuffer", popLocal.__own(), __regsim_keyword("pos", __REGSIM_POSITION(pos))));
}
}  // namespace AscendC

// A handle is the number of a buffer in its pool.
#define EXTERN_IMPL_BUFPOOL(Pool, POSITION, BUFID_SIZE)                                                                  \
public:                                                                                                                  \
    static constexpr AscendC::TPosition poolPos = POSITION;                                                              \
    __regsim_value __python() const { return __value; }                                                                  \
    void Init() { __regsim_method(__value, "Init"); }                                                                    \
    void Reset() { __regsim_method(__value, "Reset"); }                                                                  \
    AscendC::TBufHandle GetBufHandle(uint8_t offset) { return (AscendC::TBufHandle)(size_t)offset; }                     \
    uint32_t GetCurAddr() { return __regsim_to_integer(__regsim_method(__value, "GetCurAddr")); }                        \
    void SetCurAddr(uint32_t curAddr) { __regsim_method(__value, "SetCurAddr", __regsim_unsigned(curAddr)); }            \
    uint8_t GetCurBufSize() { return __regsim_to_integer(__regsim_method(__value, "GetCurBufSize")); }                   \
    void SetCurBufSize(uint8_t curBufSize) { __regsim_method(__value, "SetCurBufSize", __regsim_unsigned(curBufSize)); } \
                                                                                                                         \
private:                                                                                                                 \
    __regsim_value __value = __REGSIM_CALL("CustomBufPool", __REGSIM_POSITION(POSITION), __regsim_unsigned(BUFID_SIZE))

// No address of the real pipe is kept, so that the object that holds it can stay out of memory.
inline AscendC::TPipe* GetTPipePtr()
{
    alignas(AscendC::TPipe) static constexpr unsigned char live[sizeof(AscendC::TPipe)] = {};
    return (AscendC::TPipe*)live;
}

namespace AscendC {
using ::GetTPipePtr;
}
