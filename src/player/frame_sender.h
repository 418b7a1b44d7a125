// A thread that writes the newest picture to a descriptor at a steady rate, as raw RGB with rows from the
// top. It repeats a picture that stays, and leaves out those that the reader has no time for. No GL.
#pragma once

#include "base/error.h"

typedef struct FrameSender FrameSender;

// The descriptor does not block until the sender is destroyed. Nothing is written before the first picture.
FrameSender *frame_sender_create(int descriptor, int width, int height, double fps, Error *error);

// Gives the reader a moment to take the rest of a frame that has been begun. Accepts NULL.
void frame_sender_destroy(FrameSender *sender);

// Room for the next picture, as RGBA with the bottom row first. It is the caller's until it is submitted.
unsigned char *frame_sender_buffer(FrameSender *sender);

// Never waits for the reader: the picture replaces one that is still waiting.
void frame_sender_submit(FrameSender *sender);

// False once a write has failed.
bool frame_sender_check(const FrameSender *sender, Error *error);
