// Moves each tree that is seen to its place among the instances, and writes the commands that draw them.

layout(local_size_x = LANES) in;

uniform ivec2 u_meshes[SHAPE_COUNT * SPECIES_COUNT]; // each command's first index, and its number of them

void main() {
    int batch = int(gl_WorkGroupID.x), first = int(gl_GlobalInvocationID.x) * LANE_TREES;
    for (int slot = first; slot < first + LANE_TREES; slot++) {
        int rank = ranks[slot];
        if (rank < 0)
            break;
        instances[counts[count_index(rank / BATCH_TREES, batch)] + uint(rank % BATCH_TREES)] = placed[slot];
    }
    for (int i = int(gl_LocalInvocationID.x); batch == 0 && i < u_meshes.length(); i += LANES) {
        int shape = i / SPECIES_COUNT, species = i % SPECIES_COUNT;
        uint start = counts[count_index(shape, u_batch_starts[species])], end = counts[count_index(shape, u_batch_starts[species + 1])];
        commands[i] = Command(uint(u_meshes[i].y), end - start, uint(u_meshes[i].x), 0u, start);
    }
}
