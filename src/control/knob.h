// From a binding's events to a number that moves: modes, curves, soft take-over and smoothing.
#pragma once

#include "control/binding.h"

// Zero is a knob that has not been heard yet.
typedef struct {
    bool is_heard;
    double position; // where it stands, from 0 to 1
    int coarse;      // the last seven high bits
    bool has_hold;   // of the number, which then is `held` unless somebody else has changed it
    bool is_gliding;
    double held, goal;
} Knob;

// `number` is the present value of what it is bound to, in `row`.
void knob_turn(Knob *knob, const Binding *binding, MidiEvent event, const ParamRow *row, double number);

// Moves the number toward the knob. False when it has nothing to do.
bool knob_glide(Knob *knob, const Binding *binding, const ParamRow *row, double seconds, double *number);

// Whether this event presses the binding's button.
bool knob_press(Knob *knob, MidiEvent event);

// Takes hold at once, without waiting to meet the number; and the opposite, for a change of preset.
void knob_grab(Knob *knob, double number);
void knob_let_go(Knob *knob);
