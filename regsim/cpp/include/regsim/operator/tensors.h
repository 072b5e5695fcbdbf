// What a tiling function is told about its tensors and attributes, and where it puts its data.
#pragma once

#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>

#include "regsim/host/graph.h"

namespace gert {
class Shape {
public:
    static constexpr size_t kMaxDimNum = 25;
    static constexpr int64_t kInvalidDimValue = std::numeric_limits<int64_t>::min();

    Shape() = default;
    Shape(const std::initializer_list<int64_t>& dims)
    {
        for (int64_t each : dims) {
            AppendDim(each);
        }
    }
    bool operator==(const Shape& other) const { return std::equal(dims_, dims_ + rank_, other.dims_, other.dims_ + other.rank_); }
    bool operator!=(const Shape& other) const { return !(*this == other); }
    const int64_t& operator[](size_t axis) const { return dims_[axis]; }
    int64_t& operator[](size_t axis) { return dims_[axis]; }
    bool IsScalar() const { return rank_ == 0; }
    void SetScalar() { rank_ = 0; }
    size_t GetDimNum() const { return rank_; }
    void SetDimNum(size_t rank) { rank_ = rank; }
    int64_t GetDim(size_t axis) const { return axis < kMaxDimNum ? dims_[axis] : kInvalidDimValue; }
    void SetDim(size_t axis, int64_t size)
    {
        if (axis < kMaxDimNum) {
            dims_[axis] = size;
            rank_ = std::max(rank_, axis + 1);
        }
    }
    Shape& AppendDim(int64_t size) { return SetDim(rank_, size), *this; }
    int64_t GetShapeSize() const
    {
        int64_t size = 1;
        for (size_t axis = 0; axis < rank_; ++axis) {
            if (ge::MulOverflow(size, dims_[axis], size)) {
                return kInvalidDimValue;
            }
        }
        return size;
    }

private:
    size_t rank_ = 0;
    int64_t dims_[kMaxDimNum] = {};
};

struct Stride : Shape {
    using Shape::Shape;
    int64_t GetStride(size_t axis) const { return GetDim(axis); }
    void SetStride(size_t axis, int64_t stride) { SetDim(axis, stride); }
    Stride& AppendStride(int64_t stride) { return AppendDim(stride), *this; }
};

class StorageShape {
public:
    StorageShape() = default;
    StorageShape(const std::initializer_list<int64_t>& origin, const std::initializer_list<int64_t>& storage)
        : origin_(origin), storage_(storage) {}
    const Shape& GetShape() const { return origin_; }
    const Shape& GetOriginShape() const { return origin_; }
    const Shape& GetStorageShape() const { return storage_; }
    Shape& MutableShape() { return origin_; }
    Shape& MutableOriginShape() { return origin_; }
    Shape& MutableStorageShape() { return storage_; }
    bool operator==(const StorageShape& other) const { return origin_ == other.origin_ && storage_ == other.storage_; }
    bool operator!=(const StorageShape& other) const { return !(*this == other); }

private:
    Shape origin_, storage_;
};

struct ExpandDimsType {};

class StorageFormat {
public:
    StorageFormat(ge::Format origin = ge::FORMAT_ND, ge::Format storage = ge::FORMAT_ND, ExpandDimsType = {})
        : origin_(origin), storage_(storage) {}
    ge::Format GetOriginFormat() const { return origin_; }
    ge::Format GetStorageFormat() const { return storage_; }

private:
    ge::Format origin_, storage_;
};

class CompileTimeTensorDesc {
public:
    CompileTimeTensorDesc(const StorageFormat& format = {}, ge::DataType type = ge::DT_FLOAT) : format_(format), type_(type) {}
    ge::DataType GetDataType() const { return type_; }
    void SetDataType(ge::DataType type) { type_ = type; }
    const StorageFormat& GetFormat() const { return format_; }
    ge::Format GetOriginFormat() const { return format_.GetOriginFormat(); }
    ge::Format GetStorageFormat() const { return format_.GetStorageFormat(); }

private:
    StorageFormat format_;
    ge::DataType type_;
};

enum TensorPlacement { kOnDeviceHbm, kOnHost, kFollowing, kOnDeviceP2p, kTensorPlacementEnd };

class Tensor : public CompileTimeTensorDesc {
public:
    Tensor() = default;
    Tensor(const StorageShape& shape, const StorageFormat& format, TensorPlacement placement, ge::DataType type, void* data)
        : CompileTimeTensorDesc(format, type), shape_(shape), placement_(placement), data_(data) {}
    Tensor(const StorageShape& shape, const StorageFormat& format, ge::DataType type) : Tensor(shape, format, kOnDeviceHbm, type, nullptr) {}
    const StorageShape& GetShape() const { return shape_; }
    StorageShape& GetShape() { return shape_; }
    const Shape& GetOriginShape() const { return shape_.GetOriginShape(); }
    const Shape& GetStorageShape() const { return shape_.GetStorageShape(); }
    Shape& MutableOriginShape() { return shape_.MutableOriginShape(); }
    Shape& MutableStorageShape() { return shape_.MutableStorageShape(); }
    int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
    size_t GetSize() const { return ge::GetSizeInBytes(GetShapeSize(), GetDataType()); }
    TensorPlacement GetPlacement() const { return placement_; }
    void* GetAddr() const { return data_; }
    template <typename T> const T* GetData() const { return static_cast<const T*>(data_); }
    template <typename T> T* GetData() { return static_cast<T*>(data_); }

private:
    StorageShape shape_;
    TensorPlacement placement_ = kOnDeviceHbm;
    void* data_ = nullptr;
};

// Its elements follow it in memory. Host code casts the bytes that `Create` returns to this class.
class ContinuousVector {
public:
    template <typename T> static std::unique_ptr<uint8_t[]> Create(size_t capacity)
    {
        auto bytes = std::make_unique<uint8_t[]>(sizeof(ContinuousVector) + capacity * sizeof(T));
        (new (bytes.get()) ContinuousVector)->capacity_ = capacity;
        return bytes;
    }
    size_t GetSize() const { return size_; }
    size_t GetCapacity() const { return capacity_; }
    ge::graphStatus SetSize(size_t size) { return size > capacity_ ? ge::GRAPH_FAILED : (size_ = size, ge::GRAPH_SUCCESS); }
    const void* GetData() const { return this + 1; }
    void* MutableData() { return this + 1; }

private:
    size_t capacity_ = 0, size_ = 0;
};

template <typename T> struct TypedContinuousVector : ContinuousVector {
    const T* GetData() const { return static_cast<const T*>(ContinuousVector::GetData()); }
    T* MutableData() { return static_cast<T*>(ContinuousVector::MutableData()); }
};

struct ContinuousVectorVector : ContinuousVector {
    const ContinuousVector* Get(size_t k) const { return k < GetSize() ? static_cast<const ContinuousVector* const*>(GetData())[k] : nullptr; }
};

// Its bytes follow it in memory too.
class TilingData {
public:
    static std::unique_ptr<uint8_t[]> CreateCap(size_t capacity) { return ContinuousVector::Create<uint8_t>(capacity); }
    size_t GetCapacity() const { return capacity_; }
    size_t GetDataSize() const { return size_; }
    void SetDataSize(size_t size) { size_ = size; }
    void* GetData() { return this + 1; }
    const void* GetData() const { return this + 1; }
    void* Expand(size_t size) { return size > capacity_ - size_ ? nullptr : static_cast<char*>(GetData()) + (size_ += size) - size; }
    template <typename T> ge::graphStatus Append(const T* values, size_t count)
    {
        void* end = Expand(count * sizeof(T));
        return end ? (std::memcpy(end, values, count * sizeof(T)), ge::GRAPH_SUCCESS) : ge::GRAPH_FAILED;
    }
    template <typename T> ge::graphStatus Append(const T& value) { return Append(&value, 1); }

private:
    size_t capacity_, size_;
};

class RuntimeAttrs {
public:
    template <typename T> const T* GetAttrPointer(size_t k) const { return k < values_.size() ? reinterpret_cast<const T*>(values_[k]) : nullptr; }
    size_t GetAttrNum() const { return values_.size(); }
    const bool* GetBool(size_t k) const { return GetAttrPointer<bool>(k); }
    const int64_t* GetInt(size_t k) const { return GetAttrPointer<int64_t>(k); }
    const float* GetFloat(size_t k) const { return GetAttrPointer<float>(k); }
    const char* GetStr(size_t k) const { return GetAttrPointer<char>(k); }
    const TypedContinuousVector<int64_t>* GetListInt(size_t k) const { return GetAttrPointer<TypedContinuousVector<int64_t>>(k); }
    const TypedContinuousVector<float>* GetListFloat(size_t k) const { return GetAttrPointer<TypedContinuousVector<float>>(k); }
    const ContinuousVectorVector* GetListListInt(size_t k) const { return GetAttrPointer<ContinuousVectorVector>(k); }

    // These two are for the builder of a context. A number has eight bytes, since host code reads it as any type.
    void __add(const void* value) { values_.push_back(value); }
    template <typename T> const ContinuousVector* __kept(const T* values, size_t count)
    {
        kept_.emplace_back(ContinuousVector::Create<T>(count + sizeof(int64_t)));
        auto* list = reinterpret_cast<TypedContinuousVector<T>*>(kept_.back().get());
        std::copy_n(values, count, list->MutableData());
        list->SetSize(count);
        return list;
    }

private:
    std::vector<const void*> values_;
    std::vector<std::shared_ptr<uint8_t[]>> kept_;
};
}  // namespace gert
