/* Chooses the best build of the kernels that this CPU runs. */
#include "solver/vector/kernels.h"

#include <stddef.h>

const struct kernels *kernels_choose(bool portable) {
    (void)portable;
    return NULL;
}
