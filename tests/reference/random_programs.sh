# The driver agrees with the reference on random programs. Those that differ stay in the build folder.
exec "$BINARIES/refract" fuzz --seed 1 --count 100 --out mismatches
