// LocalTensor and GlobalTensor, and lists of arrays.
#pragma once

namespace AscendC {
struct ShapeInfo {
    uint8_t shapeDim = 0, originalShapeDim = 0;
    uint32_t shape[8] = {}, originalShape[8] = {};
    DataFormat dataFormat = DataFormat::ND;

    ShapeInfo() = default;
    ShapeInfo(uint8_t dim, const uint32_t extents[], DataFormat format = DataFormat::ND)
        : ShapeInfo(dim, extents, dim, extents, format)
    {}
    ShapeInfo(uint8_t dim, const uint32_t extents[], uint8_t originalDim, const uint32_t originalExtents[],
              DataFormat format)
        : shapeDim(dim), originalShapeDim(originalDim), dataFormat(format)
    {
        for (int axis = 0; axis < 8; ++axis) {
            shape[axis] = axis < dim ? extents[axis] : 0;
            originalShape[axis] = axis < originalDim ? originalExtents[axis] : 0;
        }
    }
    explicit ShapeInfo(__regsim_value info)
        : shapeDim(__regsim_to_integer(__regsim_attribute(info, "shape_dim"))),
          originalShapeDim(__regsim_to_integer(__regsim_attribute(info, "original_shape_dim"))),
          dataFormat((DataFormat)__regsim_to_integer(__regsim_attribute(info, "data_format")))
    {
        for (int axis = 0; axis < 8; ++axis) {
            shape[axis] = __extent(__regsim_attribute(info, "shape"), axis);
            originalShape[axis] = __extent(__regsim_attribute(info, "original_shape"), axis);
        }
    }

    static uint32_t __extent(__regsim_value extents, int axis)
    {
        return __regsim_to_integer(__REGSIM_MAKE("cpp.api.tensors.extent", extents, __regsim_signed(axis)));
    }
    __regsim_value __python() const
    {
        return __REGSIM_MAKE("ShapeInfo", __regsim_unsigned(shapeDim), __regsim::items<8>(shape),
                             __regsim_unsigned(originalShapeDim), __regsim::items<8>(originalShape),
                             __REGSIM_ENUM("DataFormat", dataFormat));
    }
};
}  // namespace AscendC
#define ASCENDC_SHAPE(dim, ...) \
    dim, (const uint32_t[]) { __VA_ARGS__ }

namespace __regsim {
constexpr uint64_t number_for(const char* text) { return *text ? 31 * number_for(text + 1) + *text : 0; }
template <typename T> constexpr uint64_t type_number = number_for(format<Plain<T>>);

template <typename T> struct Tensor {
    using PrimType = T;
    // How many of T make one element in Python.
    static constexpr int __packed = __is_same(T, int4b_t) ? 2 : 1;
    __regsim_value __object;
    // That of the Python object. It differs from T's only behind a reference that a source has cast.
    uint64_t __type = type_number<T>;
    __declspec(property(get = __python)) __regsim_value __value;

    T GetValue(uint64_t index) const
    {
        __require_whole_bytes();
        return to<T>(__regsim_method(__value, "GetValue", __regsim_signed(index)));
    }
    void SetValue(uint64_t index, T value) const
    {
        __require_whole_bytes();
        __regsim_method(__value, "SetValue", __regsim_signed(index), of(value));
    }
    T& operator()(uint64_t index) const
    {
        return *(T*)__regsim_to_element(__regsim_method(__value, "GetPhyAddr", __regsim_signed(index)));
    }
    void SetShapeInfo(const AscendC::ShapeInfo& shapeInfo)
    {
        __regsim_method(__own(), "SetShapeInfo", shapeInfo.__python());
    }
    AscendC::ShapeInfo GetShapeInfo() const { return AscendC::ShapeInfo(__regsim_method(__value, "GetShapeInfo")); }

    __regsim_value __python() const
    {
        return __type == type_number<T> ? __object : __regsim_method(__object, "ReinterpretCast", __REGSIM_DTYPE(T));
    }
    // For a call that changes the Python object, which copies of this tensor share until then.
    __regsim_value __own()
    {
        *this = {__REGSIM_CALL("cpp.api.tensors.copy", __python())};
        return __object;
    }
    static void __require_whole_bytes()
    {
        if constexpr (__packed > 1) {
            __regsim_unsupported("regsim does not read or write single int4b_t values; use a tensor of uint8_t");
        }
    }
};

// What `a + b` and `a < b` give. Assigning one to a tensor runs the instruction.
struct Arithmetic {
    __regsim_value instruction, left, right;
};
struct Comparison {
    AscendC::CMPMODE mode;
    __regsim_value left, right;
};
}  // namespace __regsim

