/* Maps and edits to sections and back. */
#include "api/store/record.h"

#include <endian.h>
#include <math.h>

enum { FORMAT = 2, TAG_SIZE = 4 };
enum { FORM_IN_ARRAYS = 1, FORM_NO_MARKS = 2, FORM_LINES = 4, FORM_FLAGS_END = 8 };
enum { PART_KEY = 1, PART_DOOR = 2, PARTS_END = 4 };

static void put_text(buffer *plain, const char *text) {
    buffer_append(plain, text, strlen(text) + 1);
}

static const char *take_text(byte_reader *reader) {
    const char *text = reader->next;
    const char *end = reader->damaged || !text ? NULL : memchr(text, '\0', reader->left);
    if (!bytes_expect(reader, end != NULL)) return "";
    reader->left -= (size_t)(end + 1 - text);
    reader->next = end + 1;
    return text;
}

static void put_terrain(buffer *plain, maze_terrain terrain) {
    bytes_put(plain, (terrain.key ? PART_KEY : 0) | (terrain.door ? PART_DOOR : 0), 1);
    bytes_put(plain, terrain.kind, 1);
    bytes_put(plain, terrain.heading, 1);
    bytes_put(plain, terrain.thin_walls, 1);
    bytes_put_real(plain, terrain.cost);
    if (terrain.key) put_text(plain, terrain.key);
    if (terrain.door) put_text(plain, terrain.door);
}

static maze_terrain take_terrain(byte_reader *reader) {
    maze_terrain terrain = {0};
    const uint64_t parts = bytes_take_below(reader, 1, PARTS_END);
    terrain.kind = (maze_terrain_kind)bytes_take_below(reader, 1, MAZE_OPEN + 1);
    terrain.heading = (maze_heading)bytes_take_below(reader, 1, MAZE_NORTH + 1);
    terrain.thin_walls = (unsigned)bytes_take_below(reader, 1, 2u << MAZE_NORTH);
    terrain.cost = bytes_take_real(reader);
    if (parts & PART_KEY) terrain.key = take_text(reader);
    if (parts & PART_DOOR) terrain.door = take_text(reader);
    return terrain;
}

static void put_symbol(buffer *plain, const char *name, maze_terrain terrain) {
    bytes_put(plain, name != NULL, 1);
    if (name) put_text(plain, name);
    put_terrain(plain, terrain);
}

static void take_symbol(byte_reader *reader, const char **name, maze_terrain *terrain) {
    *name = bytes_take(reader, 1) ? take_text(reader) : NULL;
    *terrain = take_terrain(reader);
}

static void put_form(buffer *plain, const map_description *map) {
    bytes_put(plain, (uint64_t)map->spec.grid.width, 4);
    bytes_put(plain, (uint64_t)map->spec.grid.height, 4);
    bytes_put(plain, (uint64_t)map->spec.floors, 4);
    bytes_put(plain, map->spec.diagonal, 1);
    bytes_put(plain, map->spec.layout, 1);
    bytes_put(plain, map->spec.wrap, 1);
    bytes_put(plain,
              (map->in_arrays ? FORM_IN_ARRAYS : 0) | (map->has_no_marks ? FORM_NO_MARKS : 0) |
                  (map->has_lines ? FORM_LINES : 0),
              1);
}

static void take_form(byte_reader *reader, map_description *map) {
    maze_ground_spec *spec = &map->spec;
    bytes_expect(reader, bytes_take(reader, 4) == (uint64_t)reader->head->width);
    bytes_expect(reader, bytes_take(reader, 4) == (uint64_t)reader->head->height);
    spec->floors = (int32_t)bytes_take_below(reader, 4, MAZE_MAX_SIDE + 1);
    bytes_expect(reader, !spec->floors || reader->head->height % spec->floors == 0);
    spec->diagonal = (maze_diagonal)bytes_take_below(reader, 1, MAZE_DIAGONAL_ALWAYS + 1);
    spec->layout = (maze_layout)bytes_take_below(reader, 1, MAZE_EVEN_Q + 1);
    spec->wrap = (maze_wrap)bytes_take_below(reader, 1, MAZE_WRAP_BOTH + 1);
    const uint64_t flags = bytes_take_below(reader, 1, FORM_FLAGS_END);
    map->in_arrays = flags & FORM_IN_ARRAYS;
    map->has_no_marks = flags & FORM_NO_MARKS;
    map->has_lines = flags & FORM_LINES;
}

static void put_symbols(buffer *plain, const map_description *map) {
    char room[SYMBOL_NUMBER_ROOM];
    bytes_put(plain, map->spec.legend_size, 4);
    for (size_t i = 0; i < map->spec.legend_size; i++)
        put_symbol(plain, map_name_of(map, i, room), map->spec.legend[i]);
}

