// The quadcopter that the camera follows.
#pragma once

#include "view/mesh.h"

// Adds a drone about 1 across, centered on the origin, with its nose towards -z, in under 1,200
// triangles. The caller frees the mesh, after a failure too.
bool drone_mesh(Mesh *mesh, Error *error);
