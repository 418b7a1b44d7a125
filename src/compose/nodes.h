// The kinds of node.
#pragma once

#include "compose/node.h"

// scene_node.c
extern const NodeKind SCENE_NODE; // its input, if any, is what lies below it

// Takes its second input through the steps. The first, if any, is what lies below.
extern const NodeKind COPY_NODE;

// An ISF filter over its input, or a transition between its two. Its state is a ShaderPasses.
extern const NodeKind EFFECT_NODE;

// Its inputs are what lies below a layer, and that layer's scene.
extern const NodeKind DISPLACE_NODE;

// Averages `frame.samples` drawings of its input, at offsets within a pixel.
extern const NodeKind SUPERSAMPLE_NODE;

// Its state is a Texture, in which the glow waits for the picture's further pieces.
extern const NodeKind BLOOM_NODE;

// fade_node.c
extern const NodeKind FADE_NODE, STILL_NODE;

// What a cross-fade asks of both its pictures. Each is finished just as it would be alone, dither and all, so
// that the fade starts and ends without a step.
Request fade_input_request(const Node *node, const Request *request);

// Cross-fades inputs that have been drawn for that request, by the node's share.
bool fade_mix(const NodeDraw *draw, Error *error);
