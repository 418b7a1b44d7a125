pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka>=1.1.5)

# LLVM's linker takes a third of the time over each of the many programs here.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=lld HAS_LLD)
add_link_options($<$<BOOL:${HAS_LLD}>:-fuse-ld=lld>)

# Each unit/NAME_test.c is a cmocka program.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  cmake_path(GET source STEM name)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE player library PkgConfig::CMOCKA)
  target_compile_definitions(${name} PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_test(NAME tree_culler_as_gpu_test COMMAND tree_culler_test as-gpu)

target_compile_definitions(gallery_test PRIVATE PROGRAM="$<TARGET_FILE:noisescape>")
add_dependencies(gallery_test noisescape)

foreach(name strcmp strcasecmp strncmp strncasecmp strstr span_is params_find skeleton_pose texture_write_data)
  target_link_options(frame_test PRIVATE "LINKER:--wrap=${name}")
endforeach()

# The library's tests call the shared library, as a user's program does. One needs a locale with a decimal comma.
add_custom_command(OUTPUT de_DE/LC_NUMERIC COMMAND localedef -i de_DE -f ISO-8859-1 ./de_DE VERBATIM)
add_custom_target(comma_locale DEPENDS de_DE/LC_NUMERIC)
pkg_check_modules(HOST REQUIRED IMPORTED_TARGET egl gl glfw3)
foreach(name preset render guest levels window)
  add_executable(library_${name}_test library/${name}_test.c)
  target_compile_definitions(library_${name}_test PRIVATE _GNU_SOURCE LOCALES="${CMAKE_CURRENT_BINARY_DIR}"
                             ROOT="${PROJECT_SOURCE_DIR}" PROGRAM="$<TARGET_FILE:noisescape>")
  target_link_libraries(library_${name}_test PRIVATE noisescape::noisescape PkgConfig::CMOCKA PkgConfig::HOST
                                                     Threads::Threads m warnings)
  add_dependencies(library_${name}_test comma_locale noisescape)
  if(name STREQUAL window)
    set(display xvfb-run -a)
  endif()
  add_test(NAME library_${name}_test COMMAND ${display} $<TARGET_FILE:library_${name}_test>)
endforeach()

add_executable(shaders_used tools/shaders_used.c)
target_link_libraries(shaders_used PRIVATE library warnings)
add_executable(picture_pixels tools/picture_pixels.c)
target_link_libraries(picture_pixels PRIVATE library warnings)
add_executable(sky_tables tools/sky_tables.c)
target_link_libraries(sky_tables PRIVATE library warnings)

add_executable(live_sound tools/live_sound.c)
target_link_libraries(live_sound PRIVATE library warnings)

# Each fuzz/NAME_fuzz.c is a libFuzzer target, for fuzz/run. As a test, it gets a fixed set of mutations.
add_library(replay OBJECT fuzz/replay.c)
target_link_libraries(replay PRIVATE library warnings)
file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/*_fuzz.c)
foreach(source IN LISTS fuzz_targets)
  cmake_path(GET source STEM name)
  add_library(${name}_target OBJECT "${source}")
  target_include_directories(${name}_target PRIVATE .)
  target_link_libraries(${name}_target PUBLIC player library warnings)
  add_executable(${name}_replay)
  target_link_libraries(${name}_replay PRIVATE replay ${name}_target)
  add_test(NAME ${name}_replay COMMAND ${name}_replay)
  if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
    add_executable(${name} $<TARGET_OBJECTS:${name}_target>)
    target_link_libraries(${name} PRIVATE player library -fsanitize=fuzzer)
  endif()
endforeach()

target_sources(arguments_fuzz_target PRIVATE ../src/cli/arguments.c)

pkg_check_modules(PEERS REQUIRED IMPORTED_TARGET rtmidi liblo)
add_executable(midi_sender tools/midi_sender.c)
target_link_libraries(midi_sender PRIVATE PkgConfig::PEERS)
add_executable(midi_listener tools/midi_listener.c)
target_link_libraries(midi_listener PRIVATE player library warnings)
target_link_libraries(osc_test PRIVATE PkgConfig::PEERS)

# With a number of frames as its argument, it is the long soak.
add_executable(soak tools/soak.c)
target_link_libraries(soak PRIVATE player library warnings)
add_test(NAME soak COMMAND soak)

# Each test_NAME.py drives the real program. Debian's own Python is the one that sees Debian's packages.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB program_tests CONFIGURE_DEPENDS test_*.py)
foreach(source IN LISTS program_tests)
  cmake_path(GET source STEM name)
  add_test(NAME ${name} COMMAND "${SYSTEM_PYTHON}" -B -m pytest -q -p no:cacheprovider "${source}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 600
                       ENVIRONMENT "NOISESCAPE=$<TARGET_FILE:noisescape>;PYTEST_DISABLE_PLUGIN_AUTOLOAD=1")
endforeach()

# What the driver reports as an error or as undefined behavior fails any test. llvmpipe's optimizer costs more than it
# saves on small pictures. conftest.py sets both for pytest alone.
get_directory_property(every_test TESTS)
set_property(TEST ${every_test} APPEND PROPERTY ENVIRONMENT NOISESCAPE_GL_DEBUG=1 GALLIVM_PERF=nopt)

set_property(TEST soak test_limits APPEND PROPERTY LABELS memory)
set_property(TEST property_test hosts_fuzz_replay soak test_every_built_in test_web_built_ins
             APPEND PROPERTY LABELS exhaustive)
set_tests_properties(test_every_built_in test_web_built_ins PROPERTIES COST 200 TIMEOUT 1200)

# The tests that measure memory keep the allocator as users have it.
file(STRINGS tunables.txt tunables REGEX "^glibc")
list(JOIN tunables : tunables)
list(REMOVE_ITEM every_test renderer_test soak test_limits)
set_property(TEST ${every_test} APPEND PROPERTY ENVIRONMENT GLIBC_TUNABLES=${tunables})

# The longest start first, so that no core idles at the end.
set_tests_properties(test_control test_land test_levels test_manual test_pattern test_player test_player_panel
                     test_player_terrain test_shaders test_sound_analysis test_stills test_terrain test_user_shaders
                     test_video test_video_sound test_web_export PROPERTIES COST 100)
