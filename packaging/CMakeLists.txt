# What `cmake --install` installs, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(made "${CMAKE_CURRENT_BINARY_DIR}")

install(TARGETS noisescape)
install(TARGETS shared_library EXPORT noisescape INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/noisescape" TYPE INCLUDE)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/noisescape")
install(EXPORT noisescape NAMESPACE noisescape:: FILE noisescapeConfig.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(noisescapeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${made}/noisescapeConfigVersion.cmake" DESTINATION "${package_folder}")

# Relative to the file itself, since the prefix may be chosen as late as the install.
file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(noisescape.pc.in noisescape.pc @ONLY)
install(FILES "${made}/noisescape.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

add_custom_command(
  OUTPUT noisescape.1.gz
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/make-man" "$<TARGET_FILE:noisescape>" noisescape.1
  COMMAND gzip -9nf noisescape.1
  DEPENDS noisescape make-man noisescape.1.in
  VERBATIM)
add_custom_target(man_page ALL DEPENDS noisescape.1.gz)
install(FILES "${made}/noisescape.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES completion.bash RENAME noisescape DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES "${PROJECT_SOURCE_DIR}/README.md" TYPE DOC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" "${PROJECT_SOURCE_DIR}/examples" TYPE DOC)

# dpkg-shlibdeps finds what is linked. These are loaded at run time: the driver, and the font of the panel and
# of contact sheets.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl-mesa0, libgl1-mesa-dri, fonts-dejavu-core")
if(NOISESCAPE_PLAYER)
  install(FILES noisescape.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
  install(FILES noisescape.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
  install(FILES noisescape.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/xscreensaver/config")
  install(PROGRAMS noisescape-add-screensaver TYPE BIN)
  set(CPACK_DEBIAN_PACKAGE_ENHANCES xscreensaver)
  # GLFW loads these for monitors, raw mouse motion and cursors, but its package does not ask for them.
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libxrandr2, libxi6, libxcursor1")
  # From version 3.4 it runs on Wayland too, where a window may have to draw its own frame.
  pkg_check_modules(WAYLAND_GLFW QUIET glfw3>=3.4)
  if(WAYLAND_GLFW_FOUND)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libdecor-0-plugin-1-cairo | libdecor-0-plugin-1-gtk")
  endif()
endif()

set(NOISESCAPE_MAINTAINER "The noisescape project" CACHE STRING "The package's Maintainer, as NAME <ADDRESS>")
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
    WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT "${NOISESCAPE_MAINTAINER}")
set(CPACK_PACKAGE_DESCRIPTION
    "Shows noise as a full-screen pattern, as terrain or on a Moebius band, renders
it to pictures and video, and exports it to game engines and the web. One text
file, a preset, describes a look. The C library and its header are included.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, xdg-desktop-portal-gtk | xdg-desktop-portal-backend")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
file(CONFIGURE OUTPUT triggers CONTENT "activate-noawait ldconfig\n")
file(CONFIGURE OUTPUT shlibs CONTENT "libnoisescape 1 noisescape (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${made}/triggers" "${made}/shlibs")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
