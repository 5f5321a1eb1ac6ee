/* What the readers share. */
#include "api/formats/readers.h"

enum { HEADER_BYTES = 1024 };

const char *map_file_find_line(text_span text, const char *start) {
    if (text.size > HEADER_BYTES) text.size = HEADER_BYTES;
    for (text_span line; (line = text_take_filled_line(&text)).size;)
        if (text_begins_with(line, start)) return line.start;
    return NULL;
}

static bool is_slash(char character) {
    return character == '/' || character == '\\';
}

/* How many names, of the file and then of its folders, two paths have in common at their ends. */
static size_t count_shared_names(const char *one, const char *other) {
    size_t count = 0;
    for (size_t i = strlen(one), j = strlen(other);; i--, j--) {
        bool begins_name = (!i || is_slash(one[i - 1])) && (!j || is_slash(other[j - 1]));
        count += begins_name;
        if (!i || !j || (!begins_name && one[i - 1] != other[j - 1])) return count;
    }
}

api_code map_source_find(api_call *call, const map_source *source, const char *path,
                         const api_file **file) {
    size_t most = 0;
    bool is_tied = false;
    *file = NULL;
    for (size_t i = 0; *path && i < source->file_count; i++) {
        size_t shared = count_shared_names(source->files[i].name, path);
        if (!shared || shared < most) continue;
        is_tied = shared == most;
        most = shared;
        *file = &source->files[i];
    }
    if (!is_tied) return API_OK;
    return api_fail(call->error, API_INVALID_GRID,
                    "Two of the files could be \"%.160s\". " MAP_SOURCE_FOLDER_ADVICE, path);
}

text_span map_file_bytes(const api_file *file) {
    return text_without_byte_order_mark((text_span){file->size ? file->bytes : "", file->size});
}

api_code map_file_check_lines(api_call *call, text_span text) {
    if (memchr(text.start, '\n', text.size)) return API_OK;
    return api_fail(call->error, API_INVALID_GRID,
                    "The file has no line break. curl -d strips them: send it with --data-binary "
                    "@FILE. A map of one row needs a line break at its end.");
}

api_code map_file_make_grid(api_call *call, uint64_t width, uint64_t height, map_description *map,
                            char **cells) {
    API_TRY(api_call_check_size(call, width, height));
    *cells = arena_allocate(&call->scratch, height, width);
    const char **rows = arena_allocate(&call->scratch, height, sizeof *rows);
    if (!*cells || !rows) return api_call_out_of_memory(call);
    for (size_t y = 0; y < height; y++) rows[y] = *cells + y * width;
    map->spec.grid = (maze_rows){rows, (int32_t)width, (int32_t)height};
    map->spec.legend = legend_of_bytes(&map->legend, false, &call->scratch);
    map->spec.legend_size = ASCII_SYMBOLS;
    return map->spec.legend ? API_OK : api_call_out_of_memory(call);
}
