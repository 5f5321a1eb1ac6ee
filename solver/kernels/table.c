/* This build's table of kernels. */
#include "solver/kernels/build.h"

#define KERNEL_ENTRY(name) KERNEL(name),

const kernels KERNEL(kernels) = {EACH_KERNEL(KERNEL_ENTRY)};
