/* Walks round the maze's outline. Each open stretch of that is a mouth. A mouth is a gap if it
 * leads to another one, or to more ground than a dent in the wall would have. */
#include "api/pipeline/outer_wall.h"

#include "api/frame.h"
#include "api/image.h"

#include <stdlib.h>

enum { WIDEST_CLEARANCE = 64, MOST_FRAMES = 3 };

typedef struct {
    size_t first, width; /* in the rim */
    uint32_t region;
} mouth;

typedef struct {
    api_call *call;
    const map_description *map;
    cell_list rim; /* the cells along the inside of the outline, clockwise */
    maze_regions regions;
    LIST_OF(mouth) mouths;
} rim_walk;

static bool add_run(rim_walk *self, int32_t y, int32_t left, int32_t right, bool rightwards) {
    for (int32_t i = 0; i <= right - left; i++)
        if (!LIST_PUSH(&self->call->scratch, &self->rim,
                       (maze_point){rightwards ? left + i : right - i, y}))
            return false;
    return true;
}

/* A row's end is on the rim as far in as the row above or below falls short of it. */
static bool trace_rim(rim_walk *self, const row_span *rows, cell_box box) {
    bool fits = add_run(self, box.top, rows[box.top].left, rows[box.top].right, true);
    for (int32_t y = box.top + 1; y < box.bottom; y++) {
        int32_t inner = lesser(rows[y].right, lesser(rows[y - 1].right, rows[y + 1].right) + 1);
        fits &= add_run(self, y, greater(inner, rows[y].left), rows[y].right,
                        rows[y - 1].right < rows[y + 1].right);
    }
    fits &= add_run(self, box.bottom, rows[box.bottom].left, rows[box.bottom].right, false);
    for (int32_t y = box.bottom - 1; y > box.top; y--) {
        int32_t inner = greater(rows[y].left, greater(rows[y - 1].left, rows[y + 1].left) - 1);
        fits &= add_run(self, y, rows[y].left, lesser(inner, rows[y].right),
                        rows[y - 1].left > rows[y + 1].left);
    }
    return fits;
}

static maze_point rim_cell(const rim_walk *self, size_t index) {
    return self->rim.items[index % self->rim.count];
}

static uint32_t region_at(const rim_walk *self, size_t index) {
    maze_point cell = rim_cell(self, index);
    return self->regions.labels[(size_t)cell.y * (size_t)self->map->spec.grid.width + cell.x];
}

static bool find_mouths(rim_walk *self) {
    size_t count = self->rim.count, wall = 0;
    while (wall < count && region_at(self, wall) != MAZE_NO_REGION) wall++;
    for (size_t i = wall + 1; wall < count && i < wall + count; i++) {
        uint32_t region = region_at(self, i);
        if (region == MAZE_NO_REGION) continue;
        if (region != region_at(self, i - 1) &&
            !LIST_PUSH(&self->call->scratch, &self->mouths, (mouth){i, 0, region}))
            return false;
        self->mouths.items[self->mouths.count - 1].width++;
    }
    return true;
}

static int compare_regions(const void *left, const void *right) {
    uint32_t one = ((const mouth *)left)->region, other = ((const mouth *)right)->region;
    return (one > other) - (one < other);
}

static bool leads_through(const rim_walk *self, size_t index) {
    const mouth *mouths = self->mouths.items;
    return (index && mouths[index - 1].region == mouths[index].region) ||
           (index + 1 < self->mouths.count && mouths[index + 1].region == mouths[index].region);
}

/* Beside a way through, a far narrower dead end is a flaw in the picture. */
static void keep_gaps(rim_walk *self) {
    mouth *mouths = self->mouths.items;
    size_t count = self->mouths.count, narrowest = 0;
    if (count) qsort(mouths, count, sizeof *mouths, compare_regions);
    for (size_t i = 0; i < count; i++)
        if (leads_through(self, i) && (!narrowest || mouths[i].width < narrowest))
            narrowest = mouths[i].width;
    for (size_t i = 0; i < count; i++) {
        size_t width = mouths[i].width;
        bool is_deep = self->regions.sizes[mouths[i].region] > width * width;
        if (!leads_through(self, i) && !(is_deep && 2 * width >= narrowest)) mouths[i].width = 0;
    }
    self->mouths.count = 0;
    for (size_t i = 0; i < count; i++)
        if (mouths[i].width) mouths[self->mouths.count++] = mouths[i];
}

