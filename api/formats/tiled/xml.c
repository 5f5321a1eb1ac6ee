/* Has Expat read TMX, TSX and TX files into the tree that Tiled's JSON would give. Elements and
 * attributes that say nothing of the ground are passed over. */
#include "api/formats/tiled/document.h"

#include "api/formats/library_memory.h"

#include <expat.h>
#include <limits.h>
#include <stdlib.h>

typedef enum {
    DOCUMENT,
    MAP,
    GROUP,
    TILE_LAYER,
    OBJECT_LAYER,
    DATA,
    CHUNK,
    PLACED_TILE,
    OBJECT,
    OUTLINE,
    TILESET,
    TILE,
    TEMPLATE,
    PROPERTIES,
    LEAF,
} element_kind;

#define IN(kind) (1u << (kind))
#define IN_LAYERS (IN(MAP) | IN(GROUP))
#define IN_OWNERS (IN(GROUP) | IN(TILE_LAYER) | IN(OBJECT_LAYER) | IN(OBJECT) | IN(TILE))

typedef struct {
    const char *tag;
    unsigned parents;
    element_kind kind;
    const char *member; /* of the parent's node; with none, the element shares that node */
    bool is_listed;     /* the member is a list of such elements */
    const char *type;
} element_rule;

static const element_rule rules[] = {
    {"tile", IN(DATA) | IN(CHUNK), .kind = PLACED_TILE},
    {"object", IN(OBJECT_LAYER), OBJECT, "objects", .is_listed = true},
    {"properties", IN_OWNERS, .kind = PROPERTIES},
    {"property", IN(PROPERTIES), LEAF, "properties", .is_listed = true},
    {"tile", IN(TILESET), TILE, "tiles", .is_listed = true},
    {"image", IN(TILE), LEAF, .member = "image"},
    {"chunk", IN(DATA), CHUNK, "chunks", .is_listed = true},
    {"data", IN(TILE_LAYER), .kind = DATA},
    {"point", IN(OBJECT), LEAF, .member = "point"},
    {"ellipse", IN(OBJECT), LEAF, .member = "ellipse"},
    {"capsule", IN(OBJECT), LEAF, .member = "capsule"},
    {"polygon", IN(OBJECT), OUTLINE, .member = "polygon"},
    {"polyline", IN(OBJECT), OUTLINE, .member = "polyline"},
    {"layer", IN_LAYERS, TILE_LAYER, "layers", true, "tilelayer"},
    {"objectgroup", IN_LAYERS, OBJECT_LAYER, "layers", true, "objectgroup"},
    {"group", IN_LAYERS, GROUP, "layers", true, "group"},
    {"tileset", IN(MAP), TILESET, "tilesets", .is_listed = true},
    {"tileoffset", IN(TILESET), LEAF, .member = "tileoffset"},
    {"tileset", IN(TEMPLATE), LEAF, .member = "tileset"},
    {"object", IN(TEMPLATE), OBJECT, .member = "object"},
    {"map", IN(DOCUMENT), .kind = MAP},
    {"tileset", IN(DOCUMENT), .kind = TILESET},
    {"template", IN(DOCUMENT), .kind = TEMPLATE},
};

static const char *const number_attributes[] = {
    "x",       "y",       "width",    "height",    "id",         "gid",           "rotation",
    "offsetx", "offsety", "firstgid", "tilewidth", "tileheight", "hexsidelength", NULL};

static const char *const text_attributes[] = {
    "name",        "type",        "class",       "value",        "source",          "template",
    "compression", "orientation", "staggeraxis", "staggerindex", "objectalignment", NULL};

typedef enum { AS_ELEMENTS, AS_CSV, AS_BASE64 } tile_encoding;

typedef struct {
    api_call *call;
    XML_Parser parser;
    struct {
        element_kind kind;
        cJSON *node;
    } open[JSON_MAX_DEPTH / 2];
    size_t depth, ignored_depth; /* of the elements in `open`, and of those inside them */
    tile_encoding encoding;
    buffer tiles; /* the text of the open <data> or <chunk> */
    const char *fault;
    bool no_memory;
    cJSON spare; /* stands in for a node that there was no memory for */
} xml_reader;

