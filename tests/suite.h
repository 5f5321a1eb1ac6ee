/* What each Check program gives to the shared main. */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include <check.h>

void add_tests(TCase *tests);

#endif