static void take_symbols(byte_reader *reader, map_description *map) {
    size_t count = bytes_take_below(reader, 4, UINT16_MAX + 2);
    const char **names = bytes_allocate(reader, count, sizeof *names);
    maze_terrain *terrains = bytes_allocate(reader, count, sizeof *terrains);
    for (size_t i = 0; terrains && i < count; i++) take_symbol(reader, &names[i], &terrains[i]);
    map->names = names;
    map->spec.legend = terrains;
    map->spec.legend_size = count;
}

static void put_legend(buffer *plain, const map_description *map) {
    bytes_put(plain, map->legend.costs, 1);
    put_terrain(plain, map->legend.rest);
    bytes_put(plain, map->legend.count, 4);
    for (size_t i = 0; i < map->legend.count; i++) {
        put_text(plain, map->legend.entries[i].name);
        put_terrain(plain, map->legend.entries[i].terrain);
    }
}

static void take_legend(byte_reader *reader, map_description *map) {
    map->legend.costs = bytes_take(reader, 1) != 0;
    map->legend.rest = take_terrain(reader);
    size_t count = map->legend.count = bytes_take(reader, 4);
    legend_entry *entries = bytes_allocate(reader, count, sizeof *entries);
    for (size_t i = 0; !reader->damaged && i < count; i++) {
        entries[i].name = take_text(reader);
        entries[i].terrain = take_terrain(reader);
        entries[i].key = symbol_key(reader->pool, entries[i].name);
        if (!entries[i].key) reader->damaged = reader->no_memory = true;
    }
    if (!reader->damaged) legend_sort(entries, count);
    map->legend.entries = entries;
}

static void put_portals(buffer *plain, const map_description *map) {
    bytes_put(plain, map->spec.portals.count, 4);
    bytes_put_portals(plain, map->spec.portals);
}

static void take_portals(byte_reader *reader, map_description *map) {
    map->spec.portals = bytes_take_portals(reader, bytes_take(reader, 4));
}

static void put_places(buffer *plain, const map_description *map) {
    bytes_put(plain, map->places.count, 4);
    for (size_t i = 0; i < map->places.count; i++) {
        put_text(plain, map->places.items[i].name);
        bytes_put_point(plain, map->places.items[i].at);
    }
}

static void take_places(byte_reader *reader, map_description *map) {
    size_t count = bytes_take(reader, 4);
    map_place *places = bytes_allocate(reader, count, sizeof *places);
    for (size_t i = 0; places && i < count; i++) {
        places[i].name = take_text(reader);
        places[i].at = bytes_take_point(reader);
    }
    map->places = (map_places){places, count};
}

static void put_frame(buffer *plain, const map_description *map) {
    bytes_put_real(plain, map->frame.origin[0]);
    bytes_put_real(plain, map->frame.origin[1]);
    bytes_put_real(plain, map->frame.cell);
    bytes_put(plain, map->frame.y_is_up, 1);
}

static void take_frame(byte_reader *reader, map_description *map) {
    map_frame *frame = &map->frame;
    frame->is_set = true;
    frame->origin[0] = bytes_take_real(reader);
    frame->origin[1] = bytes_take_real(reader);
    frame->cell = bytes_take_real(reader);
    frame->y_is_up = bytes_take(reader, 1) != 0;
    bytes_expect(reader, isfinite(frame->origin[0]) && isfinite(frame->origin[1]) &&
                             isfinite(frame->cell) && frame->cell > 0);
}

static void put_keys(buffer *plain, const map_description *map) {
    put_text(plain, map->absent_file ? map->absent_file : "");
    bytes_put(plain, map->keys.count, 4);
    for (size_t i = 0; i < map->keys.count; i++) put_text(plain, map->keys.items[i]);
}

static void take_keys(byte_reader *reader, map_description *map) {
    const char *absent_file = take_text(reader);
    map->absent_file = *absent_file ? absent_file : NULL;
    size_t count = bytes_take(reader, 4);
    const char **keys = bytes_allocate(reader, count, sizeof *keys);
    for (size_t i = 0; keys && i < count; i++) keys[i] = take_text(reader);
    map->keys = (map_keys){true, keys, count};
}

static void put_cells(buffer *plain, const map_description *map) {
    bytes_put(plain, map->spec.wide_cells ? 2 : 1, 1);
    bytes_put_cells(plain, &map->spec);
}

static void take_cells(byte_reader *reader, map_description *map) {
    bytes_take_cells(reader, bytes_take(reader, 1), &map->spec);
}

static bool has_frame(const map_description *map) {
    return map->frame.is_set;
}

static bool is_from_tiled(const map_description *map) {
    return map->keys.are_fixed;
}

