/* Runs one row of a table of cases. */
#include "tests/api/cases.h"

void check_answer(answer_case row) {
    const exchange *reply = post(row.target, row.body);
    if (*row.expected == '{')
        expect_members(reply, row.expected);
    else
        expect_body(reply, row.expected);
}

void check_refusal(refusal_case row) {
    const exchange *reply = post(row.target, row.body);
    expect_refusal(reply, row.code, row.place);
    expect_refusal(reply, row.code, row.words);
}
