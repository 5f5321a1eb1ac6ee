/* Looks symbols up in legends, and lays one legend over another. */
#include "api/symbols/legend.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_WALLED_KEY = 128 };

static const maze_terrain undefined, wall = GRID_WALL, plain = GRID_OPEN(1);

/* clang-format off */
#define ONE_WAY(way) {.kind = MAZE_OPEN, .heading = (way), .cost = 1}

static const maze_terrain built_in_characters[ASCII_SYMBOLS] = {
    ['.'] = GRID_OPEN(1), ['0'] = GRID_OPEN(1),
    ['S'] = GRID_OPEN(1), ['E'] = GRID_OPEN(1), ['G'] = GRID_OPEN(1),
    ['#'] = GRID_WALL, ['1'] = GRID_WALL,
    ['<'] = ONE_WAY(MAZE_WEST), ['>'] = ONE_WAY(MAZE_EAST),
    ['^'] = ONE_WAY(MAZE_NORTH), ['v'] = ONE_WAY(MAZE_SOUTH),
};

#define DOOR(symbol, key) {#symbol, #symbol, {.kind = MAZE_OPEN, .cost = 1, .door = #key}}
#define KEY(symbol) {#symbol, #symbol, {.kind = MAZE_OPEN, .cost = 1, .key = #symbol}}

static const legend_entry keys_and_doors[] = {
    {"#", "#", GRID_WALL}, {".", ".", GRID_OPEN(1)}, {"@", "@", GRID_OPEN(1)},
    DOOR(A, a), DOOR(B, b), DOOR(C, c), DOOR(D, d), DOOR(E, e),
    DOOR(F, f), DOOR(G, g), DOOR(H, h), DOOR(I, i), DOOR(J, j),
    DOOR(K, k), DOOR(L, l), DOOR(M, m), DOOR(N, n), DOOR(O, o),
    DOOR(P, p), DOOR(Q, q), DOOR(R, r), DOOR(S, s), DOOR(T, t),
    DOOR(U, u), DOOR(V, v), DOOR(W, w), DOOR(X, x), DOOR(Y, y),
    DOOR(Z, z),
    KEY(a), KEY(b), KEY(c), KEY(d), KEY(e),
    KEY(f), KEY(g), KEY(h), KEY(i), KEY(j),
    KEY(k), KEY(l), KEY(m), KEY(n), KEY(o),
    KEY(p), KEY(q), KEY(r), KEY(s), KEY(t),
    KEY(u), KEY(v), KEY(w), KEY(x), KEY(y),
    KEY(z),
};
/* clang-format on */

const map_legend legend_of_keys = {keys_and_doors,
                                   .count = sizeof keys_and_doors / sizeof *keys_and_doors};

static maze_terrain built_in(const char *key) {
    if (!strcmp(key, "") || !strcmp(key, " ") || !strcmp(key, "⬜")) return plain;
    if (!strcmp(key, "█") || !strcmp(key, "■") || !strcmp(key, "⬛")) return wall;
    return key[1] ? undefined : built_in_characters[(int)*key];
}

static int compare_entries(const void *left, const void *right) {
    return strcmp(((const legend_entry *)left)->key, ((const legend_entry *)right)->key);
}

const legend_entry *legend_sort(legend_entry *entries, size_t count) {
    if (count) qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 1; i < count; i++)
        if (compare_entries(&entries[i - 1], &entries[i]) == 0) return &entries[i];
    return NULL;
}

size_t legend_sort_unique(legend_entry *entries, size_t count) {
    if (!legend_sort(entries, count)) return count;
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (compare_entries(&entries[kept - 1], &entries[i]) != 0) entries[kept++] = entries[i];
    return kept;
}

const legend_entry *legend_find(const map_legend *legend, const char *key) {
    if (!legend->count) return NULL;
    return bsearch(&(legend_entry){.key = key}, legend->entries, legend->count,
                   sizeof *legend->entries, compare_entries);
}

/* JavaScript prints a flipped tile as a negative number. A negative number with no tile in it,
 * such as INT32_MIN, is sooner a mark for missing data. */
static double without_flip_bits(double number) {
    if (!(number >= INT32_MIN && number <= UINT32_MAX) || number != floor(number)) return number;
    uint32_t tile = (uint32_t)(int64_t)number & TILED_ID_MASK;
    return number > 0 || tile ? tile : number;
}

static maze_terrain as_cost(double number) {
    if (number <= 0) return wall;
    if (number < MAZE_MIN_COST || number > MAZE_MAX_COST) return undefined;
    return (maze_terrain)GRID_OPEN(number);
}

static bool keeps_meaning_under_costs(char character) {
    return character && strchr(".#SEG", character);
}

static bool costs_cover(const char *key) {
    return !isnan(symbol_number(key)) || (keeps_meaning_under_costs(key[0]) && !key[1]);
}

/* Of a character that has no entry, the space apart. "default" leaves out control characters: a tab
 * in a row is a mistake sooner than a cell. */
