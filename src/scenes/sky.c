#include "scenes/sky.h"

#include "base/basics.h"
#include "base/number.h"

#include <stdlib.h>

// In degrees of the sun's elevation. Under the first no cloud is sunlit, and the moon takes over.
#define MOON_STARTS (-4.0)
#define MOON_IS_FULL (-10.0)

// Brighter than in nature, to shorten the range of exposures, and bluer, as the eye sees a night.
static const double MOONLIGHT[3] = {0.9e-5, 1.3e-5, 2.1e-5}, AIRGLOW[3] = {0.5e-7, 0.8e-7, 1.6e-7};

#define MOONLIT_SKY 0.35 // of its true brightness, which would drown the stars

// Sunlight that has come through the air at noon counts as white, as it does for a camera set to daylight.
static const double WHITE_BALANCE[3] = {0.96, 1, 1.09};

bool sky_is_physical(const Params *params) {
    return params_choice(params, KEY(sky, model));
}

bool clouds_exist(const Params *params) {
    return sky_is_physical(params) && params_number(params, KEY(sky, clouds)) != 0;
}

static bool is_night(const Params *params) {
    return sky_is_physical(params) && params_number(params, KEY(sun, elevation)) < MOON_STARTS;
}

Axes sky_light_axes(const Params *params, double least_elevation) {
    const double elevation = params_number(params, KEY(sun, elevation));
    return axes_of(params_number(params, KEY(sun, heading)) + (is_night(params) ? 0 : 180),
                   -fmax(is_night(params) ? -elevation : elevation, least_elevation), 0);
}

#define SPELLED(value) #value
#define SHARED(name) "#define " #name " " SPELLED(name) "\n"

void sky_define(Text *defines) {
    text_add(defines, SHARED(RAYLEIGH_HEIGHT) SHARED(MIE_HEIGHT) SHARED(MIE_ALBEDO) SHARED(MIE_ANISOTROPY)
                          SHARED(GROUND_ALBEDO) SHARED(CLOUD_TILE) SHARED(CLOUD_DEPTH));
    text_format(defines, "#define SKY_VIEW_SIZE vec2(%d, %d)\n", SKY_VIEW_WIDTH, SKY_VIEW_HEIGHT);
}

bool sky_check(const Params *params, int *culprit, Error *error) {
    const Param *elevation = &params->items[ *culprit = params_index(params, KEY(sun, elevation))];
    return sky_is_physical(params) || elevation->value.numbers[0] >= 1 ||
           FAIL(error, "%s: %s is outside the range 1 to 90; a lower sun needs sky.model = physical",
                elevation->key, number_text(elevation->value.numbers[0]).digits);
}

static double luminance(const double color[3]) {
    return 0.2126 * color[0] + 0.7152 * color[1] + 0.0722 * color[2];
}

// Before exposure. `view` is zero.
static Daylight light_sky(const Atmosphere *atmosphere, const Params *params, SkyView *view) {
    const double elevation = params_number(params, KEY(sun, elevation)), sun = sin(radians(elevation));
    const double night = clamp((elevation - MOON_STARTS) / (MOON_IS_FULL - MOON_STARTS), 0, 1);
    const double moon[3] = {night * MOONLIGHT[0], night * MOONLIGHT[1], night * MOONLIGHT[2]};
    sky_view_add(view, atmosphere, sun, WHITE_BALANCE, false);
    if (night > 0)
        sky_view_add(view, atmosphere, -sun,
                     (double[]){MOONLIT_SKY * moon[0], MOONLIT_SKY * moon[1], MOONLIT_SKY * moon[2]}, true);
    for (int row = 0; row < SKY_VIEW_HEIGHT; row++)
        for (int column = 0; column < SKY_VIEW_WIDTH; column++)
            for (int i = 0; i < 3; i++)
                view->texels[row][column][i] += (float)(AIRGLOW[i] * (2 - (double)row / SKY_VIEW_HEIGHT));

    Daylight daylight = {.skylight = sky_view_light(view)};
    const double *color = night > 0 ? moon : WHITE_BALANCE, source = night > 0 ? -sun : sun;
    atmosphere_sunlight(atmosphere, VIEWER_HEIGHT, source, daylight.sunlight);
    atmosphere_sunlight(atmosphere, 4, source, daylight.cloud_light);
    for (int i = 0; i < 3; i++) {
        daylight.sunlight[i] *= color[i] / M_PI;
        daylight.cloud_light[i] *= color[i] / M_PI;
        const Skylight *sky = &daylight.skylight;
        const double ground = GROUND_ALBEDO * (sky->level[i] + daylight.sunlight[i] * fmax(source, 0));
        daylight.scattered[i] = (sky->level[i] + 2 * (sky->sunward[i] + sky->averted[i])) / 6 + ground / 2;
    }
    return daylight;
}

// As the eye adapts: not all the way, so that dusk is darker than noon, and night darker than dusk.
static double exposure_for(const Daylight *daylight, double rise) {
    const double NOON = 0.3, SHOWN = 1.5, ADAPTATION = 0.77;
    const double metered = luminance(daylight->sunlight) * (0.25 + 0.75 * fmax(rise, 0)) +
                           luminance(daylight->skylight.level) + luminance(daylight->skylight.sunward);
    return SHOWN / NOON * pow(NOON / metered, ADAPTATION);
}

