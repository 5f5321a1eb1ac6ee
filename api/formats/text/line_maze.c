/* Mazes of posts and lines. Each room is a cell, and the lines are thin walls:
 *
 *     +--+--+      o---o---o
 *        |  |      | S |   |
 *     +  +  +      o   o   o
 *     |            |     G |
 *     +--+--+      o---o---o
 */
#include "api/formats/text/text.h"
#include "api/symbols/table.h"
#include "api/text/glyph.h"

#include <stdio.h>

enum { SEARCHED_LINES = 64, LONGEST_LABEL = 32 };

#define POSTS "+o.*"
#define TRAIL_MARKS ".*<>^v"
#define END_MARKS "SEG"

typedef struct {
    const char *label; /* in the file, or NULL */
    uint8_t label_size, walls;
} room;

typedef struct {
    const text_map *text;
    char post;
    size_t indent, pitch, width; /* the first post's column, the columns between two, the rooms */
    const char **columns; /* where each column of the latest line begins, and the last ends */
    size_t column_count;
    LIST_OF(room) rooms; /* row by row */
} maze_reader;

static bool is_among(char character, const char *set) {
    return character && strchr(set, character);
}

/* Begins and ends with a post, has no other signs than lines and marks, and has some line. */
static bool is_outer_line(text_span line) {
    line = text_trim(line);
    if (line.size < 3 || !is_among(*line.start, POSTS) || text_end(line)[-1] != *line.start)
        return false;
    for (size_t i = 0; i < line.size; i++)
        if (line.start[i] != *line.start && !is_among(line.start[i], "- " TRAIL_MARKS END_MARKS))
            return false;
    return memchr(line.start, '-', line.size) != NULL;
}

/* A box drawn round a title, or round other symbols, has no post inside its top line. */
static const char *find_top(text_span grid) {
    for (int lines = 0; grid.size && lines < SEARCHED_LINES; lines++) {
        text_span line = text_take_line(&grid), posts = text_trim(line);
        if (is_outer_line(line) && memchr(posts.start + 1, *posts.start, posts.size - 2))
            return line.start;
    }
    return NULL;
}

bool line_maze_recognize(const text_map *text) {
    const char *top = find_top(text->grid);
    return top && !text_map_names(text, '-') && !text_map_names(text, '|') &&
           memchr(top, '|', (size_t)(text_end(text->grid) - top));
}

#define REFUSE(self, at, message, ...)                                                             \
    TEXT_MAP_REFUSE((self)->text, at, "Line %zu of the maze: " message,                            \
                    text_line_number((self)->text->file, at), __VA_ARGS__)

static api_code measure(maze_reader *self, text_span top) {
    text_span posts = text_trim(top);
    self->post = *posts.start;
    self->indent = (size_t)(posts.start - top.start);
    self->pitch =
        (size_t)((const char *)memchr(posts.start + 1, self->post, posts.size - 1) - posts.start);
    self->width = (posts.size - 1) / self->pitch;
    bool even = self->pitch > 1 && (posts.size - 1) % self->pitch == 0;
    for (size_t i = 0; even && i < posts.size; i++)
        even = (posts.start[i] == self->post) == (i % self->pitch == 0);
    if (!even)
        return REFUSE(self, top.start, "the posts '%c' must stand evenly apart, with room between.",
                      self->post);
    API_TRY(api_call_check_size(self->text->call, self->width, 1));
    self->columns =
        arena_allocate(&self->text->call->scratch, self->indent + posts.size + 4, sizeof(char *));
    return self->columns ? API_OK : api_call_out_of_memory(self->text->call);
}

/* As far as two columns past the last post, where a mark may stand beside a gap. */
static void split_columns(maze_reader *self, text_span line) {
    size_t most = self->indent + self->width * self->pitch + 3, count = 0;
    const char *at = line.start, *end = text_end(line);
    for (; at < end && count < most; count++) {
        self->columns[count] = at;
        size_t size = (at[0] | at[1]) & 0x80 ? glyph_size(text_between(at, end)) : 1;
        at += size ? size : 1;
    }
    self->columns[count] = at;
    self->column_count = count;
}

/* What stands in these columns, with no blanks round it. */
static text_span between(const maze_reader *self, size_t first, size_t end) {
    size_t count = self->column_count;
    return text_trim(text_between(self->columns[first < count ? first : count],
                                  self->columns[end < count ? end : count]));
}

static size_t post_column(const maze_reader *self, size_t x) {
    return self->indent + x * self->pitch;
}

static char at_post(const maze_reader *self, size_t x) {
    text_span sign = between(self, post_column(self, x), post_column(self, x) + 1);
    return sign.size ? *sign.start : ' ';
}

