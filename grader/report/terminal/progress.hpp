// Progress on standard error: one line that is redrawn on a terminal, plain lines anywhere else.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/units.hpp"
#include "model/progress.hpp"
#include "report/screen.hpp"

namespace grader::report {

class ConsoleProgress : public Progress {
public:
    ConsoleProgress();
    ~ConsoleProgress() override;

    void begin(const std::string& stage, std::size_t steps) override;
    void working_on(const std::string& item) override;
    void step_done() override;
    void end() override;
    void note(const std::string& message) override;

private:
    void keep_drawing();
    std::string status_line() const;
    void erase_line();

    const Screen screen_;
    std::mutex mutex_;
    std::condition_variable closing_changed_;
    bool closing_ = false;
    bool line_is_drawn_ = false;
    std::string stage_;
    std::string item_;
    std::size_t steps_ = 0;
    std::size_t done_ = 0;
    Microseconds began_at_ = 0;
    Microseconds last_line_at_ = 0;
    std::thread drawer_;
};

}  // namespace grader::report
