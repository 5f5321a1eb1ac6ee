/* This build's table of kernels. */
#include "solver/kernels/build.h"

const kernels KERNEL(kernels) = {
    .scan_symbols = KERNEL(scan_symbols),
    .list_moves = KERNEL(list_moves),
    .sum_digits = KERNEL(sum_digits),
    .flood = KERNEL(flood),
    .beeline = KERNEL(beeline),
    .clear_costs = KERNEL(clear_costs),
    .relax = KERNEL(relax),
    .find_runs = KERNEL(find_runs),
    .join_runs = KERNEL(join_runs),
    .number_runs = KERNEL(number_runs),
    .size_points = KERNEL(size_points),
};
