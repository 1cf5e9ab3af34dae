# Builds every po/AREA/LANGUAGE.po into the engine, as the table of engine/base/catalogues.h.
find_program(MSGCAT msgcat REQUIRED)
find_program(MSGFMT msgfmt REQUIRED)

file(GLOB headers CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/window/*.po)
set(definitions "")
set(rows "")
set(compiled "")
set(codes "")
foreach(header IN LISTS headers)
  get_filename_component(code ${header} NAME_WE)
  file(GLOB parts CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*/${code}.po)
  set(mo ${PROJECT_BINARY_DIR}/po/${code}.mo)
  set(merged ${PROJECT_BINARY_DIR}/po/${code}.po) # The launcher is translated from it.
  add_custom_command(OUTPUT ${mo} DEPENDS ${parts} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/po
    COMMAND ${MSGCAT} --use-first --force-po -o ${merged} ${parts}
    COMMAND ${MSGFMT} --check-format --no-hash -o ${mo} ${merged})
  list(APPEND compiled ${mo})
  string(APPEND codes "${code}\n")

  # The rule for plurals is an expression in C, so the compiler can have it as it is.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text LIMIT 4000)
  string(REPLACE "\"\n\"" "" text "${text}")
  if(NOT text MATCHES "Plural-Forms:[^\n]* plural=([-n0-9 ()?:=!<>&|%+]+)")
    message(FATAL_ERROR "${header} has no Plural-Forms in its header.")
  endif()
  string(MAKE_C_IDENTIFIER ${code} name)
  string(APPEND definitions "CATALOGUE(${name}, \"${mo}\", ${CMAKE_MATCH_1})\n")
  string(APPEND rows "    {\"${code}\", mo_${name}, plural_${name}},\n")
endforeach()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/po/LINGUAS CONTENT "${codes}")
configure_file(${PROJECT_SOURCE_DIR}/engine/base/catalogues.c.in catalogues.c @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/catalogues.c PROPERTIES
                            OBJECT_DEPENDS "${compiled}")
target_sources(engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/catalogues.c)

add_test(NAME catalogues COMMAND ${CMAKE_CURRENT_LIST_DIR}/check.sh)
