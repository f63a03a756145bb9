// Instantiations, lambdas and the library.
// RUN: cudavet-ir --cuda-path=none %s -- -std=c++17 > %t
// RUN: FileCheck %s --check-prefix=TYPES < %t
// RUN: FileCheck %s < %t
#include <memory>
#include <vector>
void release(void *);

// TYPES: record Buffer size 16
// TYPES-NEXT: base <Base> at 0
// TYPES-NEXT: field "data" <f32*> at 8
// TYPES-NEXT: template-arg <f32>
// TYPES: destructor Buffer::~Buffer
template <class T> struct Base { T *spare; Base() : spare(nullptr) {} };
template <class T> struct Buffer : Base<T> { T *data; ~Buffer() { release(data); } };
void buffers() { Buffer<float> buffer; }

// CHECK-LABEL: define library
// CHECK: call std::__shared_ptr::get (r{{[0-9]+}} <std::shared_ptr*>
// CHECK: call std::__range_begin {{.*}} <void**>
// CHECK: call release
// CHECK: index {{.*}} 8
void library(std::shared_ptr<int> &shared, std::vector<void *> &all)
{
    release(shared.get());
    for (void *each : all)
        release(each);
}

// CHECK-LABEL: define captures
// CHECK: field {{.*}} 0 "lambda::by_value"
// CHECK-NEXT: slot by_value
// CHECK-NEXT: load
// CHECK: field {{.*}} 8 "lambda::by_reference"
// CHECK-NEXT: slot by_reference
// CHECK-NEXT: store
void captures(void *by_value, void *by_reference)
{
    [&, by_value](auto) { release(by_reference); }(1);
}

// CHECK-LABEL: define plain
// CHECK: symbol lambda::operator()
void (*plain())(int *) { return [](int *cell) { release(cell); }; }

// CHECK: define lambda::operator() {{.*}}#plain"
// CHECK-NEXT: param cell#0
