// Our own JavaScript and GLSL, as an exported look holds them.
#pragma once

#include "base/text.h"

// Adds the code without needless spaces, empty lines and // comments. ES modules lose their one-line imports
// and the word export, so that those added to one text share a scope.
void bundle_add(Text *bundle, const char *code);

// Takes out of bundled GLSL each macro and function whose name stands nowhere else in the text.
void bundle_drop_unused(Text *glsl);
