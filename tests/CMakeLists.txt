pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Each unit/NAME_test.c is a cmocka program.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  cmake_path(GET source STEM name)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE player library PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

foreach(name shader_text shaders_used)
  add_executable(${name} tools/${name}.c)
  target_link_libraries(${name} PRIVATE library)
endforeach()

# The libFuzzer targets, run over a fixed set of mutations. fuzz/fuzz.h says how to fuzz with them.
foreach(format pmx vmd)
  add_executable(${format}_replay fuzz/${format}_fuzz.c fuzz/replay.c)
  target_include_directories(${format}_replay PRIVATE .)
  target_link_libraries(${format}_replay PRIVATE library warnings)
  add_test(NAME ${format}_replay COMMAND ${format}_replay)
endforeach()

pkg_check_modules(PEERS REQUIRED IMPORTED_TARGET rtmidi liblo)
add_executable(midi_sender tools/midi_sender.c)
target_link_libraries(midi_sender PRIVATE PkgConfig::PEERS)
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
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "NOISESCAPE=$<TARGET_FILE:noisescape>" TIMEOUT 600)
endforeach()
