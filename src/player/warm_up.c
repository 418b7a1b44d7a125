#include "player/warm_up.h"

#include "base/stopwatch.h"

#include <math.h>

// After this share of a frame's time, a step begins no further program, and ends at the next checkpoint.
#define STEP_SHARE 0.25

// Each look at a land that is on its way costs a drawing. One that takes longer comes while its look plays.
#define WAIT_SECONDS 0.3
enum { MOST_WAITS = 4 };

typedef struct {
    Precompiler *precompiler;
    WarmUp *warm_up;
    double deadline;  // by stopwatch_now()
    bool has_begun;   // a program, as every step may
    bool is_cut;      // short by the deadline
    uint64_t missing; // the first program that the precompiler has yet to see
} WarmUpStep;

static bool may_begin(WarmUpStep *step) {
    step->is_cut |= step->has_begun && stopwatch_now() > step->deadline;
    step->has_begun = true;
    return !step->is_cut;
}

static bool admit_to_build(void *context, uint64_t program, bool is_built) {
    WarmUpStep *step = context;
    if (!is_built && !step->missing && !precompiler_has(step->precompiler, program))
        step->missing = program;
    return is_built || (!step->missing && may_begin(step));
}

static bool admit_to_draw(void *context, uint64_t program, bool is_built) {
    (void)is_built;
    WarmUpStep *step = context;
    if (!hash_set_has(&step->warm_up->drawn, program) && !may_begin(step))
        return false;
    hash_set_add(&step->warm_up->drawn, program);
    return true;
}

static bool build(WarmUpStep *step, Renderer *renderer, FadeSource look, const Frame *frame, bool *ready,
                  Error *error) {
    ProgramCache *programs = renderer_runner(renderer)->programs;
    renderer_runner(renderer)->tables = step->precompiler ? precompiler_tables(step->precompiler) : NULL;
    program_cache_set_gate(programs, (ProgramGate){step, step->precompiler ? admit_to_build : NULL});
    const bool ok = renderer_prepare(renderer, look.params, FORMAT_RGBA8, ready, error);
    program_cache_set_gate(programs, (ProgramGate){0});
    if (ok && step->missing)
        precompiler_ask(step->precompiler,
                        &(PrecompileJob){step->missing, look.params, look.seconds, frame->width,
                                         frame->height, renderer_path(renderer),
                                         .solves = step->warm_up != NULL});
    return ok;
}

bool warm_up_programs(Renderer *renderer, Precompiler *precompiler, FadeSource look, const Frame *frame,
                      bool *ready, Error *error) {
    return build(&(WarmUpStep){precompiler, .deadline = INFINITY}, renderer, look, frame, ready, error);
}

// A drawing that is cut short fails, and the next one finds what it has built.
bool warm_up_step(WarmUp *warm_up, Renderer *renderer, Precompiler *precompiler, FadeSource look,
                  const Frame *frame) {
    if (stopwatch_now() < warm_up->next_step)
        return false;
    WarmUpStep step = {precompiler, warm_up,
                       .deadline = stopwatch_now() + STEP_SHARE * warm_up->frame_seconds};
    PassRunner *runner = renderer_runner(renderer);
    Error later;
    bool ready = false;
    renderer_use_bank(renderer, look.bank);
    if (!build(&step, renderer, look, frame, &ready, &later))
        return true;
    if (!ready || step.has_begun)
        return false;

    const bool was_behind = runner->is_behind; // the look that is showing
    runner->is_behind = false;
    program_cache_set_gate(runner->programs, (ProgramGate){&step, precompiler ? admit_to_draw : NULL});
    runner->deadline = precompiler ? step.deadline : 0;
    fader_warm(renderer, look, frame, &later);
    step.is_cut |= runner->is_past_deadline;
    runner->deadline = 0;
    runner->is_past_deadline = false;
    program_cache_set_gate(runner->programs, (ProgramGate){0});
    const bool waits = !step.is_cut && runner->is_behind && warm_up->waits++ < MOST_WAITS;
    warm_up->next_step = waits ? stopwatch_now() + WAIT_SECONDS : 0;
    runner->is_behind = was_behind;
    return !step.is_cut && !waits;
}