static maze_terrain unnamed_character(const map_legend *legend, char character) {
    if (character <= ' ') return undefined;
    if (legend->costs && text_is_digit(character)) return as_cost(character - '0');
    if (legend->costs && keeps_meaning_under_costs(character))
        return built_in_characters[(int)character];
    return legend->costs || legend->rest.kind ? legend->rest : built_in_characters[(int)character];
}

static maze_terrain unnamed_number(const map_legend *legend, double number) {
    if (legend->costs) return as_cost(number);
    if (legend->rest.kind || (number != 0 && number != 1)) return legend->rest;
    return built_in_characters['0' + (int)number];
}

static maze_terrain plain_meaning(const map_legend *legend, const char *key) {
    const legend_entry *entry = legend_find(legend, key);
    if (entry) return entry->terrain;
    double number = symbol_number(key);
    if (!isnan(number)) {
        char room[SYMBOL_NUMBER_ROOM];
        double tile = without_flip_bits(number);
        if (tile != number) entry = legend_find(legend, symbol_of_whole((int64_t)tile, room));
        if (entry) return entry->terrain;
        return unnamed_number(legend, legend->costs && number < 0 ? number : tile);
    }
    if (!symbol_is_utf8(key)) return undefined;
    if (key[0] && !key[1] && key[0] != ' ') return unnamed_character(legend, key[0]);
    return legend->costs || legend->rest.kind ? legend->rest : built_in(key);
}

maze_terrain legend_meaning(const map_legend *legend, const char *key) {
    char plain_key[LONGEST_WALLED_KEY];
    size_t size;
    unsigned walls = symbol_walls(key, &size);
    if (!walls || size >= sizeof plain_key || legend_find(legend, key))
        return plain_meaning(legend, key);
    *(char *)mempcpy(plain_key, key, size) = '\0';
    maze_terrain terrain = plain_meaning(legend, plain_key);
    if (terrain.kind == MAZE_OPEN) terrain.thin_walls |= walls;
    return terrain;
}

bool legend_overlay(map_legend *legend, const map_legend *top, arena *pool) {
    if (top->rest.kind) {
        *legend = *top;
        return true;
    }
    legend_entry *entries = arena_allocate(pool, legend->count + top->count, sizeof *entries);
    if (!entries) return false;
    size_t count = 0;
    for (; count < top->count; count++) entries[count] = top->entries[count];
    for (size_t i = 0; i < legend->count; i++) {
        const char *key = legend->entries[i].key;
        if (!legend_find(top, key) && !(top->costs && costs_cover(key)))
            entries[count++] = legend->entries[i];
    }
    legend_sort(entries, count);
    *legend = (map_legend){entries, count, legend->costs || top->costs, legend->rest};
    return true;
}

bool legend_is_of_keys(const map_legend *legend) {
    bool is_same = legend->count == legend_of_keys.count && !legend->costs && !legend->rest.kind;
    for (size_t i = 0; is_same && i < legend->count; i++)
        is_same = strcmp(legend->entries[i].name, keys_and_doors[i].name) == 0 &&
                  terrains_match(legend->entries[i].terrain, keys_and_doors[i].terrain);
    return is_same;
}

bool legend_starts_at_sign(const map_legend *legend) {
    return legend_meaning(legend, "S").door && legend_find(legend, "@");
}

static const maze_terrain *legend_of_characters(const map_legend *legend, arena *pool) {
    if (!legend->count && !legend->costs && !legend->rest.kind) return built_in_characters;
    maze_terrain *table = arena_allocate(pool, ASCII_SYMBOLS, sizeof *table);
    if (!table) return NULL;
    for (int byte = 0; byte < ASCII_SYMBOLS; byte++)
        table[byte] = unnamed_character(legend, (char)byte);
    for (size_t i = 0; i < legend->count; i++) {
        const uint8_t *key = (const uint8_t *)legend->entries[i].key;
        if (key[0] && key[0] < ASCII_SYMBOLS && !key[1]) table[*key] = legend->entries[i].terrain;
    }
    return table;
}

static const maze_terrain *legend_of_numbers(const map_legend *legend, arena *pool) {
    maze_terrain *table = arena_allocate(pool, BYTE_SYMBOLS, sizeof *table);
    if (!table) return NULL;
    for (int byte = 0; byte < BYTE_SYMBOLS; byte++) table[byte] = legend->rest;
    int first = legend->costs ? 0 : '0', last = legend->costs ? BYTE_SYMBOLS - 1 : '1';
    for (int byte = first; byte <= last; byte++) table[byte] = unnamed_number(legend, byte - '0');
    for (size_t i = 0; i < legend->count; i++) {
        double number = symbol_number(legend->entries[i].key);
        if (number >= -'0' && number < BYTE_SYMBOLS - '0' && number == floor(number))
            table['0' + (int)number] = legend->entries[i].terrain;
    }
    return table;
}

const maze_terrain *legend_of_bytes(const map_legend *legend, bool numbers, arena *pool) {
    return numbers ? legend_of_numbers(legend, pool) : legend_of_characters(legend, pool);
}