/* The cells come last, so that the buffer does not grow once it is large. */
static const struct {
    const char *tag;
    void (*put)(buffer *plain, const map_description *map);
    void (*take)(byte_reader *reader, map_description *map);
    bool (*is_needed)(const map_description *map); /* NULL for a section that every map has */
} sections[] = {
    {"FORM", put_form, take_form, NULL},          {"SYMB", put_symbols, take_symbols, NULL},
    {"LEGN", put_legend, take_legend, NULL},      {"PORT", put_portals, take_portals, NULL},
    {"PLAC", put_places, take_places, NULL},      {"FRAM", put_frame, take_frame, has_frame},
    {"TILD", put_keys, take_keys, is_from_tiled}, {"CELL", put_cells, take_cells, NULL},
};

#define SECTION_COUNT (sizeof sections / sizeof *sections)

static buffer begin_record(const buffer *packed, uint64_t version) {
    buffer plain = {.account = packed->account};
    bytes_put(&plain, FORMAT, 1);
    bytes_put(&plain, version, 8);
    return plain;
}

/* Returns where the section's bytes begin. */
static size_t begin_section(buffer *plain, const char *tag) {
    buffer_append(plain, tag, TAG_SIZE);
    bytes_put(plain, 0, 4);
    return plain->size;
}

static void end_section(buffer *plain, size_t start) {
    uint32_t size = htole32((uint32_t)(plain->size - start));
    if (!plain->failed) memcpy(plain->data + start - sizeof size, &size, sizeof size);
}

/* Whether the section comes next. If so, `end` is what will be left after it. */
static bool enter_section(byte_reader *reader, const char *tag, size_t *end) {
    if (reader->damaged || reader->left < TAG_SIZE || memcmp(reader->next, tag, TAG_SIZE) != 0)
        return false;
    bytes_take(reader, TAG_SIZE);
    size_t size = bytes_take(reader, 4);
    *end = reader->left - size;
    return true;
}

void record_write_whole(buffer *packed, uint64_t version, const map_description *map) {
    buffer plain = begin_record(packed, version);
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        if (sections[i].is_needed && !sections[i].is_needed(map)) continue;
        size_t start = begin_section(&plain, sections[i].tag);
        sections[i].put(&plain, map);
        end_section(&plain, start);
    }
    bytes_compress(packed, &plain);
}

static void take_whole(byte_reader *reader, map_description *map) {
    *map =
        (map_description){.has_origin = reader->head->has_origin, .origin = reader->head->origin};
    for (size_t i = 0, end; i < SECTION_COUNT; i++) {
        bool found = enter_section(reader, sections[i].tag, &end);
        if (found) sections[i].take(reader, map);
        bytes_expect(reader, found ? reader->left == end : sections[i].is_needed != NULL);
    }
}

void record_write_edits(buffer *packed, uint64_t version, map_edits edits) {
    buffer plain = begin_record(packed, version);
    size_t start = begin_section(&plain, "EDIT");
    bytes_put(&plain, edits.count, 4);
    for (size_t i = 0; i < edits.count; i++) {
        bytes_put_point(&plain, edits.items[i].at);
        bytes_put_point(&plain, edits.items[i].to);
        put_symbol(&plain, edits.items[i].name, edits.items[i].terrain);
    }
    end_section(&plain, start);
    bytes_compress(packed, &plain);
}

static void take_edits(byte_reader *reader, buffer *edits) {
    for (size_t count = bytes_take(reader, 4); count && !reader->damaged; count--) {
        map_edit edit = {0};
        edit.at = bytes_take_point(reader);
        edit.to = bytes_take_point(reader);
        take_symbol(reader, &edit.name, &edit.terrain);
        if (bytes_expect(reader, edit.at.x <= edit.to.x && edit.at.y <= edit.to.y))
            buffer_append(edits, &edit, sizeof edit);
    }
    reader->no_memory = edits->failed;
}

record_outcome record_read(const void *packed, size_t size, const map_head *head, uint64_t version,
                           arena *pool, map_description *whole, buffer *edits) {
    byte_reader reader = bytes_open(packed, size, head, pool);
    bytes_expect(&reader, bytes_take(&reader, 1) == FORMAT);
    bytes_expect(&reader, bytes_take(&reader, 8) == version);
    size_t end;
    if (!enter_section(&reader, "EDIT", &end)) {
        take_whole(&reader, whole);
        return bytes_close(&reader, RECORD_WHOLE);
    }
    if (bytes_expect(&reader, end == 0)) take_edits(&reader, edits);
    return bytes_close(&reader, RECORD_EDITS);
}

api_code record_fail_damaged(const char *name, api_error *error) {
    return api_fail(error, API_STORE_UNAVAILABLE,
                    "The stored form of the map \"%s\" is damaged. Store the map again with PUT, "
                    "or restore a backup.",
                    name);
}
