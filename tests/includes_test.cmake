# The include check accepts and refuses what it should.
cmake_minimum_required(VERSION 3.22)

function(expect outcome folder line)
  file(WRITE ${SCRATCH}/first.hpp "#include <string>\n")
  file(WRITE ${SCRATCH}/second.cpp "#include ${line}\n")
  execute_process(
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DFILES=${SCRATCH}/first.hpp;${SCRATCH}/second.cpp" "-DALLOWED=${ARGN}"
            -DSTAMP=${SCRATCH}/stamp -P ${CMAKE_CURRENT_LIST_DIR}/../cmake/CheckIncludes.cmake
    RESULT_VARIABLE status ERROR_VARIABLE complaint)
  if(status EQUAL 0)
    set(found accepted)
  elseif(complaint MATCHES "second[.]cpp:")
    set(found refused)
  endif()
  if(NOT found STREQUAL outcome)
    message(SEND_ERROR "${line} should be ${outcome} in ${folder}/. ${complaint}")
  endif()
endfunction()

expect(accepted render [["render/text/run.hpp"]] render logic)
expect(accepted render [["logic/heap.hpp"]] render logic)
expect(refused render [["search/prover.hpp"]] render logic)
expect(accepted cli/while_check [["cli/while_check/options.hpp"]] cli certificate)
expect(refused cli/while_check [["verify/verify.hpp"]] cli certificate)
expect(refused cli/while_check [["cli/while_prove/prove.hpp"]] cli certificate)
expect(refused cli [["cli/while_prove/prove.hpp"]] cli)
expect(accepted smt <z3++.h> smt)
expect(refused kernel <z3++.h> kernel smt)
