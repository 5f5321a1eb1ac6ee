/* Spots as a picture's ends, and what is drawn over a picture. */
#include "tests/api/sheet.h"
#include "tests/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <turbojpeg.h>

enum { ROOMS = 8, WALL = 2 };

static void carve(sheet paper, int pitch, int x, int y) {
    static const int steps[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int inside = pitch - WALL, first = (int)(random() % 4);
    sheet_fill(paper, x * pitch + WALL, y * pitch + WALL, inside, inside, WHITE);
    for (int i = first; i < first + 4; i++) {
        int dx = steps[i % 4][0], dy = steps[i % 4][1];
        if (x + dx < 0 || x + dx >= ROOMS || y + dy < 0 || y + dy >= ROOMS) continue;
        if (sheet_at(paper, (x + dx) * pitch + WALL, (y + dy) * pitch + WALL).red) continue;
        sheet_fill(paper, (x + (dx < 0 ? -1 : 0)) * pitch + WALL,
                   (y + (dy < 0 ? -1 : 0)) * pitch + WALL, inside + abs(dx) * pitch,
                   inside + abs(dy) * pitch, WHITE);
        carve(paper, pitch, x + dx, y + dy);
    }
}

/* Closed all round, with corridors of that width. */
static sheet random_maze(int corridor, unsigned seed) {
    int side = ROOMS * (corridor + WALL) + WALL;
    sheet paper = sheet_create(side, side);
    sheet_fill(paper, 0, 0, side, side, BLACK);
    srandom(seed);
    carve(paper, corridor + WALL, 0, 0);
    return paper;
}

static sheet marked_maze(unsigned seed) {
    sheet paper = random_maze(21, seed);
    sheet_dot(paper, 12, 12, 9, GREEN);
    sheet_dot(paper, 173, 173, 9, RED);
    return paper;
}

static double distance_of(const exchange *reply) {
    expect_members(reply, "{'status': 'solved'}");
    return cJSON_GetObjectItem(reply->json, "distance")->valuedouble;
}

START_TEST(blurred_spots_are_the_ends) {
    double wanted = distance_of(
        post_file("/v1/route?start=12,12&goal=173,173", sheet_as_png(random_maze(21, _i))));
    sheet paper = marked_maze(_i);
    ck_assert_double_eq(distance_of(post_file("/v1/route", sheet_as_png(paper))), wanted);
    ck_assert_double_eq_tol(
        distance_of(post_file("/v1/route", sheet_as_jpeg(paper, TJPF_RGBA, TJSAMP_420, 0))), wanted,
        6);
}
END_TEST

START_TEST(a_spot_opens_no_wall_that_it_touches) {
    sheet paper = sheet_create(60, 40);
    sheet_fill(paper, 21, 0, 1, 40, BLACK);
    sheet_fill(paper, 11, 15, 10, 10, GREEN);
    sheet_fill(paper, 22, 15, 10, 10, RED);
    expect_members(post_file("/v1/route", sheet_as_jpeg(paper, TJPF_RGBA, TJSAMP_420, 0)),
                   "{'reason': 'no_route'}");
}
END_TEST

START_TEST(other_colour_is_no_mark) {
    sheet paper = marked_maze(1);
    sheet_dot(paper, 104, 104, 9, (rgba){255, 140, 0, 255});
    sheet_fill(paper, 58, 58, 1, 1, RED);
    expect_members(post_file("/v1/route", sheet_as_png(paper)), "{}");
    sheet_dot(paper, 58, 58, 9, RED);
    expect_refusal(post_file("/v1/route", sheet_as_png(paper)), API_MISSING_FIELD,
                   "1 green and 2 red");
    paper = marked_maze(1);
    sheet_fill(paper, 0, 0, paper.width, WALL, RED);
    expect_members(post_file("/v1/route?start=12,12&goal=90,1", sheet_as_png(paper)),
                   "{'status': 'unreachable'}");
}
END_TEST

START_TEST(a_lone_spot_is_only_the_end_that_is_missing) {
    sheet paper = sheet_create(60, 9);
    sheet_fill(paper, 26, 0, 9, 9, RED);
    text_span file = sheet_as_png(paper);
    expect_members(post_file("/v1/route?start=0,4", file), "{'distance': 30}");
    expect_members(post_file("/v1/route?start=0,4&goal=59,4", file), "{'reason': 'no_route'}");
}
END_TEST

START_TEST(spots_on_dull_paper_name_the_option) {
    sheet paper = sheet_create(60, 20);
    sheet_fill(paper, 5, 0, 55, 20, (rgba){180, 180, 180, 255});
    sheet_dot(paper, 20, 10, 6, GREEN);
    sheet_dot(paper, 50, 10, 6, RED);
    text_span file = sheet_as_png(paper);
    expect_refusal(post_file("/v1/route", file), API_MISSING_FIELD, "no open pixel beside it");
    expect_members(post_file("/v1/route?open_above=120", file), "{'distance': 30}");
}
END_TEST

static void draw_box(sheet paper, int inset) {
    int side = paper.width - 2 * inset;
    sheet_fill(paper, inset, inset, side, side, BLACK);
    sheet_fill(paper, inset + 1, inset + 1, side - 2, side - 2, WHITE);
}

/* The way through is longer than the way round. */
START_TEST(a_frame_is_not_the_outer_wall) {
    sheet paper = sheet_create(41, 41);
    if (_i & 1) draw_box(paper, 0);
    if (_i & 2) draw_box(paper, 3);
    draw_box(paper, 10);
    sheet_fill(paper, 20, 10, 1, 15, BLACK);
    sheet_fill(paper, 14, 10, 3, 1, WHITE);
    sheet_fill(paper, 24, 10, 3, 1, WHITE);
    expect_members(post_file("/v1/route", sheet_as_png(paper)), "{'distance': 40}");
    expect_clean_refusals("/v1/route", sheet_as_png(paper));
}
END_TEST

static bool is_line(rgba seen) {
    return seen.blue > seen.red + 100;
}

/* Wherever the line passes between two walls, it is at their middle, and it touches none. */
START_TEST(the_line_runs_down_the_middle) {
    static const int corridors[] = {1, 3, 5, 9, 15, 27, 45};
    int corridor = corridors[_i], pitch = corridor + WALL, middle = WALL + corridor / 2;
    int last = (ROOMS - 1) * pitch + middle, passes = 0;
    char target[80];
    snprintf(target, sizeof target, "/v1/route?format=png&start=%d,%d&goal=%d,%d", middle, middle,
             last, last);
    sheet maze = random_maze(corridor, _i);
    sheet drawn = sheet_of_reply(post_file(target, sheet_as_png(maze)));
    ck_assert(drawn.width == maze.width && drawn.height == maze.height);
    for (int y = 0; y < maze.height; y++) {
        for (int x = 0; x < maze.width; x++) {
            bool by_badge =
                (x < pitch + 2 && y < pitch + 2) || (x > last - pitch && y > last - pitch);
            if (!by_badge && !sheet_at(maze, x, y).red) ck_assert(!is_line(sheet_at(drawn, x, y)));
        }
    }
    for (int y = WALL; y < maze.height; y += pitch) {
        for (int x = pitch; x < maze.width - pitch; x += pitch) {
            int sum = 0, count = 0;
            for (int i = 0; i < corridor; i++) {
                bool inked = is_line(sheet_at(drawn, x, y + i));
                sum += inked * i;
                count += inked;
            }
            if (count)
                ck_assert_double_eq_tol((double)sum / count, corridor / 2.0 - 0.5,
                                        0.6 + corridor / 12.0);
            passes += count > 0;
        }
    }
    ck_assert_int_ge(passes, ROOMS - 1);
}
END_TEST

START_TEST(cells_that_the_request_sets_are_painted_over_the_picture) {
    sheet paper = sheet_create(60, 40);
    sheet_fill(paper, 10, 30, 1, 1, BLACK);
    sheet drawn = sheet_of_reply(post_file(
        "/v1/route?format=png&start=0,0&goal=59,0&cells=[{\"at\":[10,30],\"set\":\"open\"},"
        "{\"at\":[20,30],\"to\":[22,32],\"set\":\"wall\"}]",
        sheet_as_png(paper)));
    ck_assert_int_gt(sheet_at(drawn, 10, 30).red, 200);
    ck_assert_int_lt(sheet_at(drawn, 22, 32).red, 60);
    ck_assert_int_eq(sheet_at(drawn, 23, 32).red, 255);
}
END_TEST

START_TEST(the_picture_keeps_its_own_colours) {
    sheet paper = sheet_create(90, 60);
    for (int i = 0; i < 90 * 60; i++)
        paper.pixels[i] = (rgba){215 + i % 40, 215 + i / 90 % 40, 230, 255};
    text_span file = sheet_as_png(paper);
    sheet drawn = sheet_of_reply(post_file("/v1/route?format=png&start=5,50&goal=85,50", file));
    ck_assert_mem_eq(drawn.pixels, paper.pixels, sizeof(rgba) * 90 * 15);
    const exchange *svg = post_file("/v1/route?format=svg&start=5,50&goal=85,50", file);
    ck_assert(strstr(svg->body, "viewBox=\"0 0 90 60\"") && strstr(svg->body, "base64,iVBOR"));
    svg = post_file("/v1/fleet?format=svg&effort=0&pairs=[[[5,5],[9,5]]]", file);
    ck_assert(strstr(svg->body, "base64,iVBOR") && strstr(svg->body, "<animate"));
}
END_TEST

START_TEST(memory_may_run_out) {
    text_span file = sheet_as_png(marked_maze(1));
    expect_clean_refusals("/v1/route?format=png", file);
    expect_clean_refusals("/v1/route?format=svg", file);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, blurred_spots_are_the_ends, 0, 4);
    tcase_add_test(tests, a_spot_opens_no_wall_that_it_touches);
    tcase_add_test(tests, other_colour_is_no_mark);
    tcase_add_test(tests, a_lone_spot_is_only_the_end_that_is_missing);
    tcase_add_test(tests, spots_on_dull_paper_name_the_option);
    tcase_add_loop_test(tests, a_frame_is_not_the_outer_wall, 0, 4);
    tcase_add_loop_test(tests, the_line_runs_down_the_middle, 0, 7);
    tcase_add_test(tests, cells_that_the_request_sets_are_painted_over_the_picture);
    tcase_add_test(tests, the_picture_keeps_its_own_colours);
    tcase_add_test(tests, memory_may_run_out);
}
