# Writes OUTPUT, a C file that holds every shader, preset, engine script, web template and self-test file
# under ROOT. See src/base/embedded.h.
file(GLOB_RECURSE paths RELATIVE "${ROOT}" "${ROOT}/shaders/*.glsl" "${ROOT}/shaders/*.vert"
     "${ROOT}/shaders/*.frag" "${ROOT}/shaders/*.comp" "${ROOT}/presets/*.ini" "${ROOT}/engines/*.cs" "${ROOT}/engines/*.gd"
     "${ROOT}/engines/*.py" "${ROOT}/web/*.html" "${ROOT}/web/*.js" "${ROOT}/web/*.glsl" "${ROOT}/web/*.fs"
     "${ROOT}/web/*.frag" "${ROOT}/web/*.ts" "${ROOT}/selftest/*.csv" "${ROOT}/selftest/*.fs" "${ROOT}/selftest/*.png")
list(SORT paths)

# The presets go last, in the order of their playlist.
file(STRINGS "${ROOT}/presets/playlist.txt" playlist REGEX "^[^#]")
list(TRANSFORM playlist REPLACE ".+" "presets/\\0.ini")
list(REMOVE_ITEM paths ${playlist})
if(paths MATCHES "presets/[^;]*")
  message(FATAL_ERROR "add ${CMAKE_MATCH_0} to the end of presets/playlist.txt")
endif()
list(APPEND paths ${playlist})

set(source "#include \"base/embedded.h\"\n\nconst EmbeddedFile EMBEDDED_FILES[] = {\n")
foreach(path IN LISTS paths)
  file(READ "${ROOT}/${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${bytes}")
  file(SIZE "${ROOT}/${path}" length)
  string(APPEND source "    {\"${path}\", \"${escaped}\", ${length}},\n")
endforeach()
file(WRITE "${OUTPUT}" "${source}    {0},\n};\n")
