/* A kept copy numbers its symbols afresh, so ones that edits have painted over leave no trace. */
#include "api/symbols/paint.h"

#include "api/symbols/copy.h"

enum { WIDE_SYMBOLS = 65536 };

/* Each version copies the rows that have left the block, so at one in so many it makes a new one.
 */
enum { ROWS_PER_STRAY_ROW = 16 };

/* Cells of one row whose last edit is the same. */
typedef struct {
    uint16_t x, y, length, symbol;
    uint32_t edit;
} edited_run;

typedef struct {
    const map_description *source;
    map_edits edits;
    arena *home;
    bool compacts;
    row_block *block; /* for a copy that is to outlive the source; or NULL */
    size_t width, height, source_symbols;
    arena scratch;
    uint32_t *uses;       /* of each source symbol, by cells that no edit covers */
    uint16_t *renumbered; /* each source symbol's new number */
    LIST_OF(edited_run) runs;
    symbol_table symbols;
    size_t open_cells;
} painter;

/* Those of the bits `first` to `last` that lie in a word. */
static uint64_t bits_between(size_t word, size_t first, size_t last) {
    uint64_t from = word == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX;
    return word == last / 64 ? from & UINT64_MAX >> (63 - last % 64) : from;
}

static bool add_runs(painter *self, uint64_t cells, size_t left, size_t y, size_t edit) {
    while (cells) {
        uint64_t later = cells & (cells + (cells & -cells));
        edited_run run = {(uint16_t)(left + (size_t)__builtin_ctzll(cells)), (uint16_t)y,
                          (uint16_t)__builtin_popcountll(cells ^ later), .edit = (uint32_t)edit};
        if (!LIST_PUSH(&self->scratch, &self->runs, run)) return false;
        cells = later;
    }
    return true;
}

/* `covered` has a bit for each cell of the row, and `full` one for each of its words that is all
 * ones, so that painting a row again takes next to no time. */
static bool cover_row(painter *self, size_t edit, size_t y, uint64_t *covered, uint64_t *full) {
    size_t left = (size_t)self->edits.items[edit].at.x,
           right = (size_t)self->edits.items[edit].to.x;
    for (size_t group = left / 64 / 64; group <= right / 64 / 64; group++) {
        uint64_t words = bits_between(group, left / 64, right / 64) & ~full[group];
        for (; words; words &= words - 1) {
            size_t word = 64 * group + (size_t)__builtin_ctzll(words);
            uint64_t fresh = bits_between(word, left, right) & ~covered[word];
            if (!add_runs(self, fresh, 64 * word, y, edit)) return false;
            covered[word] |= fresh;
            if (covered[word] == UINT64_MAX) full[group] |= words & -words;
        }
    }
    return true;
}

/* Goes from the last edit to the first, so that each cell is painted once. */
static bool collect_runs(painter *self) {
    if (!self->edits.count) return true;
    size_t words = self->width / 64 + 1, stride = words + words / 64 + 1;
    uint64_t **marks = arena_allocate_zeroed(&self->scratch, self->height, sizeof *marks);
    if (!marks) return false;
    for (size_t i = self->edits.count; i-- > 0;) {
        const map_edit *edit = &self->edits.items[i];
        for (size_t y = (size_t)edit->at.y; y <= (size_t)edit->to.y; y++) {
            if (!marks[y]) marks[y] = arena_allocate_zeroed(&self->scratch, stride, sizeof **marks);
            if (!marks[y] || !cover_row(self, i, y, marks[y], marks[y] + words)) return false;
        }
    }
    return true;
}

/* Four tallies, because a run of one symbol would wait on a single counter at every cell. */
static void count_bytes(painter *self) {
    uint32_t tallies[4][BYTE_SYMBOLS] = {{0}};
    for (size_t y = 0; y < self->height; y++) {
        const uint8_t *row = (const uint8_t *)self->source->spec.grid.rows[y];
        for (size_t x = 0; x < self->width; x++) tallies[x % 4][row[x]]++;
    }
    for (size_t i = 0; i < BYTE_SYMBOLS; i++)
        self->uses[i] = tallies[0][i] + tallies[1][i] + tallies[2][i] + tallies[3][i];
}

