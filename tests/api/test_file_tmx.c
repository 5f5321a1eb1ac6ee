/* Tiled's XML, and what both of its formats share: keys, objects, places and further files. */
#include "tests/api/cases.h"
#include "tests/api/scratch_maps.h"
#include "tests/api/uploaded_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SIZED(width, height, more, content)                                                        \
    "<map width='" #width "' height='" #height "' tilewidth='16' tileheight='16' " more            \
    ">" content "</map>"
#define MAP(content) SIZED(3, 2, "", content)
#define ROOM(objects) SIZED(4, 4, "", OBJECTS("", objects))
#define OBJECTS(more, objects) "<objectgroup name='a' " more ">" objects "</objectgroup>"
#define DATA(name, more, data)                                                                     \
    "<layer name='" name "' width='3' height='2'><data " more ">" data "</data></layer>"
#define LAYER(name, tiles) DATA(name, "encoding='csv'", tiles)
#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' type='bool' value='" value "'/></properties>"
#define TILES "<tile id='1' type='mud'/><tile id='2'>" PROPERTY("solid", "true") "</tile>"
#define TILESET(more)                                                                              \
    "<tileset firstgid='1' tilewidth='16' tileheight='16' " more ">" TILES "</tileset>"
#define OUTSIDE "<tileset firstgid='1' source='../sets/set.tsx'/>"
#define GROUND LAYER("Ground", "1,2,3,1,1,0")
#define RIVER MAP(GROUND LAYER("Water", "0,1,0,0,1,0") LAYER("Bridge", "0,0,0,0,1,0"))
#define CHUNK(x, y) "<chunk x='" #x "' y='" #y "' width='2' height='2'>1,0,0,0</chunk>"
#define HEXAGONS(axis, index)                                                                      \
    "orientation='hexagonal' hexsidelength='8' staggeraxis='" axis "' staggerindex='" index "' "
#define A "{\"a\": \"wall\"}"

static const struct {
    const char *legend, *map, *rows;
} readings[] = {
    /* Encodings, and files as they are saved. */
    {A, MAP(LAYER("a", "\r\n0,1,0,\r\n2147483650,0,3\r\n")), ".#./#.#/"},
    {A, MAP(LAYER("a", "0,1,0,2,0,3,\n")), ".#./#.#/"},
    {A,
     MAP(DATA("a", "",
              "<tile/> <tile gid='1'/><tile/><tile gid='2'/><tile gid='0'/><tile gid='3'/>")),
     ".#./#.#/"},
    {A, MAP(DATA("a", "encoding='base64'", "\n  AAAAAAEAAAAAAAAA\nAgAAgAAAABADAAAA\n ")),
     ".#./#.#/"},
    {A, MAP(DATA("a", "encoding='base64' compression='zlib'", "eJxjYGBgYGSAACYGhgYgJcAMJAAFIACX")),
     ".#./#.#/"},
    {A,
     "\xef\xbb\xbf\n<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'><!-- <svg> -->" MAP(
         "<new><layer/></new><imagelayer/>" LAYER("a", "1,0,0,0,0,0")),
     "#../.../"},
    {A,
     SIZED(9, 9, "infinite='1'",
           DATA("a", "encoding='csv'", "\n" CHUNK(-2, 0) "\n" CHUNK(0, 0) "\n")
               DATA("b", "encoding='csv'", "\n")),
     "#.#./..../"},
    /* Keys. */
    {"{\"Water\": \"wall\", \"Bridge\": 1}", RIVER, ".#./.../"},
    {"{\"Water\": \"wall\"}", RIVER, ".#./.#./"},
    {"{\"Ground\": \"wall\", \"Water\": 1}", RIVER, "#.#/#../"},
    {"{\"Water\": 1, \"default\": \"wall\"}", RIVER, "#.#/#.#/"},
    {"{\"empty\": \"wall\"}", RIVER, ".../..#/"},
    {"{\"solid\": \"wall\"}", MAP(TILESET("") GROUND), "..#/.../"},
    {"{\"Ground\": \"wall\", \"mud\": 3}", MAP(TILESET("") GROUND), "#.#/##./"},
    {"{\"g\": \"wall\", \"b\": 1}",
     MAP("<group name='g'><group>" GROUND LAYER("b", "1,0,0,0,0,0") "</group></group>"),
     ".##/##./"},
    {"{\"solid\": \"wall\"}", MAP("<group>" PROPERTY("solid", "true") GROUND "</group>"),
     "###/##./"},
    {"{\"Ground\": \"wall\"}", MAP(OUTSIDE GROUND), "###/##./"},
    {"{\"solid\": \"wall\"}", MAP(TILESET("") "<tileset firstgid='9' source='unused.tsx'/>" GROUND),
     "..#/.../"},
    {"{\"rock\": \"wall\"}",
     MAP(OUTSIDE GROUND OBJECTS("", "<object class='rock' width='16' height='16'/>")), "#../.../"},
    {"{\"solid\": \"wall\"}",
     MAP(TILESET("") OBJECTS("", "<object gid='3' y='16'/><object gid='3' y='32'>" PROPERTY(
                                     "solid", "false") "</object>")),
     "#../.../"},
    /* Objects. */
    {A, ROOM("<object x='8' y='8' width='32' height='16'/>"), "##../..../..../..../"},
    {A, ROOM("<object x='32' width='48' height='16' rotation='90'/>"), ".#../.#../.#../..../"},
    {A, ROOM("<object x='-900' y='48' width='9000' height='9000'/>"), "..../..../..../####/"},
    {A, ROOM("<object width='64' height='64'><ellipse/></object>"), ".##./####/####/.##./"},
    {A, ROOM("<object x='-12' width='88' height='64'><capsule/></object>"), "####/####/####/####/"},
    {A, ROOM("<object><polygon points='0,0 60,0 0,60'/></object>"), "###./##../#.../..../"},
    {A,
     ROOM("<object><polyline points='0,0 60,0 0,60'/></object><object x='8' "
          "y='8'><point/></object>"),
     "..../..../..../..../"},
    {A, ROOM("<object gid='1' x='16' y='32' width='32' height='16'/>"), "..../.##./..../..../"},
    {A, MAP(TILESET("objectalignment='topright'") OBJECTS("", "<object gid='1' x='32' y='16'/>")),
     ".../.#./"},
    {A,
     MAP("<group offsetx='32'>" OBJECTS("offsety='16'",
                                        "<object width='16' height='16'/>") "</group>"),
     ".../..#/"},
    {A,
     "<map orientation='isometric' width='3' height='2' tilewidth='64' tileheight='32'>" OBJECTS(
         "offsetx='32' offsety='16'", "<object width='64' height='32'/>") "</map>",
     ".##/.../"},
    {A, SIZED(3, 2, HEXAGONS("y", "odd"), OBJECTS("", "<object x='12' width='14' height='32'/>")),
     ".#./#../"},
    {A, SIZED(3, 2, HEXAGONS("x", "even"), OBJECTS("", "<object width='48' height='10'/>")),
     ".#./.../"},
};

