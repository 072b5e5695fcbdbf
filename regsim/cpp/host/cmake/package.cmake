# What find_package(ASC) gives a project. ASCConfig.cmake, which `regsim cmake-dir` writes, sets the two folders.
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

# Plain C++ files may call the ACL runtime too, and a report needs their lines.
include_directories(SYSTEM "${REGSIM_INCLUDE}")
add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-g>)
link_directories("${REGSIM_TOOLKIT}")
link_libraries("${REGSIM_TOOLKIT}/libregsim_runtime.a" stdc++ pthread)

function(ascendc_compile_definitions)
    target_compile_definitions(${ARGV})
endfunction()
function(ascendc_compile_options)
    target_compile_options(${ARGV})
endfunction()
function(ascendc_include_directories)
    target_include_directories(${ARGV})
endfunction()
