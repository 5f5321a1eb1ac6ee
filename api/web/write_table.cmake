# Run by embed.cmake: writes FILES, named from this folder, into OUTPUT as the table of files.h.
set(type.css "text/css; charset=utf-8")
set(type.html "text/html; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.json "application/json")
set(type.svg "image/svg+xml")

foreach(file ${FILES})
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${file} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(MAKE_C_IDENTIFIER ${file} array)
  get_filename_component(extension ${file} LAST_EXT)
  # index.html is served at /, and reference.html at /reference.
  string(REGEX REPLACE "(index)?\\.html$" "" path /${file})
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}};\n")
  string(APPEND rows "    {\"${path}\", \"${type${extension}}\", ${array}, sizeof ${array}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"api/web/files.h\"\n\n${arrays}\n"
  "const web_file web_files[] = {\n${rows}};\n"
  "const size_t web_file_count = sizeof web_files / sizeof *web_files;\n")
