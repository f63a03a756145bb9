// Stands in for PyTorch's headers where they are not installed: enough of tensors, streams, guards
// and macros for an extension's host code to parse. The functions count as unseen code.
#pragma once

#include <cuda_runtime_api.h>
#include <stdint.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <tuple>
#include <vector>
#if __cplusplus >= 201703L
#include <optional>
#endif

#include "macros.h"

namespace c10 {

[[noreturn]] void fail();

enum class ScalarType : int8_t {
    Byte, Char, Short, Int, Long, Half, Float, Double, ComplexHalf, ComplexFloat, ComplexDouble,
    Bool, BFloat16, Float8_e5m2, Float8_e4m3fn, Undefined
};
constexpr ScalarType kByte = ScalarType::Byte, kUInt8 = kByte, kChar = ScalarType::Char, kInt8 = kChar,
    kShort = ScalarType::Short, kInt16 = kShort, kInt = ScalarType::Int, kInt32 = kInt,
    kLong = ScalarType::Long, kInt64 = kLong, kHalf = ScalarType::Half, kFloat16 = kHalf,
    kFloat = ScalarType::Float, kFloat32 = kFloat, kF32 = kFloat, kDouble = ScalarType::Double,
    kFloat64 = kDouble, kBool = ScalarType::Bool, kBFloat16 = ScalarType::BFloat16,
    kComplexFloat = ScalarType::ComplexFloat, kFloat8_e4m3fn = ScalarType::Float8_e4m3fn,
    kFloat8_e5m2 = ScalarType::Float8_e5m2;
enum class DeviceType : int8_t { CPU, CUDA };
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA;
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };
enum class Layout : int8_t { Strided, Sparse };
constexpr Layout kStrided = Layout::Strided;
using DeviceIndex = int8_t;

#if __cplusplus >= 201703L
using std::nullopt;
using std::optional;
#endif

struct Half {
    Half() = default;
    CUDAVET_EVERYWHERE Half(float);
    CUDAVET_EVERYWHERE operator float() const;
    uint16_t x;
};
struct BFloat16 {
    BFloat16() = default;
    CUDAVET_EVERYWHERE BFloat16(float);
    CUDAVET_EVERYWHERE operator float() const;
    uint16_t x;
};

struct Device {
    Device(DeviceType, DeviceIndex = -1);
    Device(const std::string &);
    DeviceType type() const;
    DeviceIndex index() const;
    bool is_cuda() const, is_cpu() const, has_index() const;
    bool operator==(const Device &) const, operator!=(const Device &) const;
};

template <class T> struct ArrayRef {
    ArrayRef();
    ArrayRef(const T &);
    ArrayRef(std::initializer_list<T>);
    ArrayRef(const std::vector<T> &);
    size_t size() const;
    bool empty() const;
    const T *data() const, *begin() const, *end() const;
    const T &operator[](size_t) const, &back() const;
    std::vector<T> vec() const;
    bool operator==(ArrayRef) const, operator!=(ArrayRef) const;
};
using IntArrayRef = ArrayRef<int64_t>;

struct Scalar {
    template <class T, class = decltype(T() * 1.0)> Scalar(T);
    template <class T> T to() const;
    float toFloat() const;
    double toDouble() const;
};

struct TensorOptions {
    TensorOptions();
    TensorOptions(ScalarType);
    TensorOptions(DeviceType);
    TensorOptions(Device);
    TensorOptions dtype(ScalarType) const, layout(Layout) const, requires_grad(bool) const;
    TensorOptions pinned_memory(bool) const, memory_format(MemoryFormat) const;
    template <class... A> TensorOptions device(A...) const;
};
TensorOptions dtype(ScalarType), device(Device);

struct DeviceGuard {
    template <class... A> DeviceGuard(const A &...);
    ~DeviceGuard();
    template <class A> void set_device(const A &);
    void set_index(DeviceIndex);
};
using OptionalDeviceGuard = DeviceGuard;

namespace cuda {
struct CUDAStream {
    operator cudaStream_t() const;
    cudaStream_t stream() const;
    void synchronize() const;
};
CUDAStream getCurrentCUDAStream(DeviceIndex = -1), getDefaultCUDAStream(DeviceIndex = -1);
CUDAStream getStreamFromPool(bool = false, DeviceIndex = -1), getStreamFromExternal(cudaStream_t, DeviceIndex);
void setCurrentCUDAStream(CUDAStream), set_device(DeviceIndex);
DeviceIndex current_device(), device_count();
using CUDAGuard = DeviceGuard;
using OptionalCUDAGuard = DeviceGuard;
using CUDAStreamGuard = DeviceGuard;
} // namespace cuda
} // namespace c10

struct cublasContext;