static void stop(xml_reader *reader, const char *fault) {
    reader->fault = fault;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void *allocate(xml_reader *reader, size_t size) {
    void *block = arena_allocate(&reader->call->scratch, size, 1);
    reader->no_memory |= !block;
    if (!block) stop(reader, "");
    return block;
}

/* As in cJSON, the first child's `prev` is the last one. `name` must last. */
static cJSON *add_node(xml_reader *reader, cJSON *parent, const char *name, int type) {
    cJSON *node = allocate(reader, sizeof *node);
    if (!node) return &reader->spare;
    *node = (cJSON){.type = type, .string = (char *)name};
    if (parent->child)
        parent->child->prev->next = node;
    else
        parent->child = node;
    parent->child->prev = node;
    return node;
}

static char *add_string(xml_reader *reader, cJSON *parent, const char *name, size_t size) {
    char *room = allocate(reader, size + 1);
    if (room) add_node(reader, parent, name, cJSON_String)->valuestring = room;
    return room;
}

static void add_text(xml_reader *reader, cJSON *parent, const char *name, const char *text) {
    size_t size = strlen(text);
    char *room = add_string(reader, parent, name, size);
    if (room) memcpy(room, text, size + 1);
}

/* Adds NAN unless a number and then one of `ends`, or the text's end, comes next. */
static const char *add_number(xml_reader *reader, cJSON *parent, const char *name, const char *text,
                              const char *ends) {
    char *end;
    double number = strtod(text, &end);
    bool is_number = end != text && strchr(ends, *end);
    add_node(reader, parent, name, cJSON_Number)->valuedouble = is_number ? number : NAN;
    return is_number ? end + (*end != '\0') : "";
}

static cJSON *list_in(xml_reader *reader, cJSON *parent, const char *name) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(parent, name);
    return list ? list : add_node(reader, parent, name, cJSON_Array);
}

static const char *among(const char *const *names, const char *name) {
    while (*names && strcmp(*names, name) != 0) names++;
    return *names;
}

static const char *attribute(const char **attributes, const char *name, const char *otherwise) {
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0) return attributes[1];
    return otherwise;
}

static void add_attributes(xml_reader *reader, cJSON *node, const char **attributes) {
    for (const char *name; *attributes; attributes += 2) {
        const char *value = attributes[1];
        if ((name = among(number_attributes, *attributes)))
            add_number(reader, node, name, value, " ");
        else if ((name = among(text_attributes, *attributes)))
            add_text(reader, node, name, value);
        else if (!strcmp(*attributes, "infinite") &&
                 (!strcmp(value, "1") || !strcmp(value, "true")))
            add_node(reader, node, "infinite", cJSON_True);
    }
}

static void add_points(xml_reader *reader, cJSON *list, const char *text) {
    list->type = cJSON_Array;
    while (*(text = json_skip_space(text)) && !reader->fault) {
        cJSON *point = add_node(reader, list, NULL, cJSON_Object);
        text = add_number(reader, point, "x", text, ",");
        text = add_number(reader, point, "y", text, " ");
    }
}

static void open_data(xml_reader *reader, const char *encoding) {
    reader->encoding = !*encoding ? AS_ELEMENTS : !strcmp(encoding, "csv") ? AS_CSV : AS_BASE64;
    if (reader->encoding == AS_BASE64 && strcmp(encoding, "base64") != 0)
        stop(reader, "a layer's encoding is neither csv nor base64");
}

/* Gives the text that was gathered to a layer or a chunk, as its "data". */
static void close_data(xml_reader *reader, cJSON *node) {
    size_t size = reader->tiles.size, bracket = reader->encoding != AS_BASE64;
    buffer_append(&reader->tiles, "", 1);
    reader->tiles.size = 0;
    if (reader->tiles.failed || !*json_skip_space(reader->tiles.data)) return;
    char *data = add_string(reader, node, "data", size + 2 * bracket);
    if (!data) return;
    data[0] = '[';
    memcpy(data + bracket, reader->tiles.data, size);
    memcpy(data + bracket + size, bracket ? "]" : "", bracket + 1);
}

static const element_rule *find_rule(element_kind parent, const char *tag) {
    for (const element_rule *rule = rules; rule < rules + sizeof rules / sizeof *rules; rule++)
        if (rule->parents & IN(parent) && strcmp(rule->tag, tag) == 0) return rule;
    return NULL;
}

/* What Tiled writes once counts once, so that no node gets members without bound. */
static bool is_repeated(const element_rule *rule, const cJSON *parent) {
    if (rule->kind == DATA) return tiled_member(parent, "chunks") != NULL;
    return rule->member && !rule->is_listed && tiled_member(parent, rule->member);
}

