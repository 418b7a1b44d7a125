// Numbers as text, the same in every locale.
#pragma once

#include "base/text.h"

// Reads the whole span as one finite decimal number. A final `f`, as in shader code, is allowed.
bool number_parse(Span span, double *number);

// Returned by value, so that `number_text(x).digits` can stand in an argument list.
typedef struct {
    char digits[32];
} NumberText;

// The fewest digits that read back as exactly this number.
NumberText number_text(double number);

// Nine digits at most, which tell any two floats apart.
NumberText float_text(float number);
