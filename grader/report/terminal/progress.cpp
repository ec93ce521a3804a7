#include "report/terminal/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <utility>

#include "base/printable.hpp"

namespace grader::report {
namespace {

std::string format_time_left(Microseconds time) {
    const Microseconds seconds = time / second + 1;
    return seconds < 100 ? fmt::format("{} s left", seconds)
                         : fmt::format("{} min left", (seconds + 30) / 60);
}

}  // namespace

ConsoleProgress::ConsoleProgress()
    : screen_(Screen::of(STDERR_FILENO)), drawer_([this] { keep_drawing(); }) {}

ConsoleProgress::~ConsoleProgress() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
        erase_line();
    }
    closing_changed_.notify_one();
    drawer_.join();
}

void ConsoleProgress::begin(const std::string& stage, std::size_t steps) {
    const std::lock_guard lock(mutex_);
    stage_ = stage;
    item_.clear();
    steps_ = steps;
    done_ = 0;
    began_at_ = now();
    last_line_at_ = 0;
}

void ConsoleProgress::working_on(const std::string& item) {
    const std::lock_guard lock(mutex_);
    item_ = item;
}

void ConsoleProgress::step_done() {
    const std::lock_guard lock(mutex_);
    ++done_;
}

void ConsoleProgress::end() {
    const std::lock_guard lock(mutex_);
    stage_.clear();
    erase_line();
}

void ConsoleProgress::note(const std::string& message) {
    const std::lock_guard lock(mutex_);
    erase_line();
    tell(screen_.paint(Tone::warning, "note:") + " " + printable(message) + "\n");
}

// Quick work shows nothing, and a log gets a line now and then.
void ConsoleProgress::keep_drawing() {
    std::unique_lock lock(mutex_);
    while (!closing_changed_.wait_for(lock, std::chrono::milliseconds(80), [&] { return closing_; })) {
        if (stage_.empty()) continue;
        if (screen_.width > 0) {
            std::string line = status_line();
            // A line that wrapped could not be redrawn.
            for (std::size_t size = line.size(); size > 0 && display_width(line) >= screen_.width;)
                line = clip(status_line(), --size);
            tell("\r" + line + "\x1b[K");
            line_is_drawn_ = true;
        } else if (now() - began_at_ > second / 2 && now() - last_line_at_ > 5 * second) {
            tell(status_line() + "\n");
            last_line_at_ = now();
        }
    }
}

std::string ConsoleProgress::status_line() const {
    std::string line = stage_;
    if (steps_ > 0 && screen_.width > 0) {
        constexpr std::size_t bar = 16;
        const std::size_t filled = bar * done_ / steps_;
        line += " [" + std::string(filled, '#') + std::string(bar - filled, '.') + "]";
    }
    if (steps_ > 0) line += fmt::format(" {}/{}", done_, steps_);
    const Microseconds elapsed = now() - began_at_;
    if (done_ > 0 && done_ < steps_ && elapsed > 3 * second) {
        line += ", " + format_time_left(elapsed / static_cast<Microseconds>(done_) *
                                        static_cast<Microseconds>(steps_ - done_));
    }
    return item_.empty() ? line : line + ": " + printable(clip(item_, 200));
}

void ConsoleProgress::erase_line() {
    if (std::exchange(line_is_drawn_, false)) tell("\r\x1b[K");
}

}  // namespace grader::report
