# What a module holds, beyond being valid: nothing twice, nothing unused, and names only on request.
. "$(dirname "$0")/../support/checks.sh"
scenes=$source_folder/tests/scenes

# Each type and constant is declared once, and used. Arrays may differ by their strides alone, and
# each block is a type of its own.
check_declarations() {
    awk '
        $1 == "OpDecorate" || $1 == "OpMemberDecorate" {
            target = $2
            $2 = ""
            decorations[target] = decorations[target] $0
            next
        }
        { for (field = 2; field <= NF; field++) used[$field] = 1 }
        $3 ~ /^Op(Type|Constant|ExtInstImport)/ {
            id = $1
            $1 = ""
            declared[id] = $0
            if (decorations[id] !~ /Block/ && seen[$0 decorations[id]]++) print "twice:" $0
        }
        END { for (id in declared) if (!(id in used)) print "unused:" declared[id] }
    ' listing >out
    [ ! -s out ] || fail "$module has needless declarations"
}

# Without any one of its capabilities, and those that imply it, a module is no longer valid. Each
# capability is tried on the first module that has it in each stage.
check_capabilities() {
    stage=$(awk '$1 == "OpEntryPoint" { print $2 }' listing)
    capabilities=$(awk '$1 == "OpCapability" && $2 != "Shader" { print $2 }' listing)
    for capability in $capabilities; do
        ! grep -qx "$stage $capability" tried || continue
        echo "$stage $capability" >>tried
        case $capability in
        # The validator checks these only for Vulkan, or not at all.
        StorageImage*WithoutFormat | *PointSize | C*Distance | Sampled1D | Image1D | \
            SampledCubeArray | ImageCubeArray | ImageRect | ImageBuffer | ShaderViewport*) continue ;;
        Geometry) implying='|MultiViewport|GeometryStreams|GeometryPointSize|ShaderViewport.*' ;;
        MultiViewport) implying='|ShaderViewport.*' ;;
        Tessellation) implying='|TessellationPointSize' ;;
        Int64) implying='|Int64Atomics' ;;
        Sampled*) implying="|Image${capability#Sampled}" ;;
        *) implying= ;;
        esac
        grep -Ev "OpCapability ($capability$implying)\$" listing |
            spirv-as --target-env opengl4.5 -o lesser.spv -
        ! spirv-val --target-env opengl4.5 lesser.spv 2>/dev/null ||
            fail "$module is valid without $capability"
    done
}

: >tried
for scene in "$scenes"/edges/*.scene "$scenes"/compute/exact/*.scene "$scenes"/compute/atomic/*.scene \
    "$scenes"/graphics/attributes/*.scene "$scenes"/graphics/feedback/*.scene \
    "$scenes"/graphics/fragment/*.scene "$scenes"/graphics/query/*.scene; do
    rm -f ./*.spv
    exits 0 translate --backend spirv --raw --accuracy exact --set extensions=on --set faults=off \
        --allow-degraded -o code.spv "$scene"
    for module in code*.spv; do
        spirv-dis --raw-id --no-header "$module" -o listing
        lacks listing 'Op(Name|String|Line|Source) '
        check_declarations
        check_capabilities
    done
done
has tried '^GLCompute Float64$'
has tried '^Fragment ImageQuery$'

# A shader that needs nothing asks for nothing, and a routine comes with only those that it calls.
printf '%s\n' 'shader compute' 'workgroup 1 1 1' 'return' 'end' >empty.ir
exits 0 translate --backend spirv --set extensions=on -o code.spv empty.ir
spirv-dis code.spv | grep -E 'OpCapability|OpExt' | tr -d ' ' >out
[ "$(cat out)" = OpCapabilityShader ] || fail "an empty shader asks for more than Shader"

printf '%s\n' 'shader compute' 'workgroup 1 1 1' 'cbuf 3 size=16' 'storage 0 write' \
    '%1 = GetCbufF32 3, 0' '%2 = FPLog2 %1' '%3 = BitCastU32F32 %2' 'WriteStorage32 0, 0, %3' \
    'return' 'end' >logarithm.ir
exits 0 translate --backend spirv --accuracy exact -o code.spv logarithm.ir
spirv-dis code.spv -o listing
has listing '%float_log2 = OpFunction '
has listing '%storage0_5 = OpVariable '
has listing 'OpLine %[0-9]+ 6 0'
[ "$(grep -c 'OpFunction ' listing)" = 2 ] || fail "it has routines that it does not call"

exits 1 translate --backend spirv --set GL_ARB_gl_spirv=off -o code.spv empty.ir
has err 'SPIR-V needs GL_ARB_gl_spirv, which the driver lacks'