START_TEST(a_map_is_read_as_tiled_shows_it) {
    const api_parameter *options = WITH({"legend", readings[_i].legend});
    expect_rows(upload_text(options, readings[_i].map), readings[_i].rows);
    expect_clean_memory_failures(options, readings[_i].map, strlen(readings[_i].map));
}

#define PLACES(content) "/v1/route?walls=a&start=p&goal=p", content
#define BY_A "/v1/regions?walls=a"

static const answer_case answer_cases[] = {
    {PLACES(ROOM("<object name='p' x='16' y='32'><point/></object>")), "{'path': [[1,2]]}"},
    {PLACES(SIZED(4, 4, "",
                  OBJECTS("", "") "<objectgroup><object name='p' x='48' width='48' height='16' "
                                  "rotation='90'/></objectgroup>")),
     "{'path': [[2,1]]}"},
    {PLACES(SIZED(4, 4, HEXAGONS("y", "odd"), OBJECTS("", "<object name='p' x='17' y='15'/>"))),
     "{'path': [[0,1]]}"},
    {"/v1/regions?walls=a&format=request", SIZED(1, 1, HEXAGONS("x", "odd"), OBJECTS("", "")),
     "{'layout': 'odd-q'}"},
    {"/v1/regions?walls=a&format=request",
     SIZED(1, 1, HEXAGONS("y", "odd") "infinite='1'", DATA("a", "encoding='csv'", CHUNK(0, -1))),
     "{'layout': 'even-r'}"},
    {"/v1/regions?wall_layer=Water&walls=empty", RIVER, "{'sizes': [2,1]}"},
};

