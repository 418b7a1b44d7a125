// The arithmetic in which ISF gives a buffer's size, as in "max(floor($WIDTH / 3), $least)".
#pragma once

#include "base/text.h"

typedef struct {
    const void *context;
    bool (*find)(const void *context, Span name, double *value); // false for an unknown name
} Variables;

// Knows + - * / % and ** or ^, brackets, pi, and the usual functions. The result may be infinite or NaN.
bool size_expression_evaluate(const char *expression, const Variables *variables, double *result,
                              Error *error);
