// The source of the libraries that only carry the names of NVIDIA's. C does not allow an empty one.
typedef int StandIn;