static const refusal_case refusal_cases[] = {
    {"/v1/regions?walls=Watr", RIVER, API_INVALID_VALUE, "Watr", "Water"},
    {"/v1/regions?legend=costs", RIVER, API_INVALID_VALUE, "/legend", "no costs"},
    {"/v1/regions?walls=solid", MAP(OUTSIDE GROUND), API_INVALID_VALUE, "solid", "set.tsx"},
    {"/v1/regions?walls=solid", MAP(TILESET("") "<tileset firstgid='3' source='b.tsx'/>" GROUND),
     API_INVALID_GRID, "needs", "b.tsx"},
    {BY_A, ROOM("<object template='box.tx'/>"), API_INVALID_GRID, "needs", "box.tx"},
    {PLACES(MAP(OUTSIDE OBJECTS("", "") "<objectgroup><object name='p' gid='1'/></objectgroup>")),
     API_INVALID_VALUE, "/start", "set.tsx"},
    {PLACES(ROOM("<object id='7' name='p'/><object id='9' name='p' x='40'/>")), API_INVALID_VALUE,
     "p #7", "p #9"},
    {BY_A, ROOM("<object x='left'/>"), API_INVALID_GRID, "object", "no number"},
    {BY_A, ROOM("<object><polygon points='0,0 9 1,1'/></object>"), API_INVALID_GRID, "object",
     "no number"},
    {BY_A, SIZED(1, 1, "orientation='oblique'", ""), API_INVALID_GRID, "orientation", "oblique"},
    {BY_A, MAP(LAYER("a", "1,2")), API_INVALID_GRID, "damaged", "exactly 3 x 2"},
    {BY_A, MAP(DATA("a", "encoding='hex'", "")), API_INVALID_GRID, "line 1", "encoding"},
    {BY_A, "\n<map>\n<layer></map>", API_INVALID_GRID, "line 3", "mismatched tag"},
    {BY_A, "<!DOCTYPE map [<!ENTITY a 'b'>]><map>&a;</map>", API_INVALID_GRID, "DOCTYPE",
     "never expanded"},
    {BY_A, SIZED(60000, 60000, "", ""), API_TOO_LARGE, "60000", "--max-cells"},
    {BY_A, TILESET(""), API_INVALID_GRID, "tileset", "Send the map"},
};

DEFINE_CASE_TESTS

static const uploaded_file *upload_repeated(const char *head, const char *part, int count,
                                            const char *tail) {
    buffer map = {0};
    buffer_append_text(&map, head);
    while (count--) buffer_append_text(&map, part);
    buffer_append_text(&map, tail);
    const uploaded_file *outcome = upload(WITH({"walls", "a"}), map.data, map.size);
    buffer_free(&map);
    return outcome;
}

START_TEST(depth_and_overlap_are_bounded) {
    expect_file_refusal(upload_repeated("<map>", "<group>", 5000, ""), API_INVALID_GRID, "deeply");
    exchange_setup()->service.limits.cells = 16;
    expect_file_refusal(
        upload_repeated(
            "<map width='4' height='4' tilewidth='1' tileheight='1'><objectgroup name='a'>",
            "<object width='4' height='4'/>", 17, "</objectgroup></map>"),
        API_TOO_LARGE, "objects cover");
}

static double next_between(unsigned *seed, double least, double most) {
    return least + (most - least) * rand_r(seed) / RAND_MAX;
}

START_TEST(turned_shapes_cover_the_centres_that_lie_in_them) {
    for (unsigned round = 0, seed = 1; round < 600; round++) {
        double x = next_between(&seed, 0, 192), y = next_between(&seed, 0, 192),
               width = next_between(&seed, 1, 150), height = next_between(&seed, 1, 150),
               degrees = next_between(&seed, -360, 360), angle = degrees * M_PI / 180;
        char map[500], rows[12 * 13 + 1] = "", *at = rows;
        snprintf(map, sizeof map,
                 SIZED(12, 12, "",
                       OBJECTS("", "<object x='%.17g' y='%.17g' width='%.17g' height='%.17g' "
                                   "rotation='%.17g'>%s</object>")),
                 x, y, width, height, degrees,
                 (const char *[]){"", "<ellipse/>", "<capsule/>"}[round % 3]);
        for (int row = 0; row < 12; row++, *at++ = '/')
            for (int column = 0; column < 12; column++) {
                double dx = 16 * column + 8 - x, dy = 16 * row + 8 - y,
                       radius = fmin(width, height) / 2;
                double u = fabs(dx * cos(angle) + dy * sin(angle) - width / 2),
                       v = fabs(dy * cos(angle) - dx * sin(angle) - height / 2);
                bool inside[] = {u < width / 2 && v < height / 2,
                                 hypot(u / width, v / height) < 0.5,
                                 hypot(fmax(u - width / 2 + radius, 0),
                                       fmax(v - height / 2 + radius, 0)) < radius};
                *at++ = inside[round % 3] ? '#' : '.';
            }
        expect_rows(upload_text(WITH({"walls", "a"}), map), rows);
    }
}

