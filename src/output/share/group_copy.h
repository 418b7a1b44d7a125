#pragma once

#include "base/progress.h"
#include "output/share/file_group.h"

// Copies one file of a group to `target`, and makes the folders on the way. Where code names another file of
// the group by a path that would not lead to its copy, such as an absolute one, the copy names it anew.
bool group_copy_file(const FileGroup *group, const GroupFile *file, const char *target,
                     const Progress *progress, Error *error);
