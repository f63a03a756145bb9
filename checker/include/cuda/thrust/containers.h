// Thrust's pointers and vectors, for parsing only: the checker knows by name what they do.
#pragma once

#include "../cuda_runtime.h"

#include <initializer_list>
#include <iterator>
#include <vector>

#define THRUST_VERSION 300001

#pragma clang force_cuda_host_device begin
namespace thrust {

template <class T> class device_ptr;

template <class T> class device_reference {
public:
    operator T() const;
    device_ptr<T> operator&() const;
    device_reference &operator=(const T &), &operator+=(const T &), &operator-=(const T &);
};

template <class T> class device_ptr {
public:
    typedef T value_type;
    typedef ptrdiff_t difference_type;
    typedef device_ptr pointer;
    typedef device_reference<T> reference;
    typedef std::random_access_iterator_tag iterator_category;

    device_ptr();
    device_ptr(decltype(nullptr));
    template <class U> explicit device_ptr(U *);
    template <class U> device_ptr(const device_ptr<U> &);
    T *get() const;
    explicit operator bool() const;
    reference operator*() const, operator[](ptrdiff_t) const;
    device_ptr operator+(ptrdiff_t) const, operator-(ptrdiff_t) const, operator++(int);
    device_ptr &operator++(), &operator--(), &operator+=(ptrdiff_t), &operator-=(ptrdiff_t);
    ptrdiff_t operator-(const device_ptr &) const;
    bool operator==(const device_ptr &) const, operator!=(const device_ptr &) const,
        operator<(const device_ptr &) const;

private:
    T *address;
};

template <class T> device_ptr<T> device_pointer_cast(T *);
template <class T> T *raw_pointer_cast(const device_ptr<T> &);
template <class T> T *raw_pointer_cast(T *);

}
#pragma clang force_cuda_host_device end

namespace thrust {

template <class T> device_ptr<T> device_malloc(size_t);
template <class T> void device_free(device_ptr<T>);
template <class T> struct device_allocator;

#define CUDAVET_THRUST_VECTOR(Vector, Pointer, ConstPointer, Reference) \
public: \
    typedef T value_type; \
    typedef size_t size_type; \
    typedef Pointer pointer, iterator; \
    typedef ConstPointer const_pointer, const_iterator; \
    typedef Reference reference; \
    Vector(); \
    explicit Vector(size_t); \
    Vector(size_t, const T &); \
    Vector(const Vector &); \
    Vector(Vector &&); \
    Vector(std::initializer_list<T>); \
    template <class Other, class = typename Other::const_iterator> Vector(const Other &); \
    template <class Iterator, class = decltype(*Iterator())> Vector(Iterator, Iterator); \
    ~Vector(); \
    Vector &operator=(const Vector &), &operator=(Vector &&); \
    pointer data(), begin(), end(), erase(pointer), erase(pointer, pointer); \
    const_pointer data() const, begin() const, end() const, cbegin() const, cend() const; \
    reference operator[](size_t), front(), back(); \
    const T &operator[](size_t) const, &front() const, &back() const; \
    size_t size() const, capacity() const; \
    bool empty() const, operator==(const Vector &) const; \
    void resize(size_t, const T & = T()), reserve(size_t), clear(), shrink_to_fit(), \
        push_back(const T &), pop_back(), swap(Vector &); \
    template <class A, class B> void assign(A, B); \
    template <class... What> void insert(pointer, What...); \
private: \
    T *storage; \
    size_t count;

template <class T, class Allocator = device_allocator<T>> class device_vector {
    CUDAVET_THRUST_VECTOR(device_vector, device_ptr<T>, device_ptr<const T>, device_reference<T>)
};

template <class T, class Allocator = std::allocator<T>> class host_vector {
    CUDAVET_THRUST_VECTOR(host_vector, T *, const T *, T &)
};

}