namespace at {
using namespace c10;

namespace cuda {
using namespace c10::cuda;
cudaDeviceProp *getCurrentDeviceProperties(), *getDeviceProperties(int64_t);
cublasContext *getCurrentCUDABlasHandle();
} // namespace cuda

template <class T> struct DefaultPtrTraits {};
template <class T> struct RestrictPtrTraits {};
template <class T, size_t N, template <class> class = DefaultPtrTraits> struct PackedTensorAccessor32 {
    CUDAVET_EVERYWHERE PackedTensorAccessor32<T, N - 1> operator[](int64_t) const;
    CUDAVET_EVERYWHERE int size(int) const;
    T *cells;
};
template <class T, template <class> class P> struct PackedTensorAccessor32<T, 1, P> {
    CUDAVET_EVERYWHERE T &operator[](int64_t) const;
    CUDAVET_EVERYWHERE int size(int) const;
    T *cells;
};
template <class T, size_t N, template <class> class P = DefaultPtrTraits>
using PackedTensorAccessor64 = PackedTensorAccessor32<T, N, P>;
template <class T, bool> using acc_type = float;
template <class T> using opmath_type = float;

struct DeprecatedTypeProperties {
    bool is_cuda() const;
    ScalarType scalarType() const;
};

struct Tensor {
    void *data_ptr() const, *mutable_data_ptr() const;
    const void *const_data_ptr() const;
    template <class T> T *data_ptr() const;
    template <class T> T *data() const;
    template <class T> T *mutable_data_ptr() const;
    template <class T> const T *const_data_ptr() const;
    template <class T> T item() const;
    template <class T, size_t N> PackedTensorAccessor32<T, N> accessor() const;
    template <class T, size_t N, template <class> class P = DefaultPtrTraits>
    PackedTensorAccessor32<T, N, P> packed_accessor32() const;
    template <class T, size_t N, template <class> class P = DefaultPtrTraits>
    PackedTensorAccessor32<T, N, P> packed_accessor64() const;
    int64_t size(int64_t) const, stride(int64_t) const, dim() const, ndimension() const, numel() const;
    int64_t element_size() const, storage_offset() const, get_device() const;
    size_t nbytes() const, itemsize() const;
    IntArrayRef sizes() const, strides() const;
    ScalarType scalar_type() const, dtype() const;
    DeprecatedTypeProperties &type() const;
    Device device() const;
    TensorOptions options() const;
    bool defined() const, is_cuda() const, is_cpu() const, is_pinned() const, requires_grad() const;
    bool is_contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
    Tensor contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
    Tensor view(IntArrayRef) const, reshape(IntArrayRef) const, permute(IntArrayRef) const, expand(IntArrayRef) const;
    Tensor new_empty(IntArrayRef, TensorOptions = {}) const, new_zeros(IntArrayRef, TensorOptions = {}) const;
    Tensor &resize_(IntArrayRef) const, operator[](int64_t) const;
    Tensor sum(IntArrayRef = {}, bool = false) const;
#define CUDAVET_METHOD(name) template <class... A> Tensor name(const A &...) const;
    CUDAVET_METHOD(to) CUDAVET_METHOD(cpu) CUDAVET_METHOD(cuda) CUDAVET_METHOD(clone) CUDAVET_METHOD(detach)
    CUDAVET_METHOD(t) CUDAVET_METHOD(transpose) CUDAVET_METHOD(flatten) CUDAVET_METHOD(slice) CUDAVET_METHOD(narrow)
    CUDAVET_METHOD(select) CUDAVET_METHOD(squeeze) CUDAVET_METHOD(unsqueeze) CUDAVET_METHOD(mm) CUDAVET_METHOD(zero_)
    CUDAVET_METHOD(fill_) CUDAVET_METHOD(copy_) CUDAVET_METHOD(add_) CUDAVET_METHOD(mul_) CUDAVET_METHOD(pin_memory)
    template <class A> Tensor operator+(const A &) const;
    template <class A> Tensor operator*(const A &) const;
#undef CUDAVET_METHOD
};
using TensorList = ArrayRef<Tensor>;

Tensor empty(IntArrayRef, TensorOptions = {}), zeros(IntArrayRef, TensorOptions = {}), ones(IntArrayRef, TensorOptions = {});
Tensor rand(IntArrayRef, TensorOptions = {}), randn(IntArrayRef, TensorOptions = {});
Tensor full(IntArrayRef, Scalar, TensorOptions = {}), from_blob(void *, IntArrayRef, TensorOptions = {});
Tensor empty_like(const Tensor &, TensorOptions = {}), zeros_like(const Tensor &, TensorOptions = {});
Tensor ones_like(const Tensor &, TensorOptions = {}), cat(TensorList, int64_t = 0), stack(TensorList, int64_t = 0);
Tensor matmul(const Tensor &, const Tensor &), addmm(const Tensor &, const Tensor &, const Tensor &);
Device device_of(const Tensor &);
} // namespace at

namespace torch {
using namespace at;

// What is bound here may be called from Python, at any time.
struct Library {
    template <class... A> Library &def(A &&...);
    template <class... A> Library &impl(A &&...);
    std::string &doc();
};
} // namespace torch
