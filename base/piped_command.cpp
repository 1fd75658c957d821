#include "base/piped_command.hpp"

#include <array>
#include <mutex>
#include <thread>
#include <utility>

#include <boost/asio/write.hpp>

#include "base/assert.hpp"
#include "base/platform.hpp"
#include "base/shell_process.hpp"

namespace stockade {
namespace {

using PipeBuffer = std::array<char, std::size_t{64} << 10>;

constexpr auto exit_poll_interval = std::chrono::microseconds(500);

/// A child inherits every pipe that is open when it starts, and would keep another's from ever ending.
std::mutex starting_a_command;

}  // namespace

struct PipedCommand::Impl : ShellProcess {
    void write_more() {
        if (!writing.empty() || unwritten.empty()) return;
        std::swap(writing, unwritten);
        // A command that has closed its input will not answer, and the reader reports that.
        boost::asio::async_write(input, boost::asio::buffer(writing), [this](const auto& /*error*/, std::size_t) {
            writing.clear();
            write_more();
        });
    }

    void read_errors() {
        errors.async_read_some(boost::asio::buffer(errors_buffer), [this](const auto& error, std::size_t size) {
            if (error) return;
            on_errors({errors_buffer.data(), size});
            read_errors();
        });
    }

    std::function<void(std::string_view)> on_errors;
    std::string writing;
    std::string unwritten;
    PipeBuffer output_buffer{};
    PipeBuffer errors_buffer{};
    bool is_reading = false;
    std::optional<std::size_t> arrived;
};

PipedCommand::PipedCommand(const std::string& command, std::function<void(std::string_view)> on_errors) {
    STOCKADE_ASSERT(on_errors != nullptr);
    const std::scoped_lock lock(starting_a_command);
    impl_ = std::make_unique<Impl>();
    impl_->on_errors = std::move(on_errors);
    impl_->start(command);
    impl_->read_errors();
}

PipedCommand::~PipedCommand() {
    std::error_code already_gone;
    impl_->group.terminate(already_gone);
    for (process::child* child : {&impl_->shell, &impl_->watchman}) {
        if (child->valid()) child->wait(already_gone);
    }
}

void PipedCommand::write(std::string_view bytes) {
    impl_->unwritten += bytes;
    impl_->write_more();
}

std::optional<std::string_view> PipedCommand::read(Deadline deadline) {
    Impl& self = *impl_;
    self.events.restart();
    if (!std::exchange(self.is_reading, true)) {
        self.output.async_read_some(boost::asio::buffer(self.output_buffer),
                                    [&self](const auto& error, std::size_t size) { self.arrived = error ? 0 : size; });
    }
    while (!self.arrived && self.events.run_one_until(deadline) > 0) {
    }
    if (!self.arrived) return std::nullopt;
    STOCKADE_ASSERT(*self.arrived <= self.output_buffer.size());
    self.is_reading = false;
    return std::string_view(self.output_buffer.data(), *std::exchange(self.arrived, std::nullopt));
}

void PipedCommand::poll_errors() {
    // A command that floods its standard error must not hold this up.
    constexpr int rounds_max = 64;
    impl_->events.restart();
    for (int round = 0; round < rounds_max && impl_->events.poll_one() > 0; ++round) {
    }
}

void PipedCommand::close_input() {
    boost::system::error_code already_closed;
    impl_->input.close(already_closed);
}

bool PipedCommand::has_exited() {
    std::error_code counts_as_exited;
    return !impl_->shell.running(counts_as_exited);
}

std::optional<std::string> PipedCommand::wait_for_exit(Deadline deadline) {
    for (bool is_over = false; !is_over;) {
        is_over = has_exited();
        const Deadline now = Deadline::clock::now();
        if (!is_over && now >= deadline) return std::nullopt;
        // One more round after the exit, for what it wrote last.
        const std::optional<std::string_view> more = read(now + exit_poll_interval);
        impl_->events.restart();
        impl_->events.run_for(exit_poll_interval);
        if (!is_over && more && more->empty()) std::this_thread::sleep_for(exit_poll_interval);
    }
    return describe_exit(impl_->shell.native_exit_code());
}

}  // namespace stockade
