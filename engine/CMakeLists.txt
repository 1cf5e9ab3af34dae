# Each SpiderMonkey has an interface of its own: see vm/version.hpp.
pkg_search_module(MOZJS IMPORTED_TARGET mozjs-140 mozjs-128 mozjs-102)
if(NOT MOZJS_FOUND)
  message(FATAL_ERROR "pkg-config finds none of mozjs-140, mozjs-128 and mozjs-102. loopscope "
                      "needs one of these versions of SpiderMonkey; no other will do.")
endif()
loopscope_dependencies(ENGINE_DEPS
                       glib-2.0>=2.74 libuv>=1.44 pangocairo>=1.50 gumbo>=0.10 jansson>=2.14
                       liblz4>=1.9 stb>=0.0 libgif>=5.2 zlib>=1.2.11)
# It comes with no file for pkg-config.
find_library(HTTP_PARSER http_parser REQUIRED)

loopscope_library(engine)
target_link_libraries(engine PUBLIC PkgConfig::ENGINE_DEPS Threads::Threads m ${CMAKE_DL_LIBS}
                             PRIVATE PkgConfig::MOZJS ${HTTP_PARSER})
# SpiderMonkey is built without type information, so its subclasses must be too.
target_compile_options(engine PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)

# The table behind embedded.h: the assembler copies each file in.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     *.js *.css ${PROJECT_SOURCE_DIR}/shaders/*
     ${PROJECT_SOURCE_DIR}/app/export/handout/player/*.js
     ${PROJECT_SOURCE_DIR}/app/export/handout/player/*.css)
list(FILTER embedded EXCLUDE REGEX "/tests/")
set(blobs "")
set(rows "")
foreach(path IN LISTS embedded)
  string(MAKE_C_IDENTIFIER "embedded_${path}" symbol)
  string(APPEND blobs "EMBED(${symbol}, \"${PROJECT_SOURCE_DIR}/${path}\");\n")
  string(APPEND rows "    {\"${path}\", ${symbol}},\n")
endforeach()
configure_file(base/embedded.c.in embedded.c @ONLY)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.c PROPERTIES
                            OBJECT_DEPENDS "${embedded}")
target_sources(engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)

include(${PROJECT_SOURCE_DIR}/po/catalogues.cmake)

loopscope_tests(engine)

# libFuzzer targets. Only the code that they reach is instrumented for coverage, since the tests
# share this build.
file(GLOB fuzzers CONFIGURE_DEPENDS tests/fuzz/*_fuzz.c)
if(LOOPSCOPE_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL Clang)
  file(GLOB_RECURSE fuzzed dom/*.c render/*.c base/*.c record/*.c trace/*.c explain/*.c)
  set_source_files_properties(${fuzzed} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()
foreach(fuzzer IN LISTS fuzzers)
  get_filename_component(name ${fuzzer} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${fuzzer})
  target_link_libraries(${name} PRIVATE engine -fsanitize=fuzzer)
endforeach()
