// A helper takes the symbol by value, so the runtime is given the address of a host copy.
#include "../../examples/check.h"

struct Params { float gain; int taps; };
__constant__ Params params;
#ifdef FIXED
template <class T> void set_constant(T &symbol, const T &value) {
#else
template <class T> void set_constant(T symbol, const T &value) {
#endif
    CHECK(cudaMemcpyToSymbol(symbol, &value, sizeof value)); // BUG: invalid-symbol
}
int main() {
    set_constant(params, Params{2, 5}); // BUG: invalid-symbol
}
