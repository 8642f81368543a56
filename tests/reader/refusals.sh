# What the reader does not take is named, and what is malformed is found by its word.
. "$(dirname "$0")/../support/checks.sh"

body() {
    cat <<END
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%Function = OpTypeFunction %void
%int = OpTypeInt 32 0
%float = OpTypeFloat 32
%one = OpConstant %int 1
%main = OpFunction %void None %Function
%entry = OpLabel
END
    printf '%s\n' "$@" OpFunctionEnd
}
assemble() { spirv-as --target-env spv1.3 -o module.spv -; }
refuses() {
    assemble
    exits 1 translate module.spv
    has err "$1"
}

for capability in PhysicalStorageBufferAddresses RayTracingKHR Kernel VariablePointers; do
    { echo "OpCapability $capability" && body OpReturn; } | refuses "word 5: .*capability $capability"
done
body '%sum = OpIAdd %int %one %later' '%later = OpIAdd %int %one %one' OpReturn |
    refuses 'word 44: %[0-9]+ is undefined here, where OpIAdd takes a value'
body '%sum = OpFAdd %float %one %one' OpReturn | refuses 'word 44: an operand is U32, where F32'
body '%part = OpCompositeExtract %int %one 3' OpReturn | refuses 'word 44: the type .* has no part 3'
body '%call = OpFunctionCall %void %main' OpReturn | refuses 'word 44: .* calls itself'
body 'OpBranch %next' '%next = OpLabel' 'OpBranch %next' | refuses 'not structured.* is reached again'
body '%sum = OpIAdd %int %one %one' | refuses 'does not end'
body OpKill | refuses 'word 44: a compute shader cannot use Demote'

# Each function calls the next twice.
{
    body '%call = OpFunctionCall %void %f0' OpReturn
    for level in $(seq 0 40); do
        printf '%s\n' "%f$level = OpFunction %void None %Function" "%l$level = OpLabel"
        [ "$level" = 40 ] || printf "%%%s$level = OpFunctionCall %%void %%f$((level + 1))\n" a b
        printf '%s\n' OpReturn OpFunctionEnd
    done
} | refuses 'with its calls inlined, a module has at most 8000000'

body OpReturn | assemble
head -c 154 module.spv >cut.spv
exits 1 translate cut.spv
has err 'word 38: the module ends inside a word'
head -c 156 module.spv >cut.spv
exits 1 translate cut.spv
has err 'word 37: OpFunction runs past the end'

exits 0 translate module.spv
mv out little
objcopy -I binary -O binary --reverse-bytes=4 module.spv
exits 0 translate module.spv
cmp out little
