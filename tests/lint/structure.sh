# The structure check of `./run lint` finds circles and clashes, and nothing else.
. "$(dirname "$0")/../support/checks.sh"

last='the structure check'
check() { "$source_folder/.ci/structure" plugin/*/* demo/*/* >out 2>err; }

mkdir -p plugin/low plugin/middle plugin/high demo/tool
printf '%s\n' 'typedef struct Node Node;' 'typedef void (*Visit)(Node *node);' \
    'typedef int Compare(int (*key)(Node *), Node *node);' 'typedef float Row[4];' \
    '/* typedef int Ghost; */' 'static inline int one(void) { typedef int Local; return 1; }' \
    'enum Color { RED };' >plugin/low/low.h
printf '%s\n' '#include "low/low.h"' 'typedef struct Node {' '    int id;' '} Node;' \
    'typedef int Ghost;' 'typedef int Local;' >plugin/middle/middle.h
echo '#include "middle/middle.h"' >plugin/high/high.h
printf '%s\n' '#include "high/high.h"' 'typedef int Row;' >demo/tool/tool.c
check || fail "it refuses a sound tree"

echo '#include "../high/high.h"' >plugin/low/low.c
! check || fail "it misses a circle"
has out '^  plugin/low -> plugin/high \(plugin/low/low.c:1 includes ../high/high.h\)'
has out '^  plugin/high -> plugin/middle'
has out '^  plugin/middle -> plugin/low'
rm plugin/low/low.c

for clash in 'Visit:typedef int Visit;' 'Compare:typedef struct { int a; } Compare;' \
    'Row:typedef char *Row;' 'Color:struct Color { int red; };' 'Node:typedef struct Node Node;'; do
    echo "${clash#*:}" >demo/tool/tool.h
    ! check || fail "it misses $clash"
    has out "^The type ${clash%%:*} is defined in both .*demo/tool/tool.h"
done
