cmake_minimum_required(VERSION 3.25)
project(loopscope VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Run JavaScript on an event loop that you can watch")

option(LOOPSCOPE_WERROR "Treat compiler warnings in the source as errors" OFF)
option(LOOPSCOPE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON) # Names it in the commands, which clang-tidy reads.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra $<$<C_COMPILER_ID:Clang>:-Wno-missing-field-initializers>)
if(LOOPSCOPE_SANITIZE)
  add_compile_options(-g1 -O1 -fno-omit-frame-pointer
                      -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions($<$<C_COMPILER_ID:Clang>:__SANITIZE_ADDRESS__>) # GCC defines it itself.
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
enable_testing()

# loopscope_dependencies(NAME MODULE>=VERSION...) makes the target PkgConfig::NAME. The oldest
# versions that were tried are Debian 12's.
function(loopscope_dependencies name)
  foreach(wanted IN LISTS ARGN)
    string(REGEX MATCH "(.*)>=(.*)" wanted ${wanted})
    execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --modversion ${CMAKE_MATCH_1}
                    OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    set(need "loopscope needs ${CMAKE_MATCH_2} or later.")
    if(NOT found)
      message(FATAL_ERROR "pkg-config does not find ${CMAKE_MATCH_1}: ${need}")
    elseif(found VERSION_LESS CMAKE_MATCH_2)
      message(FATAL_ERROR "${CMAKE_MATCH_1} ${found} is too old: ${need}")
    endif()
  endforeach()
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${ARGN})
endfunction()

# Adds a library of every source file below this folder, apart from tests and main.c.
function(loopscope_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c *.cpp)
  list(FILTER sources EXCLUDE REGEX "^(tests/|main\\.c$)")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE $<$<BOOL:${LOOPSCOPE_WERROR}>:-Werror>)
endfunction()

# Makes a test program of each tests/*_test.c, linked with the other C files in tests/.
function(loopscope_tests library)
  if(NOT CMOCKA_FOUND)
    return()
  endif()
  file(GLOB programs CONFIGURE_DEPENDS tests/*_test.c)
  file(GLOB support CONFIGURE_DEPENDS tests/*.c)
  list(FILTER support EXCLUDE REGEX "_test\\.c$")
  add_library(${library}_testing STATIC EXCLUDE_FROM_ALL ${support})
  target_link_libraries(${library}_testing PUBLIC ${library} PkgConfig::CMOCKA ${ARGN})
  target_compile_definitions(${library}_testing PUBLIC
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
  foreach(program IN LISTS programs)
    get_filename_component(name ${program} NAME_WE)
    add_executable(${name} EXCLUDE_FROM_ALL ${program})
    target_link_libraries(${name} PRIVATE ${library}_testing)
    add_dependencies(tests ${name})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS ${library} TIMEOUT 1800
                                            ENVIRONMENT LANGUAGE=en)
  endforeach()
endfunction()

add_custom_target(tests)
add_subdirectory(engine)
add_subdirectory(app)
