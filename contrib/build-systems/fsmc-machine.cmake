# fsmc_add_machine: the rule that generates a machine, and its place in a target.

# Makes each -I folder absolute, taking it as relative to the current source folder.
function(_fsmc_resolve_folders result)
  list(TRANSFORM ARGN REPLACE "^-I(.)" "-I;\\1" OUTPUT_VARIABLE words)
  set(resolved "")
  set(previous "")
  foreach(word IN LISTS words)
    if(previous STREQUAL "-I")
      cmake_path(ABSOLUTE_PATH word NORMALIZE)
    endif()
    list(APPEND resolved "${word}")
    set(previous "${word}")
  endforeach()
  set(${result} "${resolved}" PARENT_SCOPE)
endfunction()

# A target's machines share one include path, so each needs a stem of its own.
function(_fsmc_claim_stem target stem file folder)
  get_property(other_file TARGET ${target} PROPERTY "_FSMC_FILE_${stem}")
  get_property(other_folder TARGET ${target} PROPERTY "_FSMC_FOLDER_${stem}")
  if(other_file AND NOT other_file STREQUAL file)
    # Added from different folders they can be generated, but an #include finds only the first.
    set(severity WARNING)
    if(other_folder STREQUAL folder)
      set(severity FATAL_ERROR)
    endif()
    message(${severity} "Two machines of the target '${target}' would both make ${stem}.h:\n"
      " ${other_file}\n ${file}\nRename one of these files, or add it to another target.")
  endif()
  set_target_properties(${target} PROPERTIES
    "_FSMC_FILE_${stem}" "${file}" "_FSMC_FOLDER_${stem}" "${folder}")
endfunction()

function(fsmc_add_machine target file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" OPTIONS)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "fsmc_add_machine takes one file, and options after OPTIONS; "
      "it was also given: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  _fsmc_resolve_folders(options ${arg_OPTIONS})
  cmake_path(ABSOLUTE_PATH file NORMALIZE)
  cmake_path(GET file STEM LAST_ONLY stem)
  # draw.io's files may have two endings, and fsmc drops both.
  string(TOLOWER "${file}" lower)
  if(lower MATCHES "[^/]\\.(drawio\\.(svg|xml|png)|dio\\.svg)$")
    cmake_path(GET stem STEM LAST_ONLY stem)
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/fsmc/machines/${target}")
  set(base "${folder}/${stem}")
  _fsmc_claim_stem(${target} "${stem}" "${file}" "${folder}")

  set(format ninja)
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(format cmake-make)
  endif()
  add_custom_command(
    OUTPUT "${base}.h" "${base}.c" "${base}.dot"
    COMMAND fsmc::fsmc build ${options} --depfile-for ${format} -MF "${base}.d"
      -o "${folder}" "${file}"
    DEPENDS "${file}" fsmc::fsmc
    DEPFILE "${base}.d"
    COMMENT "Generating ${stem}.c"
    VERBATIM)

  # A rule serves only the targets of its own folder; any other waits for one that is.
  get_target_property(target_folder ${target} SOURCE_DIR)
  if(NOT target_folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    # Stems such as a-b and a_b give one identifier.
    string(MAKE_C_IDENTIFIER "fsmc_${target}_${stem}" generator)
    while(TARGET ${generator})
      string(APPEND generator _)
    endwhile()
    add_custom_target(${generator} DEPENDS "${base}.h")
    add_dependencies(${target} ${generator})
    set_source_files_properties("${base}.h" "${base}.c" TARGET_DIRECTORY ${target}
      PROPERTIES GENERATED TRUE)
  endif()

  # A fused multiply and add rounds once, so the machine would differ from its simulation.
  _fsmc_gcc_options(exact_floats -ffp-contract=off)
  set_property(SOURCE "${base}.c" TARGET_DIRECTORY ${target}
    APPEND PROPERTY COMPILE_OPTIONS "${exact_floats}")

  target_sources(${target} PRIVATE "${base}.h" "${base}.c")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  set_property(TARGET ${target} APPEND PROPERTY FSMC_HEADERS "${base}.h")
  fsmc_link_runtime(${target})
endfunction()
