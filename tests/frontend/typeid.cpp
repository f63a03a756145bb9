// typeid of a type that is known without running is the address of its name.
// RUN: cudavet-ir --cuda-path=none %s | grep -E '= (string|unknown)' | FileCheck %s
#include <typeinfo>
void take(const std::type_info &);
typedef const float Real;
struct Shape { virtual ~Shape(); };
template <class T> struct Box { void name(); };
template <class T> void Box<T>::name() { take(typeid(T)); }
template <int N, class T> void name() { take(typeid(T)); }

void names(long count, Shape &shape)
{
    take(typeid(unsigned int)); // CHECK: string "unsigned int"
    take(typeid(Real));         // CHECK-NEXT: string "float"
    take(typeid(count));        // CHECK-NEXT: string "long"
    take(typeid(Real *));       // CHECK-NEXT: unknown
    take(typeid(shape));        // CHECK-NEXT: unknown
    Box<double>().name();       // CHECK-NEXT: string "double"
    name<1, Shape>();           // CHECK-NEXT: string "Shape"
}
