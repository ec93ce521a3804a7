// A folder of answers, or a program that stands in for one.
#include "judge/tasks/tasks.hpp"

namespace grader::judge {

SolutionRun run_pass(Worker& worker, const OutputOnly& task, const Job& job) {
    if (!job.solution.answers) return run_pass(worker, task.stand_in, job);
    const std::string& test = job.test.settings.name;
    const auto file = job.solution.answers->find(test);
    if (file == job.solution.answers->end())
        return {.run = {Verdict::WA, "no file answers this test; call it " +
                                         name_of_original(job.test.settings) + ".out"}};
    const Data answer = Data::from_file(file->second);
    if (answer.size() > job.limits.output)
        return {.run = {Verdict::OLE,
                        "the file is larger than the output limit of " + format_size(job.limits.output)}};
    return {.output = answer};
}

}  // namespace grader::judge
