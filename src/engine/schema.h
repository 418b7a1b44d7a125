// Gathers the rows of every part of the program into one table.
#pragma once

#include "params/params.h"

// Fills an empty table with every key, at its default. On failure it is empty again.
bool schema_defaults(Params *params, Error *error);
