# What `cmake --install`, CPack and the Python wheel ship.

if(SKBUILD)
  install(TARGETS outflank DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

include(GNUInstallDirs)
install(TARGETS outflank)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES tools/commands/serve/outflank.service DESTINATION ${CMAKE_INSTALL_DATADIR}/outflank)
if(OUTFLANK_DOCUMENTS)
  set(share ${CMAKE_INSTALL_DATADIR})
  install(FILES ${OUTFLANK_DOCUMENTS}/outflank.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${OUTFLANK_DOCUMENTS}/outflank.bash DESTINATION ${share}/bash-completion/completions)
  install(FILES ${OUTFLANK_DOCUMENTS}/outflank.fish DESTINATION ${share}/fish/vendor_completions.d)
  # Under /usr, Debian's zsh looks only in the second folder.
  install(FILES ${OUTFLANK_DOCUMENTS}/_outflank DESTINATION ${share}/zsh/site-functions)
  install(FILES ${OUTFLANK_DOCUMENTS}/_outflank DESTINATION ${share}/zsh/vendor-completions)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME outflank-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Outflank developers")
set(CPACK_PACKAGE_VENDOR ${CPACK_PACKAGE_CONTACT})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Plays and analyses Othello over NBoard, GTP, JSON lines and HTTP, solves\n"
    "endgames, reviews games, builds opening books and runs engine matches.")
string(JOIN "" CPACK_DEBIAN_PACKAGE_DESCRIPTION ${CPACK_DEBIAN_PACKAGE_DESCRIPTION})
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
