/* Removes the nodes of a network one by one, with shortcuts that keep every length. */
#ifndef SOLVER_INDEX_CONTRACTION_H
#define SOLVER_INDEX_CONTRACTION_H

#include "solver/index/network.h"

/* Leaves each node with only its arcs upwards, and fills `order` from the topmost node down. */
maze_status network_contract(network *net, uint32_t *order);

#endif
