# run.sh ARGUMENT...: plays scenes that write_test.c wrote.
exec "$BINARIES/refract" run --no-skips "$@"
