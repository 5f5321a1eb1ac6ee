/* One reader for each kind of map file, and what they share. */
#pragma once

#include "api/formats/options.h"

/* What a reader is given. */
typedef struct {
    text_span bytes;       /* with no byte-order mark; API_BODY_PADDING zero bytes follow */
    const api_file *files; /* all that came together, this one included */
    size_t file_count;
    const read_options *options;
    /* The request's `legend` and `walls` in one, or NULL. It is laid over the map afterwards, so a
     * reader needs it only where it decides what the cells are. */
    const map_legend *legend;
} map_source;

/* What a reader tells besides the map. */
typedef struct {
    const char *format;        /* for `read_as`; preset to the file_format's name */
    maze_points starts, goals; /* ends that the file shows in another way than by S, E and G */
    bool is_picture;           /* so whatever lies outside a maze's outer wall is paper */
    const char *ends_sought;   /* a sentence on those ends, for when they are not one of each */
} map_findings;

/* Fills in a zeroed map, with the format's own legend, frame, places and diagonal rule. The map
 * lasts for the call. `call` gives memory, limits and the place for an error: a reader never looks
 * at its request. */
typedef api_code map_reader(api_call *call, const map_source *source, map_description *map,
                            map_findings *found);

typedef struct {
    const char *name;     /* for `read_as` */
    const char *in_words; /* such as "a PNG" */
    bool (*recognize)(text_span bytes);
    map_reader *read;
    option_group options;
    const char *const *symbols; /* all that its cells can be, up to a NULL; NULL for any */
    bool names_files;           /* of several files, this one is the map, and the others serve it */
} file_format;

extern const file_format png_format, pgm_format, jpeg_format, ros_format;
extern const file_format tiled_format, tileset_format, moving_ai_format, text_format;

/* The file that `path` ends in, or NULL. Folders only tell files of one name apart, and nothing is
 * opened. */
api_code map_source_find(api_call *call, const map_source *source, const char *path,
                         const api_file **file);

#define MAP_SOURCE_FOLDER_ADVICE                                                                   \
    "Send each file once, with its folder in its name: curl -F "                                   \
    "'a=@cave/set.tsx;filename=cave/set.tsx'."

/* With no byte-order mark. */
text_span map_file_bytes(const api_file *file);

/* For a kind of file that people send but no reader takes, what to do instead; otherwise NULL. */
const char *foreign_file_advice(text_span body);
const char *foreign_json_advice(text_span body); /* the same, for a JSON object alone */

/* The line that begins with `start`, among the first few of the text; or NULL. */
const char *map_file_find_line(text_span text, const char *start);

/* Refuses a text whose lines were lost. */
api_code map_file_check_lines(api_call *call, text_span text);

enum { CELL_OPEN = '.', CELL_WALL = '#' };

/* Checks the size against the limits, then gives the file a grid whose cells are unset. They are
 * ASCII characters, which mean what map->legend says. For other symbols, make them indexes into
 * map->names, set spec.legend_size, and call map_set_legend. */
api_code map_file_make_grid(api_call *call, uint64_t width, uint64_t height, map_description *map,
                            char **cells);
