// What the two halves of `render` share.
#pragma once

#include "cli/command.h"

MediaRequest render_request(const Arguments *arguments);
Status render_sheet(const Arguments *arguments, Error *error);
