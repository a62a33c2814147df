# inline_page(PAGE OUTPUT) writes a web page as one file, with its style sheets and its module in it.
#
# The module and all that it imports become one script, each module after those that it needs.

function(read_page_part path result)
  file(REAL_PATH ${path} path)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Appends to the caller's `script`, and to its list of the modules `joined`.
function(join_module path)
  if(NOT path IN_LIST joined)
    list(APPEND joined ${path})
    cmake_path(GET path PARENT_PATH folder)
    read_page_part(${path} text)
    while(text MATCHES "\nimport [^\"]*\"([^\"]*)\";")
      file(REAL_PATH ${folder}/${CMAKE_MATCH_1} imported)
      string(REPLACE "${CMAKE_MATCH_0}" "" text "${text}")
      join_module(${imported})
    endwhile()
    set(script "${script}${text}" PARENT_SCOPE)
    set(joined ${joined} PARENT_SCOPE)
  endif()
endfunction()

function(inline_page page output)
  file(REAL_PATH ${page} page)
  cmake_path(GET page PARENT_PATH folder)
  read_page_part(${page} html)
  while(html MATCHES "<link rel=\"stylesheet\" href=\"([^\"]*)\">")
    read_page_part(${folder}/${CMAKE_MATCH_1} style)
    string(REPLACE "${CMAKE_MATCH_0}" "<style>\n${style}</style>" html "${html}")
  endwhile()
  string(REGEX MATCH "<script type=\"module\" src=\"([^\"]*)\">" tag "${html}")
  set(script "")
  set(joined "")
  join_module(${folder}/${CMAKE_MATCH_1})
  string(REPLACE "${tag}" "<script type=\"module\">\n${script}" html "${html}")
  # An unchanged page keeps its time, so that the build does not configure itself again.
  file(CONFIGURE OUTPUT ${output} CONTENT "@html@" @ONLY)
endfunction()
