/* What people put round a maze: a title, a line with its size, a note below.
 * A caption is known by its words, whose letters the grid does not use. */
#include "api/formats/text/text.h"

#include "api/text/glyph.h"

#include <utf8proc.h>

enum { MOST_CAPTIONS = 40, TALLY_SLOTS = 1024 };

typedef struct {
    text_map *text;
    char separator;
    size_t width;                /* of the middle line */
    bool is_tallied;             /* which waits until some line has letters */
    text_span all;               /* the text before any caption was dropped */
    uint32_t tally[TALLY_SLOTS]; /* of the characters in lines of that width */
} caption_judge;

static int32_t take_character(text_span *text) {
    int32_t code = (uint8_t)*text->start;
    utf8proc_ssize_t size = 1;
    if (code >= ASCII_SYMBOLS)
        size = utf8proc_iterate((const uint8_t *)text->start, (utf8proc_ssize_t)text->size, &code);
    *text = text_between(text->start + (size > 0 ? size : 1), text_end(*text));
    return size > 0 ? code : 0xE9; /* likely a letter of an older encoding */
}

static bool is_letter(int32_t code) {
    if (code < ASCII_SYMBOLS) return (unsigned)(code | 0x20) - 'a' < 26;
    utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

/* In cells. */
static size_t width_of(text_span line, char separator) {
    size_t width = 0;
    if (!separator) {
        for (line = text_trim(line); line.size; width++) {
            bool plain = !((line.start[0] | line.start[line.size > 1]) & 0x80);
            size_t size = plain ? 1 : glyph_size(line);
            line = text_between(line.start + (size ? size : 1), text_end(line));
        }
        return width;
    }
    if (separator == ' ') line = text_trim(line);
    bool quoted = false;
    for (size_t i = 0; i < line.size; i++) {
        quoted ^= line.start[i] == '"';
        width +=
            !quoted && line.start[i] == separator && (separator != ' ' || line.start[i + 1] != ' ');
    }
    return width + 1;
}

static void count_line(caption_judge *self, text_span line, int sign) {
    if (width_of(line, self->separator) != self->width) return;
    while (line.size) self->tally[take_character(&line) % TALLY_SLOTS] += (uint32_t)sign;
}

static void take_tally(caption_judge *self) {
    size_t count = 0;
    for (text_span rest = self->all; text_take_filled_line(&rest).size;) count++;
    text_span rest = self->all;
    for (size_t i = 0; i <= count / 2;) {
        text_span line = text_take_line(&rest);
        if (text_trim(line).size && i++ == count / 2) self->width = width_of(line, self->separator);
    }
    for (rest = self->all; rest.size;) count_line(self, text_take_line(&rest), 1);
    self->is_tallied = true;
}

/* By the legend's own words, which "default" is not. */
static bool is_named(const map_legend *legend, int32_t code) {
    uint8_t name[5] = {0};
    utf8proc_encode_char(code, name);
    const map_legend named = {.entries = legend->entries, .count = legend->count};
    return legend_meaning(&named, (const char *)name).kind != MAZE_UNDEFINED;
}

typedef struct {
    size_t characters, strange; /* those that are not blank; letters that the grid lacks */
    bool has_word, has_space, ends_as_row;
} line_survey;

static line_survey survey(const caption_judge *self, text_span line, bool by_tally) {
    line_survey seen = {0};
    int32_t first_strange = 0;
    for (size_t run = 0, strange_run = 0; line.size;) {
        bool is_first = !seen.characters;
        int32_t code = take_character(&line);
        bool is_used = by_tally && self->tally[code % TALLY_SLOTS];
        bool strange = is_letter(code) && !is_used && !is_named(self->text->legend, code);
        seen.has_space |= code == ' ';
        seen.characters += code != ' ';
        seen.ends_as_row |= (is_first || !line.size) && is_used;
        run = is_letter(code) ? run + 1 : 0;
        strange_run = run ? strange_run + strange : 0;
        if (strange && !first_strange) first_strange = code;
        seen.strange += strange;
        seen.has_word |= strange && code != first_strange && strange_run >= 2;
    }
    return seen;
}

typedef enum { LINE_IS_ROW, LINE_IS_CAPTION, LINE_IN_DOUBT } verdict;

/* A spreadsheet pads its title to the table's width. */
static text_span without_padding(text_span line, char separator) {
    line = text_trim(line);
    while (line.size && text_end(line)[-1] == separator) line.size--;
    return line;
}

static bool is_padded_title(const caption_judge *self, text_span line, line_survey seen) {
    return self->width > 1 && line.start &&
           width_of(without_padding(line, self->separator), self->separator) == 1 &&
           *line.start != self->separator &&
           (seen.has_space || !(self->text->legend->rest.kind || self->text->legend->count));
}

static verdict judge_words(const caption_judge *self, text_span line, line_survey seen) {
    size_t width = width_of(line, self->separator);
    bool is_wordy = 2 * seen.strange >= seen.characters;
    if (!seen.has_word) return LINE_IS_ROW;
    if (self->separator == ' ') return width != self->width ? LINE_IS_CAPTION : LINE_IS_ROW;
    if (self->separator && is_padded_title(self, line, seen)) return LINE_IS_CAPTION;
    /* A table's labels may lack their corner. */
    if (self->separator)
        return width == 1 || width + 1 < self->width ? LINE_IS_CAPTION : LINE_IS_ROW;
    if (width != self->width) return LINE_IS_CAPTION;
    if (seen.ends_as_row && !(is_wordy && seen.has_space)) return LINE_IS_ROW;
    bool all_mean_something = self->text->legend->rest.kind;
    if (!all_mean_something || (seen.has_space && !self->tally[' '])) return LINE_IS_CAPTION;
    return LINE_IN_DOUBT;
}

static verdict judge(caption_judge *self, text_span whole_line) {
    text_span line = text_trim(whole_line);
    if (!survey(self, line, false).has_word) return LINE_IS_ROW;
    if (!self->is_tallied) take_tally(self);
    count_line(self, whole_line, -1);
    verdict found = judge_words(self, whole_line, survey(self, line, true));
    if (found == LINE_IS_ROW) count_line(self, whole_line, 1);
    return found;
}

/* The rule under a Markdown title, or the empty row under a spreadsheet's. */
static bool is_rule(const caption_judge *self, text_span line) {
    if (self->separator && !without_padding(line, self->separator).size) return true;
    line = text_trim(line);
    char mark[] = {*line.start, '\0'};
    return strchr("=-", *mark) && strspn(line.start, mark) >= line.size &&
           !text_map_names(self->text, *mark) &&
           (!self->text->legend->rest.kind || width_of(line, self->separator) != self->width);
}

static text_span first_filled_line(text_span text, text_span *rest) {
    text_span line = {0};
    while (text.size && !text_trim(line = text_take_line(&text)).size) continue;
    *rest = text;
    return line;
}

static text_span last_filled_line(text_span text, text_span *rest) {
    for (;;) {
        const char *feed = memrchr(text.start, '\n', text.size);
        text_span tail = text_between(feed ? feed + 1 : text.start, text_end(text));
        *rest = text_between(text.start, tail.start);
        text_span line = text_take_line(&tail);
        if (!feed || text_trim(line).size) return line;
        text.size = (size_t)(feed - text.start);
    }
}

static bool is_blank(text_span text) {
    return !text_take_filled_line(&text).size;
}

static api_code drop_from(caption_judge *self, text_span (*take)(text_span, text_span *)) {
    text_map *text = self->text;
    for (int dropped = 0; dropped < MOST_CAPTIONS; dropped++) {
        text_span rest, line = take(text->grid, &rest);
        if (is_blank(rest)) break;
        verdict found = dropped && is_rule(self, line) ? LINE_IS_CAPTION : judge(self, line);
        if (found == LINE_IN_DOUBT)
            return TEXT_MAP_REFUSE(text, line.start,
                                   "Line %zu could be a caption or a row. Remove it, or name its "
                                   "letters in \"legend\".",
                                   text_line_number(text->file, line.start));
        if (found == LINE_IS_ROW) break;
        text->grid = rest;
    }
    return API_OK;
}

/* Two numbers that are the grid's height and width, in either order; or a square's one. */
static void drop_size_line(text_map *text, char separator) {
    text_span rest, line = text_trim(first_filled_line(text->grid, &rest)), below;
    uint64_t one, other;
    if (!line.size) return;
    const char *gap = text_read_digits(line.start, &one), *second = gap + strspn(gap, " ,;x\t");
    if (gap == text_end(line)) second = line.start;
    if (gap == line.start || second == gap || second >= text_end(line) ||
        text_read_digits(second, &other) != text_end(line))
        return;
    size_t width = width_of(first_filled_line(rest, &below), separator), height = 0;
    for (below = rest; text_take_filled_line(&below).size;) height++;
    if (second == line.start ? width == width_of(line, separator) : separator && width == 2) return;
    if ((one == width && other == height) || (one == height && other == width)) text->grid = rest;
}

api_code text_drop_captions(text_map *text, char separator) {
    caption_judge self = {text, separator, .all = text->grid};
    API_TRY(drop_from(&self, first_filled_line));
    API_TRY(drop_from(&self, last_filled_line));
    drop_size_line(text, separator);
    return API_OK;
}
