#include "cli/render.h"

#include "cli/command_list.h"
#include "cli/progress_bar.h"
#include "engine/timeline.h"

#include <unistd.h>

MediaRequest render_request(const Arguments *arguments) {
    return (MediaRequest){
        .path = arguments->output,
        .frame = {.seconds = arguments->seconds,
                  .width = arguments->size[0] ? arguments->size[0] : 1920,
                  .height = arguments->size[0] ? arguments->size[1] : 1080,
                  .samples = arguments->samples},
        .duration = arguments->duration,
        .fps = arguments->fps,
        .frames = arguments->frames,
        .depth = arguments->depth,
        .quality = arguments->quality,
        .codec = arguments->codec,
        .resumes = arguments->resume,
        .omits_sound = arguments->no_audio,
    };
}

Status render_media(const MediaRequest *request, const Params *params, InputFiles *inputs,
                    const Arguments *arguments, Error *error) {
    MediaPlan plan;
    if (!timeline_open(params, &(Sound *){NULL}, error))
        return STATUS_FAILED;
    if (!media_plan(&plan, request, params, error))
        return STATUS_USAGE;
    if (plan.kind == MEDIA_RAW && isatty(STDOUT_FILENO))
        return USAGE(error, "raw frames are not for a terminal: pipe them into a program");
    const bool keeps_preset = !request->show && !arguments->overlays.count && !arguments->assignments.count;
    if (!command_add_progress_file(inputs, arguments, error) ||
        !media_preflight(&plan, inputs, keeps_preset, error))
        return STATUS_FAILED;

    if (params->sound_file && plan.codec && !plan.audio_track.path && !request->omits_sound &&
        !arguments->quiet)
        fprintf(stderr, "noisescape: %s holds no sound; .mp4, .mov and .webm do\n", plan.codec->extension);

    // Raw frames leave nothing to clean up, and a reader that has stalled must not hold off a signal.
    if (plan.kind != MEDIA_RAW)
        progress_bar_catch_signals();
    RenderScope scope = {0};
    ProgressBar bar;
    const Progress progress = progress_bar_begin(&bar, arguments->quiet);
    const bool ok =
        (!arguments->progress || progress_bar_copy_to(&bar, arguments->progress, error)) &&
        render_scope_open(&scope, arguments, error) &&
        (plan.format ? pictures_write : video_write)(scope.renderer, params, &plan, &progress, error);
    progress_bar_end(&bar);
    render_scope_close(&scope);
    return status_of(ok);
}

static Status run(const Arguments *arguments, Error *error) {
    if (!arguments->output)
        return USAGE(error, "name the file to write, as in -o picture.png");
    if (arguments->every.length == 0 && (arguments->shuffle || arguments->fade.length >= 0))
        return USAGE(error, "--shuffle and --fade are for a playlist, with --every SECONDS");
    if (arguments->sheet && arguments->every.length > 0)
        return USAGE(error, "--sheet shows all presets at once, and --every one after another: pick one");
    if (arguments->sheet && arguments->progress)
        return USAGE(error, "--progress is not for --sheet");
    if (arguments->sheet)
        return render_sheet(arguments, error);
    if (arguments->seeds.is_given)
        return USAGE(error, "--seeds is for --sheet; --set noise.seed=N picks one");
    if (arguments->tags.count && arguments->every.length == 0)
        return USAGE(error, "--tag needs --every SECONDS, or --sheet");
    if (arguments->every.length > 0 && arguments->presets.count)
        return render_show(arguments, error);
    if (arguments->presets.count != 1)
        return USAGE(error, arguments->presets.count
                                ? "several presets need --every SECONDS, or --sheet"
                                : "a preset is missing: noisescape render PRESET -o FILE");
    const MediaRequest request = render_request(arguments);
    Preset preset = {0};
    InputFiles inputs = {0};
    const bool is_open = command_open_preset(&preset, arguments->presets.items[0], arguments, error) &&
                         command_add_overlay_files(&inputs, arguments, error) &&
                         input_files_add_preset(&inputs, &preset, error);
    const Status status =
        is_open ? render_media(&request, &preset.params, &inputs, arguments, error) : STATUS_FAILED;
    input_files_free(&inputs);
    preset_free(&preset);
    return status;
}

const Command RENDER_COMMAND = {
    .name = "render",
    .usage = "render PRESET -o FILE",
    .summary = "draw a picture, a sequence or a video, with no display",
    .options = "--output --size --time --duration --fps --frames --resume --depth --samples --codec "
               "--quality --audio --no-audio --progress --sheet "
               "--seeds --tag --every --fade --shuffle --over --set --path --gpu --gl ",
    .most_presets = INT_MAX,
    .run = run,
};
