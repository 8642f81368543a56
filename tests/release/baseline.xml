<abi-corpus version='2.1' tracking-non-reachable-types='yes'>
  <elf-function-symbols>
    <elf-symbol name='refract_get_api' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='abi.c' language='LANG_C99'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <enum-decl name='refract_accuracy' is-non-reachable='yes' id='f2939e01'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_ACCURACY_FAST' value='0'/>
      <enumerator name='REFRACT_ACCURACY_EXACT' value='1'/>
    </enum-decl>
    <enum-decl name='refract_attribute' is-non-reachable='yes' id='fb5b89a4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_ATTRIBUTE_PRIMITIVE_ID' value='24'/>
      <enumerator name='REFRACT_ATTRIBUTE_LAYER' value='25'/>
      <enumerator name='REFRACT_ATTRIBUTE_VIEWPORT_INDEX' value='26'/>
      <enumerator name='REFRACT_ATTRIBUTE_POINT_SIZE' value='27'/>
      <enumerator name='REFRACT_ATTRIBUTE_POSITION' value='28'/>
      <enumerator name='REFRACT_ATTRIBUTE_GENERIC' value='32'/>
      <enumerator name='REFRACT_ATTRIBUTE_COLOR' value='160'/>
      <enumerator name='REFRACT_ATTRIBUTE_CLIP_DISTANCE' value='176'/>
      <enumerator name='REFRACT_ATTRIBUTE_POINT_SPRITE' value='184'/>
      <enumerator name='REFRACT_ATTRIBUTE_FOG_COORDINATE' value='186'/>
      <enumerator name='REFRACT_ATTRIBUTE_TESSELLATION_POINT' value='188'/>
      <enumerator name='REFRACT_ATTRIBUTE_INSTANCE_ID' value='190'/>
      <enumerator name='REFRACT_ATTRIBUTE_VERTEX_ID' value='191'/>
      <enumerator name='REFRACT_ATTRIBUTE_FIXED_TEXTURE' value='192'/>
      <enumerator name='REFRACT_ATTRIBUTE_VIEWPORT_MASK' value='232'/>
      <enumerator name='REFRACT_ATTRIBUTE_CULL_DISTANCE' value='240'/>
      <enumerator name='REFRACT_ATTRIBUTE_FRONT_FACE' value='255'/>
      <enumerator name='REFRACT_ATTRIBUTE_BASE_INSTANCE' value='256'/>
      <enumerator name='REFRACT_ATTRIBUTE_BASE_VERTEX' value='257'/>
      <enumerator name='REFRACT_ATTRIBUTE_DRAW_ID' value='258'/>
    </enum-decl>
    <enum-decl name='refract_backend' is-non-reachable='yes' id='baa84e9c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_BACKEND_AUTO' value='0'/>
      <enumerator name='REFRACT_BACKEND_GLSL' value='1'/>
      <enumerator name='REFRACT_BACKEND_SPIRV' value='2'/>
    </enum-decl>
    <enum-decl name='refract_binding_space' is-non-reachable='yes' id='89852700'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_SPACE_UNIFORM' value='0'/>
      <enumerator name='REFRACT_SPACE_STORAGE' value='1'/>
      <enumerator name='REFRACT_SPACE_TEXTURE' value='2'/>
      <enumerator name='REFRACT_SPACE_IMAGE' value='3'/>
    </enum-decl>
    <enum-decl name='refract_compare' is-non-reachable='yes' id='898ea963'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_COMPARE_ALWAYS' value='0'/>
      <enumerator name='REFRACT_COMPARE_NEVER' value='1'/>
      <enumerator name='REFRACT_COMPARE_LESS' value='2'/>
      <enumerator name='REFRACT_COMPARE_EQUAL' value='3'/>
      <enumerator name='REFRACT_COMPARE_LEQUAL' value='4'/>
      <enumerator name='REFRACT_COMPARE_GREATER' value='5'/>
      <enumerator name='REFRACT_COMPARE_NOTEQUAL' value='6'/>
      <enumerator name='REFRACT_COMPARE_GEQUAL' value='7'/>
    </enum-decl>
    <enum-decl name='refract_declaration_flag' is-non-reachable='yes' id='21cf7d3f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_DECLARED_READ' value='1'/>
      <enumerator name='REFRACT_DECLARED_WRITE' value='2'/>
      <enumerator name='REFRACT_DECLARED_ADDRESS' value='4'/>
      <enumerator name='REFRACT_DECLARED_UNSIZED' value='8'/>
      <enumerator name='REFRACT_DECLARED_SHADOW' value='16'/>
      <enumerator name='REFRACT_DECLARED_MULTISAMPLE' value='32'/>
      <enumerator name='REFRACT_DECLARED_FLAT' value='64'/>
      <enumerator name='REFRACT_DECLARED_NOPERSPECTIVE' value='128'/>
      <enumerator name='REFRACT_DECLARED_XFB' value='256'/>
      <enumerator name='REFRACT_DECLARED_CLOCKWISE' value='512'/>
      <enumerator name='REFRACT_DECLARED_CENTROID' value='1024'/>
      <enumerator name='REFRACT_DECLARED_SAMPLE' value='2048'/>
      <enumerator name='REFRACT_DECLARED_POINT_MODE' value='4096'/>
    </enum-decl>
    <enum-decl name='refract_declaration_kind' is-non-reachable='yes' id='0db611ab'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_DECLARE_CBUF' value='1'/>
      <enumerator name='REFRACT_DECLARE_STORAGE' value='2'/>
      <enumerator name='REFRACT_DECLARE_TEXTURE' value='3'/>
      <enumerator name='REFRACT_DECLARE_IMAGE' value='4'/>
      <enumerator name='REFRACT_DECLARE_INPUT' value='5'/>
      <enumerator name='REFRACT_DECLARE_OUTPUT' value='6'/>
      <enumerator name='REFRACT_DECLARE_COLOR' value='7'/>
      <enumerator name='REFRACT_DECLARE_LOCAL' value='8'/>
      <enumerator name='REFRACT_DECLARE_SHARED' value='9'/>
      <enumerator name='REFRACT_DECLARE_WORKGROUP' value='10'/>
      <enumerator name='REFRACT_DECLARE_OUTPUT_VERTICES' value='11'/>
      <enumerator name='REFRACT_DECLARE_INVOCATIONS' value='12'/>
      <enumerator name='REFRACT_DECLARE_DOMAIN' value='13'/>
      <enumerator name='REFRACT_DECLARE_INPUT_TOPOLOGY' value='14'/>
      <enumerator name='REFRACT_DECLARE_OUTPUT_TOPOLOGY' value='15'/>
      <enumerator name='REFRACT_DECLARE_PASSTHROUGH' value='16'/>
      <enumerator name='REFRACT_DECLARE_EARLY_FRAGMENT_TESTS' value='17'/>
      <enumerator name='REFRACT_DECLARE_DUAL_SOURCE' value='18'/>
      <enumerator name='REFRACT_DECLARE_ORIGIN_UPPER_LEFT' value='19'/>
    </enum-decl>
    <enum-decl name='refract_device_flag' is-non-reachable='yes' id='bff25eed'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_DEVICE_PROFILE_IF_SAME_DRIVER' value='1'/>
      <enumerator name='REFRACT_DEVICE_DRAW_AT_ONCE' value='2'/>
    </enum-decl>
    <enum-decl name='refract_domain' is-non-reachable='yes' id='6d189c10'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_DOMAIN_TRIANGLES' value='0'/>
      <enumerator name='REFRACT_DOMAIN_QUADS' value='1'/>
      <enumerator name='REFRACT_DOMAIN_ISOLINES' value='2'/>
    </enum-decl>
    <enum-decl name='refract_fault_state' is-non-reachable='yes' id='893cb82e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_FAULT_UNKNOWN' value='0'/>
      <enumerator name='REFRACT_FAULT_ABSENT' value='1'/>
      <enumerator name='REFRACT_FAULT_PRESENT' value='2'/>
      <enumerator name='REFRACT_FAULT_INCONCLUSIVE' value='3'/>
      <enumerator name='REFRACT_FAULT_FORCED' value='4'/>
    </enum-decl>
    <enum-decl name='refract_instance_flag' is-non-reachable='yes' id='96e7aad2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_INSTANCE_VALIDATE' value='1'/>
    </enum-decl>
    <enum-decl name='refract_macros' is-non-reachable='yes' id='eb31ed29'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='MAJOR' value='1'/>
      <enumerator name='STAGE_COUNT' value='6'/>
      <enumerator name='NONE_INVERTED' value='0'/>
      <enumerator name='MAX_CBUFS' value='18'/>
      <enumerator name='MAX_STORAGE_BUFFERS' value='32'/>
      <enumerator name='MAX_TEXTURES' value='64'/>
      <enumerator name='MAX_IMAGES' value='64'/>
      <enumerator name='MAX_GENERICS' value='32'/>
      <enumerator name='MAX_COLORS' value='8'/>
      <enumerator name='MAX_OPERANDS' value='5'/>
      <enumerator name='MAX_LABEL_BYTES' value='16777216'/>
    </enum-decl>
    <enum-decl name='refract_modifier' is-non-reachable='yes' id='6d4d1455'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_MODIFIER_PRECISE' value='1'/>
      <enumerator name='REFRACT_MODIFIER_FTZ' value='2'/>
      <enumerator name='REFRACT_MODIFIER_FMZ' value='4'/>
      <enumerator name='REFRACT_MODIFIER_ROUND_DOWN' value='8'/>
      <enumerator name='REFRACT_MODIFIER_ROUND_UP' value='16'/>
      <enumerator name='REFRACT_MODIFIER_ROUND_ZERO' value='32'/>
      <enumerator name='REFRACT_MODIFIER_BIAS' value='64'/>
      <enumerator name='REFRACT_MODIFIER_LOD_CLAMP' value='128'/>
      <enumerator name='REFRACT_MODIFIER_RELAXED' value='256'/>
      <enumerator name='REFRACT_MODIFIER_COMPONENT_SHIFT' value='9'/>
      <enumerator name='REFRACT_MODIFIER_COMPONENT_MASK' value='1536'/>
      <enumerator name='REFRACT_MODIFIER_UNIFORM' value='2048'/>
      <enumerator name='REFRACT_MODIFIER_LOOSE' value='4096'/>
    </enum-decl>
    <enum-decl name='refract_number' is-non-reachable='yes' id='ea8a3215'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_NUMBER_DEFAULT' value='0'/>
      <enumerator name='REFRACT_NUMBER_FLOAT' value='1'/>
      <enumerator name='REFRACT_NUMBER_UINT' value='2'/>
      <enumerator name='REFRACT_NUMBER_SINT' value='3'/>
    </enum-decl>
    <enum-decl name='refract_opcode' is-non-reachable='yes' id='2cf309aa'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_OP_Phi' value='1'/>
      <enumerator name='REFRACT_OP_DemoteToHelperInvocation' value='2'/>
      <enumerator name='REFRACT_OP_EmitVertex' value='3'/>
      <enumerator name='REFRACT_OP_EndPrimitive' value='4'/>
      <enumerator name='REFRACT_OP_Barrier' value='5'/>
      <enumerator name='REFRACT_OP_WorkgroupMemoryBarrier' value='6'/>
      <enumerator name='REFRACT_OP_DeviceMemoryBarrier' value='7'/>
      <enumerator name='REFRACT_OP_GetRegister' value='8'/>
      <enumerator name='REFRACT_OP_SetRegister' value='9'/>
      <enumerator name='REFRACT_OP_GetPred' value='10'/>
      <enumerator name='REFRACT_OP_SetPred' value='11'/>
      <enumerator name='REFRACT_OP_GetGotoVariable' value='12'/>
      <enumerator name='REFRACT_OP_SetGotoVariable' value='13'/>
      <enumerator name='REFRACT_OP_GetIndirectBranchVariable' value='14'/>
      <enumerator name='REFRACT_OP_SetIndirectBranchVariable' value='15'/>
      <enumerator name='REFRACT_OP_GetCbufU8' value='16'/>
      <enumerator name='REFRACT_OP_GetCbufS8' value='17'/>
      <enumerator name='REFRACT_OP_GetCbufU16' value='18'/>
      <enumerator name='REFRACT_OP_GetCbufS16' value='19'/>
      <enumerator name='REFRACT_OP_GetCbufU32' value='20'/>
      <enumerator name='REFRACT_OP_GetCbufF32' value='21'/>
      <enumerator name='REFRACT_OP_GetCbufU32x2' value='22'/>
      <enumerator name='REFRACT_OP_GetAttribute' value='23'/>
      <enumerator name='REFRACT_OP_GetAttributeU32' value='24'/>
      <enumerator name='REFRACT_OP_SetAttribute' value='25'/>
      <enumerator name='REFRACT_OP_GetAttributeIndexed' value='26'/>
      <enumerator name='REFRACT_OP_SetAttributeIndexed' value='27'/>
      <enumerator name='REFRACT_OP_GetPatch' value='28'/>
      <enumerator name='REFRACT_OP_SetPatch' value='29'/>
      <enumerator name='REFRACT_OP_SetFragColor' value='30'/>
      <enumerator name='REFRACT_OP_SetSampleMask' value='31'/>
      <enumerator name='REFRACT_OP_SetFragDepth' value='32'/>
      <enumerator name='REFRACT_OP_GetZFlag' value='33'/>
      <enumerator name='REFRACT_OP_GetSFlag' value='34'/>
      <enumerator name='REFRACT_OP_GetCFlag' value='35'/>
      <enumerator name='REFRACT_OP_GetOFlag' value='36'/>
      <enumerator name='REFRACT_OP_SetZFlag' value='37'/>
      <enumerator name='REFRACT_OP_SetSFlag' value='38'/>
      <enumerator name='REFRACT_OP_SetCFlag' value='39'/>
      <enumerator name='REFRACT_OP_SetOFlag' value='40'/>
      <enumerator name='REFRACT_OP_WorkgroupId' value='41'/>
      <enumerator name='REFRACT_OP_LocalInvocationId' value='42'/>
      <enumerator name='REFRACT_OP_InvocationId' value='43'/>
      <enumerator name='REFRACT_OP_InvocationInfo' value='44'/>
      <enumerator name='REFRACT_OP_SampleId' value='45'/>
      <enumerator name='REFRACT_OP_IsHelperInvocation' value='46'/>
      <enumerator name='REFRACT_OP_YDirection' value='47'/>
      <enumerator name='REFRACT_OP_ResolutionDownFactor' value='48'/>
      <enumerator name='REFRACT_OP_RenderArea' value='49'/>
      <enumerator name='REFRACT_OP_UndefU1' value='50'/>
      <enumerator name='REFRACT_OP_UndefU8' value='51'/>
      <enumerator name='REFRACT_OP_UndefU16' value='52'/>
      <enumerator name='REFRACT_OP_UndefU32' value='53'/>
      <enumerator name='REFRACT_OP_UndefU64' value='54'/>
      <enumerator name='REFRACT_OP_LoadGlobalU8' value='55'/>
      <enumerator name='REFRACT_OP_LoadGlobalS8' value='56'/>
      <enumerator name='REFRACT_OP_LoadGlobalU16' value='57'/>
      <enumerator name='REFRACT_OP_LoadGlobalS16' value='58'/>
      <enumerator name='REFRACT_OP_LoadGlobal32' value='59'/>
      <enumerator name='REFRACT_OP_LoadGlobal64' value='60'/>
      <enumerator name='REFRACT_OP_LoadGlobal128' value='61'/>
      <enumerator name='REFRACT_OP_WriteGlobalU8' value='62'/>
      <enumerator name='REFRACT_OP_WriteGlobalS8' value='63'/>
      <enumerator name='REFRACT_OP_WriteGlobalU16' value='64'/>
      <enumerator name='REFRACT_OP_WriteGlobalS16' value='65'/>
      <enumerator name='REFRACT_OP_WriteGlobal32' value='66'/>
      <enumerator name='REFRACT_OP_WriteGlobal64' value='67'/>
      <enumerator name='REFRACT_OP_WriteGlobal128' value='68'/>
      <enumerator name='REFRACT_OP_LoadStorageU8' value='69'/>
      <enumerator name='REFRACT_OP_LoadStorageS8' value='70'/>
      <enumerator name='REFRACT_OP_LoadStorageU16' value='71'/>
      <enumerator name='REFRACT_OP_LoadStorageS16' value='72'/>
      <enumerator name='REFRACT_OP_LoadStorage32' value='73'/>
      <enumerator name='REFRACT_OP_LoadStorage64' value='74'/>
      <enumerator name='REFRACT_OP_LoadStorage128' value='75'/>
      <enumerator name='REFRACT_OP_WriteStorageU8' value='76'/>
      <enumerator name='REFRACT_OP_WriteStorageS8' value='77'/>
      <enumerator name='REFRACT_OP_WriteStorageU16' value='78'/>
      <enumerator name='REFRACT_OP_WriteStorageS16' value='79'/>
      <enumerator name='REFRACT_OP_WriteStorage32' value='80'/>
      <enumerator name='REFRACT_OP_WriteStorage64' value='81'/>
      <enumerator name='REFRACT_OP_WriteStorage128' value='82'/>
      <enumerator name='REFRACT_OP_LoadLocal' value='83'/>
      <enumerator name='REFRACT_OP_WriteLocal' value='84'/>
      <enumerator name='REFRACT_OP_LoadSharedU8' value='85'/>
      <enumerator name='REFRACT_OP_LoadSharedS8' value='86'/>
      <enumerator name='REFRACT_OP_LoadSharedU16' value='87'/>
      <enumerator name='REFRACT_OP_LoadSharedS16' value='88'/>
      <enumerator name='REFRACT_OP_LoadSharedU32' value='89'/>
      <enumerator name='REFRACT_OP_LoadSharedU64' value='90'/>
      <enumerator name='REFRACT_OP_LoadSharedU128' value='91'/>
      <enumerator name='REFRACT_OP_WriteSharedU8' value='92'/>
      <enumerator name='REFRACT_OP_WriteSharedU16' value='93'/>
      <enumerator name='REFRACT_OP_WriteSharedU32' value='94'/>
      <enumerator name='REFRACT_OP_WriteSharedU64' value='95'/>
      <enumerator name='REFRACT_OP_WriteSharedU128' value='96'/>
      <enumerator name='REFRACT_OP_CompositeConstructU32x2' value='97'/>
      <enumerator name='REFRACT_OP_CompositeConstructU32x3' value='98'/>
      <enumerator name='REFRACT_OP_CompositeConstructU32x4' value='99'/>
      <enumerator name='REFRACT_OP_CompositeExtractU32x2' value='100'/>
      <enumerator name='REFRACT_OP_CompositeExtractU32x3' value='101'/>
      <enumerator name='REFRACT_OP_CompositeExtractU32x4' value='102'/>
      <enumerator name='REFRACT_OP_CompositeInsertU32x2' value='103'/>
      <enumerator name='REFRACT_OP_CompositeInsertU32x3' value='104'/>
      <enumerator name='REFRACT_OP_CompositeInsertU32x4' value='105'/>
      <enumerator name='REFRACT_OP_CompositeConstructF16x2' value='106'/>
      <enumerator name='REFRACT_OP_CompositeConstructF16x3' value='107'/>
      <enumerator name='REFRACT_OP_CompositeConstructF16x4' value='108'/>
      <enumerator name='REFRACT_OP_CompositeExtractF16x2' value='109'/>
      <enumerator name='REFRACT_OP_CompositeExtractF16x3' value='110'/>
      <enumerator name='REFRACT_OP_CompositeExtractF16x4' value='111'/>
      <enumerator name='REFRACT_OP_CompositeInsertF16x2' value='112'/>
      <enumerator name='REFRACT_OP_CompositeInsertF16x3' value='113'/>
      <enumerator name='REFRACT_OP_CompositeInsertF16x4' value='114'/>
      <enumerator name='REFRACT_OP_CompositeConstructF32x2' value='115'/>
      <enumerator name='REFRACT_OP_CompositeConstructF32x3' value='116'/>
      <enumerator name='REFRACT_OP_CompositeConstructF32x4' value='117'/>
      <enumerator name='REFRACT_OP_CompositeExtractF32x2' value='118'/>
      <enumerator name='REFRACT_OP_CompositeExtractF32x3' value='119'/>
      <enumerator name='REFRACT_OP_CompositeExtractF32x4' value='120'/>
      <enumerator name='REFRACT_OP_CompositeInsertF32x2' value='121'/>
      <enumerator name='REFRACT_OP_CompositeInsertF32x3' value='122'/>
      <enumerator name='REFRACT_OP_CompositeInsertF32x4' value='123'/>
      <enumerator name='REFRACT_OP_CompositeConstructF64x2' value='124'/>
      <enumerator name='REFRACT_OP_CompositeConstructF64x3' value='125'/>
      <enumerator name='REFRACT_OP_CompositeConstructF64x4' value='126'/>
      <enumerator name='REFRACT_OP_CompositeExtractF64x2' value='127'/>
      <enumerator name='REFRACT_OP_CompositeExtractF64x3' value='128'/>
      <enumerator name='REFRACT_OP_CompositeExtractF64x4' value='129'/>
      <enumerator name='REFRACT_OP_CompositeInsertF64x2' value='130'/>
      <enumerator name='REFRACT_OP_CompositeInsertF64x3' value='131'/>
      <enumerator name='REFRACT_OP_CompositeInsertF64x4' value='132'/>
      <enumerator name='REFRACT_OP_SelectU1' value='133'/>
      <enumerator name='REFRACT_OP_SelectU8' value='134'/>
      <enumerator name='REFRACT_OP_SelectU16' value='135'/>
      <enumerator name='REFRACT_OP_SelectU32' value='136'/>
      <enumerator name='REFRACT_OP_SelectU64' value='137'/>
      <enumerator name='REFRACT_OP_SelectF16' value='138'/>
      <enumerator name='REFRACT_OP_SelectF32' value='139'/>
      <enumerator name='REFRACT_OP_SelectF64' value='140'/>
      <enumerator name='REFRACT_OP_BitCastU16F16' value='141'/>
      <enumerator name='REFRACT_OP_BitCastU32F32' value='142'/>
      <enumerator name='REFRACT_OP_BitCastU64F64' value='143'/>
      <enumerator name='REFRACT_OP_BitCastF16U16' value='144'/>
      <enumerator name='REFRACT_OP_BitCastF32U32' value='145'/>
      <enumerator name='REFRACT_OP_BitCastF64U64' value='146'/>
      <enumerator name='REFRACT_OP_PackUint2x32' value='147'/>
      <enumerator name='REFRACT_OP_UnpackUint2x32' value='148'/>
      <enumerator name='REFRACT_OP_PackFloat2x16' value='149'/>
      <enumerator name='REFRACT_OP_UnpackFloat2x16' value='150'/>
      <enumerator name='REFRACT_OP_PackHalf2x16' value='151'/>
      <enumerator name='REFRACT_OP_UnpackHalf2x16' value='152'/>
      <enumerator name='REFRACT_OP_PackDouble2x32' value='153'/>
      <enumerator name='REFRACT_OP_UnpackDouble2x32' value='154'/>
      <enumerator name='REFRACT_OP_GetZeroFromOp' value='155'/>
      <enumerator name='REFRACT_OP_GetSignFromOp' value='156'/>
      <enumerator name='REFRACT_OP_GetCarryFromOp' value='157'/>
      <enumerator name='REFRACT_OP_GetOverflowFromOp' value='158'/>
      <enumerator name='REFRACT_OP_GetSparseFromOp' value='159'/>
      <enumerator name='REFRACT_OP_GetInBoundsFromOp' value='160'/>
      <enumerator name='REFRACT_OP_FPAbs16' value='161'/>
      <enumerator name='REFRACT_OP_FPAbs32' value='162'/>
      <enumerator name='REFRACT_OP_FPAbs64' value='163'/>
      <enumerator name='REFRACT_OP_FPAdd16' value='164'/>
      <enumerator name='REFRACT_OP_FPAdd32' value='165'/>
      <enumerator name='REFRACT_OP_FPAdd64' value='166'/>
      <enumerator name='REFRACT_OP_FPFma16' value='167'/>
      <enumerator name='REFRACT_OP_FPFma32' value='168'/>
      <enumerator name='REFRACT_OP_FPFma64' value='169'/>
      <enumerator name='REFRACT_OP_FPMax32' value='170'/>
      <enumerator name='REFRACT_OP_FPMax64' value='171'/>
      <enumerator name='REFRACT_OP_FPMin32' value='172'/>
      <enumerator name='REFRACT_OP_FPMin64' value='173'/>
      <enumerator name='REFRACT_OP_FPMul16' value='174'/>
      <enumerator name='REFRACT_OP_FPMul32' value='175'/>
      <enumerator name='REFRACT_OP_FPMul64' value='176'/>
      <enumerator name='REFRACT_OP_FPNeg16' value='177'/>
      <enumerator name='REFRACT_OP_FPNeg32' value='178'/>
      <enumerator name='REFRACT_OP_FPNeg64' value='179'/>
      <enumerator name='REFRACT_OP_FPRecip32' value='180'/>
      <enumerator name='REFRACT_OP_FPRecip64' value='181'/>
      <enumerator name='REFRACT_OP_FPRecipSqrt32' value='182'/>
      <enumerator name='REFRACT_OP_FPRecipSqrt64' value='183'/>
      <enumerator name='REFRACT_OP_FPSqrt' value='184'/>
      <enumerator name='REFRACT_OP_FPSin' value='185'/>
      <enumerator name='REFRACT_OP_FPExp2' value='186'/>
      <enumerator name='REFRACT_OP_FPCos' value='187'/>
      <enumerator name='REFRACT_OP_FPLog2' value='188'/>
      <enumerator name='REFRACT_OP_FPSaturate16' value='189'/>
      <enumerator name='REFRACT_OP_FPSaturate32' value='190'/>
      <enumerator name='REFRACT_OP_FPSaturate64' value='191'/>
      <enumerator name='REFRACT_OP_FPClamp16' value='192'/>
      <enumerator name='REFRACT_OP_FPClamp32' value='193'/>
      <enumerator name='REFRACT_OP_FPClamp64' value='194'/>
      <enumerator name='REFRACT_OP_FPRoundEven16' value='195'/>
      <enumerator name='REFRACT_OP_FPRoundEven32' value='196'/>
      <enumerator name='REFRACT_OP_FPRoundEven64' value='197'/>
      <enumerator name='REFRACT_OP_FPFloor16' value='198'/>
      <enumerator name='REFRACT_OP_FPFloor32' value='199'/>
      <enumerator name='REFRACT_OP_FPFloor64' value='200'/>
      <enumerator name='REFRACT_OP_FPCeil16' value='201'/>
      <enumerator name='REFRACT_OP_FPCeil32' value='202'/>
      <enumerator name='REFRACT_OP_FPCeil64' value='203'/>
      <enumerator name='REFRACT_OP_FPTrunc16' value='204'/>
      <enumerator name='REFRACT_OP_FPTrunc32' value='205'/>
      <enumerator name='REFRACT_OP_FPTrunc64' value='206'/>
      <enumerator name='REFRACT_OP_FPOrdEqual16' value='207'/>
      <enumerator name='REFRACT_OP_FPOrdEqual32' value='208'/>
      <enumerator name='REFRACT_OP_FPOrdEqual64' value='209'/>
      <enumerator name='REFRACT_OP_FPUnordEqual16' value='210'/>
      <enumerator name='REFRACT_OP_FPUnordEqual32' value='211'/>
      <enumerator name='REFRACT_OP_FPUnordEqual64' value='212'/>
      <enumerator name='REFRACT_OP_FPOrdNotEqual16' value='213'/>
      <enumerator name='REFRACT_OP_FPOrdNotEqual32' value='214'/>
      <enumerator name='REFRACT_OP_FPOrdNotEqual64' value='215'/>
      <enumerator name='REFRACT_OP_FPUnordNotEqual16' value='216'/>
      <enumerator name='REFRACT_OP_FPUnordNotEqual32' value='217'/>
      <enumerator name='REFRACT_OP_FPUnordNotEqual64' value='218'/>
      <enumerator name='REFRACT_OP_FPOrdLessThan16' value='219'/>
      <enumerator name='REFRACT_OP_FPOrdLessThan32' value='220'/>
      <enumerator name='REFRACT_OP_FPOrdLessThan64' value='221'/>
      <enumerator name='REFRACT_OP_FPUnordLessThan16' value='222'/>
      <enumerator name='REFRACT_OP_FPUnordLessThan32' value='223'/>
      <enumerator name='REFRACT_OP_FPUnordLessThan64' value='224'/>
      <enumerator name='REFRACT_OP_FPOrdGreaterThan16' value='225'/>
      <enumerator name='REFRACT_OP_FPOrdGreaterThan32' value='226'/>
      <enumerator name='REFRACT_OP_FPOrdGreaterThan64' value='227'/>
      <enumerator name='REFRACT_OP_FPUnordGreaterThan16' value='228'/>
      <enumerator name='REFRACT_OP_FPUnordGreaterThan32' value='229'/>
      <enumerator name='REFRACT_OP_FPUnordGreaterThan64' value='230'/>
      <enumerator name='REFRACT_OP_FPOrdLessThanEqual16' value='231'/>
      <enumerator name='REFRACT_OP_FPOrdLessThanEqual32' value='232'/>
      <enumerator name='REFRACT_OP_FPOrdLessThanEqual64' value='233'/>
      <enumerator name='REFRACT_OP_FPUnordLessThanEqual16' value='234'/>
      <enumerator name='REFRACT_OP_FPUnordLessThanEqual32' value='235'/>
      <enumerator name='REFRACT_OP_FPUnordLessThanEqual64' value='236'/>
      <enumerator name='REFRACT_OP_FPOrdGreaterThanEqual16' value='237'/>
      <enumerator name='REFRACT_OP_FPOrdGreaterThanEqual32' value='238'/>
      <enumerator name='REFRACT_OP_FPOrdGreaterThanEqual64' value='239'/>
      <enumerator name='REFRACT_OP_FPUnordGreaterThanEqual16' value='240'/>
      <enumerator name='REFRACT_OP_FPUnordGreaterThanEqual32' value='241'/>
      <enumerator name='REFRACT_OP_FPUnordGreaterThanEqual64' value='242'/>
      <enumerator name='REFRACT_OP_FPIsNan16' value='243'/>
      <enumerator name='REFRACT_OP_FPIsNan32' value='244'/>
      <enumerator name='REFRACT_OP_FPIsNan64' value='245'/>
      <enumerator name='REFRACT_OP_IAdd32' value='246'/>
      <enumerator name='REFRACT_OP_IAdd64' value='247'/>
      <enumerator name='REFRACT_OP_ISub32' value='248'/>
      <enumerator name='REFRACT_OP_ISub64' value='249'/>
      <enumerator name='REFRACT_OP_IMul32' value='250'/>
      <enumerator name='REFRACT_OP_SDiv32' value='251'/>
      <enumerator name='REFRACT_OP_UDiv32' value='252'/>
      <enumerator name='REFRACT_OP_INeg32' value='253'/>
      <enumerator name='REFRACT_OP_INeg64' value='254'/>
      <enumerator name='REFRACT_OP_IAbs32' value='255'/>
      <enumerator name='REFRACT_OP_ShiftLeftLogical32' value='256'/>
      <enumerator name='REFRACT_OP_ShiftLeftLogical64' value='257'/>
      <enumerator name='REFRACT_OP_ShiftRightLogical32' value='258'/>
      <enumerator name='REFRACT_OP_ShiftRightLogical64' value='259'/>
      <enumerator name='REFRACT_OP_ShiftRightArithmetic32' value='260'/>
      <enumerator name='REFRACT_OP_ShiftRightArithmetic64' value='261'/>
      <enumerator name='REFRACT_OP_BitwiseAnd32' value='262'/>
      <enumerator name='REFRACT_OP_BitwiseOr32' value='263'/>
      <enumerator name='REFRACT_OP_BitwiseXor32' value='264'/>
      <enumerator name='REFRACT_OP_BitFieldInsert' value='265'/>
      <enumerator name='REFRACT_OP_BitFieldSExtract' value='266'/>
      <enumerator name='REFRACT_OP_BitFieldUExtract' value='267'/>
      <enumerator name='REFRACT_OP_BitReverse32' value='268'/>
      <enumerator name='REFRACT_OP_BitCount32' value='269'/>
      <enumerator name='REFRACT_OP_BitwiseNot32' value='270'/>
      <enumerator name='REFRACT_OP_FindSMsb32' value='271'/>
      <enumerator name='REFRACT_OP_FindUMsb32' value='272'/>
      <enumerator name='REFRACT_OP_SMin32' value='273'/>
      <enumerator name='REFRACT_OP_UMin32' value='274'/>
      <enumerator name='REFRACT_OP_SMax32' value='275'/>
      <enumerator name='REFRACT_OP_UMax32' value='276'/>
      <enumerator name='REFRACT_OP_SClamp32' value='277'/>
      <enumerator name='REFRACT_OP_UClamp32' value='278'/>
      <enumerator name='REFRACT_OP_SLessThan' value='279'/>
      <enumerator name='REFRACT_OP_ULessThan' value='280'/>
      <enumerator name='REFRACT_OP_IEqual' value='281'/>
      <enumerator name='REFRACT_OP_SLessThanEqual' value='282'/>
      <enumerator name='REFRACT_OP_ULessThanEqual' value='283'/>
      <enumerator name='REFRACT_OP_SGreaterThan' value='284'/>
      <enumerator name='REFRACT_OP_UGreaterThan' value='285'/>
      <enumerator name='REFRACT_OP_INotEqual' value='286'/>
      <enumerator name='REFRACT_OP_SGreaterThanEqual' value='287'/>
      <enumerator name='REFRACT_OP_UGreaterThanEqual' value='288'/>
      <enumerator name='REFRACT_OP_SharedAtomicIAdd32' value='289'/>
      <enumerator name='REFRACT_OP_SharedAtomicSMin32' value='290'/>
      <enumerator name='REFRACT_OP_SharedAtomicUMin32' value='291'/>
      <enumerator name='REFRACT_OP_SharedAtomicSMax32' value='292'/>
      <enumerator name='REFRACT_OP_SharedAtomicUMax32' value='293'/>
      <enumerator name='REFRACT_OP_SharedAtomicInc32' value='294'/>
      <enumerator name='REFRACT_OP_SharedAtomicDec32' value='295'/>
      <enumerator name='REFRACT_OP_SharedAtomicAnd32' value='296'/>
      <enumerator name='REFRACT_OP_SharedAtomicOr32' value='297'/>
      <enumerator name='REFRACT_OP_SharedAtomicXor32' value='298'/>
      <enumerator name='REFRACT_OP_SharedAtomicExchange32' value='299'/>
      <enumerator name='REFRACT_OP_SharedAtomicExchange64' value='300'/>
      <enumerator name='REFRACT_OP_SharedAtomicExchange32x2' value='301'/>
      <enumerator name='REFRACT_OP_GlobalAtomicIAdd32' value='302'/>
      <enumerator name='REFRACT_OP_GlobalAtomicSMin32' value='303'/>
      <enumerator name='REFRACT_OP_GlobalAtomicUMin32' value='304'/>
      <enumerator name='REFRACT_OP_GlobalAtomicSMax32' value='305'/>
      <enumerator name='REFRACT_OP_GlobalAtomicUMax32' value='306'/>
      <enumerator name='REFRACT_OP_GlobalAtomicInc32' value='307'/>
      <enumerator name='REFRACT_OP_GlobalAtomicDec32' value='308'/>
      <enumerator name='REFRACT_OP_GlobalAtomicAnd32' value='309'/>
      <enumerator name='REFRACT_OP_GlobalAtomicOr32' value='310'/>
      <enumerator name='REFRACT_OP_GlobalAtomicXor32' value='311'/>
      <enumerator name='REFRACT_OP_GlobalAtomicExchange32' value='312'/>
      <enumerator name='REFRACT_OP_GlobalAtomicIAdd64' value='313'/>
      <enumerator name='REFRACT_OP_GlobalAtomicSMin64' value='314'/>
      <enumerator name='REFRACT_OP_GlobalAtomicUMin64' value='315'/>
      <enumerator name='REFRACT_OP_GlobalAtomicSMax64' value='316'/>
      <enumerator name='REFRACT_OP_GlobalAtomicUMax64' value='317'/>
      <enumerator name='REFRACT_OP_GlobalAtomicAnd64' value='318'/>
      <enumerator name='REFRACT_OP_GlobalAtomicOr64' value='319'/>
      <enumerator name='REFRACT_OP_GlobalAtomicXor64' value='320'/>
      <enumerator name='REFRACT_OP_GlobalAtomicExchange64' value='321'/>
      <enumerator name='REFRACT_OP_GlobalAtomicIAdd32x2' value='322'/>
      <enumerator name='REFRACT_OP_GlobalAtomicSMin32x2' value='323'/>
      <enumerator name='REFRACT_OP_GlobalAtomicUMin32x2' value='324'/>
      <enumerator name='REFRACT_OP_GlobalAtomicSMax32x2' value='325'/>
      <enumerator name='REFRACT_OP_GlobalAtomicUMax32x2' value='326'/>
      <enumerator name='REFRACT_OP_GlobalAtomicAnd32x2' value='327'/>
      <enumerator name='REFRACT_OP_GlobalAtomicOr32x2' value='328'/>
      <enumerator name='REFRACT_OP_GlobalAtomicXor32x2' value='329'/>
      <enumerator name='REFRACT_OP_GlobalAtomicExchange32x2' value='330'/>
      <enumerator name='REFRACT_OP_GlobalAtomicAddF32' value='331'/>
      <enumerator name='REFRACT_OP_GlobalAtomicAddF16x2' value='332'/>
      <enumerator name='REFRACT_OP_GlobalAtomicAddF32x2' value='333'/>
      <enumerator name='REFRACT_OP_GlobalAtomicMinF16x2' value='334'/>
      <enumerator name='REFRACT_OP_GlobalAtomicMinF32x2' value='335'/>
      <enumerator name='REFRACT_OP_GlobalAtomicMaxF16x2' value='336'/>
      <enumerator name='REFRACT_OP_GlobalAtomicMaxF32x2' value='337'/>
      <enumerator name='REFRACT_OP_StorageAtomicIAdd32' value='338'/>
      <enumerator name='REFRACT_OP_StorageAtomicSMin32' value='339'/>
      <enumerator name='REFRACT_OP_StorageAtomicUMin32' value='340'/>
      <enumerator name='REFRACT_OP_StorageAtomicSMax32' value='341'/>
      <enumerator name='REFRACT_OP_StorageAtomicUMax32' value='342'/>
      <enumerator name='REFRACT_OP_StorageAtomicInc32' value='343'/>
      <enumerator name='REFRACT_OP_StorageAtomicDec32' value='344'/>
      <enumerator name='REFRACT_OP_StorageAtomicAnd32' value='345'/>
      <enumerator name='REFRACT_OP_StorageAtomicOr32' value='346'/>
      <enumerator name='REFRACT_OP_StorageAtomicXor32' value='347'/>
      <enumerator name='REFRACT_OP_StorageAtomicExchange32' value='348'/>
      <enumerator name='REFRACT_OP_StorageAtomicIAdd64' value='349'/>
      <enumerator name='REFRACT_OP_StorageAtomicSMin64' value='350'/>
      <enumerator name='REFRACT_OP_StorageAtomicUMin64' value='351'/>
      <enumerator name='REFRACT_OP_StorageAtomicSMax64' value='352'/>
      <enumerator name='REFRACT_OP_StorageAtomicUMax64' value='353'/>
      <enumerator name='REFRACT_OP_StorageAtomicAnd64' value='354'/>
      <enumerator name='REFRACT_OP_StorageAtomicOr64' value='355'/>
      <enumerator name='REFRACT_OP_StorageAtomicXor64' value='356'/>
      <enumerator name='REFRACT_OP_StorageAtomicExchange64' value='357'/>
      <enumerator name='REFRACT_OP_StorageAtomicIAdd32x2' value='358'/>
      <enumerator name='REFRACT_OP_StorageAtomicSMin32x2' value='359'/>
      <enumerator name='REFRACT_OP_StorageAtomicUMin32x2' value='360'/>
      <enumerator name='REFRACT_OP_StorageAtomicSMax32x2' value='361'/>
      <enumerator name='REFRACT_OP_StorageAtomicUMax32x2' value='362'/>
      <enumerator name='REFRACT_OP_StorageAtomicAnd32x2' value='363'/>
      <enumerator name='REFRACT_OP_StorageAtomicOr32x2' value='364'/>
      <enumerator name='REFRACT_OP_StorageAtomicXor32x2' value='365'/>
      <enumerator name='REFRACT_OP_StorageAtomicExchange32x2' value='366'/>
      <enumerator name='REFRACT_OP_StorageAtomicAddF32' value='367'/>
      <enumerator name='REFRACT_OP_StorageAtomicAddF16x2' value='368'/>
      <enumerator name='REFRACT_OP_StorageAtomicAddF32x2' value='369'/>
      <enumerator name='REFRACT_OP_StorageAtomicMinF16x2' value='370'/>
      <enumerator name='REFRACT_OP_StorageAtomicMinF32x2' value='371'/>
      <enumerator name='REFRACT_OP_StorageAtomicMaxF16x2' value='372'/>
      <enumerator name='REFRACT_OP_StorageAtomicMaxF32x2' value='373'/>
      <enumerator name='REFRACT_OP_LogicalOr' value='374'/>
      <enumerator name='REFRACT_OP_LogicalAnd' value='375'/>
      <enumerator name='REFRACT_OP_LogicalXor' value='376'/>
      <enumerator name='REFRACT_OP_LogicalNot' value='377'/>
      <enumerator name='REFRACT_OP_ConvertS16F16' value='378'/>
      <enumerator name='REFRACT_OP_ConvertS16F32' value='379'/>
      <enumerator name='REFRACT_OP_ConvertS16F64' value='380'/>
      <enumerator name='REFRACT_OP_ConvertS32F16' value='381'/>
      <enumerator name='REFRACT_OP_ConvertS32F32' value='382'/>
      <enumerator name='REFRACT_OP_ConvertS32F64' value='383'/>
      <enumerator name='REFRACT_OP_ConvertS64F16' value='384'/>
      <enumerator name='REFRACT_OP_ConvertS64F32' value='385'/>
      <enumerator name='REFRACT_OP_ConvertS64F64' value='386'/>
      <enumerator name='REFRACT_OP_ConvertU16F16' value='387'/>
      <enumerator name='REFRACT_OP_ConvertU16F32' value='388'/>
      <enumerator name='REFRACT_OP_ConvertU16F64' value='389'/>
      <enumerator name='REFRACT_OP_ConvertU32F16' value='390'/>
      <enumerator name='REFRACT_OP_ConvertU32F32' value='391'/>
      <enumerator name='REFRACT_OP_ConvertU32F64' value='392'/>
      <enumerator name='REFRACT_OP_ConvertU64F16' value='393'/>
      <enumerator name='REFRACT_OP_ConvertU64F32' value='394'/>
      <enumerator name='REFRACT_OP_ConvertU64F64' value='395'/>
      <enumerator name='REFRACT_OP_ConvertU64U32' value='396'/>
      <enumerator name='REFRACT_OP_ConvertU32U64' value='397'/>
      <enumerator name='REFRACT_OP_ConvertF16F32' value='398'/>
      <enumerator name='REFRACT_OP_ConvertF32F16' value='399'/>
      <enumerator name='REFRACT_OP_ConvertF32F64' value='400'/>
      <enumerator name='REFRACT_OP_ConvertF64F32' value='401'/>
      <enumerator name='REFRACT_OP_ConvertF16S8' value='402'/>
      <enumerator name='REFRACT_OP_ConvertF16S16' value='403'/>
      <enumerator name='REFRACT_OP_ConvertF16S32' value='404'/>
      <enumerator name='REFRACT_OP_ConvertF16S64' value='405'/>
      <enumerator name='REFRACT_OP_ConvertF16U8' value='406'/>
      <enumerator name='REFRACT_OP_ConvertF16U16' value='407'/>
      <enumerator name='REFRACT_OP_ConvertF16U32' value='408'/>
      <enumerator name='REFRACT_OP_ConvertF16U64' value='409'/>
      <enumerator name='REFRACT_OP_ConvertF32S8' value='410'/>
      <enumerator name='REFRACT_OP_ConvertF32S16' value='411'/>
      <enumerator name='REFRACT_OP_ConvertF32S32' value='412'/>
      <enumerator name='REFRACT_OP_ConvertF32S64' value='413'/>
      <enumerator name='REFRACT_OP_ConvertF32U8' value='414'/>
      <enumerator name='REFRACT_OP_ConvertF32U16' value='415'/>
      <enumerator name='REFRACT_OP_ConvertF32U32' value='416'/>
      <enumerator name='REFRACT_OP_ConvertF32U64' value='417'/>
      <enumerator name='REFRACT_OP_ConvertF64S8' value='418'/>
      <enumerator name='REFRACT_OP_ConvertF64S16' value='419'/>
      <enumerator name='REFRACT_OP_ConvertF64S32' value='420'/>
      <enumerator name='REFRACT_OP_ConvertF64S64' value='421'/>
      <enumerator name='REFRACT_OP_ConvertF64U8' value='422'/>
      <enumerator name='REFRACT_OP_ConvertF64U16' value='423'/>
      <enumerator name='REFRACT_OP_ConvertF64U32' value='424'/>
      <enumerator name='REFRACT_OP_ConvertF64U64' value='425'/>
      <enumerator name='REFRACT_OP_ImageSampleImplicitLod' value='426'/>
      <enumerator name='REFRACT_OP_ImageSampleExplicitLod' value='427'/>
      <enumerator name='REFRACT_OP_ImageSampleDrefImplicitLod' value='428'/>
      <enumerator name='REFRACT_OP_ImageSampleDrefExplicitLod' value='429'/>
      <enumerator name='REFRACT_OP_ImageGather' value='430'/>
      <enumerator name='REFRACT_OP_ImageGatherDref' value='431'/>
      <enumerator name='REFRACT_OP_ImageFetch' value='432'/>
      <enumerator name='REFRACT_OP_ImageQueryDimensions' value='433'/>
      <enumerator name='REFRACT_OP_ImageQueryLod' value='434'/>
      <enumerator name='REFRACT_OP_ImageGradient' value='435'/>
      <enumerator name='REFRACT_OP_ImageRead' value='436'/>
      <enumerator name='REFRACT_OP_ImageWrite' value='437'/>
      <enumerator name='REFRACT_OP_IsTextureScaled' value='438'/>
      <enumerator name='REFRACT_OP_IsImageScaled' value='439'/>
      <enumerator name='REFRACT_OP_ImageAtomicIAdd32' value='440'/>
      <enumerator name='REFRACT_OP_ImageAtomicSMin32' value='441'/>
      <enumerator name='REFRACT_OP_ImageAtomicUMin32' value='442'/>
      <enumerator name='REFRACT_OP_ImageAtomicSMax32' value='443'/>
      <enumerator name='REFRACT_OP_ImageAtomicUMax32' value='444'/>
      <enumerator name='REFRACT_OP_ImageAtomicInc32' value='445'/>
      <enumerator name='REFRACT_OP_ImageAtomicDec32' value='446'/>
      <enumerator name='REFRACT_OP_ImageAtomicAnd32' value='447'/>
      <enumerator name='REFRACT_OP_ImageAtomicOr32' value='448'/>
      <enumerator name='REFRACT_OP_ImageAtomicXor32' value='449'/>
      <enumerator name='REFRACT_OP_ImageAtomicExchange32' value='450'/>
      <enumerator name='REFRACT_OP_LaneId' value='451'/>
      <enumerator name='REFRACT_OP_VoteAll' value='452'/>
      <enumerator name='REFRACT_OP_VoteAny' value='453'/>
      <enumerator name='REFRACT_OP_VoteEqual' value='454'/>
      <enumerator name='REFRACT_OP_SubgroupBallot' value='455'/>
      <enumerator name='REFRACT_OP_SubgroupEqMask' value='456'/>
      <enumerator name='REFRACT_OP_SubgroupLtMask' value='457'/>
      <enumerator name='REFRACT_OP_SubgroupLeMask' value='458'/>
      <enumerator name='REFRACT_OP_SubgroupGtMask' value='459'/>
      <enumerator name='REFRACT_OP_SubgroupGeMask' value='460'/>
      <enumerator name='REFRACT_OP_ShuffleIndex' value='461'/>
      <enumerator name='REFRACT_OP_ShuffleUp' value='462'/>
      <enumerator name='REFRACT_OP_ShuffleDown' value='463'/>
      <enumerator name='REFRACT_OP_ShuffleButterfly' value='464'/>
      <enumerator name='REFRACT_OP_FSwizzleAdd' value='465'/>
      <enumerator name='REFRACT_OP_DPdxFine' value='466'/>
      <enumerator name='REFRACT_OP_DPdyFine' value='467'/>
      <enumerator name='REFRACT_OP_DPdxCoarse' value='468'/>
      <enumerator name='REFRACT_OP_DPdyCoarse' value='469'/>
      <enumerator name='REFRACT_OP_IAbs64' value='470'/>
      <enumerator name='REFRACT_OP_ConvertU16U32' value='471'/>
      <enumerator name='REFRACT_OP_ConvertU32U16' value='472'/>
      <enumerator name='REFRACT_OP_ConvertU8U32' value='473'/>
      <enumerator name='REFRACT_OP_ConvertU32U8' value='474'/>
      <enumerator name='REFRACT_OP_ConvertS32S8' value='475'/>
      <enumerator name='REFRACT_OP_ConvertS32S16' value='476'/>
      <enumerator name='REFRACT_OP_Label' value='477'/>
      <enumerator name='REFRACT_OP_If' value='478'/>
      <enumerator name='REFRACT_OP_Else' value='479'/>
      <enumerator name='REFRACT_OP_EndIf' value='480'/>
      <enumerator name='REFRACT_OP_Loop' value='481'/>
      <enumerator name='REFRACT_OP_Repeat' value='482'/>
      <enumerator name='REFRACT_OP_Break' value='483'/>
      <enumerator name='REFRACT_OP_Return' value='484'/>
      <enumerator name='REFRACT_OP_Unreachable' value='485'/>
      <enumerator name='REFRACT_OP_GetOutputAttribute' value='486'/>
      <enumerator name='REFRACT_OP_ImageQuerySamples' value='487'/>
      <enumerator name='REFRACT_OP_FPDiv32' value='488'/>
      <enumerator name='REFRACT_OP_FPDiv64' value='489'/>
      <enumerator name='REFRACT_OP_FPSqrt64' value='490'/>
      <enumerator name='REFRACT_OP_SharedAtomicCompareExchange32' value='491'/>
      <enumerator name='REFRACT_OP_StorageAtomicCompareExchange32' value='492'/>
      <enumerator name='REFRACT_OP_StorageAtomicCompareExchange64' value='493'/>
      <enumerator name='REFRACT_OP_ImageAtomicCompareExchange32' value='494'/>
      <enumerator name='REFRACT_OP_StorageLength' value='495'/>
      <enumerator name='REFRACT_OP_InterpolateAtCentroid' value='496'/>
      <enumerator name='REFRACT_OP_InterpolateAtSample' value='497'/>
      <enumerator name='REFRACT_OP_InterpolateAtOffset' value='498'/>
      <enumerator name='REFRACT_OP_BeginInterlock' value='499'/>
      <enumerator name='REFRACT_OP_EndInterlock' value='500'/>
      <enumerator name='REFRACT_OP_GetFragColor' value='501'/>
      <enumerator name='REFRACT_OP_WorkgroupCount' value='502'/>
      <enumerator name='REFRACT_OP_SamplePosition' value='503'/>
      <enumerator name='REFRACT_OP_GetSampleMask' value='504'/>
      <enumerator name='REFRACT_OP_ImageSize' value='505'/>
      <enumerator name='REFRACT_OP_ImageSampleGradient' value='506'/>
      <enumerator name='REFRACT_OP_ImageSampleDrefGradient' value='507'/>
      <enumerator name='REFRACT_OP_NONE' value='0'/>
    </enum-decl>
    <enum-decl name='refract_operand_kind' is-non-reachable='yes' id='7548de34'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_OPERAND_ABSENT' value='0'/>
      <enumerator name='REFRACT_OPERAND_VALUE' value='1'/>
      <enumerator name='REFRACT_OPERAND_IMMEDIATE' value='2'/>
      <enumerator name='REFRACT_OPERAND_LABEL' value='3'/>
      <enumerator name='REFRACT_OPERAND_ELEMENT' value='4'/>
    </enum-decl>
    <enum-decl name='refract_override_flag' is-non-reachable='yes' id='84917ab3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_OVERRIDE_BINDING' value='1'/>
    </enum-decl>
    <enum-decl name='refract_patch' is-non-reachable='yes' id='031a7be2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_PATCH_OUTER_LEVEL' value='0'/>
      <enumerator name='REFRACT_PATCH_INNER_LEVEL' value='4'/>
      <enumerator name='REFRACT_PATCH_COMPONENT' value='8'/>
    </enum-decl>
    <enum-decl name='refract_pipeline_flag' is-non-reachable='yes' id='ef9897f9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_PIPELINE_UNOPTIMISED' value='1'/>
      <enumerator name='REFRACT_PIPELINE_SEPARABLE' value='2'/>
      <enumerator name='REFRACT_PIPELINE_ALLOW_DEGRADED' value='4'/>
      <enumerator name='REFRACT_PIPELINE_ANNOTATE' value='8'/>
      <enumerator name='REFRACT_PIPELINE_CONVERT_DEPTH' value='16'/>
      <enumerator name='REFRACT_PIPELINE_PARTIAL' value='32'/>
      <enumerator name='REFRACT_PIPELINE_DUAL_SOURCE' value='64'/>
    </enum-decl>
    <enum-decl name='refract_primitive' is-non-reachable='yes' id='f06044bd'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_PRIMITIVE_UNKNOWN' value='0'/>
      <enumerator name='REFRACT_PRIMITIVE_POINTS' value='1'/>
      <enumerator name='REFRACT_PRIMITIVE_LINES' value='2'/>
      <enumerator name='REFRACT_PRIMITIVE_LINES_ADJACENCY' value='3'/>
      <enumerator name='REFRACT_PRIMITIVE_TRIANGLES' value='4'/>
      <enumerator name='REFRACT_PRIMITIVE_TRIANGLES_ADJACENCY' value='5'/>
    </enum-decl>
    <enum-decl name='refract_prune_flag' is-non-reachable='yes' id='8ad2f3eb'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_PRUNE_BINARIES' value='1'/>
    </enum-decl>
    <enum-decl name='refract_reflection_flag' is-non-reachable='yes' id='3fd2fd7c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_REFLECTION_DEGRADED' value='1'/>
      <enumerator name='REFRACT_REFLECTION_SEPARABLE' value='2'/>
      <enumerator name='REFRACT_REFLECTION_ORDERS_BY_FETCH' value='4'/>
    </enum-decl>
    <enum-decl name='refract_resource_flag' is-non-reachable='yes' id='8fa69c57'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_RESOURCE_USED' value='1'/>
      <enumerator name='REFRACT_RESOURCE_WRITTEN' value='2'/>
      <enumerator name='REFRACT_RESOURCE_SHADOW' value='4'/>
      <enumerator name='REFRACT_RESOURCE_MULTISAMPLE' value='8'/>
      <enumerator name='REFRACT_RESOURCE_SAMPLED' value='16'/>
      <enumerator name='REFRACT_RESOURCE_FETCHED' value='32'/>
      <enumerator name='REFRACT_RESOURCE_MEASURED' value='64'/>
      <enumerator name='REFRACT_RESOURCE_LEVELS' value='128'/>
      <enumerator name='REFRACT_RESOURCE_DESCRIBED' value='256'/>
    </enum-decl>
    <enum-decl name='refract_resource_kind' is-non-reachable='yes' id='aacfd5c3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_RESOURCE_CBUF' value='0'/>
      <enumerator name='REFRACT_RESOURCE_STORAGE' value='1'/>
      <enumerator name='REFRACT_RESOURCE_TEXTURE' value='2'/>
      <enumerator name='REFRACT_RESOURCE_IMAGE' value='3'/>
      <enumerator name='REFRACT_RESOURCE_DRAW_VALUES' value='4'/>
      <enumerator name='REFRACT_RESOURCE_LOCK' value='5'/>
      <enumerator name='REFRACT_RESOURCE_SPILL' value='6'/>
      <enumerator name='REFRACT_RESOURCE_RAW_VIEW' value='7'/>
      <enumerator name='REFRACT_RESOURCE_BYTECODE' value='8'/>
      <enumerator name='REFRACT_RESOURCE_TARGET' value='9'/>
    </enum-decl>
    <enum-decl name='refract_set' is-non-reachable='yes' id='7d20090c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_SET_COUNTERS' value='61'/>
      <enumerator name='REFRACT_SET_UNIFORMS' value='62'/>
      <enumerator name='REFRACT_SET_PUSH_CONSTANTS' value='63'/>
    </enum-decl>
    <enum-decl name='refract_setting_flag' is-non-reachable='yes' id='65f641ef'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_SETTING_PREVENTS_HANG' value='1'/>
    </enum-decl>
    <enum-decl name='refract_setting_kind' is-non-reachable='yes' id='51dcd65b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_SETTING_TEXT' value='0'/>
      <enumerator name='REFRACT_SETTING_EXTENSION' value='1'/>
      <enumerator name='REFRACT_SETTING_NUMBER' value='2'/>
      <enumerator name='REFRACT_SETTING_FAULT' value='3'/>
    </enum-decl>
    <enum-decl name='refract_severity' is-non-reachable='yes' id='4d70f80b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_SEVERITY_ERROR' value='0'/>
      <enumerator name='REFRACT_SEVERITY_WARNING' value='1'/>
    </enum-decl>
    <enum-decl name='refract_spacing' is-non-reachable='yes' id='ad98cd5d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_SPACING_EQUAL' value='0'/>
      <enumerator name='REFRACT_SPACING_FRACTIONAL_ODD' value='1'/>
      <enumerator name='REFRACT_SPACING_FRACTIONAL_EVEN' value='2'/>
    </enum-decl>
    <enum-decl name='refract_spirv_flag' is-non-reachable='yes' id='1c373809'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_SPIRV_OPENGL' value='1'/>
    </enum-decl>
    <enum-decl name='refract_stage' is-non-reachable='yes' id='0f8fc9d2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_STAGE_VERTEX' value='0'/>
      <enumerator name='REFRACT_STAGE_TESS_CONTROL' value='1'/>
      <enumerator name='REFRACT_STAGE_TESS_EVAL' value='2'/>
      <enumerator name='REFRACT_STAGE_GEOMETRY' value='3'/>
      <enumerator name='REFRACT_STAGE_FRAGMENT' value='4'/>
      <enumerator name='REFRACT_STAGE_COMPUTE' value='5'/>
    </enum-decl>
    <enum-decl name='refract_status_code' is-non-reachable='yes' id='dbb4d0da'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_OK' value='0'/>
      <enumerator name='REFRACT_ERROR_ARGUMENT' value='1'/>
      <enumerator name='REFRACT_ERROR_HANDLE' value='2'/>
      <enumerator name='REFRACT_ERROR_MEMORY' value='3'/>
      <enumerator name='REFRACT_ERROR_SYNTAX' value='4'/>
      <enumerator name='REFRACT_ERROR_INVALID' value='5'/>
      <enumerator name='REFRACT_ERROR_LIMIT' value='6'/>
      <enumerator name='REFRACT_ERROR_UNSUPPORTED' value='7'/>
      <enumerator name='REFRACT_ERROR_DRIVER' value='8'/>
      <enumerator name='REFRACT_ERROR_CONTEXT_LOST' value='9'/>
      <enumerator name='REFRACT_ERROR_FILE' value='10'/>
      <enumerator name='REFRACT_ERROR_NOT_FOUND' value='11'/>
      <enumerator name='REFRACT_ERROR_CANCELLED' value='12'/>
      <enumerator name='REFRACT_PENDING' value='13'/>
      <enumerator name='REFRACT_ERROR_INTERNAL' value='14'/>
    </enum-decl>
    <enum-decl name='refract_target' is-non-reachable='yes' id='d12216ad'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_TARGET_2D' value='0'/>
      <enumerator name='REFRACT_TARGET_2D_ARRAY' value='1'/>
      <enumerator name='REFRACT_TARGET_1D' value='2'/>
      <enumerator name='REFRACT_TARGET_1D_ARRAY' value='3'/>
      <enumerator name='REFRACT_TARGET_3D' value='4'/>
      <enumerator name='REFRACT_TARGET_CUBE' value='5'/>
      <enumerator name='REFRACT_TARGET_CUBE_ARRAY' value='6'/>
      <enumerator name='REFRACT_TARGET_RECT' value='7'/>
      <enumerator name='REFRACT_TARGET_BUFFER' value='8'/>
    </enum-decl>
    <enum-decl name='refract_teardown' is-non-reachable='yes' id='e4b8df94'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_CONTEXT_CURRENT' value='0'/>
      <enumerator name='REFRACT_CONTEXT_LOST' value='1'/>
    </enum-decl>
    <enum-decl name='refract_tier' is-non-reachable='yes' id='4c5d5f38'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_TIER_NONE' value='0'/>
      <enumerator name='REFRACT_TIER_INTERPRETED' value='1'/>
      <enumerator name='REFRACT_TIER_COMPILED' value='2'/>
    </enum-decl>
    <enum-decl name='refract_topology' is-non-reachable='yes' id='05f6c249'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_TOPOLOGY_POINTS' value='0'/>
      <enumerator name='REFRACT_TOPOLOGY_LINES' value='1'/>
      <enumerator name='REFRACT_TOPOLOGY_LINES_ADJACENCY' value='2'/>
      <enumerator name='REFRACT_TOPOLOGY_TRIANGLES' value='3'/>
      <enumerator name='REFRACT_TOPOLOGY_TRIANGLES_ADJACENCY' value='4'/>
      <enumerator name='REFRACT_TOPOLOGY_LINE_STRIP' value='5'/>
      <enumerator name='REFRACT_TOPOLOGY_TRIANGLE_STRIP' value='6'/>
    </enum-decl>
    <enum-decl name='refract_type' is-non-reachable='yes' id='61b053ac'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_TYPE_VOID' value='0'/>
      <enumerator name='REFRACT_TYPE_U1' value='1'/>
      <enumerator name='REFRACT_TYPE_U8' value='2'/>
      <enumerator name='REFRACT_TYPE_U16' value='3'/>
      <enumerator name='REFRACT_TYPE_U64' value='4'/>
      <enumerator name='REFRACT_TYPE_U32' value='5'/>
      <enumerator name='REFRACT_TYPE_U32X2' value='6'/>
      <enumerator name='REFRACT_TYPE_U32X3' value='7'/>
      <enumerator name='REFRACT_TYPE_U32X4' value='8'/>
      <enumerator name='REFRACT_TYPE_F16' value='9'/>
      <enumerator name='REFRACT_TYPE_F16X2' value='10'/>
      <enumerator name='REFRACT_TYPE_F16X3' value='11'/>
      <enumerator name='REFRACT_TYPE_F16X4' value='12'/>
      <enumerator name='REFRACT_TYPE_F32' value='13'/>
      <enumerator name='REFRACT_TYPE_F32X2' value='14'/>
      <enumerator name='REFRACT_TYPE_F32X3' value='15'/>
      <enumerator name='REFRACT_TYPE_F32X4' value='16'/>
      <enumerator name='REFRACT_TYPE_F64' value='17'/>
      <enumerator name='REFRACT_TYPE_F64X2' value='18'/>
      <enumerator name='REFRACT_TYPE_F64X3' value='19'/>
      <enumerator name='REFRACT_TYPE_F64X4' value='20'/>
      <enumerator name='REFRACT_TYPE_ANY' value='32'/>
      <enumerator name='REFRACT_TYPE_ATTRIBUTE' value='33'/>
      <enumerator name='REFRACT_TYPE_PATCH' value='34'/>
      <enumerator name='REFRACT_TYPE_ADDRESS' value='35'/>
      <enumerator name='REFRACT_TYPE_OP' value='36'/>
      <enumerator name='REFRACT_TYPE_TEXTURE' value='37'/>
      <enumerator name='REFRACT_TYPE_IMAGE' value='38'/>
      <enumerator name='REFRACT_TYPE_COORD' value='39'/>
      <enumerator name='REFRACT_TYPE_TEXEL' value='40'/>
      <enumerator name='REFRACT_TYPE_LOD' value='41'/>
      <enumerator name='REFRACT_TYPE_OFFSET' value='42'/>
      <enumerator name='REFRACT_TYPE_GRADIENT' value='43'/>
    </enum-decl>
    <enum-decl name='refract_vocabulary' is-non-reachable='yes' id='310fa618'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_NAMES_STATUS' value='0'/>
      <enumerator name='REFRACT_NAMES_STAGE' value='1'/>
      <enumerator name='REFRACT_NAMES_OPCODE' value='2'/>
      <enumerator name='REFRACT_NAMES_TYPE' value='3'/>
      <enumerator name='REFRACT_NAMES_ATTRIBUTE' value='4'/>
      <enumerator name='REFRACT_NAMES_PATCH' value='5'/>
      <enumerator name='REFRACT_NAMES_TARGET' value='6'/>
      <enumerator name='REFRACT_NAMES_IMAGE_FORMAT' value='7'/>
    </enum-decl>
    <enum-decl name='refract_warmup_flag' is-non-reachable='yes' id='7229d893'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_WARMUP_ANY_VERSION' value='1'/>
      <enumerator name='REFRACT_WARMUP_BINARIES_ONLY' value='2'/>
    </enum-decl>
    <enum-decl name='refract_worker_flag' is-non-reachable='yes' id='cbc3f031'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='REFRACT_WORKER_CONTEXT' value='1'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='128' id='87305fb5'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <array-type-def dimensions='1' type-id='95e97e5e' size-in-bits='64' id='e4266c7e'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <array-type-def dimensions='1' type-id='f8e65de8' size-in-bits='384' id='4367cacf'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <type-decl name='short int' size-in-bits='16' id='95e97e60'/>
    <type-decl name='signed char' size-in-bits='8' id='28577a57'/>
    <class-decl name='__fsid_t' size-in-bits='64' is-struct='yes' is-non-reachable='yes' naming-typedef-id='0f35d263' visibility='default' id='ea35c84a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='__val' type-id='e4266c7e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_api' size-in-bits='4480' is-struct='yes' is-non-reachable='yes' visibility='default' id='8a33286b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='version' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='instance_create' type-id='7a8aa759' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='instance_destroy' type-id='49812f69' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='blob_bytes' type-id='0d33a1ae' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='blob_destroy' type-id='a7ef24a5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='name_find' type-id='db63e557' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='name_of' type-id='c5808f26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='opcode_info' type-id='b13cbaa7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='builder_create' type-id='2890c4a8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='builder_declare' type-id='d2b4c8b4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='builder_add' type-id='8df415e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='builder_finish' type-id='42b44b39' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='builder_destroy' type-id='d4234b87' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='module_parse' type-id='35340e63' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='module_print' type-id='ced4aa57' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='module_info' type-id='0a40ca23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='module_declaration' type-id='0b2d029e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='module_instruction' type-id='dd99ff6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='module_destroy' type-id='12ea33de' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='profile_create' type-id='793cedf3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='profile_parse' type-id='f48ee6c3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='profile_print' type-id='fc1cdda2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='profile_set' type-id='b1ed336f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='profile_setting' type-id='a27e4689' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='profile_destroy' type-id='b2d09721' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='translate' type-id='f8291c8c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='translation_code' type-id='7fdae7b2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='translation_reflect' type-id='518df4ca' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='translation_destroy' type-id='752d4ac3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='device_create' type-id='055bf732' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1920'>
        <var-decl name='device_probe' type-id='f0b2f278' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='device_get_profile' type-id='1b3220e1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='device_set_profile' type-id='12846a53' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='device_destroy' type-id='2e284dda' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2176'>
        <var-decl name='pipeline_create' type-id='46a1743c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='pipeline_reflect' type-id='5c9cb127' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='pipeline_programs' type-id='5aad9d8b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2368'>
        <var-decl name='pipeline_destroy' type-id='f2f2d378' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='bind' type-id='7a354776' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2496'>
        <var-decl name='bind_private' type-id='d7d01768' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2560'>
        <var-decl name='unbound_binding' type-id='249d2bfb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2624'>
        <var-decl name='pipeline_submit' type-id='46a1743c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2688'>
        <var-decl name='pipeline_submit_stored' type-id='826539ae' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2752'>
        <var-decl name='pipeline_poll' type-id='f2f2d378' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2816'>
        <var-decl name='pipeline_wait' type-id='f2f2d378' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2880'>
        <var-decl name='pipeline_cancel' type-id='f2f2d378' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2944'>
        <var-decl name='pipeline_set_priority' type-id='69d3f567' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3008'>
        <var-decl name='device_pump' type-id='2e284ddb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3072'>
        <var-decl name='worker_create' type-id='477d9d10' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3136'>
        <var-decl name='worker_run' type-id='7269c014' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3200'>
        <var-decl name='worker_stop' type-id='7269c014' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3264'>
        <var-decl name='worker_destroy' type-id='7269c014' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3328'>
        <var-decl name='cache_open' type-id='e75a94c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3392'>
        <var-decl name='cache_find' type-id='8626ec36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3456'>
        <var-decl name='cache_list' type-id='bb61f320' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3520'>
        <var-decl name='cache_entry' type-id='4774aced' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3584'>
        <var-decl name='cache_verify' type-id='503f1535' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3648'>
        <var-decl name='cache_merge' type-id='0770d565' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3712'>
        <var-decl name='cache_prune' type-id='2512c451' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3776'>
        <var-decl name='cache_destroy' type-id='73f824f6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3840'>
        <var-decl name='warmup_create' type-id='b6057988' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3904'>
        <var-decl name='warmup_poll' type-id='112b69a3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3968'>
        <var-decl name='warmup_cancel' type-id='9127309e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4032'>
        <var-decl name='warmup_destroy' type-id='9127309e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4096'>
        <var-decl name='capture' type-id='a8583bb3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4160'>
        <var-decl name='translate_to_core' type-id='009ffd21' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4224'>
        <var-decl name='interpreter_poll' type-id='f0b2f278' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4288'>
        <var-decl name='pipeline_tier' type-id='f6ec17e5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4352'>
        <var-decl name='device_pace' type-id='34c49267' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4416'>
        <var-decl name='module_from_spirv' type-id='befa18b0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_binding' size-in-bits='192' is-struct='yes' is-non-reachable='yes' visibility='default' id='9297e216'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='object' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='sampler' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_blob' size-in-bits='64' is-struct='yes' is-non-reachable='yes' visibility='default' id='7b4811d6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_builder' size-in-bits='64' is-struct='yes' is-non-reachable='yes' visibility='default' id='2d764164'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_bytes' size-in-bits='128' is-struct='yes' is-non-reachable='yes' visibility='default' id='3faf9908'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_cache' size-in-bits='64' is-struct='yes' is-non-reachable='yes' visibility='default' id='3b16d201'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_cache_entry' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='5a1bd672'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='stages' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='version' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stored_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='key' type-id='fbd92ab3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user_data' type-id='fbd92ab3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_cache_info' size-in-bits='192' is-struct='yes' is-non-reachable='yes' visibility='default' id='c1d70882'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_cache_report' size-in-bits='256' is-struct='yes' is-non-reachable='yes' visibility='default' id='c53864c0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='entries' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='binaries' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='damaged' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='newer' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='changed' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_capture_info' size-in-bits='832' is-struct='yes' is-non-reachable='yes' visibility='default' id='2a07fa26'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='pipeline' type-id='9cd3dd07' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cache' type-id='72e16fda' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='key' type-id='f4c72bab' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='bindings' type-id='b7060321' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='values' type-id='46a52445' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='notes' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='binding_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='mode' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='index_type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='first' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='instances' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='groups' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_declaration' size-in-bits='896' is-struct='yes' is-non-reachable='yes' visibility='default' id='19cfe877'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tag' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='slot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='attribute' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='target' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='format' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='number' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='address_cbuf' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='address_offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='address_alignment' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='components' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='xfb_buffer' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='xfb_offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='xfb_stride' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='xfb_stream' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='workgroup' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='domain' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='spacing' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='topology' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_descriptor' size-in-bits='96' is-struct='yes' is-non-reachable='yes' visibility='default' id='8ffa98fc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='set' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='binding' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='element' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_device' size-in-bits='64' is-struct='yes' is-non-reachable='yes' visibility='default' id='5e90833f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_device_info' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='4bf057bc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='get_proc_address' type-id='63715832' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='profile' type-id='eff2fc85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='cache' type-id='72e16fda' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_diagnostic' size-in-bits='640' is-struct='yes' is-non-reachable='yes' visibility='default' id='6677d6a2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='severity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='code' type-id='c98121c2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='stage' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='instruction' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='message' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='feature' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='driver_log' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='source' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='excerpt' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_draw_values' size-in-bits='1536' is-struct='yes' is-non-reachable='yes' visibility='default' id='b7530d06'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='y_direction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='resolution_down_factor' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='render_area' type-id='87305fb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='base_vertex' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='base_instance' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='draw_id' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='scaled_textures' type-id='81cc5708' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='scaled_images' type-id='81cc5708' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='unbound_textures' type-id='81cc5708' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1504'>
        <var-decl name='fragment_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_instance_info' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='600cd1f7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='allocate' type-id='0bc7c9b4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='release' type-id='1f6ac5aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='log' type-id='1d0bc5a8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_instruction' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='0ebdf793'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='opcode' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='modifiers' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='operand_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='operands' type-id='06bd7335' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_module' size-in-bits='64' is-struct='yes' is-non-reachable='yes' visibility='default' id='bbefa289'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_module_info' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='91555cda'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='stage' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='declaration_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='instruction_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='hash' type-id='fa9986a5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_opcode_info' size-in-bits='384' is-struct='yes' is-non-reachable='yes' visibility='default' id='b4ca4088'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='result' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='operand_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='optional' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='operands' type-id='736fb5aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='stages' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_operand' size-in-bits='128' is-struct='yes' is-non-reachable='yes' visibility='default' id='9fc16bd2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='slot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_override' size-in-bits='256' is-struct='yes' is-non-reachable='yes' visibility='default' id='74c465c1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='stage' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='slot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='binding' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='number' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='format' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_parse_info' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='049dc965'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='stage' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='text_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='first_line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_pipeline' size-in-bits='64' is-struct='yes' is-non-reachable='yes' visibility='default' id='764d1f3f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_pipeline_info' size-in-bits='1344' is-struct='yes' is-non-reachable='yes' visibility='default' id='73df2bbc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='modules' type-id='4367cacf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='backend' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='accuracy' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='loop_limit' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='alpha_test' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='alpha_reference' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='point_size' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='disabled_inputs' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='input_numbers' type-id='d0f1c0cb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='color_numbers' type-id='13339fda' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='reserved_uniform_first' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='reserved_uniform_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1056'>
        <var-decl name='reserved_storage_first' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='reserved_storage_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1120'>
        <var-decl name='override_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='override_stride' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1184'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='overrides' type-id='ad31f09e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='primitive' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1312'>
        <var-decl name='disabled_clip_distances' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_profile' size-in-bits='64' is-struct='yes' is-non-reachable='yes' visibility='default' id='122b7cc2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_programs' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='5e6debcc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='program' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='program_pipeline' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='stage_programs' type-id='33718f81' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='from_binary' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_progress' size-in-bits='192' is-struct='yes' is-non-reachable='yes' visibility='default' id='235632da'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='total' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='ready' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='failed' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='skipped' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='from_binary' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_prune_info' size-in-bits='256' is-struct='yes' is-non-reachable='yes' visibility='default' id='11634728'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='least_version' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='unused_seconds' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_reflection' size-in-bits='448' is-struct='yes' is-non-reachable='yes' visibility='default' id='e8dfc8e8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='backend' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='stages' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='vertex_inputs' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='color_outputs' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='clip_distances' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='xfb_buffers' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='resource_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='private_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='resource_stride' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='resources' type-id='8b5b722a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_resource' size-in-bits='448' is-struct='yes' is-non-reachable='yes' visibility='default' id='2fd68a91'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tag' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stage' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='slot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='element' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='space' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='binding' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='used_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='target' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='format' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='number' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_setting' size-in-bits='384' is-struct='yes' is-non-reachable='yes' visibility='default' id='7321d1c7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='summary' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='value' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='active' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_specialisation' size-in-bits='128' is-struct='yes' is-non-reachable='yes' visibility='default' id='b75e0cb9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bits' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_spirv_info' size-in-bits='448' is-struct='yes' is-non-reachable='yes' visibility='default' id='8892ee96'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='code' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='code_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='entry_point' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='stages' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='specialisation_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='specialisations' type-id='572eeb9a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_submit_info' size-in-bits='512' is-struct='yes' is-non-reachable='yes' visibility='default' id='b8f14a9a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='priority' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cache' type-id='72e16fda' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='key' type-id='f4c72bab' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user_data' type-id='f4c72bab' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='version' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='interpreted_stages' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_tier_info' size-in-bits='256' is-struct='yes' is-non-reachable='yes' visibility='default' id='fef0a9fe'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='tier' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='interpreted_stages' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='vertex_steps' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='fragment_steps' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='declined' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_translation' size-in-bits='64' is-struct='yes' is-non-reachable='yes' visibility='default' id='4bb367b0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_warmup' size-in-bits='64' is-struct='yes' is-non-reachable='yes' visibility='default' id='7f94fd49'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_warmup_info' size-in-bits='256' is-struct='yes' is-non-reachable='yes' visibility='default' id='dc4c0b9a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cache' type-id='72e16fda' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='version' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='priority' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='refract_worker' size-in-bits='64' is-struct='yes' is-non-reachable='yes' visibility='default' id='42c6b93b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__blkcnt64_t' type-id='95e97e5f' id='4e711bf1'/>
    <typedef-decl name='__blkcnt_t' type-id='95e97e5f' id='dbc43803'/>
    <typedef-decl name='__blksize_t' type-id='95e97e5f' id='d3f10a7f'/>
    <typedef-decl name='__caddr_t' type-id='26a90f95' id='5e5c3347'/>
    <typedef-decl name='__clock_t' type-id='95e97e5f' id='4d66c6d7'/>
    <typedef-decl name='__clockid_t' type-id='95e97e5e' id='08f9a87a'/>
    <typedef-decl name='__daddr_t' type-id='95e97e5e' id='b89ae26a'/>
    <typedef-decl name='__dev_t' type-id='f0981eeb' id='35ed8932'/>
    <typedef-decl name='__fsblkcnt64_t' type-id='f0981eeb' id='95fe1a02'/>
    <typedef-decl name='__fsblkcnt_t' type-id='f0981eeb' id='5848df78'/>
    <typedef-decl name='__fsfilcnt64_t' type-id='f0981eeb' id='0c3a4dde'/>
    <typedef-decl name='__fsfilcnt_t' type-id='f0981eeb' id='9d650af4'/>
    <typedef-decl name='__fsid_t' type-id='ea35c84a' id='0f35d263'/>
    <typedef-decl name='__fsword_t' type-id='95e97e5f' id='6028cbfe'/>
    <typedef-decl name='__gid_t' type-id='f0981eec' id='d94ec6d9'/>
    <typedef-decl name='__id_t' type-id='f0981eec' id='52c7754c'/>
    <typedef-decl name='__ino64_t' type-id='f0981eeb' id='71288a47'/>
    <typedef-decl name='__ino_t' type-id='f0981eeb' id='e43e523d'/>
    <typedef-decl name='__int16_t' type-id='95e97e60' id='03896e23'/>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__int8_t' type-id='28577a57' id='2171a512'/>
    <typedef-decl name='__int_least16_t' type-id='03896e23' id='440a169d'/>
    <typedef-decl name='__int_least32_t' type-id='33f57a65' id='ddb72003'/>
    <typedef-decl name='__int_least64_t' type-id='0c9942d2' id='9defd94c'/>
    <typedef-decl name='__int_least8_t' type-id='2171a512' id='0496b3ac'/>
    <typedef-decl name='__intmax_t' type-id='95e97e5f' id='5b475db0'/>
    <typedef-decl name='__intptr_t' type-id='95e97e5f' id='1f01f664'/>
    <typedef-decl name='__key_t' type-id='95e97e5e' id='5b261fc2'/>
    <typedef-decl name='__loff_t' type-id='724e4de6' id='00c9d214'/>
    <typedef-decl name='__mode_t' type-id='f0981eec' id='e1c52942'/>
    <typedef-decl name='__nlink_t' type-id='f0981eeb' id='80f0b9df'/>
    <typedef-decl name='__off64_t' type-id='95e97e5f' id='724e4de6'/>
    <typedef-decl name='__off_t' type-id='95e97e5f' id='79989e9c'/>
    <typedef-decl name='__pid_t' type-id='95e97e5e' id='3629bad8'/>
    <typedef-decl name='__quad_t' type-id='95e97e5f' id='2632227a'/>
    <typedef-decl name='__rlim64_t' type-id='f0981eeb' id='8d03956f'/>
    <typedef-decl name='__rlim_t' type-id='f0981eeb' id='4eb8ed85'/>
    <typedef-decl name='__sig_atomic_t' type-id='95e97e5e' id='7b7dbec6'/>
    <typedef-decl name='__socklen_t' type-id='f0981eec' id='83f97a0a'/>
    <typedef-decl name='__ssize_t' type-id='95e97e5f' id='41060289'/>
    <typedef-decl name='__suseconds64_t' type-id='95e97e5f' id='194a2e3e'/>
    <typedef-decl name='__suseconds_t' type-id='95e97e5f' id='5b102a54'/>
    <typedef-decl name='__syscall_slong_t' type-id='95e97e5f' id='03085adc'/>
    <typedef-decl name='__syscall_ulong_t' type-id='f0981eeb' id='35a9dffa'/>
    <typedef-decl name='__time_t' type-id='95e97e5f' id='65eda9c0'/>
    <typedef-decl name='__timer_t' type-id='eaa32e2f' id='df209b60'/>
    <typedef-decl name='__u_char' type-id='002ac4a6' id='2a81e2b2'/>
    <typedef-decl name='__u_int' type-id='f0981eec' id='8ae6822f'/>
    <typedef-decl name='__u_long' type-id='f0981eeb' id='b23861b8'/>
    <typedef-decl name='__u_quad_t' type-id='f0981eeb' id='5f3d50a6'/>
    <typedef-decl name='__u_short' type-id='f0981eed' id='46c660f8'/>
    <typedef-decl name='__uid_t' type-id='f0981eec' id='cc5fcceb'/>
    <typedef-decl name='__uint16_t' type-id='f0981eed' id='253c2d2a'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='__uint_least16_t' type-id='253c2d2a' id='cb3515d8'/>
    <typedef-decl name='__uint_least32_t' type-id='62f1140c' id='462ad2fe'/>
    <typedef-decl name='__uint_least64_t' type-id='8910171f' id='df70464d'/>
    <typedef-decl name='__uint_least8_t' type-id='c51d6389' id='3c9f314f'/>
    <typedef-decl name='__uintmax_t' type-id='f0981eeb' id='04d82f4b'/>
    <typedef-decl name='__useconds_t' type-id='f0981eec' id='4e80d4b1'/>
    <typedef-decl name='int16_t' type-id='03896e23' id='23bd8cb5'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='int8_t' type-id='2171a512' id='ee31ee44'/>
    <typedef-decl name='int_fast16_t' type-id='95e97e5f' id='c7815478'/>
    <typedef-decl name='int_fast32_t' type-id='95e97e5f' id='44f17a9e'/>
    <typedef-decl name='int_fast64_t' type-id='95e97e5f' id='4f17bd6d'/>
    <typedef-decl name='int_fast8_t' type-id='28577a57' id='498a9b6f'/>
    <typedef-decl name='int_least16_t' type-id='440a169d' id='6499745f'/>
    <typedef-decl name='int_least32_t' type-id='ddb72003' id='baede4c9'/>
    <typedef-decl name='int_least64_t' type-id='9defd94c' id='6400a046'/>
    <typedef-decl name='int_least8_t' type-id='0496b3ac' id='2e8077ee'/>
    <typedef-decl name='intmax_t' type-id='5b475db0' id='e104d842'/>
    <typedef-decl name='intptr_t' type-id='95e97e5f' id='33dbba72'/>
    <typedef-decl name='ptrdiff_t' type-id='95e97e5f' id='fc84bffe'/>
    <typedef-decl name='refract_api' type-id='8a33286b' id='cd6f27d0'/>
    <typedef-decl name='refract_binding' type-id='9297e216' id='2e3f8961'/>
    <typedef-decl name='refract_blob' type-id='7b4811d6' id='fbd92ab3'/>
    <typedef-decl name='refract_builder' type-id='2d764164' id='c7fbae97'/>
    <typedef-decl name='refract_bytes' type-id='3faf9908' id='f4c72bab'/>
    <typedef-decl name='refract_cache' type-id='3b16d201' id='72e16fda'/>
    <typedef-decl name='refract_cache_entry' type-id='5a1bd672' id='fc59e909'/>
    <typedef-decl name='refract_cache_info' type-id='c1d70882' id='31c1bd8b'/>
    <typedef-decl name='refract_cache_report' type-id='c53864c0' id='0606d8a1'/>
    <typedef-decl name='refract_capture_info' type-id='2a07fa26' id='62b3c743'/>
    <typedef-decl name='refract_declaration' type-id='19cfe877' id='20edb254'/>
    <typedef-decl name='refract_descriptor' type-id='8ffa98fc' id='a606fb41'/>
    <typedef-decl name='refract_device' type-id='5e90833f' id='d7150a0a'/>
    <typedef-decl name='refract_device_info' type-id='4bf057bc' id='bd7ae5bb'/>
    <typedef-decl name='refract_diagnostic' type-id='6677d6a2' id='611da7cf'/>
    <typedef-decl name='refract_draw_values' type-id='b7530d06' id='48d0a33d'/>
    <typedef-decl name='refract_get_api_function' type-id='c90b0063' id='fddcb54c'/>
    <typedef-decl name='refract_gl_function' type-id='953b12f8' id='7731b0c4'/>
    <typedef-decl name='refract_instance' type-id='052b3fee' id='a753cfdb'/>
    <typedef-decl name='refract_instance_info' type-id='600cd1f7' id='7deddab0'/>
    <typedef-decl name='refract_instruction' type-id='0ebdf793' id='b0a92220'/>
    <typedef-decl name='refract_module' type-id='bbefa289' id='f8e65de8'/>
    <typedef-decl name='refract_module_info' type-id='91555cda' id='fb245b15'/>
    <typedef-decl name='refract_opcode_info' type-id='b4ca4088' id='8b7bb80f'/>
    <typedef-decl name='refract_operand' type-id='9fc16bd2' id='e359d5cd'/>
    <typedef-decl name='refract_override' type-id='74c465c1' id='45816950'/>
    <typedef-decl name='refract_parse_info' type-id='049dc965' id='6caa428c'/>
    <typedef-decl name='refract_pipeline' type-id='764d1f3f' id='1951abbe'/>
    <typedef-decl name='refract_pipeline_info' type-id='73df2bbc' id='475dfa87'/>
    <typedef-decl name='refract_profile' type-id='122b7cc2' id='eff2fc85'/>
    <typedef-decl name='refract_programs' type-id='5e6debcc' id='bd2b001d'/>
    <typedef-decl name='refract_progress' type-id='235632da' id='599c46e3'/>
    <typedef-decl name='refract_prune_info' type-id='11634728' id='92d5a59d'/>
    <typedef-decl name='refract_reflection' type-id='e8dfc8e8' id='28e7351d'/>
    <typedef-decl name='refract_resource' type-id='2fd68a91' id='307838b4'/>
    <typedef-decl name='refract_setting' type-id='7321d1c7' id='1c11feec'/>
    <typedef-decl name='refract_specialisation' type-id='b75e0cb9' id='b87b82c4'/>
    <typedef-decl name='refract_spirv_info' type-id='8892ee96' id='89971817'/>
    <typedef-decl name='refract_status' type-id='3ff5601b' id='c98121c2'/>
    <typedef-decl name='refract_submit_info' type-id='b8f14a9a' id='5b2f6b45'/>
    <typedef-decl name='refract_tier_info' type-id='fef0a9fe' id='2825c2d9'/>
    <typedef-decl name='refract_translation' type-id='4bb367b0' id='ceba2bd3'/>
    <typedef-decl name='refract_warmup' type-id='7f94fd49' id='50d22680'/>
    <typedef-decl name='refract_warmup_info' type-id='dc4c0b9a' id='2d17fa7d'/>
    <typedef-decl name='refract_worker' type-id='42c6b93b' id='8ecedf5e'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='uint_fast16_t' type-id='f0981eeb' id='825e3f13'/>
    <typedef-decl name='uint_fast32_t' type-id='f0981eeb' id='b2cbde55'/>
    <typedef-decl name='uint_fast64_t' type-id='f0981eeb' id='8b6fa6c2'/>
    <typedef-decl name='uint_fast8_t' type-id='002ac4a6' id='74ceb242'/>
    <typedef-decl name='uint_least16_t' type-id='cb3515d8' id='188d82c6'/>
    <typedef-decl name='uint_least32_t' type-id='462ad2fe' id='719f6a80'/>
    <typedef-decl name='uint_least64_t' type-id='df70464d' id='f16cd063'/>
    <typedef-decl name='uint_least8_t' type-id='3c9f314f' id='37e32ef5'/>
    <typedef-decl name='uintmax_t' type-id='04d82f4b' id='f8b828c9'/>
    <typedef-decl name='uintptr_t' type-id='f0981eeb' id='e475ab95'/>
    <typedef-decl name='wchar_t' type-id='95e97e5e' id='928221d2'/>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='96' id='6f7eb9e8'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='160' id='736fb5aa'>
      <subrange length='5' type-id='f0981eeb' id='53010e10'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='192' id='33718f81'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='384' id='81cc5708'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='128' id='fa9986a5'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='256' id='d0f1c0cb'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='64' id='13339fda'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eed'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='e9ec554c' size-in-bits='64' id='c5808f26'/>
    <qualified-type-def type-id='cd6f27d0' const='yes' id='b35a3220'/>
    <pointer-type-def type-id='b35a3220' size-in-bits='64' id='60fcc5be'/>
    <pointer-type-def type-id='ed517a1f' size-in-bits='64' id='c90b0063'/>
    <qualified-type-def type-id='2e3f8961' const='yes' id='2694a8d1'/>
    <pointer-type-def type-id='2694a8d1' size-in-bits='64' id='b7060321'/>
    <qualified-type-def type-id='31c1bd8b' const='yes' id='449faffb'/>
    <pointer-type-def type-id='449faffb' size-in-bits='64' id='d861c603'/>
    <qualified-type-def type-id='62b3c743' const='yes' id='92016673'/>
    <pointer-type-def type-id='92016673' size-in-bits='64' id='31341e1b'/>
    <qualified-type-def type-id='20edb254' const='yes' id='b56a6584'/>
    <pointer-type-def type-id='b56a6584' size-in-bits='64' id='447e10ea'/>
    <qualified-type-def type-id='bd7ae5bb' const='yes' id='14e7c76b'/>
    <pointer-type-def type-id='14e7c76b' size-in-bits='64' id='29deab53'/>
    <qualified-type-def type-id='611da7cf' const='yes' id='5f24065f'/>
    <pointer-type-def type-id='5f24065f' size-in-bits='64' id='3ab62a2f'/>
    <qualified-type-def type-id='48d0a33d' const='yes' id='06ab49ed'/>
    <pointer-type-def type-id='06ab49ed' size-in-bits='64' id='46a52445'/>
    <qualified-type-def type-id='7deddab0' const='yes' id='01d88ec0'/>
    <pointer-type-def type-id='01d88ec0' size-in-bits='64' id='d1e8fa5e'/>
    <qualified-type-def type-id='b0a92220' const='yes' id='b0f9f330'/>
    <pointer-type-def type-id='b0f9f330' size-in-bits='64' id='b379b1ee'/>
    <qualified-type-def type-id='e359d5cd' const='yes' id='949ad53d'/>
    <pointer-type-def type-id='949ad53d' size-in-bits='64' id='06bd7335'/>
    <qualified-type-def type-id='45816950' const='yes' id='776ea780'/>
    <pointer-type-def type-id='776ea780' size-in-bits='64' id='ad31f09e'/>
    <qualified-type-def type-id='6caa428c' const='yes' id='8cc5eedc'/>
    <pointer-type-def type-id='8cc5eedc' size-in-bits='64' id='91972d42'/>
    <qualified-type-def type-id='475dfa87' const='yes' id='5e40af17'/>
    <pointer-type-def type-id='5e40af17' size-in-bits='64' id='9cd3dd07'/>
    <qualified-type-def type-id='92d5a59d' const='yes' id='a7fb45ed'/>
    <pointer-type-def type-id='a7fb45ed' size-in-bits='64' id='378ed845'/>
    <qualified-type-def type-id='307838b4' const='yes' id='ee494744'/>
    <pointer-type-def type-id='ee494744' size-in-bits='64' id='8b5b722a'/>
    <qualified-type-def type-id='b87b82c4' const='yes' id='b3d58e14'/>
    <pointer-type-def type-id='b3d58e14' size-in-bits='64' id='572eeb9a'/>
    <qualified-type-def type-id='89971817' const='yes' id='5199de87'/>
    <pointer-type-def type-id='5199de87' size-in-bits='64' id='22398a57'/>
    <qualified-type-def type-id='5b2f6b45' const='yes' id='d29dfb75'/>
    <pointer-type-def type-id='d29dfb75' size-in-bits='64' id='edb2b68d'/>
    <qualified-type-def type-id='2d17fa7d' const='yes' id='6128e04d'/>
    <pointer-type-def type-id='6128e04d' size-in-bits='64' id='5a594225'/>
    <pointer-type-def type-id='2e3f8961' size-in-bits='64' id='7fe6308c'/>
    <pointer-type-def type-id='fbd92ab3' size-in-bits='64' id='67b1bc3c'/>
    <pointer-type-def type-id='c7fbae97' size-in-bits='64' id='f35c5422'/>
    <pointer-type-def type-id='f4c72bab' size-in-bits='64' id='60fcfe2e'/>
    <pointer-type-def type-id='72e16fda' size-in-bits='64' id='c5338a79'/>
    <pointer-type-def type-id='fc59e909' size-in-bits='64' id='cd17f9e0'/>
    <pointer-type-def type-id='0606d8a1' size-in-bits='64' id='2d4c5956'/>
    <pointer-type-def type-id='20edb254' size-in-bits='64' id='cb5f8bbf'/>
    <pointer-type-def type-id='d7150a0a' size-in-bits='64' id='8afe27a7'/>
    <pointer-type-def type-id='a753cfdb' size-in-bits='64' id='ffc54944'/>
    <pointer-type-def type-id='ffc54944' size-in-bits='64' id='1192982a'/>
    <pointer-type-def type-id='b0a92220' size-in-bits='64' id='7e062f03'/>
    <pointer-type-def type-id='f8e65de8' size-in-bits='64' id='09352171'/>
    <pointer-type-def type-id='fb245b15' size-in-bits='64' id='76628438'/>
    <pointer-type-def type-id='8b7bb80f' size-in-bits='64' id='8305961e'/>
    <pointer-type-def type-id='1951abbe' size-in-bits='64' id='24bb9937'/>
    <pointer-type-def type-id='eff2fc85' size-in-bits='64' id='06e74220'/>
    <pointer-type-def type-id='bd2b001d' size-in-bits='64' id='7a87c6da'/>
    <pointer-type-def type-id='599c46e3' size-in-bits='64' id='89bfe4c8'/>
    <pointer-type-def type-id='28e7351d' size-in-bits='64' id='87231dee'/>
    <pointer-type-def type-id='1c11feec' size-in-bits='64' id='22a5b4ef'/>
    <pointer-type-def type-id='2825c2d9' size-in-bits='64' id='ee4c3d64'/>
    <pointer-type-def type-id='ceba2bd3' size-in-bits='64' id='357fa3d6'/>
    <pointer-type-def type-id='50d22680' size-in-bits='64' id='b568fbf1'/>
    <pointer-type-def type-id='8ecedf5e' size-in-bits='64' id='40b5188b'/>
    <pointer-type-def type-id='9bb96428' size-in-bits='64' id='63715832'/>
    <pointer-type-def type-id='14474b6d' size-in-bits='64' id='7a8aa759'/>
    <pointer-type-def type-id='8c5b7fe7' size-in-bits='64' id='f48ee6c3'/>
    <pointer-type-def type-id='1f948e42' size-in-bits='64' id='e75a94c4'/>
    <pointer-type-def type-id='a8a0cee8' size-in-bits='64' id='055bf732'/>
    <pointer-type-def type-id='3cb1fba7' size-in-bits='64' id='35340e63'/>
    <pointer-type-def type-id='9feb72b6' size-in-bits='64' id='befa18b0'/>
    <pointer-type-def type-id='113461ef' size-in-bits='64' id='793cedf3'/>
    <pointer-type-def type-id='20f3eb19' size-in-bits='64' id='a7ef24a5'/>
    <pointer-type-def type-id='b149cf44' size-in-bits='64' id='0d33a1ae'/>
    <pointer-type-def type-id='c894f22b' size-in-bits='64' id='d4234b87'/>
    <pointer-type-def type-id='5d0edcfa' size-in-bits='64' id='d2b4c8b4'/>
    <pointer-type-def type-id='07b74466' size-in-bits='64' id='8df415e8'/>
    <pointer-type-def type-id='02575a9d' size-in-bits='64' id='42b44b39'/>
    <pointer-type-def type-id='c2ee6784' size-in-bits='64' id='73f824f6'/>
    <pointer-type-def type-id='9bae8b65' size-in-bits='64' id='2512c451'/>
    <pointer-type-def type-id='77e013b1' size-in-bits='64' id='503f1535'/>
    <pointer-type-def type-id='046e239c' size-in-bits='64' id='8626ec36'/>
    <pointer-type-def type-id='73d26701' size-in-bits='64' id='0770d565'/>
    <pointer-type-def type-id='ffb96b69' size-in-bits='64' id='4774aced'/>
    <pointer-type-def type-id='8a950c3e' size-in-bits='64' id='bb61f320'/>
    <pointer-type-def type-id='becb310e' size-in-bits='64' id='f0b2f278'/>
    <pointer-type-def type-id='4d55ce07' size-in-bits='64' id='a8583bb3'/>
    <pointer-type-def type-id='fe6d4352' size-in-bits='64' id='46a1743c'/>
    <pointer-type-def type-id='55ffcfa4' size-in-bits='64' id='826539ae'/>
    <pointer-type-def type-id='9da52a9e' size-in-bits='64' id='b6057988'/>
    <pointer-type-def type-id='0570abc5' size-in-bits='64' id='1b3220e1'/>
    <pointer-type-def type-id='a2fafaa3' size-in-bits='64' id='34c49267'/>
    <pointer-type-def type-id='2bbcd8bf' size-in-bits='64' id='12846a53'/>
    <pointer-type-def type-id='984f8c88' size-in-bits='64' id='2e284dda'/>
    <pointer-type-def type-id='e84f1506' size-in-bits='64' id='477d9d10'/>
    <pointer-type-def type-id='984f8c89' size-in-bits='64' id='2e284ddb'/>
    <pointer-type-def type-id='3bb108bc' size-in-bits='64' id='12ea33de'/>
    <pointer-type-def type-id='d00338c3' size-in-bits='64' id='ced4aa57'/>
    <pointer-type-def type-id='9148ea5f' size-in-bits='64' id='0a40ca23'/>
    <pointer-type-def type-id='744f01ac' size-in-bits='64' id='0b2d029e'/>
    <pointer-type-def type-id='c748bdb0' size-in-bits='64' id='dd99ff6a'/>
    <pointer-type-def type-id='b0e3fafe' size-in-bits='64' id='f2f2d378'/>
    <pointer-type-def type-id='7b96b354' size-in-bits='64' id='7a354776'/>
    <pointer-type-def type-id='48252a26' size-in-bits='64' id='d7d01768'/>
    <pointer-type-def type-id='b6c25ac7' size-in-bits='64' id='5aad9d8b'/>
    <pointer-type-def type-id='050d713b' size-in-bits='64' id='5c9cb127'/>
    <pointer-type-def type-id='d8fb3b41' size-in-bits='64' id='f6ec17e5'/>
    <pointer-type-def type-id='e71e0b93' size-in-bits='64' id='69d3f567'/>
    <pointer-type-def type-id='8c717e0f' size-in-bits='64' id='249d2bfb'/>
    <pointer-type-def type-id='e54ed5a5' size-in-bits='64' id='b2d09721'/>
    <pointer-type-def type-id='abc70f73' size-in-bits='64' id='b1ed336f'/>
    <pointer-type-def type-id='00fc49d5' size-in-bits='64' id='009ffd21'/>
    <pointer-type-def type-id='1306591a' size-in-bits='64' id='f8291c8c'/>
    <pointer-type-def type-id='e5207b50' size-in-bits='64' id='fc1cdda2'/>
    <pointer-type-def type-id='66001e25' size-in-bits='64' id='a27e4689'/>
    <pointer-type-def type-id='94e86a3f' size-in-bits='64' id='752d4ac3'/>
    <pointer-type-def type-id='1e1705d0' size-in-bits='64' id='518df4ca'/>
    <pointer-type-def type-id='5136dc50' size-in-bits='64' id='7fdae7b2'/>
    <pointer-type-def type-id='57b9f0e4' size-in-bits='64' id='9127309e'/>
    <pointer-type-def type-id='e610ae57' size-in-bits='64' id='112b69a3'/>
    <pointer-type-def type-id='ee18e6ba' size-in-bits='64' id='7269c014'/>
    <pointer-type-def type-id='0d9e5546' size-in-bits='64' id='2890c4a8'/>
    <pointer-type-def type-id='9c65c90b' size-in-bits='64' id='db63e557'/>
    <pointer-type-def type-id='140dec93' size-in-bits='64' id='b13cbaa7'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='ee076206' size-in-bits='64' id='953b12f8'/>
    <pointer-type-def type-id='4721d1a5' size-in-bits='64' id='49812f69'/>
    <pointer-type-def type-id='ca16a8e6' size-in-bits='64' id='1d0bc5a8'/>
    <pointer-type-def type-id='65c9a2a8' size-in-bits='64' id='1f6ac5aa'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='3b757b4a' size-in-bits='64' id='0bc7c9b4'/>
    <class-decl name='refract_instance' is-struct='yes' is-non-reachable='yes' visibility='default' is-declaration-only='yes' id='052b3fee'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='refract_get_api' mangled-name='refract_get_api' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='refract_get_api'>
      <parameter type-id='8f92235e' name='version'/>
      <return type-id='60fcc5be'/>
    </function-decl>
    <function-type size-in-bits='64' id='e9ec554c'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='ed517a1f'>
      <parameter type-id='8f92235e'/>
      <return type-id='60fcc5be'/>
    </function-type>
    <function-type size-in-bits='64' id='14474b6d'>
      <parameter type-id='d1e8fa5e'/>
      <parameter type-id='1192982a'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='20f3eb19'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='fbd92ab3'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='b149cf44'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='fbd92ab3'/>
      <parameter type-id='60fcfe2e'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='c894f22b'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='c7fbae97'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='5d0edcfa'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='c7fbae97'/>
      <parameter type-id='447e10ea'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='07b74466'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='c7fbae97'/>
      <parameter type-id='b379b1ee'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='02575a9d'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='c7fbae97'/>
      <parameter type-id='09352171'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='c2ee6784'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='72e16fda'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='046e239c'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='72e16fda'/>
      <parameter type-id='f4c72bab'/>
      <parameter type-id='cd17f9e0'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='73d26701'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='72e16fda'/>
      <parameter type-id='72e16fda'/>
      <parameter type-id='2d4c5956'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='9bae8b65'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='72e16fda'/>
      <parameter type-id='378ed845'/>
      <parameter type-id='2d4c5956'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='77e013b1'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='72e16fda'/>
      <parameter type-id='2d4c5956'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='8a950c3e'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='72e16fda'/>
      <parameter type-id='90421557'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='ffb96b69'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='72e16fda'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='cd17f9e0'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='becb310e'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='d7150a0a'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='2bbcd8bf'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='d7150a0a'/>
      <parameter type-id='eff2fc85'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='4d55ce07'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='d7150a0a'/>
      <parameter type-id='31341e1b'/>
      <parameter type-id='67b1bc3c'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='fe6d4352'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='d7150a0a'/>
      <parameter type-id='9cd3dd07'/>
      <parameter type-id='edb2b68d'/>
      <parameter type-id='24bb9937'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='55ffcfa4'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='d7150a0a'/>
      <parameter type-id='edb2b68d'/>
      <parameter type-id='24bb9937'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='9da52a9e'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='d7150a0a'/>
      <parameter type-id='5a594225'/>
      <parameter type-id='b568fbf1'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='a2fafaa3'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='d7150a0a'/>
      <parameter type-id='9da381c4'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='0570abc5'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='d7150a0a'/>
      <parameter type-id='06e74220'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='984f8c88'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='d7150a0a'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='984f8c89'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='d7150a0a'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='e84f1506'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='d7150a0a'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='40b5188b'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='3bb108bc'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='f8e65de8'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='d00338c3'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='f8e65de8'/>
      <parameter type-id='67b1bc3c'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='9148ea5f'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='f8e65de8'/>
      <parameter type-id='76628438'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='744f01ac'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='f8e65de8'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='cb5f8bbf'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='c748bdb0'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='f8e65de8'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='7e062f03'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='b0e3fafe'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='1951abbe'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='7b96b354'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='1951abbe'/>
      <parameter type-id='b7060321'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='46a52445'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='48252a26'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='1951abbe'/>
      <parameter type-id='46a52445'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='e71e0b93'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='1951abbe'/>
      <parameter type-id='3ff5601b'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='b6c25ac7'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='1951abbe'/>
      <parameter type-id='7a87c6da'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='050d713b'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='1951abbe'/>
      <parameter type-id='87231dee'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='d8fb3b41'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='1951abbe'/>
      <parameter type-id='ee4c3d64'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='8c717e0f'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='1951abbe'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='7fe6308c'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='e54ed5a5'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='eff2fc85'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='abc70f73'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='eff2fc85'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='00fc49d5'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='eff2fc85'/>
      <parameter type-id='9cd3dd07'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='357fa3d6'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='1306591a'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='eff2fc85'/>
      <parameter type-id='9cd3dd07'/>
      <parameter type-id='357fa3d6'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='e5207b50'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='eff2fc85'/>
      <parameter type-id='67b1bc3c'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='66001e25'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='eff2fc85'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='22a5b4ef'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='94e86a3f'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='ceba2bd3'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='1e1705d0'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='ceba2bd3'/>
      <parameter type-id='87231dee'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='5136dc50'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='ceba2bd3'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='60fcfe2e'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='57b9f0e4'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='50d22680'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='e610ae57'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='50d22680'/>
      <parameter type-id='89bfe4c8'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='ee18e6ba'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='8ecedf5e'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='8c5b7fe7'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='06e74220'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='1f948e42'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='d861c603'/>
      <parameter type-id='c5338a79'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='a8a0cee8'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='29deab53'/>
      <parameter type-id='8afe27a7'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='3cb1fba7'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='91972d42'/>
      <parameter type-id='09352171'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='9feb72b6'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='22398a57'/>
      <parameter type-id='09352171'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='113461ef'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='06e74220'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='0d9e5546'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f35c5422'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='9c65c90b'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='90421557'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='140dec93'>
      <parameter type-id='ffc54944'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8305961e'/>
      <return type-id='c98121c2'/>
    </function-type>
    <function-type size-in-bits='64' id='ee076206'>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='9bb96428'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='7731b0c4'/>
    </function-type>
    <function-type size-in-bits='64' id='4721d1a5'>
      <parameter type-id='ffc54944'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ca16a8e6'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3ab62a2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='65c9a2a8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3b757b4a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
