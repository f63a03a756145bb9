// The command's statuses, its streams, and the programs that it refuses.
// RUN: %host
#include "test.h"

int main(int argc, char **argv)
{
    char line[16] = "";
    printf("read %s\n", fgets(line, sizeof line, stdin) ? line : "nothing");
    // JSON: "rule": "leak"
    // JSON: "level": "note"
    // JSON: "line": [[@LINE+1]]
    cudaMalloc(&(void *){0}, 8);
    if (argc > 2)
        cudaFree(line);
    return atoi(argv[1]);
}

// RUN: rm -rf %t.tmp && mkdir %t.tmp && export TMPDIR=%t.tmp
// RUN: status() { set +e; "$@" </dev/null >/dev/null 2>%t.err; echo $?; set -e; }
// RUN: test $(status %cudavet run -- %t 0) = 0
// RUN: test $(status %cudavet run -- %t 7) = 7
// RUN: test $(status %cudavet run -- %t 7 bug) = 1
// RUN: test $(status %cudavet run --error-exitcode=42 -- %t 7 bug) = 42
// RUN: test $(status %cudavet run --disable=mismatched-free -- %t 7 bug) = 7
// RUN: echo -n input | %cudavet run --format=json --output=%t.json -- %t 0 | grep -x 'read input'
// RUN: FileCheck %s --check-prefix=JSON < %t.json

// RUN: test $(status %cudavet run) = 2 && grep 'no program' %t.err
// RUN: test $(status %cudavet run -- %t.missing) = 2 && grep 'cannot run .* No such file' %t.err
// RUN: test $(status %cudavet run -- true) = 2 && grep 'no CUDA call was observed' %t.err
// RUN: test $(status %cudavet run --backend=gpu --devices=2 -- %t 0) = 2
// RUN: test -z "$(ls %t.tmp)"

// A program that links the library also runs by itself.
// RUN: test $(status env LD_LIBRARY_PATH=%build/lib/cudavet %t 5 bug) = 5

// An installation works from a path with a space.
// RUN: rm -rf '%t a b' && mkdir -p '%t a b/bin' '%t a b/lib'
// RUN: cp %cudavet '%t a b/bin' && cp -a %build/lib/cudavet '%t a b/lib'
// RUN: test $(status '%t a b/bin/cudavet' run -- %t 0 bug) = 1
