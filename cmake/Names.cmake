# Writes OUTPUT/keys.h and OUTPUT/uniforms.h, which number the names that the sources under ROOT spell as
# KEY(section, name), UNIFORM(name) and MEMBER(owner, name). So a frame finds both by number, and neither needs a
# list kept by hand. A uniform that no shader has fails the build, and a key that no row has fails the start.

cmake_minimum_required(VERSION 3.20)

# What matches `pattern` outside comments and macros, in the files that the globs after it find.
function(read_all variable pattern)
  file(GLOB_RECURSE paths ${ARGN})
  foreach(path IN LISTS paths)
    file(READ "${path}" text)
    string(REGEX REPLACE "//[^\n]*|#define [A-Z]+\\([^\n]*" "" text "${text}")
    string(REGEX MATCHALL "${pattern}" text "${text}")
    string(APPEND all "${text}")
  endforeach()
  set(${variable} "${all}" PARENT_SCOPE)
endfunction()

# Unchanged, a header keeps its date, and nothing is compiled again.
function(write_list file macro items)
  list(REMOVE_DUPLICATES items)
  list(SORT items)
  list(TRANSFORM items REPLACE ".+" " \\\\\n    X(\\0)")
  list(JOIN items "" lines)
  file(CONFIGURE OUTPUT "${OUTPUT}/${file}" CONTENT "#define ${macro}(X)@lines@\n" @ONLY)
endfunction()

read_all(sources "[^A-Z_](KEY|UNIFORM|MEMBER)\\([A-Za-z_0-9, ]+\\)"
         "${ROOT}/src/*.[ch]" "${ROOT}/bench/*.[ch]" "${ROOT}/tests/*.[ch]")
read_all(shaders ".+" "${ROOT}/shaders/*")

string(REGEX MATCHALL "[^A-Z_]KEY\\([a-z0-9]*, [A-Za-z_]+\\)" keys "${sources}")
list(TRANSFORM keys REPLACE "^.KEY\\((.*)\\)$" "\\1")
write_list(keys.h EACH_KEY "${keys}")

string(REGEX MATCHALL "[^A-Z_](UNIFORM|MEMBER)\\([A-Za-z_0-9, ]+\\)" uses "${sources}")
list(TRANSFORM uses REPLACE "^.[A-Z]+\\(" "")
string(REGEX MATCHALL "[A-Za-z_0-9]+" uniforms "${uses}")
list(REMOVE_DUPLICATES uniforms)
foreach(name IN LISTS uniforms)
  if(NOT shaders MATCHES "[ ,]${name}[;,[]")
    message(SEND_ERROR "the sources set the uniform '${name}', which no shader declares")
  endif()
endforeach()
write_list(uniforms.h EACH_UNIFORM "${uniforms}")
