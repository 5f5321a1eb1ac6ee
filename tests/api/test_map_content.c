/* Edited content against a plain table of terrains, across the sizes where its form changes. */
#include "api/symbols/paint.h"
#include "tests/suite.h"

#include <stdlib.h>

enum { WIDTH = 137, HEIGHT = 7, CELLS = WIDTH * HEIGHT };

static memory_account memory;
static api_error error;

static void set_up(void) {
    memory = (memory_account){.budget = memory_budget_create(1 << 28)};
}

static void tear_down(void) {
    ck_assert_uint_eq(memory.held, 0);
    memory_budget_destroy(memory.budget);
}

static void assert_matches(const map_description *map, const maze_terrain *table) {
    size_t distinct = 0, wrong = 0, open = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        wrong += !terrains_match(map->spec.legend[map_symbol_at(map, cell % WIDTH, cell / WIDTH)],
                                 table[cell]);
        int first = 0;
        while (!terrains_match(table[first], table[cell])) first++;
        open += table[cell].kind == MAZE_OPEN;
        distinct += first == cell;
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(map->open_cells, open);
    ck_assert_uint_eq(map->spec.legend_size, distinct);
    ck_assert((map->spec.wide_cells != NULL) == (distinct > 256));
}

static maze_terrain random_terrain(unsigned *seed, int costs) {
    if (rand_r(seed) % 4 == 0) return (maze_terrain){.kind = MAZE_WALL};
    maze_heading heading = costs > 1 ? (maze_heading)(rand_r(seed) % 5) : MAZE_ANY_WAY;
    return (maze_terrain){MAZE_OPEN, heading, .cost = 1 + rand_r(seed) % costs / 8.0};
}

static map_edit random_edit(unsigned *seed, int costs, int longest) {
    maze_point at = {rand_r(seed) % WIDTH, rand_r(seed) % HEIGHT};
    maze_point to = {at.x + rand_r(seed) % longest % (WIDTH - at.x),
                     at.y + rand_r(seed) % longest % (HEIGHT - at.y)};
    return (map_edit){at, to, .terrain = random_terrain(seed, costs)};
}

START_TEST(random_edits_match_a_plain_table) {
    static const int cost_counts[] = {1, 3, 60, 5000};
    static const uint16_t blank[CELLS];
    static const maze_terrain wall = {.kind = MAZE_WALL};
    static maze_terrain table[CELLS];
    static map_edit edits[4 * CELLS];
    unsigned seed = (unsigned)_i;
    map_description map = {.spec = {{NULL, WIDTH, HEIGHT}, blank, &wall, .legend_size = 1}};
    arena home = memory_arena(&memory);
    for (int cell = 0; cell < CELLS; cell++) table[cell] = wall;
    for (int round = 0; round < 40; round++) {
        int costs = cost_counts[rand_r(&seed) % 4];
        size_t count = (size_t)rand_r(&seed) % (round % 2 ? 4 * CELLS : 4);
        for (size_t i = 0; i < count; i++) {
            edits[i] = random_edit(&seed, costs, round % 3 == 0 ? WIDTH : 1);
            for (int y = edits[i].at.y; y <= edits[i].to.y; y++)
                for (int x = edits[i].at.x; x <= edits[i].to.x; x++)
                    table[y * WIDTH + x] = edits[i].terrain;
        }
        map_description before = map;
        ck_assert(!map_copy_edited(&before, (map_edits){edits, count}, &home, &map, &error));
        assert_matches(&map, table);
    }
    arena_free(&home);
}

START_TEST(an_edit_copies_only_the_rows_that_have_left_the_block) {
    enum { SIDE = 160 };
    static const uint16_t blank[SIDE * SIDE];
    static const maze_terrain wall = {.kind = MAZE_WALL};
    const map_description first = {.spec = {{NULL, SIDE, SIDE}, blank, &wall, .legend_size = 1}};
    arena home = memory_arena(&memory);
    row_block block = {0};
    map_description map;
    ck_assert(!map_copy_sharing(&first, (map_edits){0}, &home, &block, &map, &error));
    int blocks = 1, strays = 0;
    for (int32_t edited = 0; edited < 40; edited++) {
        const map_description before = map;
        const char *cells = block.cells;
        const map_edit edit = {{edited, edited}, {edited, edited}, .terrain = GRID_OPEN(1)};
        ck_assert(!map_copy_sharing(&before, (map_edits){&edit, 1}, &home, &block, &map, &error));
        blocks += block.cells != cells;
        strays = block.cells == cells ? strays + 1 : 0;
        int shared = 0, open = 0;
        for (int32_t y = 0; y < SIDE; y++) {
            shared += map.spec.grid.rows[y] == block.cells + (size_t)y * SIDE;
            open += map_terrain_of(&map, map_symbol_at(&map, y, y)).kind == MAZE_OPEN;
        }
        ck_assert_int_eq(shared, SIDE - strays);
        ck_assert_int_eq(open, edited + 1);
        ck_assert_uint_eq(map.open_cells, edited + 1);
        ck_assert_int_eq(map_terrain_of(&before, map_symbol_at(&before, edited, edited)).kind,
                         MAZE_WALL);
    }
    ck_assert_int_eq(blocks, 4);
    arena_free(&home);
}

START_TEST(a_full_legend_takes_a_new_terrain_only_in_place_of_one) {
    static uint16_t cells[256 * 257];
    static maze_terrain legend[MAP_MAX_SYMBOLS];
    for (int i = 0; i < MAP_MAX_SYMBOLS; i++) {
        cells[i] = (uint16_t)i;
        legend[i] = (maze_terrain){MAZE_OPEN, MAZE_ANY_WAY, .cost = 1 + i / 16.0};
    }
    static const char *no_names[MAP_MAX_SYMBOLS];
    map_description full =
                        {.names = no_names,
                         .spec = {{NULL, 256, 257}, cells, legend, .legend_size = MAP_MAX_SYMBOLS}},
                    map;
    arena home = memory_arena(&memory);
    map_edit edit = {{5, 256}, {5, 256}, .terrain = {MAZE_OPEN, MAZE_ANY_WAY, .cost = 0.5}};
    ck_assert_int_eq(map_copy_edited(&full, (map_edits){&edit, 1}, &home, &map, &error),
                     API_INVALID_VALUE);
    edit.at.y = edit.to.y = 0;
    ck_assert_int_eq(map_copy_edited(&full, (map_edits){&edit, 1}, &home, &map, &error), API_OK);
    ck_assert(terrains_match(map.spec.legend[map_symbol_at(&map, 5, 0)], edit.terrain));
    arena_free(&home);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, an_edit_copies_only_the_rows_that_have_left_the_block);
    tcase_add_loop_test(tests, random_edits_match_a_plain_table, 0, 5);
    tcase_add_test(tests, a_full_legend_takes_a_new_terrain_only_in_place_of_one);
}
