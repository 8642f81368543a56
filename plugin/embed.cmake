# cmake -DINPUT=file -DOUTPUT=file.inc -P embed.cmake
# Writes a file's bytes as the inside of a C array initialiser, with a 0 at the end.
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "${bytes}0\n")
