// Cooperative groups: the groups and their collectives, for parsing kernels.
#pragma once

#include "cuda_runtime.h"

#pragma clang force_cuda_host_device begin
namespace cooperative_groups {

struct thread_group {
    void sync() const;
    unsigned size() const, num_threads() const, thread_rank() const;
};

struct thread_block : thread_group {
    static dim3 group_index(), thread_index(), group_dim(), dim_threads();
};

struct grid_group : thread_group {
    bool is_valid() const;
    static unsigned long long block_rank(), num_blocks();
    static dim3 block_index(), group_dim(), dim_blocks();
};

struct cluster_group : thread_group {
    static unsigned block_rank(), num_blocks();
    static dim3 block_index(), dim_blocks();
    template <class T> static T *map_shared_rank(T *, int);
};

struct coalesced_group : thread_group {
    unsigned meta_group_rank() const, meta_group_size() const, ballot(int) const;
    int any(int) const, all(int) const;
    template <class T> T shfl(T, int) const;
    template <class T> T shfl_up(T, int) const;
    template <class T> T shfl_down(T, int) const;
    template <class T> T shfl_xor(T, int) const;
    template <class T> unsigned match_any(T) const;
};

template <unsigned threads, class Parent = void> struct thread_block_tile : coalesced_group {
    template <class Other> thread_block_tile(const thread_block_tile<threads, Other> &);
    static constexpr unsigned size() { return threads; }
    static constexpr unsigned num_threads() { return threads; }
};

template <unsigned threads = 1024> struct block_tile_memory {};

thread_block this_thread_block();
template <unsigned threads> thread_block this_thread_block(block_tile_memory<threads> &);
grid_group this_grid();
cluster_group this_cluster();
coalesced_group coalesced_threads();
thread_block_tile<1> this_thread();
coalesced_group tiled_partition(const thread_group &, unsigned);
template <unsigned threads, class Parent> thread_block_tile<threads, Parent> tiled_partition(const Parent &);
coalesced_group binary_partition(const thread_group &, bool), labeled_partition(const thread_group &, int);

void sync(const thread_group &), wait(const thread_group &);
template <class To, class From, class Size> void memcpy_async(const thread_group &, To *, const From *, Size);

template <class T> struct plus { T operator()(T, T) const; };
template <class T> struct less { T operator()(T, T) const; };
template <class T> struct greater { T operator()(T, T) const; };
template <class T> struct bit_and { T operator()(T, T) const; };
template <class T> struct bit_or { T operator()(T, T) const; };
template <class T> struct bit_xor { T operator()(T, T) const; };
template <class T, class Join> T reduce(const thread_group &, T, Join);
template <class T, class... Join> T inclusive_scan(const thread_group &, T, Join...);
template <class T, class... Join> T exclusive_scan(const thread_group &, T, Join...);

}
#pragma clang force_cuda_host_device end
