/* Respells numbers, and has libutf8proc decompose text. */
#include "api/symbols/key.h"

#include "api/json/syntax.h"
#include "api/text/digits.h"
#include "api/text/glyph.h"

#include <math.h>
#include <maze/ground.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

const char *symbol_of_whole(int64_t number, char room[SYMBOL_NUMBER_ROOM]) {
    *room = '-';
    *digits_put_whole(room + (number < 0), number < 0 ? -(uint64_t)number : (uint64_t)number) =
        '\0';
    return room;
}

static bool read_whole(const char *name, int64_t *number) {
    uint64_t digits;
    const char *first = name + (*name == '-'), *end = text_read_digits(first, &digits);
    if (*end || end == first || end - first > TEXT_MAX_DIGITS) return false;
    *number = first == name ? (int64_t)digits : -(int64_t)digits;
    return true;
}

double symbol_number(const char *key) {
    int64_t whole;
    if (read_whole(key, &whole)) return (double)whole;
    const char *end = json_number_end(key);
    return end && !*end ? strtod(key, NULL) : NAN;
}

static const char *number_key(arena *pool, const char *name, double number) {
    char *key = arena_allocate(pool, SYMBOL_NUMBER_ROOM, 1);
    int64_t whole;
    if (!key) return NULL;
    if (read_whole(name, &whole)) return symbol_of_whole(whole, key);
    if (fabs(number) < 1e18 && number == floor(number))
        return symbol_of_whole((int64_t)number, key);
    snprintf(key, SYMBOL_NUMBER_ROOM, "%.17g", number);
    return key;
}

static ptrdiff_t decompose(const char *name, int32_t *codes, ptrdiff_t room) {
    return utf8proc_decompose((const uint8_t *)name, 0, codes, room,
                              UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE);
}

bool symbol_is_utf8(const char *name) {
    return decompose(name, NULL, 0) >= 0;
}

static const char *text_key(arena *pool, const char *name) {
    ptrdiff_t count = decompose(name, NULL, 0), kept = 0;
    if (count < 0) return name;
    int32_t *codes = arena_allocate(pool, (size_t)count + 1, sizeof *codes);
    if (!codes) return NULL;
    decompose(name, codes, count);
    for (ptrdiff_t i = 0; i < count; i++)
        if (!glyph_is_variation_selector(codes[i])) codes[kept++] = codes[i];
    utf8proc_reencode(codes, kept, 0);
    return (const char *)codes;
}

const char *symbol_key(arena *pool, const char *name) {
    if (!name[0] || !name[1]) return name;
    if (strcmp(name, "true") == 0) return "1";
    if (strcmp(name, "false") == 0) return "0";
    double number = symbol_number(name);
    if (isfinite(number)) return number_key(pool, name, number);
    for (const char *at = name; *at; at++)
        if (*at & 0x80) return text_key(pool, name);
    return name;
}

#define WALLS_SUFFIX "/walls="

static const char side_letters[] = "ewsn"; /* from MAZE_EAST on */

void symbol_put_walls(char *end, unsigned thin_walls) {
    if (thin_walls) end = stpcpy(end, WALLS_SUFFIX);
    for (int side = MAZE_NORTH; side >= MAZE_EAST; side--)
        if (thin_walls >> side & 1) *end++ = side_letters[side - MAZE_EAST];
    *end = '\0';
}

unsigned symbol_walls(const char *name, size_t *size) {
    const char *suffix = strrchr(name, '/');
    unsigned walls = 0;
    *size = strlen(name);
    if (!suffix || !text_begins_with(text_of(suffix), WALLS_SUFFIX)) return 0;
    for (const char *at = suffix + strlen(WALLS_SUFFIX); *at; at++) {
        const char *side = strchr(side_letters, *at);
        if (!side) return 0;
        walls |= 1u << (MAZE_EAST + (side - side_letters));
    }
    if (walls) *size = (size_t)(suffix - name);
    return walls;
}
