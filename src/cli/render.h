// What the parts of `render` share.
#pragma once

#include "cli/command.h"

MediaRequest render_request(const Arguments *arguments);
Status render_media(const MediaRequest *request, const Params *params, InputFiles *inputs,
                    const Arguments *arguments, Error *error);
Status render_show(const Arguments *arguments, Error *error);
Status render_sheet(const Arguments *arguments, Error *error);