namespace AscendC {
// A place in a core's memory. A length of 0 reaches to the end of that memory.
struct TBuffAddr {
    uint32_t dataLen = 0, bufferAddr = 0;
    uint8_t logicPos = (uint8_t)TPosition::VECCALC;
};
}  // namespace AscendC

namespace __regsim {
// The `address_` of a LocalTensor, through which libraries place tensors by hand.
struct Place {
    __regsim_value& tensor;

    operator AscendC::TBuffAddr() const
    {
        __regsim_value place = __REGSIM_CALL("cpp.api.tensors.place_of", tensor);
        return {to<uint32_t>(__regsim_item(place, 2)), to<uint32_t>(__regsim_item(place, 1)),
                to<uint8_t>(__regsim_item(place, 0))};
    }
    void operator=(AscendC::TBuffAddr place) const
    {
        tensor = __REGSIM_CALL("cpp.api.tensors.placed", tensor, __REGSIM_ENUM("TPosition", place.logicPos),
                               of(place.bufferAddr), of(place.dataLen));
    }
#define __REGSIM_FIELD(Type, name)                                   \
    Type __##name() const { return AscendC::TBuffAddr(*this).name; } \
    void __set_##name(Type value) const                              \
    {                                                                \
        AscendC::TBuffAddr place = *this;                            \
        place.name = value;                                          \
        *this = place;                                               \
    }                                                                \
    __declspec(property(get = __##name, put = __set_##name)) Type name;
    __REGSIM_FIELD(uint32_t, dataLen)
    __REGSIM_FIELD(uint32_t, bufferAddr)
    __REGSIM_FIELD(uint8_t, logicPos)
#undef __REGSIM_FIELD
};
}  // namespace __regsim

namespace AscendC {
template <typename T> class LocalTensor : public __regsim::Tensor<T> {
    using Base = __regsim::Tensor<T>;
    using Base::__packed;

public:
    LocalTensor() : Base{__REGSIM_MAKE("LocalTensor", __REGSIM_DTYPE(T))} {}
    explicit LocalTensor(__regsim_value value) : Base{value} {}
    LocalTensor(TPosition pos, uint32_t addr, uint32_t tileSize)
        : Base{__REGSIM_CALL("LocalTensor", __REGSIM_DTYPE(T), __REGSIM_ENUM("TPosition", pos), __regsim_unsigned(addr),
                             __regsim_unsigned(tileSize / __packed))}
    {}

    // Addresses have 32 bits, so a negative offset leads back.
    LocalTensor operator[](uint32_t offset) const
    {
        if constexpr (__packed > 1) {
            offset = (int32_t)offset >> 1;
        }
        return LocalTensor(__regsim_item(this->__value, (int32_t)offset));
    }
    uint64_t GetPhyAddr(uint32_t offset = 0) const
    {
        return (uint64_t)((T*)__regsim_to_pointer(__regsim_method(this->__object, "GetPhyAddr")) +
                          (int32_t)offset / __packed);
    }
    template <typename U> LocalTensor<U> ReinterpretCast() const
    {
        return LocalTensor<U>(__regsim_method(this->__value, "ReinterpretCast", __REGSIM_DTYPE(U)));
    }

    uint32_t GetSize() const { return __regsim_to_integer(__regsim_method(this->__value, "GetSize")) * __packed; }
    uint32_t GetLength() const { return __regsim_to_integer(__regsim_method(this->__value, "GetLength")); }
    int32_t GetPosition() const { return __regsim_to_integer(__regsim_method(this->__value, "GetPosition")); }
    TTagType GetUserTag() const { return __regsim_to_integer(__regsim_method(this->__value, "GetUserTag")); }
    void SetUserTag(TTagType tag) { __regsim_method(this->__value, "SetUserTag", __regsim_signed(tag)); }
    void SetSize(uint32_t size) { __regsim_method(this->__own(), "SetSize", __regsim_unsigned(size / __packed)); }
    void SetBufferLen(uint32_t dataLen) { __regsim_method(this->__own(), "SetBufferLen", __regsim_unsigned(dataLen)); }
    template <typename S> void SetAddrWithOffset(const LocalTensor<S>& src, uint32_t offset)
    {
        __regsim_method(this->__own(), "SetAddrWithOffset", src.__value, __regsim_unsigned(offset));
    }
    void Print() const { __regsim_method(this->__value, "Print"); }
    void Print(uint32_t len) const { __regsim_method(this->__value, "Print", __regsim_unsigned(len)); }

    __regsim::Place __place() const { return {const_cast<__regsim_value&>(this->__object)}; }
    void SetAddr(TBuffAddr address) { __place() = address; }
    __declspec(property(get = __place, put = SetAddr)) __regsim::Place address_;
    void InitBuffer(uint32_t bufferOffset, uint32_t bufferSize)
    {
        SetAddr({uint32_t(bufferSize * sizeof(T) / __packed), bufferOffset, __place().__logicPos()});
    }

    void operator=(__regsim::Arithmetic work) const
    {
        __regsim_call(work.instruction, this->__value, work.left, work.right, __regsim_unsigned(GetSize()));
    }
    void operator=(__regsim::Comparison work) const
    {
        __REGSIM_CALL("Compare", this->__value, work.left, work.right, __REGSIM_ENUM("CMPMODE", work.mode),
                      __regsim_method(work.left, "GetSize"));
    }
#define __REGSIM_OPERATOR(symbol, Work, what) \
    __regsim::Work operator symbol(const LocalTensor& other) const { return {what, this->__value, other.__value}; }
    __REGSIM_OPERATOR(+, Arithmetic, __regsim_name("Add"))
    __REGSIM_OPERATOR(-, Arithmetic, __regsim_name("Sub"))
    __REGSIM_OPERATOR(*, Arithmetic, __regsim_name("Mul"))
    __REGSIM_OPERATOR(/, Arithmetic, __regsim_name("Div"))
    __REGSIM_OPERATOR(&, Arithmetic, __regsim_name("And"))
    __REGSIM_OPERATOR(|, Arithmetic, __regsim_name("Or"))
    __REGSIM_OPERATOR(<, Comparison, CMPMODE::LT)
    __REGSIM_OPERATOR(>, Comparison, CMPMODE::GT)
    __REGSIM_OPERATOR(<=, Comparison, CMPMODE::LE)
    __REGSIM_OPERATOR(>=, Comparison, CMPMODE::GE)
    __REGSIM_OPERATOR(==, Comparison, CMPMODE::EQ)
    __REGSIM_OPERATOR(!=, Comparison, CMPMODE::NE)
#undef __REGSIM_OPERATOR
};

template <typename T> class GlobalTensor : public __regsim::Tensor<T> {
    using Base = __regsim::Tensor<T>;
    using Base::__packed;

public:
    GlobalTensor() : Base{__REGSIM_MAKE("GlobalTensor", __REGSIM_DTYPE(T))} {}
    explicit GlobalTensor(__regsim_value value) : Base{value} {}

    void SetGlobalBuffer(T* buffer) { __regsim_method(this->__own(), "SetGlobalBuffer", __regsim::pointer(buffer)); }
    void SetGlobalBuffer(T* buffer, uint64_t bufferSize)
    {
        __regsim_method(this->__own(), "SetGlobalBuffer", __regsim::pointer(buffer),
                        __regsim_unsigned(bufferSize / __packed));
    }
    GlobalTensor operator[](uint64_t offset) const
    {
        if constexpr (__packed > 1) {
            offset = (int64_t)offset >> 1;
        }
        return GlobalTensor(__regsim_item(this->__value, offset));
    }
    T* GetPhyAddr(uint64_t offset = 0) const
    {
        return __regsim::to<T*>(
            __REGSIM_CALL("cpp.api.tensors.pointer_to", this->__value, __regsim_signed((int64_t)offset / __packed)));
    }
    template <typename U> GlobalTensor<U> ReinterpretCast() const
    {
        return GlobalTensor<U>(__regsim_method(this->__value, "ReinterpretCast", __REGSIM_DTYPE(U)));
    }
    uint64_t GetSize() const { return __regsim_to_integer(__regsim_method(this->__value, "GetSize")) * __packed; }
    template <CacheRwMode rwMode = CacheRwMode::RW> void SetL2CacheHint(CacheMode mode) const
    {
        __regsim_method(this->__value, "SetL2CacheHint", __REGSIM_ENUM("CacheMode", mode),
                        __regsim_keyword("rw_mode", __REGSIM_ENUM("CacheRwMode", rwMode)));
    }
};

template <typename T> class TensorDesc {
public:
    T* __data = nullptr;
    uint64_t *__shape = nullptr, __dim = 0, __index = 0, __size = 0;

    void SetShapeAddr(uint64_t* shapePtr) { __shape = shapePtr; }
    uint64_t GetDim() const { return __dim; }
    uint64_t GetIndex() const { return __index; }
    uint64_t GetShape(uint32_t offset) const { return __shape[offset]; }
    T* GetDataPtr() const { return __data; }
    GlobalTensor<T> GetDataObj() const
    {
        GlobalTensor<T> tensor;
        tensor.SetGlobalBuffer(__data, __size);
        return tensor;
    }
};

// A list of arrays from Python, or the chip's table in GM. Its first word is the offset in bytes of the addresses.
// Before them each tensor has a word with its rank and its index, and then its sizes.
class ListTensorDesc {
    __regsim_value __value = nullptr;
    const uint64_t *__table = nullptr, *__addresses = nullptr;

