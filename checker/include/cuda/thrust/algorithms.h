// Thrust's common algorithms, for parsing only. They take anything; only their results are typed.
#pragma once

#include "containers.h"

#include <functional>
#include <tuple>
#include <utility>

namespace thrust {

using std::divides; using std::equal_to; using std::greater; using std::less; using std::minus;
using std::multiplies; using std::negate; using std::plus;
using std::get; using std::make_pair; using std::make_tuple; using std::pair; using std::tuple;
using std::distance;
template <class T = void> struct maximum {};
template <class T = void> struct minimum {};

struct execution_policy { execution_policy on(cudaStream_t) const; };
static const execution_policy host, device, seq;
namespace cuda { static const execution_policy par, par_nosync; }

template <class T> struct counting_iterator : device_ptr<T> { explicit counting_iterator(T = T()); };
template <class T> struct constant_iterator : device_ptr<T> { explicit constant_iterator(T = T()); };
template <class T> counting_iterator<T> make_counting_iterator(T);
template <class T> constant_iterator<T> make_constant_iterator(T);
template <class Iterator, class Function> Iterator make_transform_iterator(Iterator, Function);
template <class... Iterators> device_ptr<tuple<Iterators...>> make_zip_iterator(Iterators...);

#define CUDAVET_ALGORITHM(Result, name) \
    template <class First, class... Rest> Result name(First, Rest...); \
    template <class First, class... Rest> Result name(execution_policy, First, Rest...);
#define CUDAVET_ELEMENT typename std::iterator_traits<First>::value_type

CUDAVET_ALGORITHM(void, fill) CUDAVET_ALGORITHM(void, fill_n) CUDAVET_ALGORITHM(void, generate)
CUDAVET_ALGORITHM(void, sequence) CUDAVET_ALGORITHM(void, replace) CUDAVET_ALGORITHM(void, reverse)
CUDAVET_ALGORITHM(void, sort) CUDAVET_ALGORITHM(void, sort_by_key) CUDAVET_ALGORITHM(void, stable_sort)
CUDAVET_ALGORITHM(void, stable_sort_by_key) CUDAVET_ALGORITHM(void, gather) CUDAVET_ALGORITHM(void, scatter)
CUDAVET_ALGORITHM(First, copy) CUDAVET_ALGORITHM(First, copy_n) CUDAVET_ALGORITHM(First, copy_if)
CUDAVET_ALGORITHM(First, for_each) CUDAVET_ALGORITHM(First, transform) CUDAVET_ALGORITHM(First, find)
CUDAVET_ALGORITHM(First, inclusive_scan) CUDAVET_ALGORITHM(First, exclusive_scan)
CUDAVET_ALGORITHM(First, adjacent_difference) CUDAVET_ALGORITHM(First, unique)
CUDAVET_ALGORITHM(First, remove) CUDAVET_ALGORITHM(First, remove_if)
CUDAVET_ALGORITHM(First, min_element) CUDAVET_ALGORITHM(First, max_element)
CUDAVET_ALGORITHM(First, lower_bound) CUDAVET_ALGORITHM(First, upper_bound)
CUDAVET_ALGORITHM(bool, equal) CUDAVET_ALGORITHM(bool, is_sorted)
CUDAVET_ALGORITHM(ptrdiff_t, count) CUDAVET_ALGORITHM(ptrdiff_t, count_if)
CUDAVET_ALGORITHM(CUDAVET_ELEMENT, reduce) CUDAVET_ALGORITHM(CUDAVET_ELEMENT, transform_reduce)
CUDAVET_ALGORITHM(CUDAVET_ELEMENT, inner_product)

}
