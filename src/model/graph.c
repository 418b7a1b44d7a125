#include "model/graph.h"

#include <stdlib.h>

// Kahn's algorithm. Nodes that a cycle holds back keep a count above zero in `waits`.
static bool sort(const Graph *graph, int *order, int *waits, Error *error) {
    int done = 0;
    for (int node = 0; node < graph->count; node++)
        for (int edge = 0, target; (target = graph->target(graph->nodes, node, edge)) >= 0; edge++)
            waits[target]++;
    for (int node = 0; node < graph->count; node++)
        if (waits[node] == 0)
            order[done++] = node;
    for (int i = 0; i < done; i++)
        for (int edge = 0, target; (target = graph->target(graph->nodes, order[i], edge)) >= 0; edge++)
            if (--waits[target] == 0)
                order[done++] = target;
    for (int node = 0; node < graph->count; node++)
        if (waits[node] > 0)
            return FAIL(error, "%s %d is caught in a cycle of %s", graph->noun, node, graph->relation);
    return true;
}

int *graph_order(const Graph *graph, Error *error) {
    int *order = calloc(2 * (size_t)graph->count + 1, sizeof *order);
    if (order ? sort(graph, order, order + graph->count, error) : FAIL_MEMORY(error))
        return order;
    free(order);
    return NULL;
}
