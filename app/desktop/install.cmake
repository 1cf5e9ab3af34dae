# What `cmake --install` and `cpack` deliver.
set(generated ${PROJECT_BINARY_DIR}/desktop)
add_custom_command(TARGET loopscope POST_BUILD COMMAND loopscope --internal-generate ${generated})

set(metainfo app.loopscope.loopscope.metainfo.xml)
set(translate ${CMAKE_COMMAND} -E env --unset=LINGUAS ${MSGFMT} -d ${PROJECT_BINARY_DIR}/po)
add_custom_command(TARGET loopscope POST_BUILD VERBATIM
  COMMAND ${translate} --desktop --template ${CMAKE_CURRENT_LIST_DIR}/loopscope.desktop.in
          -o ${generated}/loopscope.desktop.in
  COMMAND ${translate} --xml --template ${CMAKE_CURRENT_LIST_DIR}/${metainfo}
          -o ${generated}/${metainfo})
set_property(TARGET loopscope APPEND PROPERTY LINK_DEPENDS
             ${CMAKE_CURRENT_LIST_DIR}/loopscope.desktop.in ${CMAKE_CURRENT_LIST_DIR}/${metainfo})

install(TARGETS loopscope)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/demos/ DESTINATION ${lessons_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
install(DIRECTORY ${generated}/icons TYPE DATA)
install(FILES ${generated}/loopscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/loopscope.bash RENAME loopscope
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${generated}/${metainfo} DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)

# A launcher's PATH may lack the prefix, which is known only at the time of installing.
install(CODE "
  get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}/\" ABSOLUTE)
  get_filename_component(launcher_program [[${CMAKE_INSTALL_BINDIR}/loopscope]] ABSOLUTE
                         BASE_DIR \"\${prefix}\")
  if(launcher_program MATCHES [=[[^A-Za-z0-9/._-]]=])
    set(launcher_program \"\\\"\${launcher_program}\\\"\")
  endif()
  configure_file([[${generated}/loopscope.desktop.in]]
                 [[${generated}/loopscope.desktop]] @ONLY)")
install(FILES ${generated}/loopscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/loopscope-mime.xml RENAME loopscope.xml
        DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)

# "Open with" reads two caches. A package must not carry them: its manager refreshes them.
install(CODE "set(data_folder [[${CMAKE_INSTALL_DATADIR}]])")
install(CODE [[
  function(refresh_cache program folder)
    get_filename_component(folder "${data_folder}/${folder}" ABSOLUTE BASE_DIR "${prefix}")
    execute_process(COMMAND ${program} "${folder}" RESULT_VARIABLE failure)
    if(failure)
      message(WARNING "File managers will not offer loopscope until this has run: "
                      "${program} '${folder}' (${failure})")
    endif()
  endfunction()
  if("$ENV{DESTDIR}" STREQUAL "")
    refresh_cache(update-mime-database mime)
    refresh_cache(update-desktop-database applications)
  endif()]])

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The loopscope project")
set(CPACK_PACKAGE_DESCRIPTION
    "Lessons, stepping, frame measurements and screencasts for the event loops\nof browsers and Node.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# dpkg-shlibdeps finds the linked libraries. GL, librsvg, libcurl and libcrypto are opened at run time, and
# fonts are not linked.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libgl1, libegl1, libgl1-mesa-dri, librsvg2-2, libcurl4, libssl3, ca-certificates, fonts-inter, fonts-jetbrains-mono, fonts-noto-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "esbuild, ffmpeg, fonts-noto-color-emoji, shared-mime-info, desktop-file-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "chromium | google-chrome-stable, fonts-noto-cjk")
include(CPack)
