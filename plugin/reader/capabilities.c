#include "reader/importer.h"

#define RANGE(first, last) \
    { SpvCapability##first, SpvCapability##last }
#define ONE(name) RANGE(name, name)

static const struct {
    SpvCapability first, last;
} taken[] = {
    RANGE(Matrix, Tessellation),
    RANGE(Float16, Int64Atomics),
    RANGE(AtomicStorage, ImageGatherExtended),
    RANGE(UniformBufferArrayDynamicIndexing, SampledRect),
    RANGE(Int8, ImageBuffer),
    RANGE(StorageImageExtendedFormats, MultiViewport),
    RANGE(GroupNonUniform, ShaderViewportIndex),
    ONE(SubgroupBallotKHR),
    ONE(DrawParameters),
    ONE(SubgroupVoteKHR),
    RANGE(StorageBuffer16BitAccess, StorageInputOutput16),
    ONE(AtomicStorageOps),
    RANGE(StorageBuffer8BitAccess, StoragePushConstant8),
    RANGE(DenormPreserve, RoundingModeRTZ),
    RANGE(ShaderViewportIndexLayerEXT, ShaderViewportMaskNV),
    ONE(ShaderNonUniform),
    RANGE(InputAttachmentArrayDynamicIndexing, StorageTexelBufferArrayNonUniformIndexing),
    RANGE(VulkanMemoryModel, VulkanMemoryModelDeviceScope),
    ONE(FragmentShaderSampleInterlockEXT),
    RANGE(FragmentShaderPixelInterlockEXT, DemoteToHelperInvocation),
    ONE(AtomicFloat32AddEXT),
};

void read_capability(Importer *in) {
    const uint32_t capability = word_at(in, 1);
    in->has_nonuniform_indices |=
        capability >= SpvCapabilityShaderNonUniform &&
        capability <= SpvCapabilityStorageTexelBufferArrayNonUniformIndexing;
    in->has_subgroups |= capability == SpvCapabilityGroupNonUniform;
    for (size_t row = 0; row < COUNT_OF(taken); row++) {
        if (capability >= taken[row].first && capability <= taken[row].last) {
            return;
        }
    }
    decline_name(in, ENUMERATION_Capability, capability);
}
