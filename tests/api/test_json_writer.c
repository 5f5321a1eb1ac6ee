/* The writer's digits, held against printf's. */
#include "api/json/writer.h"
#include "tests/suite.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static buffer got, wanted;

static const char *take_text(buffer *bytes) {
    buffer_append(bytes, "", 1);
    bytes->size = 0;
    return bytes->data;
}

/* Check reports each passing assertion through a pipe, which is too slow for these loops. */
static void expect_same_text(void) {
    const char *ours = take_text(&got), *theirs = take_text(&wanted);
    if (strcmp(ours, theirs) != 0) ck_abort_msg("wrote %.200s, not %.200s", ours, theirs);
}

static uint64_t random_of_any_length(unsigned *seed, int most_bits) {
    uint64_t bits = (uint64_t)rand_r(seed) << 33;
    bits ^= (uint64_t)rand_r(seed) << 2;
    return bits >> (64 - most_bits + rand_r(seed) % most_bits);
}

START_TEST(whole_numbers) {
    unsigned seed = 1;
    for (uint64_t i = 0; i < 200000; i++) {
        uint64_t value = i < 110000 ? i : random_of_any_length(&seed, 64);
        json_write_whole(&got, value);
        buffer_print(&wanted, "%" PRIu64, value);
        expect_same_text();
    }
}

START_TEST(distances_at_the_edges) {
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0, "0"},
                 {0.5, "0.5"},
                 {0.01, "0.01"},
                 {1e-300, "1e-300"},
                 {0.1 + 0.2, "0.3"},
                 {9.9999999999, "10"},
                 {1.00000001, "1.00000001"},
                 {1414.2135623, "1414.21356"},
                 {99999999.96, "100000000"},
                 {4294967295.0, "4294967295"},
                 {2828427124746.19, "2828427124746"},
                 {INFINITY, "null"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        json_write_distance(&got, cases[i].value);
        ck_assert_str_eq(take_text(&got), cases[i].text);
    }
}

START_TEST(distances_keep_nine_digits) {
    unsigned seed = 2;
    for (int i = 0; i < 100000; i++) {
        double value = 1 + (double)random_of_any_length(&seed, 26) * M_SQRT2;
        json_write_distance(&got, value);
        buffer_print(&wanted, "%.9g", value);
        expect_same_text();
    }
}

START_TEST(arrays_across_chunks) {
    enum { MOST = 700 };
    maze_point points[MOST];
    uint32_t labels[MOST];
    unsigned seed = 3;
    for (size_t i = 0; i < MOST; i++) {
        points[i].x = (int32_t)random_of_any_length(&seed, 16);
        points[i].y = (int32_t)random_of_any_length(&seed, 16);
        labels[i] = i % 3 ? (uint32_t)random_of_any_length(&seed, 31) : UINT32_MAX;
    }
    for (size_t count = 0; count <= MOST; count++) {
        json_write_points(&got, (maze_points){points, count});
        json_write_wholes(&got, labels, count);
        buffer_print(&wanted, "[");
        for (size_t i = 0; i < count; i++)
            buffer_print(&wanted, "%s[%d,%d]", i ? "," : "", points[i].x, points[i].y);
        buffer_print(&wanted, "][");
        for (size_t i = 0; i < count; i++)
            buffer_print(&wanted, i % 3 ? "%s%u" : "%snull", i ? "," : "", labels[i]);
        buffer_print(&wanted, "]");
        expect_same_text();
    }
}

START_TEST(exact_numbers_read_back) {
    json_write_exact(&got, 0.1);
    ck_assert_str_eq(take_text(&got), "0.1");
    json_write_exact(&got, 0.1 + 0.2);
    ck_assert_str_eq(take_text(&got), "0.30000000000000004");
}

START_TEST(strings_come_out_as_utf8) {
    /* Then an overlong slash, a surrogate, and a character that is cut short. */
    json_write_text(&got, "a\"\\\n\xC3\xA9\xF0\x9F\x8C\xBD|\xC0\xAF|\xED\xA0\x80|\xE2\x80");
    ck_assert_str_eq(take_text(&got), "\"a\\\"\\\\\\u000a\xC3\xA9\xF0\x9F\x8C\xBD|\\ufffd\\ufffd|"
                                      "\\ufffd\\ufffd\\ufffd|\\ufffd\\ufffd\"");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, whole_numbers);
    tcase_add_test(tests, distances_at_the_edges);
    tcase_add_test(tests, distances_keep_nine_digits);
    tcase_add_test(tests, arrays_across_chunks);
    tcase_add_test(tests, exact_numbers_read_back);
    tcase_add_test(tests, strings_come_out_as_utf8);
}