static bool is_wall(const map_description *map, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < map->spec.grid.width && y < map->spec.grid.height &&
           map_terrain_of(map, map_symbol_at(map, x, y)).kind == MAZE_WALL;
}

static int32_t clearance_of(const map_description *map, maze_point cell) {
    for (int32_t reach = 1; reach < WIDEST_CLEARANCE; reach++)
        for (int32_t along = -reach; along <= reach; along++)
            if (is_wall(map, cell.x + along, cell.y - reach) ||
                is_wall(map, cell.x + along, cell.y + reach) ||
                is_wall(map, cell.x - reach, cell.y + along) ||
                is_wall(map, cell.x + reach, cell.y + along))
                return reach;
    return WIDEST_CLEARANCE;
}

/* A mouth may run on as a sliver between the outline and the wall, so its middle is where the walls
 * are farthest. */
static wall_gap describe_gap(const rim_walk *self, mouth gap) {
    wall_gap described = {.box = no_cells};
    size_t first = 0, last = 0, end = gap.first + gap.width;
    for (size_t i = gap.first; i < end; i++) cell_box_add(&described.box, rim_cell(self, i));
    int32_t best = 0, clearance = 0;
    for (size_t i = gap.first; i < end; i += 1 + (size_t)clearance / 16) {
        clearance = clearance_of(self->map, rim_cell(self, i));
        if (clearance > best) first = i;
        if (clearance >= best) last = i;
        best = greater(best, clearance);
    }
    maze_point one = rim_cell(self, (first + last) / 2);
    maze_point other = rim_cell(self, (first + last + 1) / 2);
    described.middle = cells_compare(&other, &one) < 0 ? other : one;
    return described;
}

static void wall_off_outside(wall_plane *plane, const row_span *rows) {
    size_t width = (size_t)plane->grid.width;
    for (int32_t y = 0; y < plane->grid.height; y++) {
        char *row = plane->cells + (size_t)y * width;
        memset(row, 1, (size_t)rows[y].left);
        memset(row + rows[y].right + 1, 1, width - (size_t)rows[y].right - 1);
    }
}

/* Leaves the plane with walls all over the outside. */
static api_code find_in_plane(api_call *call, const map_description *map, wall_plane plane,
                              outer_wall *wall) {
    cell_box box;
    API_TRY(outline_find(call, &plane, &wall->inside, &box));
    if (box.left >= box.right || box.top >= box.bottom) return API_OK;
    wall_off_outside(&plane, wall->inside);
    rim_walk walk = {.call = call, .map = map};
    API_TRY(wall_plane_label(call, &plane, false, map->spec.layout, &walk.regions));
    if (!trace_rim(&walk, wall->inside, box) || !find_mouths(&walk))
        return api_call_out_of_memory(call);
    keep_gaps(&walk);
    size_t open = 0;
    for (size_t i = 0; i < walk.mouths.count; i++) open += walk.mouths.items[i].width;
    wall->exists = 2 * open <= walk.rim.count;
    wall->is_mostly_shut = 4 * open <= walk.rim.count;
    wall->gap_count = wall->exists ? walk.mouths.count : 0;
    for (size_t i = 0; wall->gap_count == 2 && i < 2; i++)
        wall->gaps[i] = describe_gap(&walk, walk.mouths.items[i]);
    return API_OK;
}

/* Takes away the wall that the outside is joined to. */
static api_code erase_frame(api_call *call, wall_plane plane) {
    maze_regions pieces;
    API_TRY(wall_plane_label(call, &plane, true, 0, &pieces));
    for (size_t i = 0; i < (size_t)plane.grid.width * (size_t)plane.grid.height; i++)
        if (pieces.labels[i] == pieces.labels[0]) plane.cells[i] = 0;
    return API_OK;
}

static bool lost_no_wall(const map_description *map, wall_plane plane, const row_span *inside) {
    for (int32_t y = 0; y < plane.grid.height; y++)
        for (int32_t x = inside[y].left; x <= inside[y].right; x++)
            if (!plane.grid.rows[y][x] && is_wall(map, x, y)) return false;
    return true;
}

/* In a picture, a wall with no gap may be a frame, or the table under the paper. It is one if a
 * whole maze stands free inside it. */