START_TEST(a_stored_map_knows_only_its_keys) {
    scratch_maps_open();
    expect_members(exchange_text("PUT", "/v1/maps/r?walls=Water,empty", RIVER),
                   "{'open_cells': 3}");
    for (int start = 0; start < 2; start++) {
        expect_members(
            post("/v1/regions", "{'map': 'r', 'legend': {'Water': 1, 'default': 'wall'}}"),
            "{'sizes': [2]}");
        expect_refusal(post("/v1/regions", "{'map': 'r', 'walls': ['Bridge']}"), API_INVALID_VALUE,
                       "Water");
        expect_refusal(exchange_text("PATCH", "/v1/maps/r", "{'legend': {'Bridge': 2}}"),
                       API_INVALID_VALUE, "not named");
        scratch_maps_reopen(1 << 28);
    }
    scratch_maps_close();
}

/* The map is the last of the files. */
static api_code read_files(const char *const files[][2], size_t count, char *cells) {
    exchange_host *host = exchange_setup();
    char padded[4][600] = {""};
    api_file parts[4];
    for (size_t i = 0; i < count; i++) {
        parts[i] = (api_file){.name = files[i][0], .bytes = padded[i], .size = strlen(files[i][1])};
        for (size_t j = 0; j < parts[i].size; j++)
            padded[i][j] = (char)(files[i][1][j] == '\'' ? '"' : files[i][1][j]);
    }
    memory_account memory = {.budget = host->budget};
    api_request request = {.query = WITH({"walls", "solid"}),
                           .query_count = 1,
                           .files = parts,
                           .file_count = count,
                           .memory = &memory};
    api_call call = {.service = &host->service, .request = &request, .error = &(api_error){0}};
    map_input input = {0};
    api_field own[] = {MAP_FIELDS(&input), FIELDS_END}, *fields = own;
    map_file file;
    map_description map;
    api_code code = api_call_open(&call);
    if (code == API_OK) code = map_file_read_fields(&call, &fields, &file);
    if (code == API_OK) code = map_file_read(&call, &file, input.legend, &map);
    for (int i = 0; code == API_OK && i < 6; i++)
        cells[i] =
            map_terrain_of(&map, map_symbol_at(&map, i % 3, i / 3)).kind == MAZE_WALL ? '#' : '.';
    api_call_close(&call);
    ck_assert_uint_eq(memory.held, 0);
    return code;
}

START_TEST(tilesets_and_templates_are_further_files) {
    static const char *const tilesets[] = {
        TILESET(""), "{'tilewidth': 16, 'tileheight': 16, 'tiles': [{'id': 2, 'properties': "
                     "[{'name': 'solid', 'value': true}]}]}"};
    const char *const files[][2] = {
        {"set.tsx", tilesets[_i]},
        {"box.tx",
         "<template><tileset firstgid='5' source='set.tsx'/><object gid='7'/></template>"},
        {"map.tmx", MAP(OUTSIDE GROUND OBJECTS("", "<object template='t/box.tx' y='32'/>"))}};
    char cells[7] = "";
    size_t successes = 0;
    do memory_budget_fail_after(exchange_setup()->budget, successes++);
    while (read_files(files, 3, cells) == API_OVERLOADED);
    ck_assert_str_eq(cells, "..##..");
}

START_TEST(folders_tell_files_of_one_name_apart) {
    const char *const files[][2] = {
        {"C:\\game\\cave\\set.tsx", "<tileset tilewidth='16'/>"},
        {"town/set.tsx", TILESET("")},
        {"map.tmx",
         MAP("<tileset firstgid='1' source='../cave/set.tsx'/>"
             "<tileset firstgid='4' source='../town/set.tsx'/>" LAYER("a", "3,6,0,0,0,0"))}};
    char cells[7] = "";
    ck_assert_int_eq(read_files(files, 3, cells), API_OK);
    ck_assert_str_eq(cells, ".#....");
    ck_assert_int_eq(read_files(files + 1, 2, cells), API_INVALID_GRID);
    const char *const unfoldered[][2] = {
        {"set.tsx", files[0][1]}, {"set.tsx", files[1][1]}, {"map.tmx", files[2][1]}};
    ck_assert_int_eq(read_files(unfoldered, 3, cells), API_INVALID_GRID);
}

void add_tests(TCase *tests) {
    add_case_tests(tests);
    tcase_add_loop_test(tests, a_map_is_read_as_tiled_shows_it, 0, COUNT_OF(readings));
    tcase_add_test(tests, depth_and_overlap_are_bounded);
    tcase_add_test(tests, turned_shapes_cover_the_centres_that_lie_in_them);
    tcase_add_test(tests, a_stored_map_knows_only_its_keys);
    tcase_add_loop_test(tests, tilesets_and_templates_are_further_files, 0, 2);
    tcase_add_test(tests, folders_tell_files_of_one_name_apart);
}
