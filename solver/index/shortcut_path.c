/* Unpacks shortcuts into the corners of a path. */
#include "solver/index/shortcut_path.h"

#include "solver/search/corners.h"

bool unpack_start(unpacker *self, maze_point start) {
    self->corners.count = self->pending.count = 0;
    return LIST_PUSH(self->memory, &self->corners, start);
}

static shortcut_path half_of(const unpacker *self, shortcut_path whole, unsigned which) {
    unsigned backwards = whole & 1;
    return self->splits[whole / 2].halves[which ^ backwards] ^ backwards;
}

bool unpack_path(unpacker *self, shortcut_path path, maze_point end) {
    for (;;) {
        for (; path / 2 != ONE_LEG; path = half_of(self, path, 0)) {
            __builtin_prefetch(&self->splits[half_of(self, path, 1) / 2]);
            if (!LIST_PUSH(self->memory, &self->pending, path)) return false;
        }
        if (!self->pending.count) return corners_extend(self->memory, &self->corners, end);
        path = self->pending.items[--self->pending.count];
        const path_split *split = &self->splits[path / 2];
        if (!corners_extend(self->memory, &self->corners,
                            (maze_point){split->middle_x, split->middle_y}))
            return false;
        path = half_of(self, path, 1);
    }
}
