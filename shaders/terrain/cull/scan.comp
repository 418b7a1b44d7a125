// Replaces each count by the sum of those before it. One work group does it all, each invocation a stretch.

layout(local_size_x = 4 * LANES) in;

shared uint totals[4 * LANES];

void main() {
    int lane = int(gl_LocalInvocationID.x), size = count_index(SHAPE_COUNT, 0);
    int stretch = (size - 1) / totals.length() + 1, first = lane * stretch, end = min(first + stretch, size);
    uint sum = 0u;
    for (int i = first; i < end; i++)
        sum += counts[i];
    totals[lane] = sum;
    barrier();

    sum = 0u;
    for (int i = 0; first < end && i < lane; i++)
        sum += totals[i];
    for (int i = first; i < end; i++) {
        uint count = counts[i];
        counts[i] = sum;
        sum += count;
    }
}
