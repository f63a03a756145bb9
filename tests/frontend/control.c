// The shapes of control flow that the engine relies on.
// RUN: cudavet-ir --cuda-path=none %s | FileCheck %s
#include <assert.h>
int f(int), g(int);
_Noreturn void die(void);

// CHECK-LABEL: define loop
// CHECK: store
// CHECK-NEXT: [[TOP:[0-9]+]]: {{.*}} slot i
// CHECK: branch {{r[0-9]+}} [[EXIT:[0-9]+]]
// CHECK: call f
// CHECK: jump [[STEP:[0-9]+]]
// CHECK: call g {{.*}} dropped
// CHECK-NEXT: [[STEP]]:
// CHECK: jump [[TOP]]
// CHECK-NEXT: [[EXIT]]: return implicit
void loop(int n)
{
    for (int i = 0; i < n; i++) {
        if (f(i))
            continue;
        g(i);
    }
}

// CHECK-LABEL: define only_step
// CHECK-NOT: branch
// CHECK: call g
// CHECK: call f
// CHECK-NEXT: jump 0
#define FOREVER(step) for (;; step)
void only_step(void) { FOREVER(f(0)) g(0); }

// CHECK-LABEL: define only_condition
// CHECK: call f
// CHECK-NEXT: branch
// CHECK: call g
void only_condition(void) { for (/* ; */; f(';');) g(0); }

// CHECK-LABEL: define once
// CHECK-NOT: jump
// CHECK: return
void once(void) { do { f(0); } while (0); }

// CHECK-LABEL: define choose
// CHECK: const 7
// CHECK: jump [[SEVEN:[0-9]+]]
// CHECK-NEXT: jump [[OTHER:[0-9]+]]
// CHECK-NEXT: [[OTHER]]: {{.*}} const 1
// CHECK-NEXT: call f
// CHECK-NEXT: [[SEVEN]]: {{.*}} const 2
void choose(int n) { switch (n) { default: f(1); case 3 + 4: g(2); } }

// CHECK-LABEL: define clean_up
// CHECK: jump [[OUT:[0-9]+]]
// CHECK: call g
// CHECK-NEXT: [[OUT]]:
// CHECK: call f {{.*}} voided
void clean_up(int n) { if (n) goto out; g(0); out: (void)f(0); }

// CHECK-LABEL: define asserts
// CHECK: call f {{.*}} in-assert
// CHECK: call g {{.*}} <i32> dropped "g(0)"
void asserts(void) { assert(f(0)); g(0); die(); }

// CHECK-LABEL: define arrays
// CHECK-NEXT: param rows#0 <f32*>
// CHECK: [[ROWS:r[0-9]+]] = load {{.*}} <f32*>
// CHECK: [[ROW:r[0-9]+]] = index [[ROWS]] {{r[0-9]+}} 4
// CHECK: load {{.*}} <f32> "rows + 1"
float arrays(float rows[4]) { return (rows + 1)[0]; }

// CHECK-LABEL: define generic
// CHECK-NEXT: partial
// CHECK: call g
// CHECK-NOT: call f
// CHECK: gap
int generic(long n) { _Generic(n, int: (void)f(0), long: g(0)); return _Generic(n, int: f(0), long: g(0)); }

// CHECK: declare die function noreturn
