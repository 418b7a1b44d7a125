pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET glfw3>=3.3.8 imgui>=1.86 dbus-1>=1.14 wayland-client>=1.21
                  x11>=1.8 xext>=1.3 fontconfig>=2.14)
pkg_check_modules(CONTROL REQUIRED IMPORTED_TARGET alsa>=1.2.8 jack>=0.125 liblo>=0.31 libpulse>=16.1)

# An imported target's headers are system headers, so our warnings leave Dear ImGui alone.
file(GLOB_RECURSE player_sources CONFIGURE_DEPENDS *.c *.cpp "${PROJECT_SOURCE_DIR}/src/control/*.c"
     "${PROJECT_SOURCE_DIR}/src/platform/desktop/*.c")
add_library(player STATIC ${player_sources})
target_compile_definitions(player PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(player PUBLIC library PRIVATE warnings PkgConfig::WINDOW PkgConfig::CONTROL ${CMAKE_DL_LIBS})
