// What both cuBLAS APIs share.
#pragma once

#include "cublas/complex.h"
#include "cublas/real.h"
#include "cublas/state.h"
