/* A bitmap's columns as rows, so that they too can be scanned by the word. */
#pragma once

#include "solver/grid/bitmap.h"
#include "solver/workspace.h"

maze_status bitmap_transpose(const maze_workspace *workspace, arena *memory, const bitmap *source,
                             bitmap *transposed);
