loopscope_dependencies(APP_DEPS sdl2>=2.26 epoxy>=1.5 x11>=1.8 fontconfig>=2.14 libseccomp>=2.5)

# Only its headers: page/network/transfer.c opens it when a page first sends a request.
loopscope_dependencies(CURL libcurl>=7.88)

loopscope_library(app)
target_include_directories(app PRIVATE ${CURL_INCLUDE_DIRS})
target_link_libraries(app PUBLIC engine PkgConfig::APP_DEPS)
target_compile_definitions(app PUBLIC LOOPSCOPE_VERSION="${PROJECT_VERSION}")

set(lessons_dir ${CMAKE_INSTALL_DATADIR}/loopscope/lessons)
file(RELATIVE_PATH lessons_from_bindir ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/loopscope/lessons)
set_source_files_properties(page/installation.c PROPERTIES COMPILE_DEFINITIONS
  "LESSONS_FROM_BINDIR=\"${lessons_from_bindir}\";LESSONS_IN_CHECKOUT=\"${PROJECT_SOURCE_DIR}/demos\"")

add_executable(loopscope main.c)
target_link_libraries(loopscope PRIVATE app)
set_target_properties(loopscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(tests loopscope)
include(desktop/install.cmake)

loopscope_tests(app engine_testing)

# Tests preload it, and so do the programs that they start, which have no sanitizer's runtime.
add_library(display_stand_in MODULE EXCLUDE_FROM_ALL tests/display/stand_in.c)
target_include_directories(display_stand_in PRIVATE ${APP_DEPS_INCLUDE_DIRS})
target_compile_options(display_stand_in PRIVATE -fno-sanitize=all)
target_link_options(display_stand_in PRIVATE -fno-sanitize=all)
add_dependencies(tests display_stand_in)

# For `./dev bench`. It is built with the tests, so that it goes on compiling.
add_executable(key_to_picture EXCLUDE_FROM_ALL tests/bench/key_to_picture.c)
target_link_libraries(key_to_picture PRIVATE app)
target_link_options(key_to_picture PRIVATE LINKER:--wrap=surface_draw)
add_dependencies(tests key_to_picture)

add_executable(unconfined_start EXCLUDE_FROM_ALL tests/bench/unconfined_start.c)
target_link_libraries(unconfined_start PRIVATE app)
target_link_options(unconfined_start PRIVATE LINKER:--wrap=confine,--wrap=provisions_fonts)
add_dependencies(tests unconfined_start)