static void count_uses(painter *self) {
    const uint16_t *wide = self->source->spec.wide_cells;
    if (self->source->symbol_uses)
        memcpy(self->uses, self->source->symbol_uses,
               self->source->spec.legend_size * sizeof *self->uses);
    else if (wide)
        for (size_t i = 0; i < self->width * self->height; i++) self->uses[wide[i]]++;
    else
        count_bytes(self);
    for (size_t i = 0; i < self->runs.count; i++) {
        edited_run run = self->runs.items[i];
        for (int32_t x = run.x; x < run.x + run.length; x++)
            self->uses[map_symbol_at(self->source, x, run.y)]--;
    }
}

static bool survey(painter *self) {
    const maze_ground_spec *spec = &self->source->spec;
    self->width = (size_t)spec->grid.width;
    self->height = (size_t)spec->grid.height;
    self->source_symbols = !self->compacts    ? spec->legend_size
                           : spec->wide_cells ? WIDE_SYMBOLS
                                              : BYTE_SYMBOLS;
    self->uses = arena_allocate_zeroed(&self->scratch, self->source_symbols, sizeof *self->uses);
    self->renumbered =
        arena_allocate_zeroed(&self->scratch, self->source_symbols, sizeof *self->renumbered);
    if (!self->uses || !self->renumbered || !collect_runs(self)) return false;
    if (self->compacts) count_uses(self);
    return true;
}

static bool is_kept(const painter *self, size_t symbol) {
    return !self->compacts || self->uses[symbol];
}

static void number_symbols(painter *self) {
    const map_description *source = self->source;
    for (size_t i = 0; i < self->source_symbols; i++) {
        if (!is_kept(self, i)) continue;
        char room[SYMBOL_NUMBER_ROOM];
        maze_terrain terrain = map_terrain_of(source, i);
        self->renumbered[i] =
            symbol_table_put(&self->symbols, map_name_of(source, i, room), terrain);
        if (terrain.kind == MAZE_OPEN) self->open_cells += self->uses[i];
    }
    for (size_t i = 0; i < self->runs.count; i++) {
        edited_run *run = &self->runs.items[i];
        const map_edit *edit = &self->edits.items[run->edit];
        run->symbol = i && run[-1].edit == run->edit
                          ? run[-1].symbol
                          : symbol_table_put(&self->symbols, edit->name, edit->terrain);
        if (edit->terrain.kind == MAZE_OPEN) self->open_cells += run->length;
    }
}

static const uint32_t *count_new_uses(const painter *self) {
    uint32_t *uses = arena_allocate_zeroed(self->home, self->symbols.names.count, sizeof *uses);
    if (!uses) return NULL;
    for (size_t i = 0; i < self->source_symbols; i++) uses[self->renumbered[i]] += self->uses[i];
    for (size_t i = 0; i < self->runs.count; i++)
        uses[self->runs.items[i].symbol] += self->runs.items[i].length;
    return uses;
}

static const uint16_t *paint_wide(const painter *self) {
    uint16_t *cells = arena_allocate(self->home, self->width * self->height, sizeof *cells);
    if (!cells) return NULL;
    uint16_t *next = cells;
    for (int32_t y = 0; y < self->source->spec.grid.height; y++)
        for (int32_t x = 0; x < self->source->spec.grid.width; x++)
            *next++ = self->renumbered[map_symbol_at(self->source, x, y)];
    for (size_t i = 0; i < self->runs.count; i++) {
        edited_run run = self->runs.items[i];
        next = cells + run.y * self->width + run.x;
        for (size_t x = 0; x < run.length; x++) next[x] = run.symbol;
    }
    return cells;
}

/* True after most edits, and rows are then taken as they are. */
static bool keeps_its_bytes(const painter *self) {
    for (size_t i = 0; i < self->source_symbols; i++)
        if (is_kept(self, i) && self->renumbered[i] != i) return false;
    return !self->source->spec.wide_cells;
}

