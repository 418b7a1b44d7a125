#include "gpu/vertex_array.h"

#include "gpu/gl.h"

VertexArray vertex_array_make(const VertexLayout *layout) {
    VertexArray array = {0};
    glGenVertexArrays(1, &array.name);
    for (int i = 0; i < MOST_VERTEX_BUFFERS; i++)
        glGenBuffers(1, &array.buffers[i].name);
    glGenBuffers(1, &array.indices);
    glBindVertexArray(array.name);
    for (GLuint i = 0; i < MOST_ATTRIBUTES && layout->attributes[i].size; i++) {
        const int buffer = layout->attributes[i].buffer, size = layout->attributes[i].size;
        const int stride = layout->buffers[buffer].stride;
        const void *offset = gl_offset(layout->attributes[i].offset);
        glBindBuffer(GL_ARRAY_BUFFER, array.buffers[buffer].name);
        if (layout->attributes[i].is_whole)
            glVertexAttribIPointer(i, size, GL_INT, stride, offset);
        else
            glVertexAttribPointer(i, size, GL_FLOAT, GL_FALSE, stride, offset);
        glVertexAttribDivisor(i, layout->buffers[buffer].is_instanced);
        glEnableVertexAttribArray(i);
    }
    return array;
}

void vertex_array_free(VertexArray *array) {
    if (array->name) {
        glDeleteVertexArrays(1, &array->name);
        for (int i = 0; i < MOST_VERTEX_BUFFERS; i++)
            buffer_free(&array->buffers[i]);
        glDeleteBuffers(1, &array->indices);
    }
    *array = (VertexArray){0};
}

void vertex_array_index(VertexArray *array, const unsigned *indices, int count) {
    glBindVertexArray(array->name);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, array->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof *indices * count, indices, GL_STATIC_DRAW);
    array->is_indexed = true;
}
