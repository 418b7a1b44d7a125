motion: {
channels: {{channels}},
loop: {{time.loop}}, phase: {{phase}}, periodic: {{periodic}},
rotation: {{rotation}}, spin: {{spin}}, // in turns
circle: {{circle}}, // the drift's first direction in a loop, as long as its circle's radius
phases: [{{phases}}], // start, rate, and the shares of a sine and a versine
// A row for each layer of each channel, at a progress of 0.
bases: [{{bases}}],
insides: [{{insides}}],
keys: [{{keys}}],
velocities: [{{velocities}}],
frequencies: [{{frequencies}}],
sizes: [{{sizes}}],
starts: [{{starts}}],
turns: [{{turns}}],
},
