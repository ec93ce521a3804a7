// What the environment says about the cache and about memory.
#pragma once

#include "base/machine.hpp"

namespace grader::cli {

Bytes cache_capacity();
Bytes memory_budget();

// Of the sources that decide what the cache's records hold; cmake/SourceDigest.cmake writes its definition.
extern const char* const judging_sources_digest;

}  // namespace grader::cli
