# The runtime is compiled from the sources that fsmc carries, with the project's own toolchain.
# Each target gets its own copy, because flags such as -mfloat-abi must agree across a link.

# Wraps options so that only compilers with GCC's command line get them.
function(_fsmc_gcc_options result)
  set(${result} "$<$<C_COMPILER_ID:GNU,Clang,AppleClang,ARMClang,IntelLLVM>:${ARGN}>" PARENT_SCOPE)
endfunction()

function(_fsmc_write_runtime)
  set(folder "${CMAKE_BINARY_DIR}/fsmc/runtime")
  file(REMOVE_RECURSE "${folder}.new")
  execute_process(COMMAND "${FSMC_EXECUTABLE}" runtime -o "${folder}.new"
    COMMAND_ERROR_IS_FATAL ANY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${FSMC_EXECUTABLE}")

  # Unchanged sources keep their times, so that configuring again compiles nothing.
  file(MAKE_DIRECTORY "${folder}")
  string(REGEX REPLACE "[[*?]" "[\\0]" literal_folder "${folder}")
  file(GLOB sources RELATIVE "${folder}.new" "${literal_folder}.new/*")
  foreach(name IN LISTS sources)
    file(COPY_FILE "${folder}.new/${name}" "${folder}/${name}" ONLY_IF_DIFFERENT)
  endforeach()
  file(REMOVE_RECURSE "${folder}.new")
  list(TRANSFORM sources PREPEND "${folder}/")
  set_property(GLOBAL PROPERTY _FSMC_RUNTIME_SOURCES ${sources})
endfunction()

# A static library, so that a program links only the parts of the runtime that it uses.
function(_fsmc_add_runtime runtime)
  get_property(sources GLOBAL PROPERTY _FSMC_RUNTIME_SOURCES)
  add_library(${runtime} STATIC EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${runtime} PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_BINARY_DIR}/fsmc/runtime>")
  _fsmc_gcc_options(options -ffunction-sections -fdata-sections -ffp-contract=off)
  target_compile_options(${runtime} PRIVATE "${options}")
  get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
  # The runtime's files have private names and macros of their own, so they cannot share a unit.
  set_target_properties(${runtime} PROPERTIES
    POSITION_INDEPENDENT_CODE "${has_shared_libraries}" UNITY_BUILD OFF)
endfunction()

# Runs once the whole project has been read, because a target may get flags after its machines.
function(_fsmc_copy_flags target runtime)
  # Only a generator expression also sees what the target inherits from the libraries it links.
  foreach(name IN ITEMS COMPILE_OPTIONS COMPILE_DEFINITIONS COMPILE_FEATURES INCLUDE_DIRECTORIES)
    set_property(TARGET ${runtime} PROPERTY ${name} "$<TARGET_PROPERTY:${target},${name}>")
  endforeach()
  # The target's warnings are for its own code, and must not stop the runtime from compiling.
  _fsmc_gcc_options(options -ffunction-sections -fdata-sections -ffp-contract=off -w)
  target_compile_options(${runtime} PRIVATE "${options}")

  foreach(name IN ITEMS C_STANDARD C_EXTENSIONS COMPILE_FLAGS MSVC_RUNTIME_LIBRARY
      OSX_ARCHITECTURES)
    get_property(is_set TARGET ${target} PROPERTY ${name} SET)
    if(is_set)
      get_property(value TARGET ${target} PROPERTY ${name})
      set_property(TARGET ${runtime} PROPERTY ${name} "${value}")
    endif()
  endforeach()

  # CMAKE_C_FLAGS belongs to a folder, and the runtime may have been added in another.
  get_target_property(target_folder ${target} BINARY_DIR)
  get_target_property(runtime_folder ${runtime} BINARY_DIR)
  if(NOT target_folder STREQUAL runtime_folder)
    get_directory_property(folder_flags DIRECTORY "${target_folder}" DEFINITION CMAKE_C_FLAGS)
    get_property(flags TARGET ${target} PROPERTY COMPILE_FLAGS)
    set_property(TARGET ${runtime} PROPERTY COMPILE_FLAGS "${folder_flags} ${flags}")
  endif()
endfunction()

function(fsmc_link_runtime target)
  set(runtime fsmc_fsmrt_${target})
  if(TARGET ${runtime})
    return()
  endif()
  _fsmc_add_runtime(${runtime})
  set_property(TARGET ${target} PROPERTY _FSMC_RUNTIME ${runtime})
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY \"\${CMAKE_SOURCE_DIR}\"
    CALL _fsmc_copy_flags ${target} ${runtime})")

  # target_link_libraries would force its keyword or its plain form on the caller too. This copy
  # goes first, in case the caller also links fsmc::fsmrt.
  get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
  set_property(TARGET ${target} PROPERTY LINK_LIBRARIES ${runtime} ${libraries})

  # An exported library cannot name this copy. In a project that imports it, it takes the copy of
  # the target being linked, or else fsmc::fsmrt, which a shared library needs only for its headers.
  get_target_property(type ${target} TYPE)
  set(general fsmc::fsmrt)
  if(NOT type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    set(general "$<TARGET_NAME_IF_EXISTS:fsmc::fsmrt>")
  endif()
  set(importers "$<TARGET_PROPERTY:_FSMC_RUNTIME>")
  set(imported "$<IF:$<BOOL:${importers}>,${importers},${general}>")
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
    "$<IF:$<TARGET_EXISTS:${runtime}>,${runtime},${imported}>")

  # A project may install fsmc::fsmrt beside its library, so building the library builds that too.
  if(NOT type STREQUAL "EXECUTABLE")
    add_dependencies(${target} fsmc_fsmrt)
  endif()
endfunction()