static text_span after_post(const maze_reader *self, size_t x) {
    return between(self, post_column(self, x) + 1, post_column(self, x + 1));
}

static bool is_line_of_posts(const maze_reader *self) {
    return at_post(self, 0) == self->post && at_post(self, self->width) == self->post;
}

static bool holds_only(text_span text, const char *set) {
    for (size_t i = 0; i < text.size; i++)
        if (!is_among(text.start[i], set)) return false;
    return true;
}

/* A mark in a gap of the outer wall belongs to the room behind it. */
static void take_mark(text_span sign, room *behind) {
    if (behind && sign.size == 1 && is_among(*sign.start, END_MARKS) && !behind->label)
        *behind = (room){sign.start, 1, behind->walls};
}

static api_code refuse_sign(const maze_reader *self, text_span sign, const char *wall) {
    return REFUSE(
        self, sign.start,
        "%s stands where %s or a gap belongs. The lines must keep to the posts of the top "
        "one.",
        text_name_character(sign).text, wall);
}

/* Either row of rooms may be NULL. */
static api_code read_posts(const maze_reader *self, room *above, room *below) {
    for (size_t x = 0; x < self->width; x++) {
        text_span sign = after_post(self, x);
        char post = at_post(self, x + 1);
        if (post != self->post && !is_among(post, " -|"))
            return refuse_sign(self, between(self, post_column(self, x + 1), SIZE_MAX), "a post");
        if (sign.size && holds_only(sign, "- ")) {
            if (above) above[x].walls |= 1 << MAZE_SOUTH;
            if (below) below[x].walls |= 1 << MAZE_NORTH;
        } else if (!holds_only(sign,
                               above && below ? TRAIL_MARKS " " : TRAIL_MARKS END_MARKS " ")) {
            return refuse_sign(self, sign, "a line of '-'");
        } else {
            take_mark(sign, above ? &above[x] : &below[x]);
        }
    }
    return API_OK;
}

static api_code read_side(const maze_reader *self, size_t x, room *row) {
    room *left = x ? &row[x - 1] : NULL, *right = x < self->width ? &row[x] : NULL;
    size_t column = post_column(self, x);
    text_span sign = between(self, column, column + 1);
    if (at_post(self, x) == '|') {
        if (left) left->walls |= 1 << MAZE_EAST;
        if (right) right->walls |= 1 << MAZE_WEST;
        return API_OK;
    }
    if (!holds_only(sign, left && right ? TRAIL_MARKS : TRAIL_MARKS END_MARKS))
        return refuse_sign(self, sign, "a '|'");
    if (!left) take_mark(sign.size ? sign : between(self, 0, column), right);
    if (!right) take_mark(sign.size ? sign : between(self, column, SIZE_MAX), left);
    return API_OK;
}

static api_code read_rooms(const maze_reader *self, room *row) {
    for (size_t x = 0; x < self->width; x++) {
        text_span label = after_post(self, x);
        if (!label.size || holds_only(label, ". ")) continue;
        if (memchr(label.start, '|', label.size) ||
            memchr(label.start, self->post == 'o' ? '|' : '+', label.size) ||
            label.size > LONGEST_LABEL)
            return refuse_sign(self, label, "a room's letter");
        row[x] = (room){label.start, (uint8_t)label.size, row[x].walls};
    }
    for (size_t x = 0; x <= self->width; x++) API_TRY(read_side(self, x, row));
    text_span beyond = between(self, post_column(self, self->width) + 1, SIZE_MAX);
    return beyond.size && *beyond.start == '|' ? refuse_sign(self, beyond, "the line's end")
                                               : API_OK;
}

static api_code add_row(maze_reader *self) {
    api_call *call = self->text->call;
    API_TRY(api_call_check_size(call, self->width, self->rooms.count / self->width + 1));
    if (!LIST_RESERVE(&call->scratch, &self->rooms, self->width))
        return api_call_out_of_memory(call);
    memset(self->rooms.items + self->rooms.count, 0, self->width * sizeof(room));
    self->rooms.count += self->width;
    return API_OK;
}

/* From the top line of posts to the bottom one. What follows may be a caption, and no more. */
static api_code find_extent(maze_reader *self, text_span *maze) {
    const char *end = maze->start, *stray = NULL;
    for (text_span rest = *maze; rest.size;) {
        text_span line = text_take_line(&rest);
        split_columns(self, line);
        if (is_line_of_posts(self)) {
            end = text_end(line);
            stray = NULL;
        } else if (!stray && (memchr(line.start, '|', line.size) || is_outer_line(line))) {
            stray = line.start;
        }
    }
    *maze = text_between(maze->start, end);
    return stray ? REFUSE(self, stray, "no line of posts '%c' as wide as the top one closes it.",
                          self->post)
                 : API_OK;
}