static void fill_node(xml_reader *reader, element_kind kind, cJSON *node, const char **attributes) {
    if (kind == PLACED_TILE && reader->encoding == AS_ELEMENTS) {
        buffer_append_text(&reader->tiles, attribute(attributes, "gid", "0"));
        buffer_append_text(&reader->tiles, ",");
    } else if (kind == OUTLINE) {
        add_points(reader, node, attribute(attributes, "points", ""));
    } else if (kind != PLACED_TILE && kind != PROPERTIES) {
        add_attributes(reader, node, attributes);
    }
    if (kind == MAP) list_in(reader, node, "layers");
    if (kind == DATA) list_in(reader, node, "chunks");
    if (kind == DATA) open_data(reader, attribute(attributes, "encoding", ""));
}

static void on_start(void *context, const char *tag, const char **attributes) {
    xml_reader *reader = context;
    cJSON *node = reader->open[reader->depth].node;
    const element_rule *rule = reader->ignored_depth || reader->fault
                                   ? NULL
                                   : find_rule(reader->open[reader->depth].kind, tag);
    if (reader->depth + reader->ignored_depth + 1 >= sizeof reader->open / sizeof *reader->open)
        stop(reader, "elements are nested too deeply");
    else if (rule && is_repeated(rule, node))
        stop(reader, "an element that may come once comes twice");
    if (!rule || reader->fault) {
        reader->ignored_depth++;
        return;
    }
    if (rule->is_listed)
        node = add_node(reader, list_in(reader, node, rule->member), NULL, cJSON_Object);
    else if (rule->member)
        node = add_node(reader, node, rule->member, cJSON_Object);
    if (rule->type) add_text(reader, node, "type", rule->type);
    fill_node(reader, rule->kind, node, attributes);
    reader->open[++reader->depth].kind = rule->kind;
    reader->open[reader->depth].node = node;
}

static bool is_in_data(const xml_reader *reader) {
    return !reader->ignored_depth && IN(reader->open[reader->depth].kind) & (IN(DATA) | IN(CHUNK));
}

static void on_end(void *context, const char *tag) {
    (void)tag;
    xml_reader *reader = context;
    if (is_in_data(reader)) close_data(reader, reader->open[reader->depth].node);
    if (reader->ignored_depth)
        reader->ignored_depth--;
    else
        reader->depth--;
}

static void on_text(void *context, const char *text, int size) {
    xml_reader *reader = context;
    if (is_in_data(reader) && reader->encoding != AS_ELEMENTS)
        buffer_append(&reader->tiles, text, (size_t)size);
}

/* Entities and attributes' defaults can be declared only there. Old maps name an outer DTD, which
 * Expat has no means to fetch. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations) stop(context, "its DOCTYPE has declarations, which are never expanded");
}

static api_code run_parser(xml_reader *reader, text_span bytes) {
    static const XML_Memory_Handling_Suite memory = {library_allocate, library_reallocate,
                                                     library_release};
    XML_Parser parser = reader->parser = XML_ParserCreate_MM(NULL, &memory, NULL);
    if (!parser) return api_call_out_of_memory(reader->call);
    XML_SetUserData(parser, reader);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    /* XML allows nothing above its declaration, but pasting leaves blank lines there. */
    text_span xml = text_between(json_skip_space(bytes.start), text_end(bytes));
    bool parsed = XML_Parse(parser, xml.start, (int)xml.size, XML_TRUE) == XML_STATUS_OK;
    if (reader->no_memory || reader->tiles.failed || (!parsed && library_memory_ran_out()))
        return api_call_out_of_memory(reader->call);
    if (parsed) return API_OK;
    size_t line = XML_GetCurrentLineNumber(parser) + text_line_number(bytes, xml.start) - 1;
    return api_fail_on_line(reader->call->error, API_INVALID_GRID, line,
                            "on line %zu of its XML, %s. Save it again from Tiled.", line,
                            reader->fault ? reader->fault
                                          : XML_ErrorString(XML_GetErrorCode(parser)));
}

api_code tiled_parse_xml(api_call *call, text_span bytes, const cJSON **document) {
    if (bytes.size > INT_MAX / 4)
        return api_fail(call->error, API_TOO_LARGE,
                        "An XML file may have 512 MiB at most. Have Tiled compress the layers.");
    memory_account *account = memory_account_of(&call->scratch);
    cJSON *root = arena_allocate(&call->scratch, 1, sizeof *root);
    if (!root) return api_call_out_of_memory(call);
    *root = (cJSON){.type = cJSON_Object};
    *document = root;
    xml_reader reader = {call, .open = {{DOCUMENT, root}}, .tiles = {.account = account}};
    arena pool = memory_arena(account); /* the parser ends with it */
    library_memory_use(&pool);
    api_code code = run_parser(&reader, bytes);
    library_memory_use(NULL);
    arena_free(&pool);
    buffer_free(&reader.tiles);
    return code;
}
