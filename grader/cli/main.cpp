#include <cstdio>

#include "base/interrupt.hpp"
#include "cli/actions.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"

namespace grader::cli {
namespace {

// Otherwise the next file to be opened would be taken for a standard stream.
void open_missing_streams() {
    for (int stream = 0; stream < 3; ++stream) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
    }
}

std::vector<CommandGroup> all_commands() {
    return {
        {"For contestants",
         {listen_command(), run_command(), exec_command(), add_command(), stress_command(), spec_command(),
          growth_command(), bundle_command(), submit_command(), status_command(), doctor_command(),
          clean_command()}},
        {"For problem setters and teachers",
         {new_command(), verify_command(), harden_command(), generate_command(), statement_command(),
          export_command(), merge_command(), list_command()}},
    };
}

Status dispatch(int argc, char** argv) {
    try {
        open_missing_streams();
        guard_standard_error();
        catch_interrupts();
        return run_command_line(all_commands(), argc, argv);
    } catch (const Refusal& refusal) {
        show_errors(refusal.errors);
        return Status::bad_input;
    } catch (const Interrupted&) {
        std::fputs("Interrupted.\n", stderr);
        return Status::interrupted;
    } catch (const std::exception& error) {
        show_errors({{.message = error.what()}});
        return Status::machine_failure;
    }
}

}  // namespace
}  // namespace grader::cli

int main(int argc, char** argv) {
    return static_cast<int>(grader::cli::dispatch(argc, argv));
}
