// How custom checkers and interactors are called, and what their answers mean.
#pragma once

#include "judge/check.hpp"

namespace grader::judge {

// A command with what its program reads on standard input.
struct Call {
    sandbox::Command command;
    Data input;
};

// These put the files that the program is given into `scratch`. A feedback folder that is already there, from
// an earlier pass, is kept.
Call prepare_checker(const Path& scratch, const Rules& rules, const Checker& checker, const Executable& built,
                     const Case& test, const Data& output);
sandbox::Command prepare_interactor(const Path& scratch, const Rules& rules, const Checker& interactor,
                                    const Executable& built, const Case& test);

// What a checker or interactor was asked about.
struct Question {
    const Checker& checker;
    std::string_view role;  // "checker" or "interactor"
    const TestCase& test;
    Data output;  // empty for an interactor
};

// A program that crashes, hangs or answers out of protocol gives JE.
Check read_judgement(const Path& scratch, const Question& question, const sandbox::Limits& limits,
                     const Execution& execution);

// What a testlib interactor wrote for the checker.
Data read_interactor_log(const Path& scratch);

// The input of the next pass, if a Kattis program asked for one.
std::optional<Data> take_next_pass(const Path& scratch);

}  // namespace grader::judge
