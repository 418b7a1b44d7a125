// Evaluates an ISF size expression. What is accepted must mean the same in brackets.
#include "fuzz.h"

#include "scenes/shader/size_expression.h"

#include <math.h>

Text fuzz_seed(int index) {
    static const char *const SEEDS[] = {"$WIDTH/16.0",           "max(floor($HEIGHT * 0.02), 1.0, $a)",
                                        "-(2 ** -3 ^ +1e1) % 7", "pow(2, ceil(log2($WIDTH)))",
                                        "pi() * pi - .5f",       "((((((((((1))))))))))"};
    return fuzz_seed_among(SEEDS, index);
}

static bool find(const void *context, Span name, double *value) {
    (void)context;
    *value = (double)span_length(name);
    return *name.start != 'x';
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = fuzz_text(data, size), bracketed = {0};
    text_format(&bracketed, "(%s)", text_string(&text));
    const Variables variables = {.find = find};
    double value = 0, again = 0;
    Error error;
    if (size_expression_evaluate(text_string(&text), &variables, &value, &error) &&
        size_expression_evaluate(text_string(&bracketed), &variables, &again, &error))
        assert(value == again || (isnan(value) && isnan(again)));
    text_free(&text);
    text_free(&bracketed);
    return 0;
}
