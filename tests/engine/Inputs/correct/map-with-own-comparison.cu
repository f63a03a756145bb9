#include "common.h"
#include <map>
#include <string>
#include <strings.h>

struct C {
    bool operator()(const std::string &a, const std::string &b) const
    {
        return strcasecmp(a.c_str(), b.c_str()) < 0;
    }
};

int main()
{
    std::map<std::string, float *, C> m;
    CHECK(cudaMalloc(&m["W"], 64));
    CHECK(cudaMemset(m["w"], 0, 4));
}