static bool copy_rows(const painter *self, char **rows, bool verbatim) {
    row_block *block = self->block;
    char *cells = block && block->create ? block->create(block->context, self->width * self->height)
                                         : arena_allocate(self->home, self->width, self->height);
    if (!cells) return false;
    if (block) block->cells = cells;
    const map_description source = *self->source; /* a copy that stores to cells cannot alias */
    const uint16_t *renumbered = self->renumbered;
    for (int32_t y = 0; y < source.spec.grid.height; y++) {
        char *row = rows[y] = cells + (size_t)y * self->width;
        if (verbatim)
            memcpy(row, source.spec.grid.rows[y], self->width);
        else
            for (int32_t x = 0; x < source.spec.grid.width; x++)
                row[x] = (char)renumbered[map_symbol_at(&source, x, y)];
    }
    return true;
}

static bool is_stray(const painter *self, size_t y) {
    return self->source->spec.grid.rows[y] != self->block->cells + y * self->width;
}

static bool shares_block(const painter *self) {
    if (!self->block->cells) return false;
    size_t strays = self->runs.count;
    for (size_t y = 0; y < self->height; y++) strays += is_stray(self, y);
    return strays * ROWS_PER_STRAY_ROW <= self->height;
}

static const char *const *paint_rows(const painter *self) {
    const char *const *shared = self->source->spec.grid.rows;
    char **rows = arena_allocate_zeroed(self->home, self->height, sizeof *rows);
    bool verbatim = keeps_its_bytes(self);
    bool shares = verbatim && (!self->block || shares_block(self));
    if (!rows || (!shares && !copy_rows(self, rows, verbatim))) return NULL;
    for (size_t i = 0; i < self->runs.count; i++) {
        edited_run run = self->runs.items[i];
        if (!rows[run.y]) rows[run.y] = copy_items(self->home, shared[run.y], self->width, 1);
        if (!rows[run.y]) return NULL;
        memset(rows[run.y] + run.x, run.symbol, run.length);
    }
    for (size_t y = 0; y < self->height; y++) {
        if (rows[y]) continue;
        bool is_copied = self->block && is_stray(self, y);
        rows[y] = is_copied ? copy_items(self->home, shared[y], self->width, 1) : (char *)shared[y];
        if (!rows[y]) return NULL;
    }
    return (const char *const *)rows;
}

static api_code paint_cells(painter *self, map_description *painted, api_error *error) {
    memory_account *memory = memory_account_of(self->home);
    if (!survey(self)) return memory_fail(memory, error);
    number_symbols(self);
    API_TRY(symbol_table_check(&self->symbols, error));
    bool wide = self->symbols.names.count > BYTE_SYMBOLS;
    map_description map = *self->source;
    symbol_table_describe(&self->symbols, &map);
    map.open_cells = self->open_cells;
    map.symbol_uses = self->compacts ? count_new_uses(self) : NULL;
    if (self->compacts && !map.symbol_uses) return memory_fail(memory, error);
    if (wide && self->block) self->block->cells = NULL;
    map.spec.wide_cells = wide ? paint_wide(self) : NULL;
    map.spec.grid.rows = wide ? NULL : paint_rows(self);
    if (!map.spec.wide_cells && !map.spec.grid.rows) return memory_fail(memory, error);
    *painted = map;
    return API_OK;
}

static api_code paint(painter self, map_description *painted, api_error *error) {
    self.scratch = memory_arena(memory_account_of(self.home));
    self.symbols.pool = self.home;
    api_code code = paint_cells(&self, painted, error);
    arena_free(&self.scratch);
    return code;
}

api_code map_paint(api_call *call, map_description *map, map_edits edits) {
    if (!edits.count) return API_OK;
    bool may_fill = map->spec.legend_size + edits.count > MAP_MAX_SYMBOLS;
    return paint((painter){map, edits, &call->scratch, .compacts = may_fill}, map, call->error);
}

api_code map_copy_sharing(const map_description *source, map_edits edits, arena *home,
                          row_block *block, map_description *copy, api_error *error) {
    API_TRY(paint((painter){source, edits, home, .compacts = true, block}, copy, error));
    copy->picture = NULL;
    return map_copy_lists(home, copy) ? API_OK : memory_fail(memory_account_of(home), error);
}

api_code map_copy_edited(const map_description *source, map_edits edits, arena *home,
                         map_description *copy, api_error *error) {
    return map_copy_sharing(source, edits, home, &(row_block){0}, copy, error);
}