    uint32_t __rank() const { return __table[1]; }

public:
    ListTensorDesc() : __value(__REGSIM_MAKE("ListTensorDesc")) {}
    ListTensorDesc(const void* data, uint32_t length = ~0u, uint32_t shapeSize = ~0u) { Init(data, length, shapeSize); }

    void Init(const void* data, uint32_t length = ~0u, uint32_t shapeSize = ~0u)
    {
        __table = nullptr;
        if (__regsim_to_integer(__REGSIM_CALL("cpp.api.tensors.is_table", __regsim::pointer(data)))) {
            __table = (const uint64_t*)data;
            __addresses = __table + __table[0] / sizeof(uint64_t);
        } else {
            __value = __REGSIM_CALL("cpp.api.tensors.open_list", __regsim::pointer(data), __regsim_unsigned(length),
                                    __regsim_unsigned(shapeSize));
        }
    }
    uint32_t GetSize() const
    {
        if (__table == nullptr) {
            return __regsim_to_integer(__regsim_method(__value, "GetSize"));
        }
        // The first tensor may have the count in place of its index.
        return __table[1] >> 32 ? __table[1] >> 32 : (*(__addresses - (__rank() ? 1 + __rank() : 2)) >> 32) + 1;
    }
    template <typename T> T* GetDataPtr(uint32_t index) const
    {
        if (__table != nullptr) {
            return (T*)__addresses[index];
        }
        return __regsim::to<T*>(__regsim_method(__value, "GetDataPtr", __REGSIM_DTYPE(T), __regsim_unsigned(index)));
    }
    template <typename T> void GetDesc(TensorDesc<T>& desc, uint32_t index) const
    {
        desc.__data = GetDataPtr<T>(index), desc.__index = index, desc.__size = 1;
        __regsim_value described = __REGSIM_CALL("TensorDesc", __REGSIM_DTYPE(T));
        if (__table == nullptr) {
            __regsim_method(__value, "GetDesc", described, __regsim_unsigned(index));
        }
        desc.__dim = __table ? __rank() : __regsim_to_integer(__regsim_method(described, "GetDim"));
        for (uint32_t axis = 0; axis < desc.__dim; ++axis) {
            const uint64_t size =
                __table ? __table[2 + index * (1 + desc.__dim) + axis]
                        : __regsim_to_integer(__regsim_method(described, "GetShape", __regsim_unsigned(axis)));
            desc.__size *= size;
            if (desc.__shape != nullptr) {
                desc.__shape[axis] = size;
            }
        }
    }
};
}  // namespace AscendC
