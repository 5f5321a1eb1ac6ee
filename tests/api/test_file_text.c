/* Moving AI maps, plain rows, and telling one kind of file from another. */
#include "tests/api/uploaded_file.h"
#include "tests/suite.h"

#include <string.h>

#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"

START_TEST(moving_ai_is_read_however_it_was_saved) {
    static const char *const files[] = {
        HEADER ".GS@\nOTW.\n",
        HEADER ".GS@\nOTW.",
        "type octile\rheight 2\rwidth 4\rmap\r.GS@\rOTW.\r",
        HEADER ".GS@\r \nOTW.\r\t\n",
        "\xef\xbb\xbftype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.\r\n\r\n",
        "The cellar\n\n type octile\nwidth\t4 \n\nheight  2\nmap \n.GS@ \n\n\tOTW.\n",
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        expect_rows(upload_text(NULL, files[i]), "...#/###./");
}
END_TEST

START_TEST(damage_in_moving_ai_names_its_line) {
    static const struct {
        const char *file, *words;
        size_t line;
    } cases[] = {
        {"type octile\n", "height H", 1},
        {"type \roctile\r", "height H", 2},
        {"type octile\nheight 0\nwidth 4\nmap\n", "height H", 2},
        {"type octile\nheight 2\nheight 2\nmap\n", "width W", 3},
        {"type octile\nheight 2\nwidth 4x\nmap\n", "width W", 3},
        {"type octile\nheight 2\nwidth 4\n....\n....\n", "\"map\"", 4},
        {HEADER "....\n", "ends after 1 rows", 5},
        {HEADER "....\n.....\n", "5 cells", 6},
        {HEADER "...\n....\n", "3 cells", 5},
        {HEADER "....\n.\xc3\xa9..\n", "Column 2 of this Moving AI row holds '\xc3\xa9'", 6},
        {HEADER "....\n....\n....\n", "more rows", 7},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const uploaded_file *outcome = upload_text(NULL, cases[i].file);
        expect_file_refusal(outcome, API_INVALID_GRID, cases[i].words);
        expect_file_refusal(outcome, API_INVALID_GRID, "Moving AI");
        ck_assert_uint_eq(outcome->error.line, cases[i].line);
    }
    expect_file_refusal(upload_text(NULL, "type octile\nheight 60000\nwidth 60000\nmap\n"),
                        API_TOO_LARGE, "--max-cells");
}
END_TEST

START_TEST(rows_take_the_default_legend) {
    expect_rows(upload_text(NULL, ".#>\n010"), ".#./.#./");
    expect_rows(upload_text(NULL, "\xef\xbb\xbf# #\r\n   \r\n\r\n"), "#.#/.../");
    expect_rows(upload_text(NULL, "\n# #\r\n\r\n#\r\n\r\n"), "#.#/.../#../");
    expect_rows(upload_text(NULL, "\t\n# #\n \n###\n\n  \n"), "#.#/.../###/");
    expect_rows(upload_text(NULL, ".# \n  \n\n..\t\n"), ".#/../");
    expect_rows(upload_text(NULL, "#\xef\xb8\x8f.\n..\n"), "#./../");
    ck_assert_uint_eq(upload_text(NULL, "..\n \n\n.x\n")->error.line, 4);
    expect_rows(upload_text(NULL, "# #\r\r#\r"), "#.#/.../#../");
    expect_rows(upload_text(NULL, "0,1\r1,0\r\n"), ".#/#./");
    expect_rows(upload_text(NULL, "<<.\n"), ".../");
    expect_file_refusal(upload_text(NULL, "..\n.x\n"), API_INVALID_GRID, "'x'");
    expect_file_refusal(upload_text(NULL, ""), API_EMPTY_BODY, "no body");
}
END_TEST

START_TEST(diagonal_defaults_by_format) {
    const char *moving_ai = HEADER "....\n....\n";
    ck_assert_int_eq(upload_text(NULL, "..\n")->file.spec.diagonal, MAZE_DIAGONAL_NEVER);
    ck_assert_int_eq(upload_text(NULL, moving_ai)->file.spec.diagonal, MAZE_DIAGONAL_NO_WALLS);
    ck_assert_int_eq(upload_text(WITH({"diagonal", "never"}), moving_ai)->file.spec.diagonal,
                     MAZE_DIAGONAL_NEVER);
    ck_assert_int_eq(upload_text(WITH({"diagonal", "always"}), "..\n")->file.spec.diagonal,
                     MAZE_DIAGONAL_ALWAYS);
    expect_file_refusal(upload_text(WITH({"diagonal", "yes"}), "..\n"), API_INVALID_VALUE,
                        "no_walls");
}
END_TEST

START_TEST(options_of_other_formats_are_refused) {
    expect_file_refusal(upload_text(WITH({"open_above", "9"}), "..\n"), API_INVALID_VALUE,
                        "?open_above= is for pictures");
    expect_file_refusal(upload_text(WITH({"wall_layer", "a"}), "P2 1 1 1 1"), API_INVALID_VALUE,
                        "this body is a PGM");
    expect_file_refusal(upload_text(WITH({"wall_property", "a"}), HEADER), API_INVALID_VALUE,
                        "this body is a Moving AI map");
}
END_TEST

START_TEST(other_files_are_named) {
    static const char *const cases[][2] = {
        {"\xff\xd8\xff\xe0", "JPEG"},
        {"GIF89a", "GIF"},
        {"P6\n1 1\n255\nabc", "PPM"},
        {"P1\n1 1\n0\n", "PBM"},
        {"<?xml version='1.0'?>\n<svg/>\n", "SVG"},
        {"# the lab\nimage: lab.pgm\nresolution: 0.05\n", "ROS"},
        {"version 1\n0\ta.map\t2\t2\t0\t0\t1\t1\t1.4\n", ".scen"},
        {"height 1\nwidth 1\nmap\n.\n", "type octile"},
        {".# .\n.. .\n", "column 3"},
        {"// town\n{'layers': []}\n", "other text round"},
        {"--x\r\nContent-Disposition: form-data\r\n\r\n..\n", "-F"},
        {"..#...#.", "--data-binary"},
        {"type octileheight 1width 1map.", "--data-binary"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_file_refusal(upload_text(NULL, cases[i][0]), API_INVALID_GRID, cases[i][1]);
    expect_file_refusal(upload_text(NULL, "\xff\xfe."), API_MALFORMED_TEXT, "UTF-16");
    expect_file_refusal(upload(NULL, "BM\1\0\0", 5), API_INVALID_GRID, "BMP");
    expect_file_refusal(upload(NULL, ".\0\n\0", 4), API_INVALID_GRID, "no known format");
}
END_TEST

START_TEST(our_own_json_is_no_file) {
    ck_assert(!upload_text(NULL, " { 'grid': ['..'], 'layers': []}")->recognized);
    ck_assert(!upload_text(NULL, "\xef\xbb\xbf{'diagonal': 'never', 'grid': ['..']}")->recognized);
    ck_assert(!upload_text(NULL, "{'gird': ['..']}")->recognized);
    ck_assert(!upload_text(NULL, "{")->recognized);
    ck_assert(upload_text(NULL, "{'compressionlevel': -1, 'hei")->recognized);
    ck_assert(upload_text(NULL, "{'height': 1, 'layers': []}")->recognized);
}
END_TEST

START_TEST(memory_may_run_out) {
    const char *file = _i ? HEADER "....\n....\n" : "# \r\r#\r";
    expect_clean_memory_failures(NULL, file, strlen(file));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, moving_ai_is_read_however_it_was_saved);
    tcase_add_test(tests, damage_in_moving_ai_names_its_line);
    tcase_add_test(tests, rows_take_the_default_legend);
    tcase_add_test(tests, diagonal_defaults_by_format);
    tcase_add_test(tests, options_of_other_formats_are_refused);
    tcase_add_test(tests, other_files_are_named);
    tcase_add_test(tests, our_own_json_is_no_file);
    tcase_add_loop_test(tests, memory_may_run_out, 0, 2);
}