static void expose(Daylight *daylight, SkyView *view, const Params *params) {
    const double adapted = exposure_for(daylight, sky_light_axes(params, -90).back[1]);
    const double exposure = adapted * exp2(params_number(params, KEY(camera, exposure)));
    double *colors[] = {daylight->sunlight,       daylight->cloud_light,      daylight->scattered,
                        daylight->skylight.level, daylight->skylight.sunward, daylight->skylight.averted};
    for (int i = 0; i < 3; i++) {
        for (int color = 0; color < COUNT_OF(colors); color++)
            colors[color][i] *= exposure;
        for (int row = 0; row < SKY_VIEW_HEIGHT; row++)
            for (int column = 0; column < SKY_VIEW_WIDTH; column++)
                view->texels[row][column][i] *= (float)exposure;
    }
    daylight->stars = 6e-4 * exposure;
}

static void make_atmosphere(Atmosphere *atmosphere, TableCache *tables, double turbidity) {
    const uint64_t key = number_hash(turbidity, text_hash("atmosphere", 0));
    if (table_cache_get(tables, key, atmosphere, sizeof *atmosphere))
        return;
    atmosphere_make(atmosphere, turbidity);
    table_cache_put(tables, key, atmosphere, sizeof *atmosphere);
}

bool sky_update(Sky *sky, TableCache *tables, const Params *params, Error *error) {
    const double turbidity = params_number(params, KEY(sky, turbidity));
    const uint64_t hash =
        number_hash(params_number(params, KEY(sun, elevation)),
                    number_hash(params_number(params, KEY(camera, exposure)), number_hash(turbidity, 0)));
    if (!sky_is_physical(params) || hash == sky->hash)
        return true;
    if (!sky->atmosphere && !(sky->atmosphere = malloc(sizeof(Atmosphere))))
        return FAIL_MEMORY(error);
    if (turbidity != sky->turbidity)
        make_atmosphere(sky->atmosphere, tables, sky->turbidity = turbidity);
    if (!texture_reserve(
            &sky->view,
            (TextureDesc){SKY_VIEW_WIDTH, SKY_VIEW_HEIGHT, FORMAT_RGBA32F, .filter = FILTER_LINEAR}, error))
        return false;
    SkyView view = {0};
    sky->daylight = light_sky(sky->atmosphere, params, &view);
    expose(&sky->daylight, &view, params);
    texture_write(&sky->view, texture_whole(&sky->view), view.texels);
    sky->hash = hash;
    return true;
}

void sky_free(Sky *sky) {
    clouds_free(&sky->clouds);
    free(sky->atmosphere);
    texture_free(&sky->view);
    *sky = (Sky){0};
}

// The sky's light on a surface is linear in its normal: see skylight().
static void upload_light(const Program *program, const Daylight *daylight, const Params *params) {
    const Axes axes = sky_light_axes(params, -90);
    const Skylight *sky = &daylight->skylight;
    const double cover = pow(params_number(params, KEY(sky, clouds)), 1.5);
    double sunlight[3], ambient[3], upward[3], sunward[3];
    for (int i = 0; i < 3; i++) {
        sunlight[i] = daylight->sunlight[i] * params_number(params, KEY(sun, strength));
        const double ground = GROUND_ALBEDO * (sky->level[i] + sunlight[i] * fmax(axes.back[1], 0));
        ambient[i] = (sky->sunward[i] + sky->averted[i] + ground) / 2;
        upward[i] = sky->level[i] - ambient[i];
        // Clouds turn a share of the sunlight into light from the whole sky.
        const double diffused = 0.12 * cover * sunlight[i] * fmax(axes.back[1], 0);
        ambient[i] += diffused;
        upward[i] += diffused;
        sunward[i] = (sky->sunward[i] - sky->averted[i]) / 2;
    }
    program_set(program, MEMBER(lighting, toward_sun), 3, axes.back);
    program_set(program, MEMBER(lighting, sunlight), 3, sunlight);
    program_set(program, MEMBER(lighting, ambient), 3, ambient);
    program_set(program, MEMBER(air, upward), 3, upward);
    program_set(program, MEMBER(air, sunward), 3, sunward);
}

void sky_upload(Program *program, const Sky *sky, const Params *params, double reach, const double origin[2],
                double time) {
    const double unit = params_number(params, KEY(sky, meters_per_unit)) / 1000;
    const double heading = radians(params_number(params, KEY(sun, heading)));
    upload_light(program, &sky->daylight, params);
    program_set(program, MEMBER(air, heading), NUMBERS(sin(heading), -cos(heading)));
    program_set(program, MEMBER(air, rayleigh), 3, sky->atmosphere->rayleigh);
    program_set(program, MEMBER(air, mie), 3, sky->atmosphere->mie);
    program_set(program, MEMBER(air, scattered), 3, sky->daylight.scattered);
    program_set(program, MEMBER(air, unit), 1, &unit);
    program_set(program, MEMBER(air, per_reach), NUMBERS(reach > 0 ? 1 / reach : 0));
    program_set(program, MEMBER(air, stars), 1, &sky->daylight.stars);
    program_set_texture(program, UNIFORM(u_sky_view), &sky->view);
    clouds_upload(program, &sky->clouds, params, sky_light_axes(params, 3), sky->daylight.cloud_light, origin,
                  time);
}
