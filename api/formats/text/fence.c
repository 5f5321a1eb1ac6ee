/* A map that was pasted with its Markdown fence. */
#include "api/formats/text/text.h"

static const char *find_fence(text_span text, const char *mark) {
    for (const char *at = text.start; (at = memmem(at, (size_t)(text_end(text) - at), mark, 3));) {
        const char *line = at;
        while (line > text.start && line[-1] == ' ') line--;
        if (line == text.start || line[-1] == '\n') return line;
        at += 3;
    }
    return NULL;
}

static text_span after_line(text_span text, const char *line) {
    text_span rest = text_between(line, text_end(text));
    text_take_line(&rest);
    return rest;
}

/* Three tildes are water where the legend has a meaning for them. */
api_code text_drop_fence(text_map *text) {
    const char *mark = "```",
               *open = text_map_names(text, '`') ? NULL : find_fence(text->grid, mark);
    if (!open && !legend_meaning(text->legend, "~").kind)
        open = find_fence(text->grid, mark = "~~~");
    if (!open) return API_OK;
    text_span inside = after_line(text->grid, open);
    const char *close = find_fence(inside, mark);
    if (!close && *mark == '~') return API_OK;
    if (!close)
        return TEXT_MAP_REFUSE(text, open,
                               "The Markdown fence ``` is never closed. Add the other.");
    const char *another = find_fence(after_line(inside, close), mark);
    if (another && *mark == '~') return API_OK;
    if (another)
        return TEXT_MAP_REFUSE(text, another,
                               "The text has a second Markdown fence, and either could hold the "
                               "map. Send just one.");
    text->grid = text_between(inside.start, close);
    return API_OK;
}