static api_code find_in_cells(api_call *call, const map_description *map, outer_wall *wall) {
    wall_plane plane;
    API_TRY(wall_plane_make(call, map, &plane));
    API_TRY(find_in_plane(call, map, plane, wall));
    outer_wall inner = *wall;
    int frames = map->picture && map->picture->is_maze ? MOST_FRAMES : 0;
    while (frames-- && inner.exists && !inner.gap_count) {
        inner = (outer_wall){0};
        API_TRY(erase_frame(call, plane));
        API_TRY(find_in_plane(call, map, plane, &inner));
        if (inner.gap_count == 2 && inner.is_mostly_shut && lost_no_wall(map, plane, inner.inside))
            *wall = inner;
    }
    return API_OK;
}

/* Notes a gap, and returns whether a thin wall stands there instead. */
static bool check_side(const map_description *map, maze_point room, maze_heading side,
                       outer_wall *wall) {
    maze_terrain terrain = map_terrain_of(map, map_symbol_at(map, room.x, room.y));
    if (terrain.kind == MAZE_WALL) return false;
    if (terrain.thin_walls >> side & 1) return true;
    if (wall->gap_count < 2)
        wall->gaps[wall->gap_count] = (wall_gap){room, {room.x, room.y, room.x, room.y}};
    wall->gap_count++;
    return false;
}

static bool find_in_thin_walls(const map_description *map, outer_wall *wall) {
    int32_t width = map->spec.grid.width, height = map->spec.grid.height;
    size_t walls = 0;
    for (int32_t x = 0; x < width; x++)
        walls += check_side(map, (maze_point){x, 0}, MAZE_NORTH, wall) +
                 check_side(map, (maze_point){x, height - 1}, MAZE_SOUTH, wall);
    for (int32_t y = 0; y < height; y++)
        walls += check_side(map, (maze_point){0, y}, MAZE_WEST, wall) +
                 check_side(map, (maze_point){width - 1, y}, MAZE_EAST, wall);
    return wall->exists = walls && walls >= wall->gap_count;
}

api_code outer_wall_find(api_call *call, const map_description *map, outer_wall *wall) {
    *wall = (outer_wall){0};
    if (map_has_floors(map) || map->spec.wrap) return API_OK;
    if (!find_in_thin_walls(map, wall)) {
        *wall = (outer_wall){0};
        API_TRY(find_in_cells(call, map, wall));
        maze_workspace_reset(call->workspace);
    }
    wall_gap one = wall->gaps[0], other = wall->gaps[1];
    if (wall->gap_count == 2 && cells_compare(&other.middle, &one.middle) < 0) {
        wall->gaps[0] = other;
        wall->gaps[1] = one;
    }
    return API_OK;
}

bool outer_wall_admit(outer_wall *wall, maze_point cell) {
    row_span *rows = wall->inside;
    if (!rows || (cell.x >= rows[cell.y].left && cell.x <= rows[cell.y].right)) return true;
    for (size_t i = 0; wall->gap_count == 2 && i < 2; i++) {
        cell_box box = wall->gaps[i].box;
        int32_t width = greater(box.right - box.left, box.bottom - box.top) + 1;
        if (cell_box_distance(box, cell) > 3 * width) continue;
        cell_box_add(&box, cell);
        for (int32_t y = box.top; y <= box.bottom; y++) {
            if (rows[y].left > rows[y].right) rows[y] = (row_span){box.left, box.right};
            rows[y] = (row_span){lesser(rows[y].left, box.left), greater(rows[y].right, box.right)};
        }
        return true;
    }
    return false;
}

api_code outer_wall_fence(api_call *call, const map_description *map, const outer_wall *wall,
                          map_edits *fence) {
    LIST_OF(map_edit) edits = {0};
    for (int32_t y = 0; wall->inside && y < map->spec.grid.height; y++) {
        const row_span sides[] = {{0, wall->inside[y].left - 1},
                                  {wall->inside[y].right + 1, map->spec.grid.width - 1}};
        for (size_t i = 0; i < 2; i++) {
            row_span side = sides[i];
            while (side.left <= side.right && is_wall(map, side.left, y)) side.left++;
            map_edit edit = {{side.left, y}, {side.right, y}, .terrain = GRID_WALL};
            if (side.left <= side.right && !LIST_PUSH(&call->scratch, &edits, edit))
                return api_call_out_of_memory(call);
        }
    }
    *fence = (map_edits){edits.items, edits.count};
    return API_OK;
}
