/* The loops that are compiled once for each instruction set. */
#ifndef SOLVER_VECTOR_KERNELS_H
#define SOLVER_VECTOR_KERNELS_H

#include <stdbool.h>

const struct kernels *kernels_choose(bool portable);

#endif
