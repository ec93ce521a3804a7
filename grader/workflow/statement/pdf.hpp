// Prints a page of statements with a headless browser.
#pragma once

#include "judge/worker.hpp"

namespace grader::workflow {

// The same page gives the same bytes. Refuses if there is no browser, and if a formula or a letter cannot be
// shown.
std::string print_pdf(judge::Worker& worker, const std::string& html);

}  // namespace grader::workflow
