# What lies beside the executable, in the build tree and under an installation's prefix alike.
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" template/*)
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/share/grader/template")
foreach(file IN LISTS template_files)
  configure_file("${file}" "share/grader/${file}" COPYONLY)
endforeach()
configure_file(generators/include/grader/random.hpp share/grader/include/grader/random.hpp COPYONLY)
configure_file(checkers/include/grader/validate.hpp share/grader/include/grader/validate.hpp COPYONLY)
configure_file(checkers/include/grader/check.hpp share/grader/include/grader/check.hpp COPYONLY)
include(grader/export/shipped/sources.cmake)

add_custom_command(TARGET grader POST_BUILD
  COMMAND "${CMAKE_COMMAND}" -E make_directory share/man/man1 share/bash-completion/completions share/zsh/site-functions
  COMMAND grader --print man > share/man/man1/grader.1
  COMMAND grader --print bash > share/bash-completion/completions/grader
  COMMAND grader --print zsh > share/zsh/site-functions/_grader)

install(TARGETS grader DESTINATION bin)
install(TARGETS launcher loopback_server DESTINATION libexec/grader)
install(FILES "${PROJECT_BINARY_DIR}/libexec/grader/fork_server.o" "${PROJECT_BINARY_DIR}/libexec/grader/fork_server.py"
  "${PROJECT_BINARY_DIR}/libexec/grader/check_syntax.py"
  "${PROJECT_BINARY_DIR}/libexec/grader/WarmJvm.java" DESTINATION libexec/grader)
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/" DESTINATION share)
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/grader/include/" DESTINATION include)
install(DIRECTORY schemas DESTINATION share/grader)
install(DIRECTORY docs DESTINATION share/doc/grader)
install(DIRECTORY examples/ci examples/classroom examples/gradescope DESTINATION share/doc/grader/examples
  USE_SOURCE_PERMISSIONS)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/grader)
# Debian's zsh looks here for what packages install.
install(FILES "${PROJECT_BINARY_DIR}/share/zsh/site-functions/_grader" DESTINATION share/zsh/vendor-completions)
# The tarball of scripts/package has libraries there. Only the older kind of tag also serves their dependencies.
set_target_properties(grader PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/grader" INSTALL_RPATH_USE_LINK_PATH ON)
target_link_options(grader PRIVATE LINKER:--disable-new-dtags)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The grader project")
set(CPACK_PACKAGE_DESCRIPTION
  "Compiles solutions, runs them in a sandbox under time and memory limits,\nchecks their output and scores them by subtask.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS g++)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3, libjs-katex")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "chromium, fonts-noto-cjk, default-jdk-headless, golang-go, kotlin, nodejs, pypy3, rustc")
include(CPack)
