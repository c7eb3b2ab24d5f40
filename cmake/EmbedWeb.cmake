# A script for Web.cmake: writes the list FILES to the C source OUTPUT, as the table of NAME.

set(rows "")
foreach(file IN LISTS FILES)
    get_filename_component(name "${file}" NAME)
    file(READ "${file}" bytes HEX)
    string(LENGTH "${bytes}" digits)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND rows "    {\"${name}\", ${digits} / 2, \"${bytes}\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"inspect/web_files.h\"\n\n"
     "const cb_web_file cb_web_${NAME}_files[] = {\n${rows}    {0},\n};\n")