static api_code read_lines(maze_reader *self, text_span rest) {
    while (rest.size) {
        text_span line = text_take_line(&rest);
        split_columns(self, line);
        size_t row = self->rooms.count;
        if (!is_line_of_posts(self)) {
            if (text_trim(line).size)
                API_TRY(read_rooms(self, self->rooms.items + row - self->width));
            continue;
        }
        if (text_trim(line).size > self->width * self->pitch + 1 && is_outer_line(line))
            return REFUSE(self, line.start, "it has more posts '%c' than the top line.",
                          self->post);
        if (rest.size) API_TRY(add_row(self));
        API_TRY(read_posts(self, row ? self->rooms.items + row - self->width : NULL,
                           rest.size ? self->rooms.items + row : NULL));
    }
    return API_OK;
}

/* A wall blocks both ways, so a room with a letter needs only those that no plain room has. */
static unsigned own_walls(const maze_reader *self, size_t index) {
    const room *here = &self->rooms.items[index];
    size_t width = self->width, x = index % width;
    unsigned walls = here->walls;
    if (x + 1 < width && !here[1].label) walls &= ~(1u << MAZE_EAST);
    if (x && !here[-1].label) walls &= ~(1u << MAZE_WEST);
    if (index + width < self->rooms.count && !here[width].label) walls &= ~(1u << MAZE_SOUTH);
    if (index >= width && !(here - width)->label) walls &= ~(1u << MAZE_NORTH);
    return walls;
}

static uint16_t symbol_of_room(const maze_reader *self, size_t index, symbol_table *symbols,
                               const map_legend *legend) {
    const room *here = &self->rooms.items[index];
    if (!here->label)
        return symbol_table_put(
            symbols, NULL, (maze_terrain){.kind = MAZE_OPEN, .cost = 1, .thin_walls = here->walls});
    char name[LONGEST_LABEL + SYMBOL_WALLS_ROOM];
    symbol_put_walls(mempcpy(name, here->label, here->label_size), own_walls(self, index));
    return symbol_table_read(symbols, text_of(name), legend);
}

static api_code describe(const maze_reader *self, map_description *map) {
    static const legend_entry blocks[] = {{"#", "#", GRID_WALL}, {"█", "█", GRID_WALL}};
    api_call *call = self->text->call;
    map->legend = (map_legend){.entries = blocks, .count = 2, .rest = GRID_OPEN(1)};
    symbol_table symbols = {.pool = &call->scratch};
    uint16_t *cells = arena_allocate(&call->scratch, self->rooms.count, sizeof *cells);
    if (!cells) return api_call_out_of_memory(call);
    uint16_t of_walls[UINT8_MAX + 1] = {0}; /* a plain room's symbol, plus one */
    for (size_t i = 0; i < self->rooms.count; i++) {
        const room *here = &self->rooms.items[i];
        cells[i] = of_walls[here->walls] - 1;
        if (!here->label && of_walls[here->walls]) continue;
        cells[i] = symbol_of_room(self, i, &symbols, &map->legend);
        if (!here->label) of_walls[here->walls] = cells[i] + 1;
        API_TRY(symbol_table_check(&symbols, call->error));
        if (!symbols.terrains.items[cells[i]].kind)
            return REFUSE(self, self->rooms.items[i].label, "%s", "a room's letter is not UTF-8.");
    }
    map->spec.grid =
        (maze_rows){NULL, (int32_t)self->width, (int32_t)(self->rooms.count / self->width)};
    map->spec.wide_cells = cells;
    map->has_lines = true;
    symbol_table_describe(&symbols, map);
    return API_OK;
}

api_code line_maze_read(const text_map *text, map_description *map) {
    maze_reader self = {.text = text};
    text_span maze = text_between(find_top(text->grid), text_end(text->grid)), rest = maze;
    const char *above = memchr(text->grid.start, '|', (size_t)(maze.start - text->grid.start));
    if (above && is_among(above[-(above > text->grid.start)], "\n|"))
        return REFUSE(&self, above, "%s", "no line of posts above it opens the maze.");
    API_TRY(measure(&self, text_take_line(&rest)));
    API_TRY(find_extent(&self, &maze));
    if (!maze.start || !memchr(maze.start, '\n', maze.size))
        return REFUSE(&self, maze.start, "no second line of posts '%c' follows.", self.post);
    API_TRY(read_lines(&self, maze));
    return describe(&self, map);
}
