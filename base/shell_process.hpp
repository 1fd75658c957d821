// The part of PipedCommand that each system does in its own way.
#pragma once

#include <string>

#include <boost/asio/io_context.hpp>

#include "base/boost_process.hpp"

namespace stockade {

struct ShellProcess {
    /// Runs the command in the system's shell, in a group that ends with this program, however that ends.
    void start(const std::string& command);

    boost::asio::io_context events{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
    process::async_pipe input{events};
    process::async_pipe output{events};
    process::async_pipe errors{events};
    process::group group;
    process::child shell;

    // On POSIX a group outlives the process that made it, so the watchman ends the group when the lifeline closes.
    process::pipe lifeline;
    process::child watchman;
};

}  // namespace stockade
