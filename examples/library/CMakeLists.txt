cmake_minimum_required(VERSION 3.20)
project(picture LANGUAGES C)

find_package(noisescape 1 REQUIRED)
add_executable(picture picture.c)
target_link_libraries(picture PRIVATE noisescape::noisescape)
