add_compile_definitions($<$<BOOL:${OUTFLANK_TUNING}>:OUTFLANK_TUNING>)
if(EMSCRIPTEN)
  # A WebAssembly module cannot choose at run time, so all of it may use the vectors.
  add_compile_options(-msimd128)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp kernel/*.cpp network/*.cpp rules/*.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/kernel/kernel.cpp)
add_library(outflank_engine STATIC ${sources})
target_link_libraries(outflank_engine PUBLIC Threads::Threads)
# An engine that is not optimised is too slow to test.
target_compile_options(outflank_engine PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)

embed(outflank_engine guide guide.bin)
embed(outflank_engine weights weights.bin)

# Compiles the hot path for one instruction set. The list of its features also makes the check by
# which cpu.cpp allows it, OUTFLANK_RUNS_<SET>.
function(add_kernel isa symbol)
  add_library(kernel_${isa} OBJECT kernel/kernel.cpp)
  set_target_properties(kernel_${isa} PROPERTIES UNITY_BUILD OFF)
  target_compile_definitions(kernel_${isa} PRIVATE
    OUTFLANK_ISA=${isa} OUTFLANK_KERNEL=${symbol} OUTFLANK_ISA_HEADER="engine/kernel/isa/${isa}.hpp")
  if(ARGN)
    target_compile_definitions(kernel_${isa} PRIVATE OUTFLANK_TARGET="${ARGN}")
    string(REGEX REPLACE "([^,]+)" "kFeatures.\\1" check "${ARGN}")
    string(REPLACE "," "&&" check "${check}")
    string(TOUPPER ${isa} name)
    set_property(SOURCE kernel/cpu.cpp APPEND PROPERTY COMPILE_DEFINITIONS "OUTFLANK_RUNS_${name}=${check}")
  endif()
  # Vectorising a board's two words makes the load wait for two separate stores.
  target_compile_options(kernel_${isa} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2> -fno-tree-slp-vectorize)
  if(OUTFLANK_ZIG_TARGET MATCHES "^x86_64")
    # Zig keeps a frame pointer unless it is told not to, and the search needs the register.
    target_compile_options(kernel_${isa} PRIVATE -fomit-frame-pointer)
  endif()
  target_sources(outflank_engine PRIVATE $<TARGET_OBJECTS:kernel_${isa}>)
endfunction()

add_kernel(portable kPortableKernel)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2 "avx2,bmi,bmi2,lzcnt,popcnt")
  add_kernel(avx2 kAvx2Kernel ${avx2})
  add_kernel(avx512 kAvx512Kernel "${avx2},avx512f,avx512vl,avx512bw,avx512dq,avx512cd,avx512vbmi,avx512vnni")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_kernel(neon kNeonKernel)
elseif(EMSCRIPTEN)
  add_kernel(simd128 kSimd128Kernel)
endif()
