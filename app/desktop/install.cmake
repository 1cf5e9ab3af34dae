# What `cmake --install` and `cpack` deliver.
set(generated ${PROJECT_BINARY_DIR}/desktop)
add_custom_command(TARGET loopscope POST_BUILD COMMAND loopscope --internal-generate ${generated})

install(TARGETS loopscope)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/demos/ DESTINATION ${lessons_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
install(DIRECTORY ${generated}/icons TYPE DATA)
install(FILES ${generated}/loopscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/loopscope.bash RENAME loopscope
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/app.loopscope.loopscope.metainfo.xml
        DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)

# A launcher's PATH may lack the prefix, which is known only at the time of installing.
install(CODE "
  get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}/\" ABSOLUTE)
  get_filename_component(launcher_program [[${CMAKE_INSTALL_BINDIR}/loopscope]] ABSOLUTE
                         BASE_DIR \"\${prefix}\")
  if(launcher_program MATCHES [=[[^A-Za-z0-9/._-]]=])
    set(launcher_program \"\\\"\${launcher_program}\\\"\")
  endif()
  configure_file([[${CMAKE_CURRENT_LIST_DIR}/loopscope.desktop.in]]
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
# dpkg-shlibdeps finds the linked libraries. GL is opened at run time, and fonts are not linked.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libgl1, libegl1, libgl1-mesa-dri, fonts-inter, fonts-jetbrains-mono, fonts-noto-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "ffmpeg, fonts-noto-color-emoji, shared-mime-info, desktop-file-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk")
include(CPack)
